import { messageOf } from "../../base/errors.ts";
import { saveCodeCache } from "../../base/runtime/code-cache.ts";
import { openProject } from "../../engine/open.ts";
import { countBySeverity, type Report } from "../../engine/report.ts";
import { check } from "../../engine/run.ts";
import { withNeighbours } from "../../engine/selection.ts";
import { answer, feedback } from "../../features/hook/answer.ts";
import { isPassedOver } from "../../features/hook/passed-over.ts";
import type { Payload } from "../../features/hook/payload.ts";
import { toJson } from "../../report/json.ts";
import type { ProjectFlags } from "../options.ts";
import { print, tell } from "../terminal.ts";

interface Edit {
  payload: Payload;
  cwd: string;
  paths: readonly string[];
  /** The skills that own them. */
  dirs: readonly string[];
}

export async function checkEdit({ payload, cwd, paths, dirs }: Edit, flags: ProjectFlags): Promise<void> {
  const reply = (text: string, hasErrors: boolean): void => print(`${toJson(answer(payload, text, hasErrors))}\n`);
  try {
    const project = await openProject({ ...flags, cwd });
    const reports: Report[] = [];
    for (const dir of dirs) {
      const selection = withNeighbours(project, dir);
      if (!selection.locations.some((one) => isPassedOver(project, one))) reports.push(await check(project, selection));
    }
    for (const notice of new Set(reports.flatMap(({ notices }) => notices))) tell(notice);
    const edited = paths.map((path) => project.show(path));
    const text = feedback(reports, edited);
    if (text) reply(text, countBySeverity(reports.flatMap(({ findings }) => findings)).error > 0);
    saveCodeCache();
  } catch (error) {
    // Never exit 2, even for a crash: hosts take that as an order to hide the result of the edit.
    reply(`Your edit is saved, but skill-doctor could not check the skill: ${messageOf(error)}`, false);
  }
}
