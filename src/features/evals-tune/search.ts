import { UsageError } from "../../base/errors.ts";
import { sum } from "../../base/text/collections.ts";
import { plural } from "../../base/text/wording.ts";
import { oneLine } from "./answer.ts";
import { type Comparison, compare, MOST_CHANCE, type Tally, wrongRuns } from "./scores.ts";
import type { Sets } from "./split.ts";

// The search, apart from how an agent is run or a model is asked. Going on after a stop is running it again: the bench
// has the answers and the runs that were saved.

/** As for `evals run`: past this share of lost runs, those that are left may not be a fair sample. */
const MOST_LOST = 0.1;

export interface Scored {
  readonly description: string;
  readonly tallies: readonly Tally[];
}

export interface Proposal {
  readonly round: number;
  readonly description: string;
  /** Why it was not tried, as a clause. */
  readonly refused?: string | undefined;
  /** On the prompts that choose. */
  readonly tallies?: readonly Tally[] | undefined;
}

/** All that the model learns of the runs. None of it comes from a held-back prompt. */
export interface Evidence {
  readonly best: Scored;
  readonly others: readonly Omit<Proposal, "round">[];
}

/** Each throws a `UsageError` at a cap or an outage. */
export interface Bench {
  propose(round: number, evidence: Evidence): Promise<readonly Pick<Proposal, "description" | "refused">[]>;
  /** The tallies of each description, on the prompts of one set. */
  run(set: keyof Sets, descriptions: readonly string[]): Promise<Tally[][]>;
  /** Hears of the winner before the held-back prompts are run. */
  commit(description: string): void;
}

export type Decision = "better" | "within-chance" | "too-few" | "trade-off" | "no-better" | "no-errors";

export interface Tuning {
  /** Undefined if it `stopped`. */
  decision?: Decision;
  stopped?: string;
  /** The present description, on the prompts that choose. */
  present?: readonly Tally[];
  readonly proposals: Proposal[];
  chosen?: Scored;
  confirmation?: Comparison & { readonly before: readonly Tally[]; readonly after: readonly Tally[] };
}

async function score(bench: Bench, set: keyof Sets, descriptions: readonly string[]): Promise<Tally[][]> {
  const all = await bench.run(set, descriptions);
  for (const tallies of all) {
    const lost = sum(tallies.map((one) => one.lost));
    const runs = lost + sum(tallies.map((one) => one.runs));
    if (lost > MOST_LOST * runs)
      throw new UsageError(`${lost} of a description's ${plural(runs, "run")} gave no result.`);
  }
  return all;
}

/** The one that gains most without giving up either rate. Of equals, the shortest. */
function leaderOf(present: readonly Tally[], proposals: readonly Proposal[]): Scored | undefined {
  return proposals
    .flatMap(({ description, tallies }) => (tallies ? { description, tallies, ...compare(present, tallies) } : []))
    .filter(({ gain, sacrifices }) => gain > 0 && !sacrifices)
    .sort((a, b) => b.gain - a.gain || a.description.length - b.description.length)[0];
}

function decisionOf({ gain, chance, sacrifices }: Comparison): Decision {
  if (gain <= 0) return "no-better";
  return sacrifices ? "trade-off" : chance <= MOST_CHANCE ? "better" : "within-chance";
}

async function search(bench: Bench, description: string, rounds: number, tuning: Tuning): Promise<Decision> {
  const { proposals } = tuning;
  const [tallies = []] = await score(bench, "choose", [description]);
  const present = { description, tallies };
  tuning.present = tallies;
  const isFlawless = (one: Scored): boolean => one.tallies.every((tally) => wrongRuns(tally) === 0);
  if (isFlawless(present)) return "no-errors";

  for (let round = 1; round <= rounds; round++) {
    const best = leaderOf(tallies, proposals) ?? present;
    if (isFlawless(best)) break;
    const known = [present, ...proposals];
    const others = known.filter((one) => one.description !== best.description);
    const fresh = (await bench.propose(round, { best, others })).filter(
      (one) => !known.some((old) => oneLine(old.description) === one.description),
    );
    const fit = fresh.flatMap((one) => (one.refused ? [] : one.description));
    const first = proposals.length;
    // Listed before they run, so that the report of a stopped run has them.
    proposals.push(...fresh.map((one) => ({ ...one, round })));
    const scores = await score(bench, "choose", fit);
    for (const [at, one] of fresh.entries()) {
      proposals[first + at] = { ...one, round, tallies: scores[fit.indexOf(one.description)] };
    }
  }

  const chosen = leaderOf(tallies, proposals);
  if (!chosen) return "no-better";
  tuning.chosen = chosen;
  // Only one description ever meets the held-back prompts. A second would be chosen by them.
  bench.commit(chosen.description);
  const [before = [], after = []] = await score(bench, "confirm", [description, chosen.description]);
  tuning.confirmation = { ...compare(before, after), before, after };
  return decisionOf(tuning.confirmation);
}

export async function tune(bench: Bench, description: string, rounds: number): Promise<Tuning> {
  const tuning: Tuning = { proposals: [] };
  try {
    tuning.decision = await search(bench, description, rounds, tuning);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    tuning.stopped = error.message;
  }
  return tuning;
}
