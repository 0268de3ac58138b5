import { describe, expect, test, vi } from "vitest";
import { cli } from "../../support/cli.ts";
import { project, SKILL, scripted } from "../evals-run/support.ts";
import { BAD, FILES, GOOD, HELD_BACK, QUERIES } from "./support.ts";

vi.setConfig({ testTimeout: 180_000 });

const ENTRY = `${SKILL}/SKILL.md`;
const loadsIf = (condition) => `
if (prompt.includes("<misses>")) say({ descriptions: [${JSON.stringify(GOOD)}] });
else emit({ type: "skill", name: prompt.includes("water") && skill.includes("low water") && ${condition} ? "tide-table" : "forecast" });`;
const says = (...descriptions) => `say(${JSON.stringify({ descriptions })});`;

function tuning({ agent = loadsIf(true), model: body = says(GOOD), queries = QUERIES } = {}) {
  const one = project({
    cases: [],
    agent,
    files: { ...FILES, [`${SKILL}/evals/triggers.json`]: JSON.stringify(queries) },
  });
  const model = scripted(body);
  const bare = (...more) => cli(one.root, ["evals", "tune", SKILL, "--agent-command", one.agent.command, ...more]);
  const plain = (...more) => bare("--llm-command", model.command, "--trials", "1", "--yes", ...more);
  const tune = (...more) => {
    const { status, stdout, stderr } = plain("--format", "json", ...more);
    return { status, stderr, report: JSON.parse(stdout || "{}") };
  };
  return { ...one, model, bare, plain, tune, counts: () => [one.agent.calls().length, model.calls().length] };
}

test("finds a better description among the siblings, and writes it only with --apply", () => {
  const one = tuning({ model: says("Prints the tide times and heights for any harbour.", GOOD) });
  const { status, stderr, report } = one.tune();
  expect(status, stderr).toBe(0);
  expect(report).toMatchObject({
    decision: "better",
    description: { before: BAD, after: GOOD },
    proposals: [{ refused: expect.stringContaining("description/trigger") }, { recall: { rate: 1 } }],
    confirm: {
      before: { recall: { runs: 4, fired: 0 }, falseTriggers: { runs: 1, fired: 0 } },
      after: { recall: { runs: 4, fired: 4 }, falseTriggers: { runs: 1, fired: 0 } },
    },
    diff: expect.stringContaining(`+description: ${GOOD}\n`),
  });
  expect(one.read(ENTRY)).toBe(FILES[ENTRY]);
  expect(one.agent.calls()[0].files).toContain(".agents/skills/forecast/SKILL.md");
  expect(one.model.calls()[0].prompt).toContain(
    "(wrong in 1 of 1 run; the agent chose forecast) When is high water at Dover?",
  );
  expect(one.counts()).toEqual([16, 1]);

  const applied = one.bare("--resume", "--apply");
  expect(applied.stdout).toMatch(
    /confirmed on the held-back[\s\S]*Recall +4 +0% \(0 of 4 runs\) +100%[\s\S]*\n-description/,
  );
  expect([one.read(ENTRY), one.counts()]).toEqual([FILES[ENTRY].replace(BAD, GOOD), [16, 1]]);
});

test("says when the winner drops a hand-off to a sibling", () => {
  const one = tuning();
  one.write({ [ENTRY]: FILES[ENTRY].replace(BAD, `${BAD} For rain, see forecast.`) });
  expect(one.tune().report.notes).toContainEqual(expect.stringContaining("no longer names forecast"));
});

test("goes on after each cap, asks and runs nothing twice, and never shows the model a held-back prompt", () => {
  const idle = "Prints harbour almanacs. Use when the user asks for a harbour almanac.";
  const one = tuning({ model: `if (call === 0) ${says(idle)} else ${says(idle, GOOD)}` });
  const stopped = one.tune("--max-runs", "5", "--apply");
  expect([stopped.status, stopped.report.decision, stopped.report.diff]).toEqual([2, undefined, undefined]);
  expect(one.tune("--resume", "--rounds", "5").stderr).toContain("has --rounds 2");
  expect(one.tune("--resume", "--dry-run").report.plan.runs.most).toBe(3 * 7 + 2 * 5 - 5);
  expect(one.tune("--resume", "--max-runs", "7").status).toBe(2);
  expect(one.tune("--resume").report.decision).toBe("better");
  expect(one.counts()).toEqual([19, 2]);
  const asked = one.model.calls().map(({ prompt }) => prompt);
  expect(asked[1]).toContain(`${idle}\n  (2 of 2 runs missed`);
  expect(HELD_BACK.filter((port) => asked.join().includes(port))).toEqual([]);
});

test("a gain within chance is written only when that is allowed, and a second search says that it is one", () => {
  const one = tuning({ agent: loadsIf("/Dover|Leith|Oban/.test(prompt)") });
  expect(one.plain("--apply", "--format", "markdown").stdout).toContain("its gain is within chance");
  expect(one.read(ENTRY)).toBe(FILES[ENTRY]);
  expect(one.plain("--dry-run").stdout).toContain("have tested 1 earlier winner");
  one.tune("--resume", "--apply", "--allow-unconfirmed");
  expect(one.read(ENTRY)).toContain(GOOD);
});

test("without a model the agent proposes, and changed prompts start afresh", () => {
  const one = tuning();
  expect(one.bare("--yes", "--trials", "1").stdout).toContain("a better description, confirmed");
  expect(one.agent.calls().find(({ prompt }) => prompt.includes("<misses>")).files).toEqual([]);
  one.write({ [`${SKILL}/evals/triggers.json`]: JSON.stringify(QUERIES.map(({ split: _, ...rest }) => rest)) });
  expect(one.bare("--resume", "--dry-run").stdout).toContain("is not resumed");
});

describe("spends nothing", () => {
  test("on a dry run, or without consent", () => {
    const one = tuning();
    const { status, stdout } = one.bare("--dry-run");
    expect([status, one.bare().status, one.counts()]).toEqual([0, 2, [0, 0]]);
    expect(stdout).toMatch(/at least 4 of the 5 must improve[\s\S]*Runs: 9 to 93,[\s\S]*Likely cost/);
    expect(one.exists(`${SKILL}-workspace`)).toBe(false);
  });

  test("on too few prompts, unless that is allowed", () => {
    const one = tuning({ queries: QUERIES.filter(({ should_trigger }) => should_trigger) });
    const { status, stderr } = one.tune();
    expect([status, one.counts()]).toEqual([2, [0, 0]]);
    expect(stderr).toContain("too few to confirm a gain");
    expect(one.tune("--allow-unconfirmed").report.decision).toBe("too-few");
  });

  test("on a model, where nothing goes wrong", () => {
    const one = tuning();
    one.write({ [ENTRY]: FILES[ENTRY].replace(BAD, GOOD) });
    expect([one.tune().report.decision, one.counts()]).toEqual(["no-errors", [3, 0]]);
  });
});

describe("gives no decision", () => {
  test("when the model fails, and keeps the runs", () => {
    const one = tuning({ model: "process.exit(1);" });
    const { status, report } = one.tune();
    expect([status, report.decision, report.withheld]).toEqual([2, undefined, expect.stringContaining("model")]);
    one.model.become(says(GOOD));
    expect([one.tune("--resume").report.decision, one.counts()]).toEqual(["better", [16, 2]]);
  });

  test("when the agent fails on a prompt that should not load the skill", () => {
    const { status, report } = tuning({
      agent: `if (prompt.includes("rain")) process.exit(1);${loadsIf(true)}`,
    }).tune();
    expect([status, report.withheld]).toEqual([2, expect.stringContaining("gave no result")]);
  });

  test("when a command reports no steps", () => {
    const one = tuning({ agent: 'say("Hello.");' });
    const { status, report } = one.tune();
    expect([status, report.withheld]).toEqual([2, expect.stringContaining("could not be seen to load")]);
    // The prompts that choose, three tries of the canary, and no request.
    expect(one.counts()).toEqual([report.choose.cases.length + 3, 0]);

    one.agent.become(loadsIf(true));
    const { notes } = one.tune("--resume").report;
    expect(notes).toContain("The saved search is not resumed, as its command reported no steps.");
  });
});

test("a command whose only steps are loads can tune a description that never loads", () => {
  const agent = `
    if (prompt.includes("canary")) emit({ type: "skill", name: "skill-doctor-canary" });
    else if (prompt.includes("water") && skill.includes("low water")) emit({ type: "skill", name: "tide-table" });
    say("Done.");`;
  expect(tuning({ agent }).tune().report.decision).toBe("better");
});

test("proposals that open alike are shown from where they differ", () => {
  const long = `${GOOD} It also lists slack periods, springs and neaps, and the offsets of minor ports along the coast.`;
  const model = says(GOOD, `${long} Not for rain.`, `${long} Not for river levels.`);
  expect(tuning({ model }).plain().stdout).toMatch(/\n +….*Not for river levels\./);
});

test.each([`Try this:\n\n${GOOD}`, `<new_description>${GOOD}</new_description>`, `Mine:\n1. "${GOOD}"`])(
  "takes an answer that is no JSON (%#)",
  (answer) => {
    const one = tuning({ model: `say(${JSON.stringify(answer)});` });
    expect([one.tune().report.description.after, one.model.calls().length]).toEqual([GOOD, 1]);
  },
);
