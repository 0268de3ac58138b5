import { onTheseCases, wasRepeated } from "../../analysis/results/intervals.ts";
import { differenceIn, type Pair, toPoints } from "../../analysis/results/runs.ts";
import type { Method, Observed, Request, Sides } from "./lab.ts";

// An average hides one broken case among many, and a case's score hides one broken check. A section often serves just one.

/** In percentage points. Two runs in five, so that a fall of a half is seldom missed. */
const FALL = 40;
const RECHECK_PAIRS = 5;
/** The level, in per cent, that the tests of all a suite's cases keep between them. */
const SHARED_LEVEL = 95;

/** A case, or one check of it, that fell and did not recover in fresh runs. */
export interface Collapse {
  readonly case: string;
  readonly check?: string | undefined;
  readonly points: number;
  /** It is beyond chance. */
  readonly isSure: boolean;
}

function pairOf({ case: name, ours, theirs }: Sides, check: string | undefined): Pair {
  const scored = (runs: readonly Observed[]): Observed[] =>
    runs.flatMap((run) => {
      const score = check === undefined ? run.score : run.marks.get(check);
      return score === undefined ? [] : { ...run, score };
    });
  return { case: name, ours: scored(ours), theirs: scored(theirs) };
}

function hasFallen(pair: Pair): boolean {
  return pair.ours.length > 0 && pair.theirs.length > 0 && toPoints(differenceIn(pair)) <= -FALL;
}

/** Whether one case's fall is beyond chance, when it is one of `cases` that were looked at. */
export function isSureFall(pair: Pair, cases: number): boolean {
  return wasRepeated([pair]) && onTheseCases([pair])(100 - (100 - SHARED_LEVEL) / cases)[1] < 0;
}

/** Runs again each case that fell, and gives the plainest fall that stands. */
export async function collapseIn(
  { lab, counts }: Method,
  request: Pick<Request, "stage" | "text">,
  cases: readonly Sides[],
): Promise<Collapse | undefined> {
  const falls = cases.flatMap((first) =>
    [undefined, ...new Set(first.theirs.flatMap(({ marks }) => [...marks.keys()]))]
      .filter((check) => hasFallen(pairOf(first, check)))
      .map((check) => ({ first, check })),
  );
  if (falls.length === 0) return undefined;
  const fresh = await lab.run({ ...request, trials: RECHECK_PAIRS, cases: falls.map(({ first }) => first.case) });
  const standing = falls.flatMap(({ first, check }): Collapse | [] => {
    const rerun = fresh.find((one) => one.case === first.case) as Sides;
    const [ours, theirs] = [rerun.ours.filter(counts), rerun.theirs.filter(counts)];
    const again = pairOf({ ...first, ours, theirs }, check);
    // A recheck that gave too few runs clears nothing.
    const wasRechecked = wasRepeated([again]);
    if (wasRechecked && !hasFallen(again)) return [];
    const all = pairOf({ ...first, ours: [...first.ours, ...ours], theirs: [...first.theirs, ...theirs] }, check);
    const isSure = wasRechecked && isSureFall(all, cases.length);
    return { case: first.case, check, points: toPoints(differenceIn(all)), isSure };
  });
  return standing.find(({ isSure }) => isSure) ?? standing[0];
}
