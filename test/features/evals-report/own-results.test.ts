import { describe, expect, test } from "vitest";
import { skillHash, suiteHash } from "../../../src/analysis/suites/runnable/hashes.ts";
import { reportIterations, reportResults } from "../../../src/features/evals-report/report.ts";
import { summary, task, tasks } from "../../analysis/results/summaries.ts";
import { grading, iteration } from "../../analysis/results/support.ts";
import { cli, tempTree } from "../../support/cli.ts";
import { check, projectOf, skillOf } from "../../support/skills.ts";
import { config, skill, verdict } from "../gate/support.ts";

const SKILL = skill("tide");
const WORKSPACE = "skills/tide-workspace";
const FIRST = `${WORKSPACE}/iteration-1`;
const json = JSON.stringify;

const TESTED = await skillOf(SKILL);
const HASHES = { name: "tide", hash: skillHash(TESTED), suiteHash: suiteHash(TESTED) };

/** Numbered from 1, and of the skill as it is. */
function recorded(...summaries) {
  const text = (one) => (typeof one === "string" ? one : json(one.skill ? { ...one, skill: HASHES } : one));
  return Object.fromEntries(summaries.map((one, at) => [`${WORKSPACE}/iteration-${at + 1}/summary.json`, text(one)]));
}

const report = async (files, path = "skills/tide") => reportResults(await projectOf({ ...SKILL, ...files }), [path]);
const latest = async (files) => (await report(files)).results[0];
const findings = (files) => check("evals/results", { ...SKILL, ...files }).findings;
const gated = (files, than) => verdict({ ...SKILL, ...files, ...config({ gate: { resultsNoWorseThan: [than] } }) });
const printed = (files, ...flags) => cli(tempTree({ ...SKILL, ...files }), ["evals", "report", ...flags]).stdout;

const GOOD = summary(tasks(3, { with: "p p p", without: "f f f" }));
const BAD = summary(tasks(3, { with: "f f f", without: "f f f" }));
const NOISY = summary(tasks(3, { with: "p f f", without: "p p f" }));
const OUTAGE = summary(tasks(3, { with: "f f !", without: "p p p" }));

function trigger(id, shouldFire, ...runs) {
  return { id, hash: id, prompt: `Ask ${id}`, shouldFire, runs: runs.map((run, at) => ({ trial: at + 1, ...run })) };
}

const TRIGGERS = [
  trigger("a", true, { fired: true }, { fired: false, takenBy: "weather" }, ...Array(6).fill({ fired: true })),
  trigger("b", false, { fired: true }, { fired: false }, { error: "rate limited" }),
];

describe("a summary", () => {
  test("stands for its whole folder, and takes only evidence from it", async () => {
    const files = recorded(summary([task("a", { with: "pf p?", without: "ff ff" })]));
    const expectations = (passed, evidence) => json({ expectations: [{ text: "check 2", passed, evidence }] });
    const full = await report({
      ...files,
      ...iteration(FIRST, { other: { with_skill: "0" } }),
      [`${FIRST}/eval-a/with_skill/run-1/grading.json`]: expectations(false, "It said 07:10"),
      [`${FIRST}/eval-a/with_skill/run-2/grading.json`]: expectations(null, "The votes differ"),
      [`${FIRST}/eval-a/without_skill/run-1/grading.json`]: "{",
      [`${FIRST}/benchmark.json`]: "{",
      [`${FIRST}/triggers/results/grading.json`]: grading("0"),
    });
    expect(full.results).toMatchObject([
      {
        format: "skill-doctor",
        failing: [{ failures: [{ text: "check 2", evidence: "It said 07:10" }] }],
        uncertain: [{ trial: 2, evidence: "The votes differ", file: "eval-a/with_skill/run-2/grading.json" }],
      },
    ]);
    const figures = (one) => json(one, (key, value) => (key === "evidence" ? undefined : value));
    expect(figures(full)).toBe(figures(await report(files)));
  });

  test.each([WORKSPACE, FIRST, `${FIRST}/summary.json`])("is found from %s", async (path) => {
    expect((await report(recorded(GOOD), path)).results).toMatchObject([{ path: WORKSPACE, verdict: "gain" }]);
  });

  test("of another tool is not ours", async () => {
    const files = { ...recorded({ total: 3 }), ...iteration(FIRST, { a: { with_skill: "1" } }) };
    expect(await report(files)).toMatchObject({ results: [{ format: "workspace" }], problems: [] });
  });

  test.each(["", json(GOOD).slice(0, 200), json({ ...GOOD, version: 2 }), json({ ...GOOD, format: "x" })])(
    "that is broken is a problem, once, and no pass (%#)",
    async (broken) => {
      const files = recorded(GOOD, { ...GOOD, agent: { id: "pi" } }, broken);
      expect(await report(files)).toMatchObject({ results: [], problems: [{ file: expect.stringContaining("-3/") }] });
      expect(findings(files)).toMatchObject([{ message: expect.stringContaining("cannot be read") }]);
      expect(await gated(files, "previous")).toMatchObject({ passed: false });
    },
  );

  test("is in a series for its agent and model", async () => {
    const files = recorded(GOOD, { ...BAD, agent: { id: "pi" } }, { ...BAD, agent: { id: "codex", model: "m" } }, GOOD);
    const { results } = await report(files);
    expect(results.map(({ agent, model, gain }) => [agent, model, gain.previous?.iteration])).toEqual([
      ["pi", undefined, undefined],
      ["codex", "m", undefined],
      ["codex", undefined, "iteration-1"],
    ]);
    const project = await projectOf({ ...SKILL, ...files });
    const owner = project.open(project.discover(["."]).locations[0]);
    const asked = [2, 3, 4].map((number) => ({ skill: owner, folder: `${WORKSPACE}/iteration-${number}` }));
    expect(reportIterations(project, asked).results).toEqual(results);
  });

  test("is stale once the skill or its suite changes, where the skill is known", async () => {
    const files = recorded(GOOD);
    const edits = [{}, skill("tide", { body: "Ask first.\n" }), skill("tide", { cases: 2 })];
    const results = await Promise.all(edits.map((edit) => latest({ ...files, ...edit })));
    expect(results.map(({ stale }) => stale)).toEqual([false, true, true]);
    expect((await report(files, WORKSPACE)).results[0].stale).toBeUndefined();
    expect(printed({ ...files, ...edits[1] })).toContain("has changed since");
  });

  test("is compared with the previous one only on unchanged cases", async () => {
    const edited = { ...BAD, tasks: BAD.tasks.map((one, at) => (at > 0 ? { ...one, hash: "new" } : one)) };
    expect((await latest(recorded(GOOD, edited))).gain.previous.cases).toBe(1);
  });

  test("gives the use of the skill, steps, limits and what was not run", async () => {
    const one = task("a", { with: "pp pf ff", without: "p- f-" }, { retries: 1, steps: [[1, 2, 0]] });
    one.checks[1].aboutSkill = true;
    Object.assign(one.runs[0], { loaded: true, reads: ["ports.md"], steps: [[0, 1, 0]] });
    Object.assign(one.runs[2], { loaded: false, overLimit: true, steps: [null] });
    const notRun = ["x", "y"].map((id) => ({ case: id, kind: "task", checks: 2, reason: "it needs an image" }));
    const whole = summary([{ ...one, steps: ["Look"] }], { files: ["ports.md"], notRun });
    expect(await latest(recorded(whole))).toMatchObject({
      arms: [{ errors: 0, retries: 3, overLimit: 1 }, { errors: 0 }],
      files: [{ path: "ports.md", runs: 3, reads: 1 }],
      notLoaded: 1,
      skillChecks: [{ text: "check 2", runs: 3, passes: 1 }],
      steps: [{ step: "Look", arm: "with", runs: 2, completion: 0.5, correctness: 1.5, execution: 0 }, { runs: 2 }],
      notRun: [{ checks: 4, cases: [{ case: "x" }, { case: "y" }] }],
    });
    expect((await latest(recorded({ ...whole, untraced: true }))).files).toBeUndefined();
  });
});

describe("the verdict, the rule and the gate follow the decision", () => {
  const broken = task("x", { with: "f f f | f f f f f", old: "p p p | p p p p p" });

  test.each([
    ["gain", [GOOD], [], true],
    ["cannot-tell", [NOISY], [], true],
    ["no-worse", [summary(tasks(10, { with: "p p p", old: "p p p" }))], [], true],
    ["no-gain", [summary(tasks(10, { with: "p p p", without: "p p p" }))], ["no-gain"], true],
    ["no-baseline", [summary(tasks(3, { with: "p" }), { baseline: { kind: "none" } })], ["no-baseline"], true],
    ["cannot-tell", [summary(tasks(3, { with: "p p f", without: "p p f" })), NOISY], [], true],
    ["regression", [GOOD, BAD], ["regression"], false],
    ["regression", [summary([...tasks(30, { with: "p p p", old: "p p p" }), broken])], ["regression"], false],
  ])("%s (%#)", async (expected, summaries, kinds, passed) => {
    const files = recorded(...summaries);
    expect((await latest(files)).verdict).toBe(expected);
    expect(findings(files).map(({ data }) => data.kind)).toEqual(kinds);
    expect(await gated(files, "previous")).toMatchObject({ passed });
  });
});

describe("an outage", () => {
  test("is left out and counted, and one in ten withholds nothing", async () => {
    const result = await latest(recorded(summary([task("a", { with: "p p p p p p p p p !", without: "f f f f f" })])));
    expect(result).toMatchObject({ withheld: undefined, failing: [], gain: { noSkill: { decision: "better" } } });
    expect(result.arms[0]).toMatchObject({ score: 1, runs: 9, errors: 1, errorReasons: [{ reason: "rate limited" }] });
  });

  test.each([
    [OUTAGE, "3 of 9 runs with the skill"],
    [summary(tasks(3, { with: "f f f", without: "p p ?" })), "3 of 9 runs with no skill"],
    [{ ...BAD, unfinished: "it was interrupted" }, "it was interrupted"],
    [{ ...BAD, triggers: [trigger("a", false, { error: "down" }, {})] }, "2 of 2 trigger runs"],
  ])("withholds every decision (%#)", async (lost, reason) => {
    const files = recorded(GOOD, lost);
    const undecided = { decision: "cannot-tell", toSettle: undefined };
    expect(await latest(files)).toMatchObject({
      withheld: expect.stringContaining(reason),
      verdict: "cannot-tell",
      gain: { noSkill: undecided, previous: undecided },
      advice: [],
      history: [{ iteration: "iteration-1" }],
    });
    expect(findings(files)).toEqual([]);
    expect(await gated(files, "previous")).toEqual({ passed: true });
    expect((await gated(recorded(lost), "no-skill")).blockers[0].message).toContain(reason);
    expect((await latest(recorded(GOOD, lost, GOOD))).gain.previous.iteration).toBe("iteration-1");
  });

  test("of every run is reported without a score", async () => {
    const files = recorded(summary(tasks(2, { with: "! !", without: "! !" })));
    expect((await latest(files)).arms.map(({ score, errors }) => [score, errors])).toEqual(
      Array(2).fill([undefined, 4]),
    );
    expect(printed(files)).toMatch(/cannot tell, as 4 of 4 runs.*rate limited \(4 runs\)/s);
    expect(printed(files)).not.toMatch(/%|NaN|Failing/);
  });

  test("of `claude plugin eval` is no score either", async () => {
    const arms = { with: [{ score: 1 }, { score: 0, error: "429" }], without: [{ score: 1 }] };
    const files = { "evals/results/2030-01-01/aggregate-result.json": json({ cases: [{ name: "a", arms }] }) };
    expect(await latest(files)).toMatchObject({ verdict: "cannot-tell", arms: [{ score: 1, errors: 1 }, {}] });
    expect(findings(files)).toEqual([]);
  });
});

describe("triggers", () => {
  const only = summary([], { triggers: TRIGGERS });

  test("are reported alone, and passed over by the rule and the gate", async () => {
    const files = recorded(GOOD, BAD, only);
    expect(await latest(files)).toMatchObject({
      verdict: "triggers-only",
      arms: [],
      notes: [expect.stringContaining("iteration-2")],
      triggers: {
        ...{ positives: 8, fired: 7, negatives: 2, falselyFired: 1, errors: 1 },
        misses: [{ prompt: "Ask a", wrong: 1, takenBy: ["weather"] }],
        falseTriggers: [{ prompt: "Ask b", runs: 2 }],
      },
    });
    expect(findings(files)).toMatchObject([{ data: { iteration: "iteration-2" } }]);
    expect(await gated(recorded(GOOD, only), "no-skill")).toEqual({ passed: true });
  });

  test("that could not be seen have no rate", async () => {
    const files = recorded({ ...only, untraced: true });
    expect((await latest(files)).triggers).toMatchObject({ positives: 8, untraced: true, misses: [] });
    expect(printed(files)).toContain("could not be seen");
    expect(printed(files)).not.toContain("%");
  });
});

test("cases that happen to agree make other prompts no surer than themselves", async () => {
  const { gain } = await latest(recorded(summary(tasks(3, { with: "p p f", without: "p f f" }))));
  expect([gain.noSkill.interval, gain.noSkill.clear]).toEqual([gain.noSkill.intervalOnCases, false]);
});

describe.each(["pretty", "markdown"])("the %s report", (format) => {
  test("has the decision in its headline, then failing cases, then the price of knowing", () => {
    const files = recorded(summary(tasks(3, { with: "p p f", without: "p f f" }, { usd: 0.5 })));
    const text = printed(files, "--format", format).replace(/\s+/g, " ");
    expect(text).toMatch(/codex: cannot tell.*Failing.*on these cases.*like these.*more runs.*--trials \d+.*Cost/);
    expect(text).not.toMatch(/\b(?:arms?|looks?|undefined|retir\w+)\b/);
  });

  test("lets no text of a summary act", () => {
    const evil = "\u001b[2J<img src=x>\n::error::x";
    const one = { ...task(evil, { with: "f? ff", old: "pp pp" }), checks: [{ text: evil }, { text: evil }] };
    const files = recorded(
      summary([{ ...one, runs: [...one.runs, { arm: "with", trial: 9, error: evil }] }], {
        ...{ agent: { id: evil, model: evil }, judge: evil, unfinished: evil, files: [evil], notes: [evil] },
        baseline: { kind: "ref", ref: evil, commit: "", hash: "" },
        triggers: [{ ...trigger("a", true, { fired: false, takenBy: evil }), prompt: evil }],
        notRun: [{ case: evil, kind: "task", check: evil, checks: 1, reason: evil }],
      }),
    );
    const text = printed(files, "--format", format, "--verbose");
    expect(text).toContain("img");
    expect(text).not.toContain("\u001b");
    expect(text).not.toMatch(format === "markdown" ? /(?<!\\)<img/ : /^\s*::/m);
  });
});
