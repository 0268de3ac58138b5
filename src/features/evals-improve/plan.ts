import { sum } from "../../base/text/collections.ts";
import { tokens } from "../../base/text/tokens/count.ts";
import { formatCount, listOf, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { withSchema } from "../../llm/client.ts";
import { basename } from "../../skill/paths.ts";
import { namedSkill, titleOfNamed } from "../evals-report/skill-title.ts";
import { type Caps, dollars } from "../evals-run/spending.ts";
import { SHAPE } from "./answer.ts";
import type { Brief } from "./propose.ts";
import { ANSWER_TOKENS, usdOf } from "./reviser.ts";

// What the user is shown before a model is asked.

/** Dollars for a million tokens of a hosted model, where `--price` does not say. */
const ASSUMED_PRICE = { input: 3, output: 15 };

export interface ImprovePlan {
  readonly skills: readonly {
    readonly skill: string;
    readonly name: string;
    readonly iteration: string;
    readonly failedChecks: number;
    readonly failingCases: number;
    readonly feedback: number;
    /** The blind choices of the baseline, by case and reviewer. */
    readonly preferences: number;
    readonly observations: number;
    /** The cases that do not fit in the prompt. */
    readonly leftOut: number;
    /** What the model is shown, and may change. */
    readonly files: readonly string[];
  }[];
  readonly model: string | undefined;
  readonly requests: { readonly least: number; readonly most: number };
  /** For one request about each skill. */
  readonly tokens: { readonly input: number; readonly output: number };
  readonly usd: { readonly least: number; readonly most: number; readonly basis: "price" | "assumed" };
  readonly limits: Pick<Caps, "maxRuns" | "maxCost"> & { readonly maxTokens: number | undefined };
}

export function planOf(
  project: Project,
  briefs: readonly Brief[],
  model: string | undefined,
  caps: Caps,
  maxTokens: number | undefined,
): ImprovePlan {
  const input = sum(briefs.map(({ system, prompt }) => tokens(withSchema(system, SHAPE)) + tokens(prompt)));
  const output = briefs.length * ANSWER_TOKENS;
  const requests = { least: briefs.length, most: sum(briefs.map(({ refusal }) => (refusal ? 1 : 2))) };
  const least = usdOf({ price: caps.price ?? ASSUMED_PRICE }, input, output) ?? 0;
  return {
    skills: briefs.map(({ skill, pages, leftOut, evidence: { iteration, cases, feedback, losses, observations } }) => ({
      ...namedSkill(project, skill),
      iteration: basename(iteration.folder),
      failedChecks: sum(cases.map(({ failed }) => failed.length)),
      failingCases: cases.filter(({ failed }) => failed.length > 0).length,
      feedback: feedback.length,
      preferences: losses.length,
      observations: observations.length,
      leftOut,
      files: pages.map(({ path }) => path),
    })),
    model,
    requests,
    tokens: { input, output },
    usd: {
      least,
      most: (least * requests.most) / Math.max(1, requests.least),
      basis: caps.price ? "price" : "assumed",
    },
    limits: { maxRuns: caps.maxRuns, maxCost: caps.maxCost, maxTokens },
  };
}

export function* planLines({
  skills,
  model,
  requests,
  tokens: { input, output },
  usd,
  limits,
}: ImprovePlan): Generator<string> {
  for (const one of skills) {
    const given = [
      one.failedChecks > 0 && `${plural(one.failedChecks, "failed check")} in ${plural(one.failingCases, "case")}`,
      one.feedback > 0 && plural(one.feedback, "piece of feedback", "pieces of feedback"),
      one.preferences > 0 && `${plural(one.preferences, "blind choice")} of the baseline`,
      one.observations > 0 && `${plural(one.observations, "note")} from the traces`,
    ].filter((part) => part !== false);
    yield `${titleOfNamed(one)}, from ${one.iteration}: ${listOf(given)}`;
    yield `  The model reads those, with the cases' prompts, inputs and outputs, and may change ${listOf(one.files, "and", 6)}.`;
    if (one.leftOut > 0) yield `  The ${plural(one.leftOut, "case")} that failed least will not fit.`;
  }
  yield "";
  yield `Model: ${model ?? "none is named (--llm, --llm-command, --agent or --agent-command)"}`;
  const again = requests.most > requests.least ? `, or ${requests.most} if a first answer is refused` : "";
  yield `Requests: ${requests.least}, of about ${formatCount(input)} tokens in and ${formatCount(output)} out${again}`;
  const basis =
    usd.basis === "price"
      ? "by --price"
      : `a guess, at $${ASSUMED_PRICE.input} and $${ASSUMED_PRICE.output} for a million tokens in and out`;
  yield `Likely cost: ${dollars(usd.least)}${again && ` to ${dollars(usd.most)}`} (${basis})`;
  const caps = [
    limits.maxRuns !== undefined && plural(limits.maxRuns, "request"),
    limits.maxCost !== undefined && dollars(limits.maxCost),
    limits.maxTokens !== undefined && plural(limits.maxTokens, "token"),
  ].filter((cap) => cap !== false);
  yield `Caps: ${listOf(caps) || "none (--max-cost and --max-runs set them)"}`;
}
