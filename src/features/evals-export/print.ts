import { isManualOnly } from "../../analysis/hosts/summary.ts";
import { shellWord } from "../../analysis/suites/checks/script.ts";
import type { NotRun } from "../../analysis/suites/runnable/types.ts";
import { groupBy } from "../../base/text/collections.ts";
import { excerpt, listOf, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { child } from "../../skill/paths.ts";
import { type NamedSkill, namedSkill, titleOfNamed } from "../evals-report/skill-title.ts";
import { isJudged } from "../evals-run/grading/score.ts";
import { installedName } from "../evals-run/workspace/skill-copy.ts";
import type { SkillExport } from "./export.ts";

export const NOT_RUN_HERE = "No container was built or run here, and none of the suite's scripts.";

const JUDGE_KEY = "ANTHROPIC_API_KEY";

/** One skill's export. Paths are from the working folder. */
export interface ExportOutline extends NamedSkill {
  /** Absent, like the commands, where nothing was written. */
  readonly path: string | undefined;
  readonly tasks: readonly string[];
  readonly notExported: readonly NotRun[];
  readonly commands: { readonly with: string; readonly without: string; readonly report: string } | undefined;
  readonly notes: readonly string[];
}

function commandsFor(project: Project, { skill, folder, tasks }: SkillExport): ExportOutline["commands"] {
  // Without `./`, Harbor could take a path for a repository on GitHub, or a flag.
  const at = (path: string): string => shellWord(project.show(child(folder, path)).replace(/^(?!\.{0,2}\/|\w:)/, "./"));
  const name = installedName(skill);
  const without = [
    `harbor run -p ${at("tasks")} -o ${at("jobs")} -k 3 -a AGENT -m MODEL`,
    ...(tasks.some(({ prompts }) => prompts.length > 1) ? ["--resume-trajectory"] : []),
    ...(tasks.some(({ checks }) => checks.some(isJudged)) ? [`--ve '${JUDGE_KEY}=\${${JUDGE_KEY}}'`] : []),
  ].join(" ");
  const order = shellWord(`Read /runtime/skills/${name}/SKILL.md first, and follow it.`);
  return {
    with: `${without} --skill ${at(`skill/${name}`)}${isManualOnly(skill) ? ` --extra-instruction ${order}` : ""}`,
    without,
    report: `skill-doctor evals report ${at("jobs")}`,
  };
}

function* notesOn({ tasks }: SkillExport): Generator<string> {
  const judged = tasks.filter(({ checks }) => checks.some(isJudged)).length;
  if (judged > 0)
    yield `A judge grades ${plural(judged, "task")}, with the key that --ve passes on. OPENAI_API_KEY or GEMINI_API_KEY will do too. Without one, those trials get no score.`;
  const limited = tasks.filter(({ turns }) => turns !== undefined).map(({ id }) => id);
  if (limited.length > 0)
    yield `A Harbor task has no limit on turns, so that of ${listOf(limited, "and", 8)} is not kept.`;
}

export function outlineExport(project: Project, one: SkillExport): ExportOutline {
  const isWritten = one.tasks.length > 0;
  return {
    ...namedSkill(project, one.skill),
    path: isWritten ? project.show(one.folder) : undefined,
    tasks: one.tasks.map(({ id }) => id),
    notExported: one.notExported,
    commands: isWritten ? commandsFor(project, one) : undefined,
    notes: [...notesOn(one)],
  };
}

/** The text is the suite's, and not yet safe to print. */
export function* exportLines(outline: ExportOutline): Generator<string> {
  const { path, tasks, notExported, commands, notes } = outline;
  const skill = titleOfNamed(outline);
  // One case can be both a task and a trigger.
  const nameOf = ({ case: id }: NotRun): string =>
    `${tasks.includes(id) ? "the trigger test of " : ""}${excerpt(id, 80)}`;
  yield path ? `${skill}: wrote ${plural(tasks.length, "Harbor task")} to ${path}` : `${skill}: no task to export`;
  for (const [reason, group] of groupBy(notExported, (one) => one.reason)) {
    yield `  Not exported, as ${reason}:`;
    const cases = group.filter(({ check }) => check === undefined).map(nameOf);
    if (cases.length > 0) yield `    ${cases.join(", ")}`;
    for (const one of group) if (one.check !== undefined) yield `    ${one.case}: "${excerpt(one.check, 100)}"`;
  }
  for (const note of notes) yield `  ${note}`;
  if (!commands) return;
  yield "  With your AGENT and MODEL, run the tasks with the skill and without it, and then compare:";
  for (const command of Object.values(commands)) yield `    ${command}`;
}
