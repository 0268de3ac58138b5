import { sum } from "../../base/text/collections.ts";
import { holds, type Span } from "../../base/text/span.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { TextFile } from "../../skill/text-file.ts";
import type { Excess } from "./excess.ts";
import { extentOf } from "./extent.ts";
import { type Role, roleOf } from "./roles.ts";
import { whyItStays } from "./stays.ts";

const NEARLY_ALL = 0.8;
/** In pointers. A smaller section is not worth a file, and a slight one does not go before larger ones. */
const [SMALLEST, SLIGHT] = [2, 4];

/** The lowest goes first. */
export const RANKS: Record<Role, number> = {
  trouble: 0,
  examples: 0,
  lookup: 0,
  topic: 1,
  core: 2,
  guide: 2,
  step: 3,
  workflow: 4,
  rules: 5,
};
/** Moving a section that holds nearly the whole body would leave no skill, so its parts go first. */
const LAST = 6;

/** Those that no other holds, in the order of the file. */
export function outermost<One extends Span>(all: readonly One[]): One[] {
  const found: One[] = [];
  for (const one of all.toSorted((a, b) => a.start - b.start))
    if (one.start >= (found.at(-1)?.end ?? 0)) found.push(one);
  return found;
}

/**
 * The sections to move to be rid of an excess: what only some tasks need, then other topics, and the workflow and the
 * rules only if that reaches the limit. Of one rank, the largest go first. None of `barred` is moved, nor a section that holds one.
 */
export function sectionsToMove(file: TextFile, excess: Excess, barred: readonly Section[] = []): Section[] {
  const { amount, measure, pointer } = excess;
  if (amount <= 0) return [];
  const all = sections(file);
  const whole = sum(all.filter(({ parent }) => !parent).map(measure));
  const rankOf = (section: Section, size: number): number => {
    const rank = RANKS[roleOf(file, section)];
    if (size > whole * NEARLY_ALL && all.some(({ parent }) => parent === section)) return LAST;
    return size < SLIGHT * pointer ? Math.max(rank, RANKS.topic) : rank;
  };
  const candidates = all
    .filter((section) => measure(section) >= SMALLEST * pointer)
    .filter((section) => !barred.some((one) => holds(section, one)) && !whyItStays(file, section))
    .map((section) => {
      const extent = extentOf(file, section);
      const size = measure({ ...section, end: extent.end });
      return { ...extent, section, saves: size - pointer, rank: rankOf(section, size) };
    })
    .filter(({ saves }) => saves > 0)
    .sort((a, b) => a.rank - b.rank || b.saves - a.saves);
  const total = (some: typeof candidates): number => sum(some.map(({ saves }) => saves));

  if (total(outermost(candidates)) < amount) {
    return outermost(candidates.filter(({ rank }) => rank <= RANKS.topic)).map(({ section }) => section);
  }
  let chosen: typeof candidates = [];
  for (const next of candidates) {
    if (total(chosen) >= amount) break;
    if (!chosen.some((one) => holds(one, next))) chosen = [...chosen.filter((one) => !holds(next, one)), next];
  }
  // A large section that came late may make earlier ones needless.
  for (const one of chosen.toReversed()) {
    if (total(chosen) - one.saves >= amount) chosen = chosen.filter((other) => other !== one);
  }
  return outermost(chosen).map(({ section }) => section);
}
