import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { UsageError } from "../base/errors.ts";
import { tokens } from "../base/text/tokens/count.ts";
import { excerpt, plural } from "../base/text/wording.ts";
import type { LlmSettings } from "../engine/config/llm-settings.ts";
import { readAnswer } from "./answer.ts";
import { Budget } from "./budget.ts";
import { moreRoom, wasStillThinking } from "./thinking.ts";
import type { Fault, ModelRequest, Reply, Transport } from "./transport.ts";

export interface Question<Answer> {
  readonly system: string;
  readonly prompt: string;
  /** An object at the top. Prefer `nullable` to `optional`, as OpenAI holds a model only to such schemas. */
  readonly schema: z.ZodMiniType<Answer>;
  /** What to ask for, if `schema` accepts more than that. */
  readonly shape?: z.ZodMiniType;
  /** The expected length of the answer. It may run well over. */
  readonly answerTokens?: number;
  /** Sample, so that asking again can give another answer. */
  readonly vary?: boolean;
  /** Finds the answer in a reply that has no fitting JSON. What it gives must fit `schema` too. */
  readonly fromProse?: (text: string) => unknown;
}

/** The model gave no usable answer. Left uncaught, the CLI prints its message and exits 2. */
export class ModelError extends UsageError {
  override name = "ModelError";
  /** After `too-large` or `bad-answer`, another question may still succeed. */
  readonly kind: "too-large" | "bad-answer" | "cap" | "unavailable";

  constructor(kind: ModelError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

export interface ModelOptions extends Pick<LlmSettings, "timeout" | "retries" | "maxTokens"> {
  readonly name: string;
  /** "at api.openai.com", or "through the command". */
  readonly where: string;
  readonly transport: Transport;
  readonly redact: (text: string) => string;
  /** Room for a model that reasons before it answers. */
  readonly thinkingTokens: number;
  /** The tokens that a request may grow to, where the model needs more room still. */
  readonly context?: number;
}

/** How far an answer may run over its expected length. */
export const ANSWER_SLACK = 1.5;
const DEFAULT_ANSWER_TOKENS = 1000;
const MORE_THINKING_TOKENS = 2048;
const STILL_THINKING =
  "its answer was cut off while it was still thinking (raise --llm-context, and the server's own context to match)";
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 90_000;

function jsonSchemaOf(shape: z.ZodMiniType): object {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, { target: "draft-7", unrepresentable: "any" });
  return schema;
}

/** The system prompt as sent. The schema is spelt out, since not every model can be held to one. */
export function withSchema(system: string, shape: z.ZodMiniType): string {
  return `${system}\n\nAnswer with JSON alone, in this schema:\n${JSON.stringify(jsonSchemaOf(shape))}`;
}

/** A model to put questions to. Secrets are masked in all that goes to it and comes from it. */
export class Model {
  readonly name: string;
  readonly where: string;
  readonly usage: Budget;
  readonly redact: (text: string) => string;
  private readonly answerers = new Set<string>();
  private takesSchema = true;
  private thinkingTokens: number;
  /** A rate limit holds for every request, not only the one that met it. */
  private pausedUntil = 0;
  private outage: ModelError | undefined;

  constructor(readonly options: ModelOptions) {
    this.name = options.name;
    this.where = options.where;
    this.redact = options.redact;
    this.thinkingTokens = options.thinkingTokens;
    this.usage = new Budget(options.maxTokens);
  }

  /** The models that have answered so far. A server may route a name to another model, or to several. */
  get credit(): string {
    return [...this.answerers].sort().join(", ") || this.name;
  }

  /** The validated answer. An unusable one is asked for once more; then this throws a `ModelError`. */
  async ask<Answer>(question: Question<Answer>): Promise<Answer> {
    return (await this.askSigned(question)).answer;
  }

  /** `ask`, with the model that gave this answer. */
  async askSigned<Answer>(question: Question<Answer>): Promise<{ answer: Answer; by: string }> {
    const { schema, shape = schema, answerTokens = DEFAULT_ANSWER_TOKENS, vary = false } = question;
    const { redact } = this;
    let { thinkingTokens } = this;
    const request = {
      system: withSchema(redact(question.system), shape),
      prompt: redact(question.prompt),
      schema: jsonSchemaOf(shape),
      vary,
    };
    const answerRoom = Math.ceil(answerTokens * ANSWER_SLACK);
    for (let isLast = false; ; ) {
      const reply = await this.send({ ...request, maxOutputTokens: answerRoom + thinkingTokens }, answerTokens);
      if (wasStillThinking(reply)) {
        const room = moreRoom(
          thinkingTokens,
          tokens(request.system + request.prompt) + answerRoom,
          this.options.context,
        );
        if (room === undefined) throw this.error("too-large", STILL_THINKING);
        thinkingTokens = room;
        continue;
      }
      const { text, ending, model = this.name } = reply;
      const by = model === this.name ? model : excerpt(redact(model), 80);
      this.answerers.add(by);
      const read = readAnswer(text, schema, redact);
      if ("answer" in read) {
        // A model that needed more room once will need it again.
        this.thinkingTokens = Math.max(this.thinkingTokens, thinkingTokens);
        return { answer: read.answer, by };
      }
      const prose = ending === "complete" ? question.fromProse?.(redact(text)) : undefined;
      const recovered = prose === undefined ? undefined : schema.safeParse(prose);
      if (recovered?.success) return { answer: recovered.data, by };
      if (ending === "refused") throw this.error("bad-answer", "the provider's content filter stopped the answer");
      if (isLast && ending === "cut") throw this.error("too-large", "its answer was cut off at the token limit");
      if (isLast) throw this.error("bad-answer", `its answer ${read.problem}${text.trim() && `: ${text}`}`);
      if (ending === "cut") thinkingTokens += MORE_THINKING_TOKENS;
      else request.prompt += `\n\nYour last answer ${read.problem}. Answer with the JSON alone.`;
      isLast = true;
    }
  }

  private error(kind: ModelError["kind"], cause: string): ModelError {
    const said = excerpt(this.redact(cause), 400).replace(/\.$/, "");
    const error = new ModelError(kind, `The model ${this.name} failed: ${said}.`);
    if (kind === "unavailable") this.outage ??= error;
    return error;
  }

  /** Backs off and tries again while the fault may pass. */
  private async send(request: Omit<ModelRequest, "signal">, answerTokens: number): Promise<Reply> {
    for (let retries = 0; ; ) {
      while (Date.now() < this.pausedUntil && !this.outage) await sleep(Math.min(250, this.pausedUntil - Date.now()));
      const schema = this.takesSchema ? request.schema : undefined;
      const outcome = await this.sendOnce({ ...request, schema }, answerTokens);
      if (!("fault" in outcome)) return outcome;
      const { fault, message, retryAfterMs = 0 } = outcome;
      if (fault === "reworded") continue;
      if (fault === "no-schema" && schema) {
        this.takesSchema = false;
        continue;
      }
      if (fault === "filtered") throw this.error("bad-answer", message);
      if (fault !== "transient") throw this.error(fault === "too-large" ? fault : "unavailable", message);
      if (retryAfterMs > LONGEST_WAIT_MS) {
        throw this.error("unavailable", `it asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s, as ${message}`);
      }
      if (retries >= this.options.retries) {
        throw this.error("unavailable", `after ${plural(retries + 1, "try", "tries")}, ${message}`);
      }
      const backoff = Math.min(FIRST_WAIT_MS * 2 ** retries++ * (1 + Math.random() / 2), LONGEST_WAIT_MS);
      this.pausedUntil = Math.max(this.pausedUntil, Date.now() + Math.max(backoff, retryAfterMs));
    }
  }

  /** One request, inside the cap and the time limit. */
  private async sendOnce(request: Omit<ModelRequest, "signal">, answerTokens: number): Promise<Reply | Fault> {
    const { usage, options } = this;
    const input = tokens(request.system) + tokens(request.prompt);
    const granted = await usage.reserve(input + answerTokens, input + request.maxOutputTokens);
    try {
      if (this.outage) throw this.outage;
      if (granted === 0) {
        throw new ModelError("cap", `The next request would exceed the cap of ${plural(usage.cap, "token")}.`);
      }
      usage.requests++;
      const signal = AbortSignal.timeout(options.timeout * 1000);
      const outcome = await options.transport({ ...request, maxOutputTokens: granted - input, signal });
      if ("fault" in outcome) {
        // Not tried again: the provider may be charging for it still.
        const message = `it timed out after ${options.timeout} s (raise --llm-timeout)`;
        return signal.aborted ? { fault: "fatal", message } : outcome;
      }
      usage.estimated ||= !outcome.inputTokens;
      usage.inputTokens += outcome.inputTokens || input;
      usage.outputTokens += outcome.outputTokens || tokens(outcome.text);
      return outcome;
    } finally {
      usage.release(granted);
    }
  }
}
