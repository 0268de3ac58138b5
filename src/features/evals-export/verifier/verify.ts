import fs from "node:fs";
import { GRADING_FILE, type HarborGrading } from "../../../analysis/results/readers/harbor-grading.ts";
import type { Check } from "../../../analysis/suites/runnable/types.ts";
import { messageOf } from "../../../base/errors.ts";
import { redactor } from "../../../llm/redact.ts";
import { child } from "../../../skill/paths.ts";
import { scoreRun } from "../../evals-run/grading/score.ts";
import { vacate, writeInside } from "../../evals-run/workspace/files.ts";
import { CARRIED, EARLY_TURN, type ExportedCase, ROOT_VARIABLE, WORKSPACE } from "../layout.ts";
import { verdictsOn } from "./grade.ts";
import { carriedRun } from "./run.ts";

function caseIn(tests: string): ExportedCase {
  const located = (key: string, value: unknown): unknown =>
    key === "from" && typeof value === "string" && value.startsWith("files/") ? child(tests, value) : value;
  return JSON.parse(fs.readFileSync(child(tests, "case.json"), "utf8"), located);
}

/** As in the runner's own test of a solution, which is a script and takes no steps. */
function appliesToSolution({ test }: Check): boolean {
  return "script" in test || "glob" in test || ("target" in test && test.target.of === "file");
}

async function graded(exported: ExportedCase, root: string): Promise<Partial<HarborGrading>> {
  const workspace = root + WORKSPACE;
  const run = carriedRun(workspace, root + CARRIED, exported.task.prompts);
  const task = {
    ...exported.task,
    checks: exported.task.checks.filter((one) => !run.isSolution || appliesToSolution(one)),
  };
  const verdicts = await verdictsOn({ ...exported, task }, workspace, run);
  const checks = verdicts.map(({ outcome, evidence }, at) => ({
    text: task.checks[at]?.text ?? "",
    outcome,
    evidence,
  }));
  const broken = verdicts.find(({ outcome }) => outcome === "error");
  if (broken) return { checks, error: `a check could not be graded: ${broken.evidence}` };
  const score = scoreRun(task, verdicts);
  return score.score === undefined ? { checks, error: "too few of its checks were decided" } : { checks, ...score };
}

/** Grades the run that Harbor brought over. One that cannot be graded gets no reward, which Harbor takes as an error. */
export async function verify(tests: string): Promise<number> {
  const root = process.env[ROOT_VARIABLE] ?? "";
  const redact = redactor(process.env);
  const logs = `${root}/logs/verifier`;
  const write = (name: string, value: object): void =>
    writeInside(logs, name, `${JSON.stringify(value, (_, one) => (typeof one === "string" ? redact(one) : one), 2)}\n`);
  fs.mkdirSync(logs, { recursive: true });
  if (process.env[EARLY_TURN]) {
    write("reward.json", { early_turn: 1 });
    return 0;
  }
  const exported = caseIn(tests);
  const { task, hash, skill } = exported;
  const outcome = await graded(exported, root).catch((error) => ({ error: messageOf(error) }));
  const grading: HarborGrading = {
    version: 1,
    case: task.id,
    hash,
    skill,
    ownLimit: task.seconds !== undefined,
    ...outcome,
  };
  write(GRADING_FILE, grading);
  // A grader may have run the agent's code, which could have left a reward of its own.
  for (const name of ["reward.json", "reward.txt"]) vacate(logs, name);
  if (grading.score === undefined) process.stderr.write(`No score: ${redact(grading.error ?? "")}\n`);
  else write("reward.json", { reward: grading.score });
  return grading.score === undefined ? 2 : 0;
}
