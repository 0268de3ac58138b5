import * as z from "zod/mini";
import { tokens } from "../../base/text/tokens/count.ts";
import { Model, ModelError } from "../../llm/client.ts";
import type { Transport } from "../../llm/transport.ts";
import { type Caps, dollars, type Spending } from "../evals-run/spending.ts";
import { SHAPE } from "./answer.ts";

/** The expected length of an answer. */
export const ANSWER_TOKENS = 2000;

const SAID = z.object({ said: z.string() });

export function usdOf({ price }: Caps, input: number, output: number): number | undefined {
  return price && (input * price.input + output * price.output) / 1e6;
}

/** A model that may answer in any shape, and is asked only while the runner's caps leave room. */
export class Reviser {
  readonly model: Model;

  /** `spending` has what an agent reports, if the model is one. */
  constructor(
    model: Model,
    private readonly caps: Caps,
    private readonly spending: Spending,
  ) {
    // A `Model` gives back only JSON, so this one has the same connection, and wraps what is said.
    const { options } = model;
    const transport: Transport = async (request) => {
      const refusal = this.whyNot(tokens(request.system) + tokens(request.prompt));
      if (refusal) {
        this.model.usage.requests--;
        throw new ModelError("cap", `the model was not asked, as ${refusal}.`);
      }
      const reply = await options.transport(request);
      if ("fault" in reply) return reply;
      // Half a file could pass for a whole one.
      const text = reply.ending === "complete" ? JSON.stringify({ said: reply.text }) : "";
      return { ...reply, text, outputTokens: reply.outputTokens || tokens(reply.text) };
    };
    this.model = new Model({ ...options, transport });
  }

  get usd(): number | undefined {
    const { inputTokens, outputTokens } = this.model.usage;
    return this.spending.usd || usdOf(this.caps, inputTokens, outputTokens);
  }

  private whyNot(input: number): string | undefined {
    const { maxRuns = Infinity, maxCost } = this.caps;
    const { requests, spent } = this.model.usage;
    // The count includes the request that is about to go.
    if (requests > maxRuns) return `--max-runs ${maxRuns} leaves no room`;
    if (maxCost === undefined) return undefined;
    if (spent > 0 && this.usd === undefined)
      return "it reports no cost, so --max-cost cannot be kept (give --price, or use --max-runs)";
    const used = this.usd ?? 0;
    const next = usdOf(this.caps, input, ANSWER_TOKENS) ?? used / Math.max(1, requests - 1);
    return used < maxCost && used + next <= maxCost ? undefined : `--max-cost ${dollars(maxCost)} leaves no room`;
  }

  async ask(system: string, prompt: string): Promise<string> {
    return (await this.model.ask({ system, prompt, schema: SAID, shape: SHAPE, answerTokens: ANSWER_TOKENS })).said;
  }
}
