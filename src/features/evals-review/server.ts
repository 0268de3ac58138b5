import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { attempt, messageOf, UsageError } from "../../base/errors.ts";

const LOOPBACK = "127.0.0.1";
const MOST_BYTES = 4 * 2 ** 20;
const HEADERS = {
  "cache-control": "no-store",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
};

export interface Reply {
  readonly status?: number;
  readonly type?: string;
  /** Its content security policy. */
  readonly policy?: string;
  readonly download?: string;
  readonly body: string | Uint8Array;
}

/** `body` is there for a POST alone. Undefined is "not found", and a `UsageError` is a refusal for the person to read. */
export type Handler = (name: string, query: URLSearchParams, body: unknown) => Reply | undefined;

export interface Served {
  /** It holds the token, without which nothing is served. */
  readonly url: string;
  close(): void;
}

async function readBody(request: http.IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= MOST_BYTES) chunks.push(chunk);
  }
  return bytes > MOST_BYTES ? undefined : Buffer.concat(chunks).toString();
}

async function answer(request: http.IncomingMessage, token: Buffer, handle: Handler): Promise<Reply> {
  const { host = "", origin } = request.headers;
  const [, given = "", name = "", query] = /^\/([^/?]*)\/([^?]*)(?:\?(.*))?$/.exec(request.url ?? "") ?? [];
  const isPost = request.method === "POST";
  // A site's own name may be made to lead here, and then its pages count as the same origin. A tunnel may change the port.
  const isOurs = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host);
  const isFromPage = origin === `http://${host}` || (origin === undefined && !isPost);
  const hasToken = Buffer.byteLength(given) === token.length && timingSafeEqual(Buffer.from(given), token);
  if (!isOurs || !isFromPage || !hasToken)
    return { status: 403, body: "Open the address that `skill-doctor evals review` printed." };
  if (!isPost && request.method !== "GET") return { status: 405, body: "Only GET and POST are served." };

  const text = isPost ? await readBody(request) : "";
  if (text === undefined) return { status: 413, body: "That is too long." };
  const body: unknown = attempt(() => JSON.parse(text));
  if (isPost && body === undefined) return { status: 400, body: "That is not JSON." };
  return handle(name, new URLSearchParams(query), body) ?? { status: 404, body: "There is no such page." };
}

/** Serves on loopback, to whoever has the address and to no other site. Port 0 is any free one. */
export async function serve(port: number, handle: Handler): Promise<Served> {
  const token = randomBytes(16).toString("hex");
  const server = http.createServer(async (request, response) => {
    const reply = await answer(request, Buffer.from(token), handle).catch(
      (error): Reply => ({ status: error instanceof UsageError ? 409 : 500, body: messageOf(error) }),
    );
    response.writeHead(reply.status ?? 200, {
      ...HEADERS,
      "content-type": reply.type ?? "text/plain; charset=utf-8",
      "content-security-policy": reply.policy ?? "sandbox; default-src 'none'; frame-ancestors 'none'",
      ...(reply.download && { "content-disposition": `attachment; filename="${reply.download}"` }),
    });
    response.end(reply.body);
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "it is in use" : error.message;
    throw new UsageError(`Port ${port} cannot be used: ${why}. Give another --port, or none for a free one.`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    close: () => server.close().closeAllConnections(),
  };
}
