import { differenceIn, type Pair, scoresOf, toPoints } from "../../analysis/results/runs.ts";
import type { Run } from "../../analysis/results/types.ts";
import { sum } from "../../base/text/collections.ts";
import { type Collapse, isSureFall } from "./collapse.ts";
import type { Method, Request, Sides } from "./lab.ts";

// A level average leaves room for a real loss in one case of many. So each case must speak against such a loss itself.
// Odds may be looked at after every run without adding to the error, so only the cases in doubt are run on.

/** The loss that each case must rule out, in percentage points. */
export const LOSS = 30;
export const MOST_PAIRS = 40;
/** The further pairs of runs, in all, after which the odds are looked at. */
const FURTHER_PAIRS = [0, 3, 5, 10, 15, 20, 30, MOST_PAIRS];
const CLEARING_ODDS = 12;
/** Enough at the last look, which few losses reach with any odds in their favour. */
const LAST_ODDS = 2;
/** Too long for further runs to be worth their cost. */
const HOPELESS_ODDS = 1 / 100;

const RATES = Array.from({ length: 100 }, (_, at) => (at + 0.5) / 100);

/** A score between 0 and 1 counts as part of a pass, which overstates its noise. */
function likelihood(runs: readonly Run[], rate: number): number {
  const passes = sum(scoresOf(runs));
  return passes * Math.log(rate) + (runs.length - passes) * Math.log(1 - rate);
}

/** How much likelier these runs are with no loss than with one of `LOSS`, over every pass rate of the whole skill. */
function oddsAgainstLoss({ ours, theirs }: Pair): number {
  const under = (loss: number): number[] =>
    RATES.filter((rate) => rate > loss).map((rate) => likelihood(theirs, rate) + likelihood(ours, rate - loss));
  const [level, lower] = [under(0), under(LOSS / 100)];
  const peak = Math.max(...level, ...lower);
  const total = (logs: readonly number[]): number => sum(logs.map((one) => Math.exp(one - peak)));
  return total(level) / total(lower);
}

/** Runs that were lost, or did not load the skill, earn no lower bar. */
function wasRunOut({ ours, theirs }: Pair): boolean {
  return Math.min(ours.length, theirs.length) >= MOST_PAIRS;
}

function pooled(name: string, sets: readonly (readonly Sides[])[], counts: Method["counts"]): Pair {
  const own = sets.flat().filter((one) => one.case === name);
  const side = (key: "ours" | "theirs"): Run[] => own.flatMap((one) => one[key]).filter(counts);
  return { case: name, ours: side("ours"), theirs: side("theirs") };
}

/**
 * Runs on each of `cases` until a loss in it is unlikely, and gives the worst one that is not cleared.
 * `earlier` has, for each part that the text lacks, the runs without that part alone.
 */
export async function caseInDoubt(
  { lab, counts }: Method,
  request: Pick<Request, "stage" | "text">,
  cases: readonly Sides[],
  earlier: readonly (readonly Sides[])[],
): Promise<Collapse | undefined> {
  let open = cases.map((one) => one.case);
  for (const trials of FURTHER_PAIRS) {
    const fresh = trials === 0 ? [] : await lab.run({ ...request, trials, cases: open });
    const isLast = trials === MOST_PAIRS;
    const doubts = open
      .flatMap((name) => (earlier.length > 0 ? earlier : [[]]).map((one) => pooled(name, [one, cases, fresh], counts)))
      .map((pair) => ({ pair, odds: oddsAgainstLoss(pair) }))
      .filter(({ pair, odds }) => odds < (isLast && wasRunOut(pair) ? LAST_ODDS : CLEARING_ODDS))
      .sort((a, b) => a.odds - b.odds);
    const [worst] = doubts;
    if (!worst) break;
    if (isLast || worst.odds < HOPELESS_ODDS || lab.whyStopped()) {
      // Only runs of this very text can show that it is the worse for the cut.
      const own = pooled(worst.pair.case, [cases, fresh], counts);
      return { case: own.case, points: toPoints(differenceIn(own)), isSure: isSureFall(own, cases.length) };
    }
    open = [...new Set(doubts.map(({ pair }) => pair.case))];
  }
  return undefined;
}
