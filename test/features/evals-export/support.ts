import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parse } from "smol-toml";
import { expect } from "vitest";
import { cleanEnv, cli, tempTree, writeFiles } from "../../support/cli.ts";

export const SKILL = "skills/tide-table";
export const OUT = "skills/tide-table-workspace/harbor";
export const SKILL_TEXT =
  "---\nname: tide-table\ndescription: Gives tide times. Use when asked about tides.\n---\n\nHigh tide at Dover is 06:42.\n";

export const DOVER = {
  id: "dover",
  prompt: "When is high tide at Dover?",
  assertions: [{ type: "contains", value: "06:42" }],
};

export function repoWith(evals: object[], more = {}) {
  return tempTree({
    ".git/HEAD": "ref: refs/heads/main\n",
    [`${SKILL}/SKILL.md`]: SKILL_TEXT,
    [`${SKILL}/evals/evals.json`]: JSON.stringify({ skill_name: "tide-table", evals }),
    ...more,
  });
}

export function exportIn(root: string, ...args: string[]) {
  return cli(root, ["evals", "export", "--to", "harbor", ...args]);
}

export function exported(evals: object[], more = {}) {
  const root = repoWith(evals, more);
  const { status, stderr } = exportIn(root);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return root;
}

/** A case in a folder of its own, with a grader's script and a reference solution. */
export const SOLVED = {
  [`${SKILL}/evals/hull/task.toml`]: 'version = "1.0"\n',
  [`${SKILL}/evals/hull/instruction.md`]: "Write the time of high tide to tide.txt.\n",
  [`${SKILL}/evals/hull/tests/test.sh`]: "grep -q 06:42 tide.txt\n",
  [`${SKILL}/evals/hull/solution/solve.sh`]: "echo 06:42 >tide.txt\n",
};

export function said(prompt: string, answer: string, more = {}) {
  return [
    { source: "user", message: prompt },
    { source: "agent", message: answer, ...more },
  ];
}

/** Takes a task through Harbor's steps in a plain folder: the set-up, the agent's `work`, the hook and the verifier. */
export function tried(
  task: string,
  { steps = undefined as object[] | undefined, work = "", env = {}, collects = true },
) {
  const root = tempTree({ "logs/agent/.keep": "" });
  const sh = (...args: string[]) =>
    spawnSync("sh", args, { cwd: root, env: cleanEnv({ SKILL_DOCTOR_ROOT: root, ...env }), encoding: "utf8" });
  expect(sh(path.join(task, "environment/case/prepare.sh"))).toMatchObject({ status: 0, stderr: "" });
  expect(sh("-c", `cd app\n${work}`)).toMatchObject({ status: 0, stderr: "" });
  if (steps) writeFiles(root, { "logs/agent/trajectory.json": JSON.stringify({ steps }) });
  const settings = parse(fs.readFileSync(path.join(task, "task.toml"), "utf8")) as { verifier: { collect } };
  if (collects) expect(sh("-c", settings.verifier.collect[0].command)).toMatchObject({ status: 0, stderr: "" });
  // The verifier's container has the `tests` folder, and nothing else of this machine's.
  fs.cpSync(path.join(task, "tests"), path.join(root, "tests"), { recursive: true });
  const { status } = sh("tests/test.sh");
  const read = (name: string) => {
    const file = path.join(root, "logs/verifier", name);
    return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined;
  };
  return { root, status, reward: read("reward.json")?.reward, grading: read("skill-doctor.json") };
}
