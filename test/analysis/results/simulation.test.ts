import { describe, expect, test } from "vitest";
import { simulate } from "./simulate.ts";

// docs/measurements/running.md has the figures. SIMULATIONS=2000 repeats them, and prints them.
const TIMES = Number(process.env.SIMULATIONS ?? 500);

function show(...figures) {
  if (process.env.SIMULATIONS) console.log(...figures);
}

/** Cases that are all as good as a coin toss are the noisiest that a suite can be. */
const SUITES = [1, 2, 3, 5, 10, 30].flatMap((cases) =>
  [1, 5].flatMap((checks) => [
    ...[0.5, 0.8, 0.95].map((rate) => ({ cases, checks, rate })),
    { cases, checks, rate: 0.5, alike: true },
  ]),
);

describe("an unchanged skill is called worse at most 5% of the time", () => {
  test.each([
    ...[1, 2, 3, 5, 10].map((trials) => [`with ${trials} trials`, { trials }]),
    ["stopping early against a ref, with rechecks", { against: "old" }],
    ["stopping early against no skill", { against: "without" }],
  ])("%s", (name, how) => {
    const alarms = SUITES.map((suite) => ({ ...suite, worse: simulate({ ...suite, ...how }, TIMES).worse }));
    show(name, Math.max(...alarms.map(({ worse }) => worse)));
    expect(alarms.filter(({ worse }) => worse > 0.05)).toEqual([]);
  });
});

// Its one-sided bound spends all 5%, so the worst of 48 suites lies a little above by chance alone.
test.each([2, 3, 5])("by another runner's %i trials, an unchanged skill is worse about 5% of the time", (trials) => {
  const alarms = SUITES.map((suite) => simulate({ ...suite, trials, foreign: true }, TIMES).worse);
  const mean = alarms.reduce((sum, one) => sum + one) / alarms.length;
  show("another runner", trials, mean, Math.max(...alarms));
  expect(mean).toBeLessThan(0.05);
  expect(Math.max(...alarms)).toBeLessThan(0.08);
});

test.each([
  [3, 1, 0.15],
  [3, 5, 0.4],
  [5, 1, 0.35],
  [5, 5, 0.75],
  [10, 1, 0.7],
  [10, 5, 0.95],
  [30, 1, 0.95],
  [30, 5, 0.95],
])("with %i cases of %i checks, a change of 20 points is found with a chance over %f", (cases, checks, least) => {
  const { better } = simulate({ cases, checks, rate: 0.6, change: 0.2, against: "without" }, TIMES);
  const { worse } = simulate({ cases, checks, rate: 0.8, change: -0.2 }, TIMES);
  show(cases, checks, { better, worse, cleared: simulate({ cases, checks, rate: 0.8 }, TIMES)["no-worse"] });
  expect(Math.min(better, worse)).toBeGreaterThan(least);
});

test.each([1, 5])("one broken case of 20, of %i checks, is usually caught against a ref", (checks) => {
  const caught = [0.8, 0.95].map((rate) => simulate({ cases: 20, checks, rate, broken: 1 }, TIMES).worse);
  show("broken", checks, caught);
  expect(Math.min(...caught)).toBeGreaterThan(0.75);
});
