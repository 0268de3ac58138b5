import { expect, test } from "vitest";
import { newShuffle } from "../../../src/features/evals-review/blind.ts";
import { tally } from "../../../src/features/evals-review/judge/tally.ts";
import { standingOf, worstFirst } from "../../../src/features/evals-review/standing.ts";
import { cli } from "../../support/cli.ts";
import { scripted } from "../evals-run/support.ts";
import { reviewed, served } from "./support.ts";

/** Prefers the right time, and otherwise whichever it saw first. */
const JUDGE = `say({ reason: "It has the time.", better: prompt.slice(prompt.lastIndexOf("<run-b>")).includes("07:15") ? "B" : "A" });`;
/** With one job, as a scripted judge lists the project's files, which must not come and go meanwhile. */
const ask = (root, ...flags) => cli(root, ["evals", "review", "--blind", "--jobs", "1", "--format", "json", ...flags]);

test("a judge is asked blind in both orders, after the cost, and a change with the order is a tie", async () => {
  const { root } = reviewed();
  const judge = scripted(JUDGE);
  const flags = ["--llm-command", judge.command];
  const plan = ask(root, ...flags, "--dry-run");
  expect([plan.json.plan.calls, plan.stderr]).toEqual([4, expect.stringContaining("Likely cost: about")]);
  expect([ask(root, ...flags).status, judge.calls()]).toEqual([2, []]);

  const { status, json } = ask(root, ...flags, "--yes");
  expect(status).toBe(0);
  expect(json.comparison).toMatchObject({ with: 1, baseline: 0, ties: 1, split: 1, decision: "cannot-tell" });
  expect(judge.calls()).toHaveLength(4);
  for (const { prompt } of judge.calls()) expect(prompt).not.toMatch(/skill|tide-table/i);
  expect((await (await served(root)).request("?case=1")).text).toContain("The blind judge preferred: With the skill");
});

test("a cap or an outage is no verdict, and the same command asks only what is missing", () => {
  const { root } = reviewed();
  const judge = scripted(JUDGE);
  const flags = ["--llm-command", judge.command, "--yes"];
  const capped = ask(root, ...flags, "--max-runs", "3");
  expect([capped.status, judge.calls().length]).toEqual([2, 3]);
  expect(capped.json.comparison).toMatchObject({ with: 1, ties: 0, noVerdict: 1 });

  judge.become(`say("Service unavailable");`);
  const broken = ask(root, ...flags);
  expect([broken.status, broken.json.comparison]).toEqual([2, capped.json.comparison]);
  expect(broken.json.comparison.decision).toBeUndefined();

  judge.become(JUDGE);
  const before = judge.calls().length;
  expect(ask(root, ...flags).json.comparison).toMatchObject({ with: 1, ties: 1, noVerdict: 0 });
  expect(judge.calls()).toHaveLength(before + 1);
});

test("an agent that judges keeps to --max-cost, and stops if it reports no cost", () => {
  const { root } = reviewed();
  const dear = scripted(`emit({ type: "usage", inputTokens: 9, outputTokens: 9, costUsd: 1 }); ${JUDGE}`);
  const silent = scripted(JUDGE);
  const run = ({ command }) => ask(root, "--agent-command", command, "--max-cost", "2.5", "--yes");
  expect([run(dear).stderr, dear.calls().length]).toEqual([expect.stringContaining("$2.50 leaves no room"), 2]);
  expect([run(silent).stderr, silent.calls().length]).toEqual([expect.stringContaining("reports no cost"), 1]);
});

test.each([
  [6, 1, "with", "better"],
  [6, 1, "old", "worse"],
  [5, 1, "with", "cannot-tell"],
  [2, 10, "with", "cannot-tell"],
])("%i cases of %i pairs that all go to %s are %s", (cases, trials, prefers, decision) => {
  const answers = Array.from({ length: cases * trials }).flatMap((_, at) =>
    ["with", "old"].map((first) => ({ case: `c${at % cases}`, trial: at, first, prefers, judgeHash: "" })),
  );
  expect(tally(answers, answers).decision).toBe(decision);
});

test("each pair has an order of its own, which holds", () => {
  const shuffle = newShuffle();
  const firsts = () => Array.from({ length: 64 }, (_, trial) => shuffle({ id: "1" }, trial, ["with", "old"])[0]);
  expect(new Set(firsts()).size).toBe(2);
  expect(firsts()).toEqual(firsts());
});

test("failing cases come first, then uncertain ones, then outages", () => {
  const task = (id, run, baseline = "ff") => ({
    id,
    checks: [{}, {}],
    runs: [
      { arm: "with", ...run },
      { arm: "without", verdicts: baseline },
    ],
  });
  const tasks = [
    task("passing", { passed: true, verdicts: "pp" }),
    task("outage", { error: "503" }),
    task("uncertain", { passed: false, verdicts: "p?" }),
    task("uncertain baseline", { passed: true, verdicts: "pp" }, "?f"),
    task("failing", { passed: false, verdicts: "f?" }),
  ];
  const order = worstFirst(tasks, (one) => standingOf(one)).map(({ id }) => id);
  expect(order).toEqual(["failing", "uncertain", "uncertain baseline", "outage", "passing"]);
});

test.each(["--llm-command", "--agent-command"])("with %s, retries count towards --max-runs", (flag) => {
  const judge = scripted(`say("Hard to say.");`);
  const { status, stderr } = ask(reviewed().root, flag, judge.command, "--max-runs", "3", "--yes");
  expect([status, judge.calls().length]).toEqual([2, 3]);
  expect(stderr).toContain("--max-runs 3 leaves no room");
});

test("a judge that makes no sense is given up on, and nothing is said to be saved", () => {
  const judge = scripted(`say("Hard to say.");`);
  const flags = ["--llm-command", judge.command, "--jobs", "1", "--yes"];
  const { status, stdout, stderr } = cli(reviewed({ trials: 2 }).root, ["evals", "review", "--blind", ...flags]);
  // Five of the eight questions, each asked twice.
  expect([status, stdout, judge.calls().length]).toEqual([2, "", 10]);
  expect(stderr).toContain("With 2 cases, the judge can give reasons but no decision");
  expect(stderr).not.toMatch(/saved/i);
});
