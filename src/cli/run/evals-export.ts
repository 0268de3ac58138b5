import { evalSuites } from "../../analysis/suites/suites.ts";
import { messageOf, UsageError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { select } from "../../engine/run.ts";
import { isImageName } from "../../features/evals-export/environment.ts";
import { exportSkill, folderFor } from "../../features/evals-export/export.ts";
import { type ExportOutline, exportLines, NOT_RUN_HERE, outlineExport } from "../../features/evals-export/print.ts";
import { skillTitle } from "../../features/evals-report/skill-title.ts";
import { toJson } from "../../report/json.ts";
import type { Skill } from "../../skill/skill.ts";
import type { EvalsExportFlags } from "../commands/evals-export.ts";
import { print, tell } from "../terminal.ts";

function whyUnreadable({ location, entry }: Skill): string | undefined {
  return location.archive === undefined ? entry.problem : "it is an archive";
}

function exportAll(project: Project, skills: readonly Skill[], flags: EvalsExportFlags): [ExportOutline[], string[]] {
  const [outlines, failures]: [ExportOutline[], string[]] = [[], []];
  for (const skill of skills) {
    const [shown, unreadable] = [skillTitle(project, skill), whyUnreadable(skill)];
    if (unreadable) {
      failures.push(`${shown} was not exported: ${unreadable}.`);
      continue;
    }
    if (evalSuites(skill).some(({ problems }) => problems.length > 0))
      failures.push(`A suite of ${shown} has a fault. \`skill-doctor lint\` shows where.`);
    const folder = folderFor(project, skill, skills, flags.out);
    try {
      outlines.push(outlineExport(project, exportSkill(project, skill, folder, flags)));
    } catch (error) {
      failures.push(
        `${shown} was not exported to ${project.show(folder)}: ${messageOf(error)}. --out names another folder.`,
      );
    }
  }
  return [outlines.filter(({ tasks, notExported }) => tasks.length + notExported.length > 0), failures];
}

export async function run(paths: readonly string[], flags: EvalsExportFlags): Promise<number> {
  if (flags.out === "") throw new UsageError("--out is empty.");
  if (flags.image !== undefined && !isImageName(flags.image))
    throw new UsageError(`--image takes a name such as python:3.13, and not "${excerpt(flags.image)}".`);
  const { project, selection } = await select(flags, paths);
  const skills = selection.locations.map((location) => project.open(location));
  const [exports, failures] = exportAll(project, skills, flags);
  const isWritten = exports.some(({ tasks }) => tasks.length > 0);
  if (!isWritten && failures.length === 0)
    failures.push("There is no task case to export. `skill-doctor evals init` drafts some.");

  if (flags.format === "json") print(`${toJson({ schemaVersion: 1, exports }, 2)}\n`);
  else for (const one of exports) print(`${[...exportLines(one)].map((line) => printable(line)).join("\n")}\n\n`);
  if (isWritten && flags.format === "json") tell(NOT_RUN_HERE);
  else if (isWritten) print(`${NOT_RUN_HERE}\n`);
  for (const failure of failures) tell(`error: ${printable(failure)}`);
  return failures.length > 0 ? 2 : 0;
}
