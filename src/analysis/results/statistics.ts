import { sum } from "../../base/text/collections.ts";
import { studentT } from "./student.ts";

/** The normal quantile for each two-sided level in use, in per cent. */
const Z = { 90: 1.645, 95: 1.96, 96: 2.054, 98: 2.326 };

export type Level = keyof typeof Z;
export type Interval = readonly [low: number, high: number];

export function mean(numbers: readonly number[]): number {
  return sum(numbers) / numbers.length;
}

/** NaN, like the mean, of no numbers. */
export function median(numbers: readonly number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  return mean(sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1));
}

/** Of a sample of two or more. */
export function variance(numbers: readonly number[]): number {
  const centre = mean(numbers);
  return sum(numbers.map((number) => (number - centre) ** 2)) / (numbers.length - 1);
}

/** Half the interval of the mean of `numbers`, of which there must be two or more. */
export function marginOfMean(numbers: readonly number[], level: Level = 95): number {
  return studentT(level, numbers.length - 1) * Math.sqrt(variance(numbers) / numbers.length);
}

/** Wilson's 95% interval of a rate that was seen in `count` tries. */
export function intervalOfRate(rate: number, count: number): Interval {
  const weight = Z[95] ** 2 / count;
  const centre = (rate + weight / 2) / (1 + weight);
  const margin = Math.sqrt(weight * rate * (1 - rate) + weight ** 2 / 4) / (1 + weight);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

/** A rate, and the number of checks that it was seen in. */
export type Observed = readonly [rate: number, checks: number];

/** The interval of the first rate less the second, after adding a pass and a failure to each (Agresti and Caffo). */
export function intervalOfDifference(first: Observed, second: Observed, level: Level): Interval {
  const adjust = ([rate, checks]: Observed): { rate: number; variance: number } => {
    const adjusted = (rate * checks + 1) / (checks + 2);
    return { rate: adjusted, variance: (adjusted * (1 - adjusted)) / (checks + 2) };
  };
  const [a, b] = [adjust(first), adjust(second)];
  const margin = Z[level] * Math.sqrt(a.variance + b.variance);
  return [a.rate - b.rate - margin, a.rate - b.rate + margin];
}

/** The chance that `k` of `n` trials, drawn without replacement, all come from a set of `some`: C(some, k) / C(n, k). */
function allAmong(some: number, n: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (some - drawn) / (n - drawn);
  return chance;
}

/** The chance that at least one of `k` trials passes, when `passes` of `n` did. */
export function passAtK(n: number, passes: number, k: number): number {
  return 1 - allAmong(n - passes, n, k);
}

/** The chance that all of `k` trials pass. */
export function passPowK(n: number, passes: number, k: number): number {
  return allAmong(passes, n, k);
}
