import { attempt } from "../base/errors.ts";
import { isRecord } from "../base/text/collections.ts";
import type { Server } from "./connection.ts";
import type { Dialect } from "./dialect.ts";

/** As much of `fetch` as is used. */
export type Send = (
  url: URL,
  init: RequestInit,
) => Promise<{ status: number; headers: Iterable<[string, string]>; text(): Promise<string> }>;

const BAD_GATEWAY = 502;

/** A router has sent its 200 by the time its provider fails, so the failure is in the body, perhaps after some text. */
function failureInside(text: string): { status: number; text: string } | undefined {
  const body: unknown = attempt(() => JSON.parse(text));
  if (!isRecord(body)) return undefined;
  const choice = Array.isArray(body.choices) && isRecord(body.choices[0]) ? body.choices[0] : {};
  const brokeOff = choice.finish_reason === "error" ? { message: "the provider broke off its answer" } : undefined;
  const error = [body.error, choice.error, brokeOff].find((one) => isRecord(one) && (one.message || one.code));
  if (!isRecord(error)) return undefined;
  const code = Number(error.code);
  return { status: code >= 400 && code < 600 ? code : BAD_GATEWAY, text: JSON.stringify({ error }) };
}

/** The SDK's `fetch`. It reaches one origin and follows no redirect, whatever the SDK or the server asks for. */
export function wireTo({ baseUrl, apiVersion }: Server, dialect: Dialect, send: Send): typeof fetch {
  return async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    if (url.origin !== new URL(baseUrl).origin) throw new Error(`${url.origin} is not the chosen server`);
    if (apiVersion !== undefined) url.searchParams.set("api-version", apiVersion);
    const body = JSON.stringify(dialect.reword(JSON.parse(init?.body as string)));
    const response = await send(url, { ...init, body, redirect: "manual" });
    const answer = { status: response.status, text: await response.text() };
    const { status, text } = (answer.status === 200 && failureInside(answer.text)) || answer;
    return new Response(text || null, { status, headers: [...response.headers] });
  };
}
