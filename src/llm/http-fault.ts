import type { Server } from "./connection.ts";
import type { Fault } from "./transport.ts";

export interface HttpFailure {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** The message in the body, where it has the provider's shape. */
  readonly message: string;
}

const TOO_LARGE = /context.(?:length|size|window)|prompt is too long|maximum number of tokens|too many tokens/i;
const NO_SCHEMA = /response_?format|json_?schema|response_?schema|output_(?:config|format)|structured output|grammar/i;
/** The codes of Azure's and OpenAI's content filters, and the key that OpenRouter's adds. */
const FILTERED = /"(?:content_filter|content_policy_violation|invalid_prompt|flagged_input)"/;
/** Sent as 429 or inside a 200, but waiting does not help. */
const NO_CREDIT = /insufficient_quota|spend_limit/;

/** From `retry-after-ms`, from `Retry-After` in seconds or as a date, or from Gemini's `RetryInfo`. */
function retryAfterMs({ headers, body }: HttpFailure): number | undefined {
  const after = headers["retry-after"] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "";
  const readings = [Number.parseFloat(headers["retry-after-ms"] ?? ""), Number.parseFloat(after) * 1000];
  return [...readings, Date.parse(after) - Date.now()].find(Number.isFinite);
}

function advice({ status, body }: HttpFailure, { key, keyVariable }: Server): string {
  if (FILTERED.test(body)) return " (its content filter)";
  // Gemini refuses a key with 400.
  if (status === 401 || status === 403 || body.includes("API_KEY_INVALID")) {
    return key === undefined ? ` (set ${keyVariable})` : ` (check ${keyVariable})`;
  }
  if (status >= 300 && status < 400) return " (a redirect, which a key must not follow; name the final URL)";
  return status === 404 ? " (check --llm-model and the base URL)" : "";
}

function kindOf({ status, body }: HttpFailure): Fault["fault"] {
  if (NO_CREDIT.test(body)) return "fatal";
  if (status === 429) return "transient";
  if (FILTERED.test(body)) return "filtered";
  if (status === 413 || TOO_LARGE.test(body)) return "too-large";
  if ((status === 400 || status === 422) && NO_SCHEMA.test(body)) return "no-schema";
  return status === 408 || status === 409 || status >= 500 ? "transient" : "fatal";
}

export function httpFault(failure: HttpFailure, server: Server): Fault {
  const { host } = new URL(server.baseUrl);
  if (failure.status < 300) {
    const message = `${host} did not answer in the ${server.provider} protocol (check the base URL): ${failure.body}`;
    return { fault: "fatal", message };
  }
  const said = failure.message || failure.body;
  return {
    fault: kindOf(failure),
    message: `${host} answered HTTP ${failure.status}${advice(failure, server)}${said && `: ${said}`}`,
    retryAfterMs: retryAfterMs(failure),
  };
}
