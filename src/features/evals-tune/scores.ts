import { mean } from "../../analysis/results/statistics.ts";
import { sum } from "../../base/text/collections.ts";

/** What one description did on one prompt. `runs` leaves out those that were `lost` to an error. */
export interface Tally {
  readonly prompt: string;
  readonly shouldFire: boolean;
  readonly runs: number;
  readonly fired: number;
  readonly lost: number;
  /** The other skills that loaded where this one should have. */
  readonly takenBy: readonly string[];
}

/** How often the skill loaded on the prompts of one label. `rate` gives each prompt the same weight. */
export interface Rate {
  readonly prompts: number;
  readonly runs: number;
  readonly fired: number;
  readonly rate: number | undefined;
}

export interface Rates {
  readonly recall: Rate;
  readonly falseTriggers: Rate;
}

/** Two descriptions on the same prompts. */
export interface Comparison {
  readonly prompts: number;
  readonly improved: number;
  readonly worsened: number;
  /** The change in the share of runs that went the right way, from -1 to 1. */
  readonly gain: number;
  /** How often an equally good description would gain so much. */
  readonly chance: number;
  /** The rate that got clearly worse, whatever the other gained. */
  readonly sacrifices: keyof Rates | undefined;
}

export const MOST_CHANCE = 0.05;
/** With fewer, even a gain on every prompt has more than that chance. */
export const FEWEST_TO_CONFIRM = 4;
/** How much one rate may lose to the other: if the loss is beyond chance, and in any case, as few prompts cannot show that. */
const MOST_SACRIFICED = { surely: 0.15, seemingly: 1 / 3 };
/** Changes are counted in whole steps, so that equal sums are equal. Each number of runs up to 10 divides this. */
const STEPS = 2520;

export function wrongRuns({ shouldFire, runs, fired }: Tally): number {
  return shouldFire ? runs - fired : fired;
}

function rateOf(tallies: readonly Tally[], label: boolean): Rate {
  const some = tallies.filter(({ shouldFire, runs }) => shouldFire === label && runs > 0);
  return {
    prompts: some.length,
    runs: sum(some.map(({ runs }) => runs)),
    fired: sum(some.map(({ fired }) => fired)),
    rate: some.length > 0 ? mean(some.map(({ fired, runs }) => fired / runs)) : undefined,
  };
}

export function ratesOf(tallies: readonly Tally[]): Rates {
  return { recall: rateOf(tallies, true), falseTriggers: rateOf(tallies, false) };
}

/**
 * A one-sided sign-flip test. If neither description is better, each prompt's change might as well have had the other
 * sign. A tie counts half (the mid-p): with so few prompts, counting it whole would hold the test far under its level.
 */
function chanceOf(changes: readonly number[]): number {
  let odds = new Map([[0, 1]]);
  for (const change of changes.filter(Boolean)) {
    const next = new Map<number, number>();
    for (const [total, share] of odds) {
      for (const to of [total + change, total - change]) next.set(to, (next.get(to) ?? 0) + share / 2);
    }
    odds = next;
  }
  const seen = sum(changes);
  return sum([...odds].map(([total, share]) => (total > seen ? share : total === seen ? share / 2 : 0)));
}

function isSacrificed(changes: readonly number[]): boolean {
  const losses = changes.map((change) => -change);
  const most = chanceOf(losses) <= MOST_CHANCE ? MOST_SACRIFICED.surely : MOST_SACRIFICED.seemingly;
  return sum(losses) > most * STEPS * losses.length;
}

/** The tallies are of the same prompts, in the same order. Runs of a prompt tend to agree, so it is one observation. */
export function compare(before: readonly Tally[], after: readonly Tally[]): Comparison {
  const pairs = before.flatMap((was, at) => {
    const now = after[at];
    if (!now || now.runs === 0 || was.runs === 0) return [];
    return {
      label: was.shouldFire,
      change: Math.round(STEPS * (wrongRuns(was) / was.runs - wrongRuns(now) / now.runs)),
    };
  });
  const changes = pairs.map(({ change }) => change);
  const lostOn = (wanted: boolean): boolean =>
    isSacrificed(pairs.flatMap(({ label, change }) => (label === wanted ? change : [])));
  return {
    prompts: pairs.length,
    improved: changes.filter((change) => change > 0).length,
    worsened: changes.filter((change) => change < 0).length,
    gain: sum(changes) / STEPS / Math.max(1, pairs.length),
    chance: chanceOf(changes),
    sacrifices: lostOn(true) ? "recall" : lostOn(false) ? "falseTriggers" : undefined,
  };
}
