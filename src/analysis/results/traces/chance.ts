import { sum } from "../../../base/text/collections.ts";

// Exact one-sided tests, since a suite has few runs.

function logChoose(n: number, k: number): number {
  let total = 0;
  for (let at = 0; at < k; at++) total += Math.log((n - at) / (at + 1));
  return total;
}

/** The chance of `count` events or more in `tries`, at `rate` each. */
export function chanceOfAtLeast(count: number, tries: number, rate: number): number {
  if (count === 0 || rate >= 1) return 1;
  let [total, ways] = [0, 0];
  for (let k = 1; k <= tries; k++) {
    ways += Math.log((tries - k + 1) / k);
    if (k >= count) total += Math.exp(ways + k * Math.log(rate) + (tries - k) * Math.log1p(-rate));
  }
  return total;
}

export interface Outcome {
  /** Whether the run did the thing that is suspected of harm. */
  readonly marked: boolean;
  readonly bad: boolean;
}

/** For each number, the chance that so many of a group's marked runs are bad, if the mark has no bearing. */
function spreadOf(group: readonly Outcome[]): number[] {
  const [marked, bad] = [group.filter((one) => one.marked).length, group.filter((one) => one.bad).length];
  const good = group.length - bad;
  return Array.from({ length: Math.min(marked, bad) + 1 }, (_, k) =>
    marked - k > good ? 0 : Math.exp(logChoose(bad, k) + logChoose(good, marked - k) - logChoose(group.length, marked)),
  );
}

/** Fisher's test within each group, taken together. A hard case then casts no blame on the files that it uses. */
export function chanceOfLink(groups: readonly (readonly Outcome[])[]): number {
  let spread = [1];
  for (const own of groups.map(spreadOf)) {
    const next = new Array<number>(spread.length + own.length - 1).fill(0);
    for (const [a, first] of spread.entries())
      for (const [b, second] of own.entries()) next[a + b] = (next[a + b] as number) + first * second;
    spread = next;
  }
  return sum(spread.slice(groups.flat().filter(({ marked, bad }) => marked && bad).length));
}
