import { describe, expect, test } from "vitest";
import { compare, ratesOf } from "../../../src/features/evals-tune/scores.ts";
import { tune } from "../../../src/features/evals-tune/search.ts";
import { splitPrompts, whyTooFew } from "../../../src/features/evals-tune/split.ts";
import { shareOf, triggerCases } from "./simulation.ts";

const tallies = (shouldFire, fired, runs = 3) =>
  fired.map((count) => ({ prompt: "", shouldFire, runs, fired: count, lost: 0, takenBy: [] }));
const ids = (cases) => cases.map(({ id }) => id).sort();
const marked = (...splits) =>
  triggerCases(splits.length, 0).map((one, at) => ({ ...one, split: splits[at], shouldFire: at % 2 === 0 }));

describe("the split", () => {
  test("halves each label, by the seed and not by the order of the suite", () => {
    const cases = triggerCases(11, 6);
    const { choose, confirm } = splitPrompts(cases, 1);
    const wanted = (some) => some.filter(({ shouldFire }) => shouldFire).length;
    expect([choose.length, wanted(choose), confirm.length, wanted(confirm)]).toEqual([8, 5, 9, 6]);
    expect(ids(splitPrompts(cases.toReversed(), 1).confirm)).toEqual(ids(confirm));
    expect(ids(splitPrompts(cases, 2).confirm)).not.toEqual(ids(confirm));
  });

  test.each([
    ["train", "validation"],
    ["Training", "val"],
    ["train_set", "TEST"],
    ["train", "held-out"],
    ["train", "dev"],
    ["dev", "holdout"],
  ])("keeps a suite's %s and %s", (first, second) => {
    const split = splitPrompts(marked(first, first, first, second), 7);
    expect([ids(split.choose), ids(split.confirm), split.notes]).toEqual([["p0", "p1", "p2"], ["p3"], []]);
  });

  test("trains on the rest where only the held-back prompts are marked", () => {
    const split = splitPrompts(marked("test", "test", "test", "test", ...Array(12).fill(undefined)), 1);
    expect([split.choose.length, split.confirm.length]).toEqual([12, 4]);
  });

  test("names a split that it does not know", () => {
    expect(splitPrompts(marked("smoke", "train"), 1).notes.join()).toContain('"smoke"');
  });

  test("keeps a prompt that stands in both sets for the held-back one", () => {
    const [first, second] = marked("train", "test");
    const split = splitPrompts([first, { ...second, prompts: ["Request 0?"] }], 1);
    expect([ids(split.choose), ids(split.confirm)]).toEqual([[], ["p1"]]);
  });

  test.each([
    [10, 0, "should not load the skill is in the suite"],
    [1, 10, "should load the skill is left to choose on"],
    [2, 2, "only 2 are held back"],
  ])("%i and %i prompts are too few", (wanted, unwanted, why) => {
    expect(whyTooFew(splitPrompts(triggerCases(wanted, unwanted), 1))).toContain(why);
  });
});

describe("the comparison", () => {
  test("counts prompts, so more runs of three of them prove nothing", () => {
    expect(compare(tallies(true, [0, 0, 0], 100), tallies(true, [100, 100, 100], 100)).chance).toBe(1 / 16);
    expect(compare(tallies(true, [0, 0, 0, 0], 1), tallies(true, [1, 1, 1, 1], 1)).chance).toBe(1 / 32);
  });

  test("weighs the size of each change", () => {
    // Of the 8 ways to sign 3, 3 and 1, one sums to more than 5 and one to just that.
    expect(compare(tallies(true, [0, 0, 3, 2]), tallies(true, [3, 3, 2, 2]))).toMatchObject({
      improved: 2,
      worsened: 1,
      gain: 5 / 12,
      chance: 1.5 / 8,
    });
  });

  test("a description that always loads gives up the few negatives", () => {
    const before = [...tallies(true, Array(9).fill(0)), ...tallies(false, [0])];
    const after = [...tallies(true, Array(9).fill(3)), ...tallies(false, [3])];
    expect(compare(before, after)).toMatchObject({ gain: 0.8, sacrifices: "falseTriggers" });
  });

  test("a prompt with no result is neither a miss nor a pass", () => {
    const lost = [...tallies(true, [3]), ...tallies(true, [0], 0)];
    expect(ratesOf(lost).recall).toEqual({ prompts: 1, runs: 3, fired: 3, rate: 1 });
    expect(compare(lost, tallies(true, [3, 3]))).toMatchObject({ prompts: 1, gain: 0 });
  });
});

describe("with a noisy agent", () => {
  const [BAD, GOOD] = [
    [0.2, 0.4],
    [1, 0],
  ];

  test("finds the good description among bad ones", async () => {
    const isFound = ({ decision, chosen }) => decision === "better" && chosen.description.startsWith("1 of");
    expect(await shareOf(400, { present: BAD, proposals: [BAD, GOOD, BAD] }, isFound)).toBeGreaterThan(0.85);
  });

  test.each([
    [GOOD, 10],
    [[0.7, 0.3], 8],
    [[0.5, 0.5], 10],
    [[0.5, 0.5], 20],
  ])("calls the best of six equals a gain at most once in 20 (%j, %i prompts a label)", async (present, each) => {
    expect(await shareOf(1000, { present, each, proposals: [present, present, present] })).toBeLessThanOrEqual(0.05);
  });

  test("a winner that fits only the prompts that chose it is no better", async () => {
    const tested = [];
    const bench = {
      propose: async () => [{ description: "fitted" }, { description: "fitted as well" }],
      run: async (set, names) => {
        if (set === "confirm") tested.push(...names);
        return names.map((name) => tallies(true, Array(8).fill(set === "choose" && name !== "old" ? 3 : 0)));
      },
      commit() {},
    };
    expect([(await tune(bench, "old", 2)).decision, tested]).toEqual(["no-better", ["old", "fitted"]]);
  });
});
