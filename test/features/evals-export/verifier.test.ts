import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cli, tempTree } from "../../support/cli.ts";
import { DOVER, exported, OUT, SKILL, SOLVED, said, tried } from "./support.ts";

const taskIn = (root: string, id = "dover") => path.join(root, OUT, "tasks", id);
const outcomes = ({ grading }) => grading.checks.map(({ outcome }) => outcome[0]).join("");
const called = (function_name: string, given: object) => ({
  tool_calls: [{ tool_call_id: "1", function_name, arguments: given }],
});

/** A judge that passes a run which names the almanac, and keeps what it was shown. */
function judge() {
  const folder = tempTree({
    "judge.cjs": `const fs = require("fs"), shown = fs.readFileSync(0, "utf8");
      fs.writeFileSync(__dirname + "/shown", shown);
      const verdict = shown.includes("the almanac") ? "pass" : "fail";
      console.log(JSON.stringify({ checks: [{ id: 1, reason: "", quote: "the almanac", verdict }] }));`,
  });
  return { command: `node ${folder}/judge.cjs`, shown: () => fs.readFileSync(path.join(folder, "shown"), "utf8") };
}

describe.skipIf(process.platform === "win32")("the exported verifier, without a container", () => {
  const WIDE = {
    ...DOVER,
    files: [
      { path: "ports.csv", content: "port\n" },
      { path: "a b\\c'.txt", content: "feet" },
    ],
    setup: ["echo feet >made.txt"],
    threshold: 0.8,
    assertions: [
      { type: "contains", value: "06:42", weight: 3 },
      { type: "not_contains", value: "feet", target: "output" },
      { type: "file_contains", path: "ports.csv", value: "Dover" },
      { type: "command", command: "grep -q tide && test -f made.txt" },
      "Names its source",
    ],
  };

  test.each([
    ["a passing answer", "High tide is 06:42, says the almanac.", "echo Dover >>ports.csv", 1],
    ["a failing answer", "No idea, in feet.", "rm made.txt", 0],
    ["a file written again as it was", "High tide is 06:42.", "sleep 0.1; echo feet >made.txt", 0.5714],
    ["a file moved over another", "06:42, says the almanac.", "mv made.txt ports.csv", 0.5714],
    ["no answer but a file", "", "echo Dover >>ports.csv", 0.2857],
  ])("gives the runner's verdicts on %s", (_, answer, work, score) => {
    const [root, { command }] = [exported([WIDE]), judge()];
    const steps = said(DOVER.prompt, answer, called("Bash", { command: work }));
    const there = tried(taskIn(root), { steps, work, env: { SKILL_DOCTOR_LLM_COMMAND: command } });
    expect(there).toMatchObject({ status: 0, reward: score });

    const agent = ["--agent-command", `${work}; printf '%s' '${answer}'`, "--llm-command", command];
    const env = { HOME: tempTree(), PATH: `${tempTree({ node: { symlink: process.execPath } })}:/usr/bin:/bin` };
    cli(root, ["evals", "run", SKILL, ...agent, "--against", "none", "--trials", "1", "--yes"], { env });
    const summary = JSON.parse(fs.readFileSync(path.join(root, OUT, "../iteration-1/summary.json"), "utf8"));
    expect(summary.tasks[0].runs).toMatchObject([{ score, passed: there.grading.passed, verdicts: outcomes(there) }]);
    expect(there.grading.hash).toBe(summary.tasks[0].hash);
  });

  const steps = said(DOVER.prompt, "06:42");
  const judged = { ...DOVER, assertions: [...DOVER.assertions, "Names its source"] };
  test.each([
    ["no judge", judged, { steps }, /need a judge/],
    ["a judge that fails", judged, { steps, env: { SKILL_DOCTOR_LLM_COMMAND: "no-such-judge" } }, /failed/],
    [
      "a grader with no program",
      { ...DOVER, assertions: [{ type: "command", command: "no-such-grader" }] },
      { steps },
      /could not be graded/,
    ],
    [
      "a limit on what was not reported",
      { ...DOVER, assertions: [{ type: "max_tokens", value: 9 }] },
      { steps },
      /did not report/,
    ],
    ["no trajectory", DOVER, {}, /no trajectory/],
    ["a silent model", DOVER, { steps: said(DOVER.prompt, "") }, /reply was empty/],
    ["a workspace that was not brought over", DOVER, { steps, collects: false }, /did not reach/],
    ["turns that were run apart", { ...DOVER, turns: ["And Hull?"] }, { steps }, /--resume-trajectory/],
  ])("gives no reward with %s", (_, one, run, error) => {
    expect(tried(taskIn(exported([one])), run)).toMatchObject({
      status: 2,
      reward: undefined,
      grading: { error: expect.stringMatching(error) },
    });
  });

  test("carries what it needs to ask a provider's server", () => {
    const task = taskIn(exported([judged]));
    const preload = tempTree({
      "server.cjs": `globalThis.fetch = async () => Response.json({ choices: [{ index: 0, finish_reason: "stop", message: {
        role: "assistant", content: JSON.stringify({ checks: [{ id: 1, quote: "06:42", verdict: "pass" }] }) } }] });`,
    });
    const env = {
      SKILL_DOCTOR_LLM_BASE_URL: "http://judge.invalid/v1",
      NODE_OPTIONS: `--require ${preload}/server.cjs`,
    };
    expect(tried(task, { steps, env })).toMatchObject({ reward: 1 });
  });

  test("keeps the judge from seeing which side a run is on", () => {
    const { command, shown } = judge();
    const looks = [
      called("Skill", { skill: "tide-table" }),
      called("read_file", { file_path: "/root/.gemini/skills/tide-table/SKILL.md" }),
      called("shell", { command: ["bash", "-lc", "cat $HOME/.agents/skills/tide-table/SKILL.md"] }),
      called("exec_command", { cmd: "python3 /runtime/skills/tide-table/tides.py /app/ports.csv" }),
    ].map((one) => ({ source: "agent", message: "", ...one }));
    tried(taskIn(exported([judged])), { steps: [...looks, ...steps], env: { SKILL_DOCTOR_LLM_COMMAND: command } });
    expect(shown()).toContain("ran python3 tides.py ./ports.csv");
    expect(shown()).not.toMatch(/tide-table|SKILL\.md/);
  });

  test("reads tools by any host's name, and each turn's own reply", () => {
    const turns = [{ content: DOVER.prompt, assertions: DOVER.assertions }, "And Hull?"];
    const assertions = [
      { type: "contains", value: "07:10" },
      ...["Bash", "Write", "WebFetch"].map((tool) => ({ type: "tool_used", tool })),
    ];
    const talk = [
      ...said(DOVER.prompt, "Looking.", called("run_shell_command", { command: "ls" })),
      ...said("A reminder of the host's own", "06:42", called("apply_patch", { input: "*** Add File: a.txt\n+a" })),
      ...said("And Hull?", "07:10"),
      { source: "agent", message: "A subagent's words", extra: { is_sidechain: true } },
    ];
    const { grading } = tried(taskIn(exported([{ ...DOVER, turns, assertions }])), { steps: talk });
    expect(grading.checks).toHaveLength(5);
    expect(grading.checks.filter(({ outcome }) => outcome !== "pass")).toMatchObject([
      { evidence: "0 calls of WebFetch" },
    ]);
  });

  test("passes the reference solution, and fails a run that does nothing", () => {
    const task = taskIn(exported([DOVER], SOLVED), "hull");
    expect(tried(task, { work: `${task}/solution/solve.sh >../logs/agent/oracle.txt` }).reward).toBe(1);
    expect(tried(task, { steps }).reward).toBe(0);
  });

  test("runs a JavaScript grader with the modules that it imports", () => {
    const root = exported([DOVER], {
      [`${SKILL}/evals/promptfooconfig.yaml`]: JSON.stringify({
        prompts: ["{{ask}}"],
        tests: [
          {
            description: "js",
            vars: { ask: "Tide at Hull?" },
            assert: [{ type: "javascript", value: "file://check.js" }],
          },
        ],
      }),
      [`${SKILL}/evals/check.js`]:
        'const time = require("./lib/time"); module.exports = (output) => output.includes(time);',
      [`${SKILL}/evals/lib/time.js`]: 'module.exports = "06:42";',
    });
    fs.rmSync(path.join(root, SKILL), { recursive: true });
    expect([steps, said("", "noon")].map((one) => tried(taskIn(root, "js"), { steps: one }).reward)).toEqual([1, 0]);
  });
});
