import { expect, test } from "vitest";
import { bodyOf, INERT, NEEDED, needsTimes, noisy, PLANTED, rates, simulate, subjectFor, UNTESTED } from "./support.ts";

const SEEDS = 200;
const planted = await subjectFor(PLANTED);

test.each([5, null])("tells the planted parts apart, with %s trials", async (trials) => {
  const { decisions, whole } = await simulate(planted, { chance: needsTimes }, trials);
  expect(decisions).toEqual({ Times: "needed", "General advice": "removable", Printing: "untested" });
  expect(whole.decision).toBe("needed");
});

test("a fall outranks the reading of words", async () => {
  const { decisions } = await simulate(planted, {
    chance: (text) => Number(/poster/.test(text) && /careful/.test(text)),
  });
  expect(decisions).toMatchObject({ Printing: "needed", "General advice": "needed" });
});

test("one check of one case among many is enough to keep a section", async () => {
  const chance = (text, one, check) => (one === 0 && check === 0 ? needsTimes(text) : Number(text !== ""));
  const { decisions, reasons } = await simulate(planted, { cases: 20, checks: 5, chance });
  expect([decisions.Times, reasons.Times]).toEqual(["needed", 'without it, "check 0" in case 0 falls by 100 points']);
});

test("of two sections that cover for each other, one stays", async () => {
  const subject = await subjectFor(bodyOf(NEEDED, "## Reminder\n\nHigh water is 07:15.\n", INERT, UNTESTED));
  const { decisions, reasons, text } = await simulate(subject, {
    chance: needsTimes,
    asks: "High water in UTC? 07:15",
  });
  expect(decisions).toMatchObject({ "General advice": "removable", Times: "removable", Reminder: "needed" });
  expect(reasons.Reminder).toContain('without both it and "General advice" and "Times"');
  expect(text).toMatch(/# Tide table\n\n## Reminder\n\nHigh water is 07:15.\n\n## Printing/);
});

test("a section stays while a subsection must", async () => {
  const subject = await subjectFor(bodyOf(NEEDED, INERT, `#${UNTESTED}`));
  const { decisions, text } = await simulate(subject, { chance: needsTimes });
  expect(decisions).toMatchObject({ "General advice": "untested", 'Filler in "General advice"': "removable" });
  expect(text).toContain(`## General advice\n\n#${UNTESTED}`);
});

test("nothing goes that would break a link", async () => {
  const subject = await subjectFor(bodyOf(`${NEEDED}\nSee [the advice](#general-advice).\n`, INERT));
  const { reasons, text } = await simulate(subject, { chance: needsTimes });
  expect([reasons["General advice"], text]).toEqual([expect.stringContaining("lint would report"), undefined]);
});

test.each([
  ["never loads", { loads: 0, chance: () => 1 }],
  ["may never have been read", { chance: () => 1 }],
  ["fails every case", { loads: 1, chance: () => 0 }],
])("a skill that %s shows nothing", async (_, world) => {
  const { decisions, whole, text } = await simulate(planted, world);
  expect([...new Set([...Object.values(decisions), whole.decision]), text]).toEqual(["untested", undefined]);
});

test("runs that did not load the skill do not hide a loss", async () => {
  const chance = (text) => Number(text === "" || text.includes("07:15"));
  expect((await simulate(planted, { loads: 0.3, chance }, 20)).decisions.Times).toBe("needed");
});

test("an outage is no score", async () => {
  const { verdicts, text } = await simulate(planted, { chance: needsTimes, outages: 0.4 });
  expect([...verdicts.values()]).toMatchObject(Array(3).fill({ decision: "cannot-tell", withheld: true }));
  expect(text).toBeUndefined();
});

test("a skill that the bare model matches can be retired, unless some of it is untested", async () => {
  const world = { loads: 1, chance: () => 1 };
  const idle = await simulate(await subjectFor(bodyOf(NEEDED, INERT)), world);
  expect(idle.whole.decision).toBe("removable");
  expect(idle.text).toContain(NEEDED);
  expect((await simulate(planted, world)).whole.decision).toBe("untested");
});

test.each([
  [5, 5, 0.1, 5],
  [10, 5, 0.1, 10],
  [10, null, 0.2, 10],
  [5, 5, 0.5, 1],
  [20, 5, 0.75, 1],
  [10, 5, 0.3, 1],
  [10, null, 0.3, 1],
])(
  "%s cases, %s trials: a section worth %s in %s of them is lost at most 1 time in 20",
  async (cases, trials, drop, reach) => {
    expect((await rates({ cases, checks: 4, chance: noisy(drop, reach) }, trials, SEEDS)).lost).toBeLessThanOrEqual(
      0.05,
    );
  },
);

test("ten noisy cases usually find the inert section", async () => {
  expect((await rates({ cases: 10, checks: 4, chance: noisy(0.4, 10) }, 5, SEEDS)).found).toBeGreaterThan(0.75);
});

/** Fails every third run of the first case without the needed section. */
function failsNowAndThen() {
  let runs = 0;
  return (text, one) => (text === "" ? 0 : Number(one > 0 || needsTimes(text) === 1 || ++runs % 3 !== 0));
}

test("a section that one case needs now and then stays, and the inert one still goes", async () => {
  const { decisions, reasons, text } = await simulate(planted, { cases: 10, chance: failsNowAndThen() });
  expect(decisions["General advice"]).toBe("removable");
  expect(decisions.Times).not.toBe("removable");
  expect(reasons.Times).toContain("case 0 falls");
  expect(text).toContain(NEEDED);
});

test("a steady agent pays for no rechecks at five trials", async () => {
  const { runs } = await simulate(planted, { chance: needsTimes });
  // Five cases: the skill, none and three cuts, then both sides of one confirmation.
  expect(runs).toBe(5 * 5 * (5 + 2));
});

test("a rule that the agent follows only now and then, unchecked, is untested", async () => {
  const subject = await subjectFor(bodyOf(NEEDED, "## Dover\n\nCall high water at Dover a prediction.\n"));
  let runs = 0;
  const says = (text) => (text.includes("prediction") && ++runs % 3 === 0 ? "A prediction." : "Done.");
  const { decisions, reasons } = await simulate(subject, { chance: needsTimes, says });
  expect([decisions.Dover, reasons.Dover]).toEqual(["untested", expect.stringContaining('"prediction" only with it')]);
});

test("a ban is untested until a case brings up the act", async () => {
  const subject = await subjectFor(bodyOf(NEEDED, "## Dover\n\nNever round high water at Dover.\n"));
  const decisionFor = async (asks) => (await simulate(subject, { chance: needsTimes, asks })).decisions.Dover;
  expect(await decisionFor("When is high water at Dover?")).toBe("untested");
  expect(await decisionFor("When is high water at Dover? A rounded time will do.")).toBe("removable");
});

test("a definition is no condition", async () => {
  const decisionFor = async (text) =>
    (await simulate(await subjectFor(bodyOf(NEEDED, `## Background\n\n${text}\n`)), { chance: needsTimes })).decisions
      .Background;
  expect(await decisionFor("High water at Dover is the moment when the sea peaks.")).toBe("removable");
  expect(await decisionFor("High water at Dover comes late when the sea freezes.")).toBe("untested");
});
