import { UsageError } from "../base/errors.ts";
import { loadChunk } from "../base/runtime/chunks.ts";
import type { LlmSettings } from "../engine/config/llm-settings.ts";
import { Model } from "./client.ts";
import { commandTransport } from "./command.ts";
import { type ConnectionFlags, type Environment, findConnection, NO_PROVIDER } from "./connection.ts";
import { proxyFor } from "./proxy.ts";
import { redactor } from "./redact.ts";

/** Reasoning counts against the limit on output. A local server has a small context, and gets room only on need. */
const HOSTED_THINKING_TOKENS = 4096;

/** Throws a `UsageError` that says what to set up. It sends nothing yet. */
export function connect(flags: ConnectionFlags, settings: LlmSettings, env: Environment): Model {
  const connection = findConnection(flags, env, settings.model);
  if (!connection) throw new UsageError(NO_PROVIDER);
  const common = {
    name: connection.name,
    redact: redactor(env),
    timeout: flags.llmTimeout ?? settings.timeout,
    context: flags.llmContext ?? settings.context,
    retries: settings.retries,
    maxTokens: flags.llmMaxTokens ?? settings.maxTokens,
  };
  if ("command" in connection) {
    const transport = commandTransport(connection.command);
    return new Model({ ...common, transport, where: "through the command", thinkingTokens: 0 });
  }
  const { name, key, keyVariable, official, generic, baseUrl } = connection;
  if (official && key === undefined) throw new UsageError(`The model ${name} needs a key. Set ${keyVariable}.`);
  if (key && /[^ -~]/.test(key)) throw new UsageError(`${keyVariable} holds a line break or another odd character.`);
  const proxy = proxyFor(baseUrl, env);
  const via =
    proxy === undefined
      ? undefined
      : {
          host: new URL(proxy).host,
          send: loadChunk<typeof import("./proxy-fetch.chunk.ts")>("proxy-fetch").fetchThrough(proxy),
        };
  return new Model({
    ...common,
    transport: loadChunk<typeof import("./servers.chunk.ts")>("servers").serverTransport(connection, via),
    where: `at ${new URL(baseUrl).host}${via ? ` through the proxy ${via.host}` : ""}`,
    thinkingTokens: generic ? 0 : HOSTED_THINKING_TOKENS,
  });
}
