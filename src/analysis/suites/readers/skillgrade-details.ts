import type { Datum } from "../../../skill/facts/datum.ts";
import { absolute, basename, dirname, isInside } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import type { Skill } from "../../../skill/skill.ts";
import { cannotRun, check, unknownType, weighted } from "../checks/build.ts";
import { bashScript, pathsIn, SCRIPT_FOLDER, shellWord } from "../checks/script.ts";
import type { CaseDetails, StatedCheck, StatedInput } from "../details.ts";
import type { CaseInput, SuiteScript } from "../runnable/types.ts";
import { overlap } from "../workspace-path.ts";
import { inherited } from "./case-details.ts";
import { inputAt } from "./case-inputs.ts";
import { Includes } from "./includes.ts";

/** The reward at which skillgrade and its forerunner count a trial as a success. */
export const PASSING_REWARD = 0.5;

/** A grader of skillgrade or of skill-eval. They differ in how a script is run and gives its score. */
export function taskGrader(
  repo: Repo,
  grader: Datum,
  scripted: (command: string) => StatedCheck,
  base?: string,
): StatedCheck[] {
  const type = grader.get("type")?.text;
  const written = grader.scalar("rubric");
  const rubric = written && new Includes(repo).pageOrText(written, base).text;
  const command = grader.scalar("run", "command")?.text;
  const read = (): StatedCheck => {
    if (type !== undefined && type !== "llm_rubric" && type !== "deterministic") return unknownType(type);
    if (rubric === undefined)
      return type === "llm_rubric" ? cannotRun(type, "it has no rubric") : scripted(command ?? "bash tests/test.sh");
    return /^\S+\.(?:md|txt)$/.test(rubric)
      ? cannotRun(rubric, "its rubric is missing")
      : check(rubric, { type: "rubric" });
  };
  return weighted([read()], grader.count("weight"));
}

/** skillgrade gives a script each folder beside the suite that it names a file in. The agent's own are left as they are. */
function foldersFor(repo: Repo, base: string, code: string, given: readonly StatedInput[]): CaseInput[] {
  const tops = new Set(
    pathsIn(code).flatMap(({ path, isRun }) =>
      (path.includes("/") || isRun) && repo.stat(absolute(base, path)) ? path.split("/", 1) : [],
    ),
  );
  return [...tops].flatMap((to) =>
    given.some((input) => "to" in input && overlap(input.to, to)) ? [] : { to, from: absolute(base, to) },
  );
}

function scriptCheck(repo: Repo, base: string, run: string, given: readonly StatedInput[]): StatedCheck {
  const path = absolute(base, run);
  const isFile = !run.includes("\n") && repo.stat(path)?.kind === "file";
  const code = isFile ? repo.open(path).text : run;
  const own = isFile ? [{ to: `${SCRIPT_FOLDER}/${basename(path)}`, from: path }] : [];
  const script = bashScript(code, [...own, ...foldersFor(repo, base, code, given)]);
  return check(run.includes("\n") ? "The grader's script scores the workspace" : `\`${run}\` scores the workspace`, {
    type: "script",
    script,
    score: "json",
  });
}

function solutionOf(base: string, written: Datum): SuiteScript {
  const from = absolute(base, written.text);
  const to =
    isInside(base, from) && dirname(from) !== base ? from.slice(base.length + 1) : `${SCRIPT_FOLDER}/${basename(from)}`;
  return { command: `bash ${shellWord(to)}`, inputs: [{ to, from }] };
}

/** A task with its imports in place. */
interface SkillgradeTask {
  /** The suite's folder. */
  readonly base: string;
  readonly task: Datum;
  readonly defaults: Datum | undefined;
  readonly graders: readonly Datum[];
  readonly workspace: readonly Datum[];
}

/** The folder that these paths start from: that of the file they are written in, if one is there, or else the suite's. */
function baseFor(repo: Repo, { file }: Datum, paths: readonly string[], base: string): string {
  const own = dirname(file.path);
  return paths.some((path) => repo.stat(absolute(own, path))) ? own : base;
}

export function skillgradeDetails(skill: Skill, parts: SkillgradeTask, details: CaseDetails): Partial<CaseDetails> {
  const { repo } = skill;
  const { task, defaults, graders, workspace } = parts;
  const inputs = workspace.map((entry) => {
    const source = entry.scalar("src") ?? entry;
    const base = baseFor(repo, source, [source.text], parts.base);
    // Its containers work in /workspace.
    const place = entry.scalar("dest")?.text.replace(/^\/workspace(?:\/|$)/, "./") ?? basename(source.text);
    const isIntoFolder = /(?:^\.|\/)$/.test(place) && repo.stat(absolute(base, source.text))?.kind === "file";
    return inputAt(skill, source, isIntoFolder ? `${place}/${basename(source.text)}` : place, [base]);
  });
  const docker = [task, defaults].flatMap((holder) => holder?.all("docker") ?? []);
  const provider = (task.get("provider") ?? defaults?.get("provider"))?.text;
  const isBuilt = provider === "docker" || [...docker, ...graders].some((one) => one.get("setup"));
  const image = docker.flatMap((one) => one.texts("base"))[0] ?? (isBuilt ? "node:20-slim" : undefined);
  const solution = task.scalar("solution");
  return {
    ...inherited(details, defaults),
    checks: graders.flatMap((grader) =>
      taskGrader(
        repo,
        grader,
        (run) => {
          const named = [run, ...pathsIn(run).flatMap(({ path, isRun }) => (isRun ? path : []))];
          return scriptCheck(repo, baseFor(repo, grader, named, parts.base), run, inputs);
        },
        parts.base,
      ),
    ),
    inputs,
    threshold: PASSING_REWARD,
    image: provider === "local" ? undefined : image,
    solution: solution && solutionOf(baseFor(repo, solution, [solution.text], parts.base), solution),
  };
}
