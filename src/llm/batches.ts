import { sum } from "../base/text/collections.ts";
import { tokens } from "../base/text/tokens/count.ts";
import { RUBRIC } from "../skill/verdicts/rubric.ts";
import { ANSWER_SLACK, withSchema } from "./client.ts";
import { fenced } from "./fence.ts";
import type { Item } from "./gather.ts";
import { USABLE_CONTEXT } from "./thinking.ts";
import { ANSWER_SHAPE } from "./votes.ts";

/** Sentences of one skill, so that no skill's text can sway the verdicts on another's. */
export type Batch = readonly Item[];

/** In characters. A longer one is no sentence, and a verdict on part of it could delete the rest. */
export const LONGEST_SENTENCE = 1500;
/** Models start to skip items in a longer list. */
const MOST_SENTENCES = 40;
/** The characters of a section that are shown on each side of a sentence. */
const MARGIN = 500;
const TOKENS_PER_VERDICT = 40;

/** Runs of sentences that are close enough to be shown in one piece of their section. */
function runsOf(batch: Batch): Item[][] {
  const runs: Item[][] = [];
  for (const item of batch) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (last?.bounds.start === item.bounds.start && item.span.start - last.span.end <= 2 * MARGIN) run?.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** A sentence's id is its place in the batch, from 1. */
export function promptFor(batch: Batch): string {
  let id = 0;
  const excerpts = runsOf(batch).map((run) => {
    const { heading, lead, source, bounds, span } = run[0] as Item;
    const start = Math.max(bounds.start, span.start - MARGIN);
    const end = Math.min(bounds.end, (run.at(-1) as Item).span.end + MARGIN);
    // Providers refuse half of a surrogate pair.
    const piece = source.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$|\r/g, "");
    return JSON.stringify({
      heading,
      // The excerpt may start in the middle of a list.
      lead: lead || undefined,
      context: `${start > bounds.start ? "…" : ""}${piece.trim()}${end < bounds.end ? "…" : ""}`,
      sentences: run.map(({ text }) => ({ id: ++id, text })),
    });
  });
  const ids = id === 1 ? "the sentence with id 1" : `the sentences with ids 1 to ${id}`;
  return `${fenced("skill_text", `[${excerpts.join(",\n")}]`)}\n\nGive your verdicts on ${ids}.`;
}

export function answerTokens(batch: Batch): number {
  // The last term is room for the one that is rewritten.
  return TOKENS_PER_VERDICT * (batch.length + 1) + Math.max(...batch.map(({ text }) => tokens(text)));
}

let rubricTokens: number | undefined;

function promptTokens(batch: Batch): number {
  rubricTokens ??= tokens(withSchema(RUBRIC, ANSWER_SHAPE));
  return rubricTokens + tokens(promptFor(batch));
}

/** Cuts one skill's sentences into requests that fit `context` tokens together with their answers. */
export function batchesOf(items: readonly Item[], context: number): Batch[] {
  const fits = (batch: Batch): boolean =>
    promptTokens(batch) + answerTokens(batch) * ANSWER_SLACK <= context * USABLE_CONTEXT;
  const batches: Batch[] = [];
  for (let from = 0; from < items.length; ) {
    let batch = items.slice(from, from + MOST_SENTENCES);
    while (batch.length > 1 && !fits(batch)) batch = batch.slice(0, Math.floor(batch.length * 0.85));
    batches.push(batch);
    from += batch.length;
  }
  return batches;
}

export function estimateTokens(batches: readonly Batch[]): { input: number; output: number } {
  return { input: sum(batches.map(promptTokens)), output: sum(batches.map(answerTokens)) };
}
