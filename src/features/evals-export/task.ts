import { stringify } from "smol-toml";
import type { TaskCase } from "../../analysis/suites/runnable/types.ts";
import type { Repo } from "../../skill/repo.ts";
import { isJudged } from "../evals-run/grading/score.ts";
import { DEFAULT_SECONDS } from "../evals-run/settings.ts";
import { agentEnvironment, COLLECT, solutionFiles, verifierEnvironment } from "./environment.ts";
import { type ExportFile, type Files, under } from "./files.ts";
import { ownGrader, portableChecks, testsOf } from "./graders.ts";
import { EARLY_TURN, type ExportedCase, WORKSPACE } from "./layout.ts";

/** More than the grader allows a script or a judge, so that it is the one to say what went wrong. */
const SECONDS = { script: 660, vote: 1800, rest: 120 };

function turnName(at: number): string {
  return `turn-${at + 1}`;
}

function scriptCount({ checks }: TaskCase): number {
  return checks.flatMap(testsOf).filter(({ type }) => type === "script" || type === "javascript").length;
}

function settings({ task, skill, votes }: ExportedCase): string {
  const judging = task.checks.some(isJudged) ? votes * SECONDS.vote : 0;
  const steps = task.prompts.map((_, at) => ({
    name: turnName(at),
    ...(at < task.prompts.length - 1 && { verifier: { env: { [EARLY_TURN]: "1" } } }),
  }));
  return `${stringify({
    schema_version: "1.4",
    artifacts: [WORKSPACE],
    metadata: { skill: skill.name, case: task.id },
    agent: { timeout_sec: task.seconds ?? DEFAULT_SECONDS },
    environment: { workdir: WORKSPACE, build_timeout_sec: (task.setup.length + 1) * SECONDS.script },
    verifier: {
      environment_mode: "separate",
      timeout_sec: SECONDS.rest + scriptCount(task) * SECONDS.script + judging,
      collect: [{ command: COLLECT, user: "root" }],
    },
    ...(steps.length > 1 && { multi_step_reward_strategy: "final", steps }),
  }).trimEnd()}\n`;
}

/** Harbor drops a first line that is a comment or a heading with "canary" in it, but looks no further than a blank one. */
function instruction(prompt: string): ExportFile {
  return { content: /^.*canary/i.test(prompt) ? `\n${prompt}` : prompt };
}

function turnFiles(repo: Repo, { prompts, solution }: TaskCase): [string, ExportFile][] {
  return prompts.flatMap((prompt, at) => {
    const solves = at === prompts.length - 1 ? solution : undefined;
    const files: [string, ExportFile][] = [
      ["instruction.md", instruction(prompt)],
      ...(solution ? under("solution", solutionFiles(repo, solves)) : []),
    ];
    return prompts.length > 1 ? under(`steps/${turnName(at)}`, files) : files;
  });
}

/** One Harbor task. Throws if a file of the case cannot be read. */
export function taskFiles(repo: Repo, exported: ExportedCase, image: string): Files {
  const { task } = exported;
  const { checks, files } = portableChecks(repo, task.checks);
  const graded: ExportedCase = {
    ...exported,
    task: { ...task, checks, inputs: [], setup: [], steps: [], solution: undefined },
  };
  return new Map([
    ["task.toml", { content: settings(exported) }],
    ...turnFiles(repo, task),
    ...under("environment", agentEnvironment(repo, task, image)),
    ...under("tests", [
      ["case.json", { content: `${JSON.stringify(graded, undefined, 2)}\n` }],
      ...verifierEnvironment(repo, task, scriptCount(task) > 0 ? image : undefined),
      ...ownGrader(checks.some(isJudged)),
      ...files,
    ]),
  ]);
}
