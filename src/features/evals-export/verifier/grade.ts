import fs from "node:fs";
import os from "node:os";
import type { Check } from "../../../analysis/suites/runnable/types.ts";
import { runProcess } from "../../../base/process/run.ts";
import { findConnection } from "../../../llm/connection.ts";
import { connect } from "../../../llm/open.ts";
import { redactor } from "../../../llm/redact.ts";
import { child } from "../../../skill/paths.ts";
import { codeVerdicts } from "../../evals-run/grading/grade.ts";
import { whyForfeit } from "../../evals-run/grading/graded-run.ts";
import { judgeRun } from "../../evals-run/grading/judge.ts";
import { judgeView } from "../../evals-run/grading/judge-view.ts";
import { isJudged } from "../../evals-run/grading/score.ts";
import type { Evidence, Verdict } from "../../evals-run/grading/types.ts";
import { scriptEnvironment } from "../../evals-run/workspace/environment.ts";
import { writeInside } from "../../evals-run/workspace/files.ts";
import type { ExportedCase } from "../layout.ts";
import type { CarriedRun } from "./run.ts";
import { SKILLS_FOLDER, withSkillsFolder } from "./trajectory.ts";

const SCRIPT_SECONDS = 600;

function evidenceIn(workspace: string, { trace, outputs }: CarriedRun, name: string): Evidence {
  return {
    trace,
    outputs,
    workspace,
    scratch: fs.mkdtempSync(child(os.tmpdir(), "skill-doctor-")),
    skill: { name, loaded: false, filesRead: [] },
    runScript({ command, inputs }, more = {}) {
      for (const input of inputs) {
        if ("from" in input)
          writeInside(workspace, input.to, fs.readFileSync(input.from), (fs.statSync(input.from).mode & 0o100) !== 0);
      }
      const env = { ...scriptEnvironment(process.env), PWD: workspace, ...more.env };
      return runProcess({ command, env, cwd: workspace, input: more.input, seconds: SCRIPT_SECONDS });
    },
  };
}

async function judged(
  { task, llm, votes }: ExportedCase,
  run: CarriedRun,
  checks: readonly Check[],
): Promise<readonly Verdict[]> {
  if (!findConnection({}, process.env, llm.model))
    throw new Error("its checks need a judge, and `harbor run` passed no key for one with --ve");
  const shown = { ...run, ...run.trace, answers: run.trace.answers.map(withSkillsFolder) };
  const view = judgeView(shown, redactor(process.env), SKILLS_FOLDER);
  return (await judgeRun({ model: connect({}, llm, process.env), votes }, task, view, checks, [])).verdicts;
}

/** The runner's verdict on each check. Throws if the judge is out of reach. */
export async function verdictsOn(exported: ExportedCase, workspace: string, run: CarriedRun): Promise<Verdict[]> {
  const { checks } = exported.task;
  const forfeit = whyForfeit(run as Parameters<typeof whyForfeit>[0] & CarriedRun);
  if (forfeit) return checks.map(() => ({ outcome: "fail", score: 0, evidence: forfeit }));
  const evidence = evidenceIn(workspace, run, exported.skill.name);
  const found = await codeVerdicts(checks, evidence).finally(() => fs.rmSync(evidence.scratch, { recursive: true }));
  const prose = checks.filter(isJudged);
  const verdicts = prose.length > 0 ? await judged(exported, run, prose) : [];
  return checks.map((check) => found.get(check) ?? (verdicts[prose.indexOf(check)] as Verdict));
}
