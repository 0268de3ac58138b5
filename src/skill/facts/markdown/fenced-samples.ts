import { fact } from "../../../base/fact.ts";
import type { Span } from "../../../base/text/span.ts";
import type { TextFile } from "../../text-file.ts";

const FENCE = /^ {0,12}(`{3,})([^`\r\n]*)$/gm;
const MOST_SAMPLES = 1000;

/**
 * The fenced samples as their author sees them, where a fence with a language always opens one. A parser takes part of
 * them for prose: it ends a sample at an inner block's closer, and sees no fence right under an HTML tag.
 */
const samples = fact(({ text }: TextFile): Span[] => {
  const found: Span[] = [];
  const open: { start: number; length: number }[] = [];
  for (const { 1: fence = "", 2: language = "", index } of text.matchAll(FENCE)) {
    const outer = open.at(-1);
    if (outer && fence.length < outer.length) continue;
    if (!outer || language.trim() !== "") open.push({ start: index, length: fence.length });
    else {
      open.pop();
      if (found.push({ start: outer.start, end: index }) === MOST_SAMPLES) break;
    }
  }
  return found;
});

export function isInFencedSample(file: TextFile, at: Span): boolean {
  return samples(file).some(({ start, end }) => start <= at.start && at.start < end);
}
