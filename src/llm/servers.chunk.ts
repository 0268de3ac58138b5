import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type LanguageModel } from "ai";
import { messageOf } from "../base/errors.ts";
import { isRecord } from "../base/text/collections.ts";
import type { Server } from "./connection.ts";
import { Dialect } from "./dialect.ts";
import { type HttpFailure, httpFault } from "./http-fault.ts";
import type { Fault, Reply, Transport } from "./transport.ts";
import { type Send, wireTo } from "./wire.ts";

type SdkModel = Extract<LanguageModel, { specificationVersion: "v3" }>;

interface ViaProxy {
  readonly host: string;
  readonly send: Send;
}

const ENDINGS: Record<string, Reply["ending"]> = { length: "cut", "content-filter": "refused" };
const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused (is the server running?)",
  ENOTFOUND: "the host is not known",
  EAI_AGAIN: "the host's name could not be looked up (is there a network?)",
  UND_ERR_HEADERS_TIMEOUT: "Node.js waits at most 300 s for a server (lower --llm-context or --llm-concurrency)",
};
const DROPPED = /ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_SOCKET|Proxy response \(5/;

/** Azure takes a bearer token only from Entra, and a key in a header of its own. */
function azureHeaders({ baseUrl, apiVersion, key }: Server): Record<string, string> {
  const isAzure = apiVersion !== undefined || /\.azure(?:-api)?\.(?:com|us|cn|net)$/.test(new URL(baseUrl).hostname);
  return isAzure && key && !/^eyJ.*\..*\./.test(key) ? { "api-key": key } : {};
}

function sdkModel(server: Server, wire: typeof fetch): SdkModel {
  const { provider, modelId, baseUrl, generic, key, keyIsBearer } = server;
  // Given no key, the SDK would take one from the environment, whatever the server.
  const apiKey = key ?? "";
  const common = { baseURL: baseUrl, fetch: wire, headers: azureHeaders(server) };
  if (provider === "gemini") return createGoogleGenerativeAI({ ...common, apiKey })(modelId);
  if (provider === "anthropic") {
    return createAnthropic({ ...common, ...(keyIsBearer ? { authToken: apiKey } : { apiKey }) })(modelId);
  }
  if (!generic) return createOpenAI({ ...common, apiKey }).chat(modelId);
  return createOpenAICompatible({ ...common, apiKey, name: "server", supportsStructuredOutputs: true })(modelId);
}

/** The innermost cause, which is the one that names the system's error. */
function rootCause(error: unknown): string {
  const { cause, code } = error as { cause?: unknown; code?: unknown };
  // A proxy's refusal has the code of any aborted request, and its status only in the message.
  return cause ? rootCause(cause) : typeof code === "string" && code !== "UND_ERR_ABORTED" ? code : messageOf(error);
}

/** The server's refusal, if it got as far as one. */
function refusalIn(error: unknown): (HttpFailure & { readonly request: Record<string, unknown> }) | undefined {
  if (!APICallError.isInstance(error) || error.statusCode === undefined) return undefined;
  const { statusCode: status, responseHeaders: headers = {}, responseBody: body = "", requestBodyValues: sent } = error;
  return { status, headers, body, message: error.data ? error.message : "", request: isRecord(sent) ? sent : {} };
}

function explained(cause: string): string {
  const status = /^Proxy response \((\d+)\)/.exec(cause)?.[1];
  if (status === undefined) return CAUSES[cause] ?? cause;
  return `the proxy answered HTTP ${status}${status === "407" ? " (check the user and password in its URL)" : ""}`;
}

function networkFault(error: unknown, { baseUrl }: Server, proxy: ViaProxy | undefined): Fault {
  const cause = rootCause(error);
  const route = `${new URL(baseUrl).host}${proxy ? ` through the proxy ${proxy.host}` : ""}`;
  return {
    fault: DROPPED.test(cause) ? "transient" : "fatal",
    message: `the request to ${route} failed: ${explained(cause)}`,
  };
}

/** Who the server says answered. llama.cpp gives its file's path, which is no part of a name. */
function answeredBy(body: unknown, { modelId, name }: Server): string {
  const said = isRecord(body) ? (body.model ?? body.modelVersion) : undefined;
  const model = typeof said === "string" && said.trim() ? said : modelId;
  return model === "default" ? name : model.replace(/^(?:[A-Za-z]:|\.{1,2}|~)?[\\/](?:.*[\\/])?/, "");
}

/** Calls the SDK's model itself: `generateText` would add its own retries, telemetry hooks and a default gateway. */
export function serverTransport(server: Server, proxy?: ViaProxy): Transport {
  let dialect = new Dialect();
  return async ({ system, prompt, schema, maxOutputTokens, vary, signal }) => {
    // Another request may learn more while this one is out.
    const spoken = dialect;
    const model = sdkModel(server, wireTo(server, spoken, proxy?.send ?? fetch));
    try {
      const { content, finishReason, usage, response } = await model.doGenerate({
        prompt: [
          { role: "system", content: system },
          { role: "user", content: [{ type: "text", text: prompt }] },
        ],
        responseFormat: schema && { type: "json", name: "answer", schema },
        maxOutputTokens,
        // Hosted reasoning models refuse a temperature, or do worse with one.
        temperature: server.generic && !vary ? 0 : undefined,
        abortSignal: signal,
      });
      return {
        text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
        ending: ENDINGS[finishReason.unified] ?? "complete",
        model: answeredBy(response?.body, server),
        inputTokens: usage.inputTokens.total,
        outputTokens: usage.outputTokens.total,
      };
    } catch (error) {
      const refusal = refusalIn(error);
      if (!refusal) return networkFault(error, server, proxy);
      const parameter = spoken.refusedIn(refusal.request, refusal);
      if (parameter === undefined) return httpFault(refusal, server);
      dialect = dialect.without(parameter);
      return { fault: "reworded", message: `it refuses ${parameter}` };
    }
  };
}
