// docs/measurements/loop.md gives these rates. `SIMULATIONS=1000` prints them.

import { describe, expect, test, vi } from "vitest";
import { skillOf } from "../../../support/skills.ts";
import { observed, PORTS, skillFiles } from "./planted.ts";

vi.setConfig({ testTimeout: 600_000 });

const TIMES = Number(process.env.SIMULATIONS ?? 100);

async function shareOf(name, cases, trials, faults, isHit) {
  const skill = await skillOf(skillFiles(PORTS.slice(0, cases)));
  const all = Array.from({ length: TIMES }, (_, seed) => observed(skill, faults, trials, seed));
  const share = all.filter((found) => found.some(isHit)).length / TIMES;
  if (process.env.SIMULATIONS) console.log(`${name}, ${cases} cases of ${trials} trials: ${share}`);
  return share;
}

test.each([
  [3, 3],
  [5, 5],
  [8, 10],
])("a sound skill seldom gets anything, with %i cases of %i trials", async (cases, trials) => {
  expect(await shareOf("sound", cases, trials, {}, () => true)).toBeLessThanOrEqual(0.05);
});

describe.each([
  ["never-read", "references/history.md", { dead: PORTS }, 0.6],
  ["always-read", "references/datum.md", { always: PORTS }, 0.6],
  ["late", "references/layout.md", { late: PORTS }, 0.6],
  ["missed", "references/shifts.md", { missed: PORTS }, 0],
  ["rewritten-helper", "", { helper: PORTS }, 0.6],
  ["costly", "dover", { costly: ["Dover"] }, 0.6],
  ["did-not-load", "description", { unloaded: ["Dover"] }, 0.6],
  ["loaded-and-failed", "body", { failing: ["Dover"] }, 0.6],
])("%s", (kind, subject, faults, withFew) => {
  const isHit = (one) => one.kind === kind && one.subject.includes(subject);

  test("is found four times in five, or more, in 5 cases of 5 trials", async () => {
    expect(await shareOf(kind, 5, 5, faults, isHit)).toBeGreaterThanOrEqual(0.8);
  });

  test.runIf(withFew > 0 || process.env.SIMULATIONS)("is mostly found in 3 cases of 3 trials", async () => {
    expect(await shareOf(kind, 3, 3, faults, isHit)).toBeGreaterThanOrEqual(withFew);
  });
});
