import { tune } from "../../../src/features/evals-tune/search.ts";
import { splitPrompts } from "../../../src/features/evals-tune/split.ts";

export function triggerCases(wanted, unwanted) {
  return Array.from({ length: wanted + unwanted }, (_, at) => ({
    id: `p${at}`,
    prompts: [`request ${at}`],
    inputs: [],
    setup: [],
    shouldFire: at < wanted,
  }));
}

/** Mulberry32. */
function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * One whole search with a noisy agent. A description is `[recall, false triggers]`: the share of prompts of each label on
 * which it tends to load. Which prompts those are is drawn for each description, and `noise` of the runs go the other way.
 */
export function simulate(seed, { present, proposals, each = 10, trials = 3, noise = 0.1 }) {
  const random = seeded(seed);
  const cases = triggerCases(each, each);
  const sets = splitPrompts(cases, seed);
  const tendencies = new Map<string, Map<object, boolean>>();
  const define = (name, [recall, falseTriggers]) => {
    tendencies.set(name, new Map(cases.map((one) => [one, random() < (one.shouldFire ? recall : falseTriggers)])));
    return name;
  };
  const tally = (name, one) => {
    const fired = Array.from({ length: trials }).filter(
      () => tendencies.get(name).get(one) !== random() < noise,
    ).length;
    return { prompt: one.prompts[0], shouldFire: one.shouldFire, runs: trials, fired, lost: 0, takenBy: [] };
  };
  const bench = {
    propose: async (round) =>
      proposals.map((quality, at) => ({ description: define(`${at} of round ${round}`, quality) })),
    run: async (set, names) => names.map((name) => sets[set].map((one) => tally(name, one))),
    commit() {},
  };
  return tune(bench, define("present", present), 2);
}

/** The share of seeded searches that `counts`. */
export async function shareOf(seeds, world, counts = ({ decision }) => decision === "better") {
  let found = 0;
  for (let seed = 1; seed <= seeds; seed++) found += Number(counts(await simulate(seed, world)));
  return found / seeds;
}
