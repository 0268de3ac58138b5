import { homedir } from "node:os";
import { HOST_IDS, isHost } from "../../analysis/catalog/layouts.ts";
import { Machine } from "../../analysis/hosts/machine.ts";
import { UsageError } from "../../base/errors.ts";
import { maskSecrets } from "../../base/safety/secrets.ts";
import { openProject } from "../../engine/open.ts";
import { diagnose, isBroken } from "../../features/doctor/diagnose.ts";
import { printDiagnosis } from "../../features/doctor/print.ts";
import { printAnswers } from "../../features/doctor/print-answers.ts";
import { toJson } from "../../report/json.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { entryNameIn } from "../../skill/entry-file.ts";
import { absolute } from "../../skill/paths.ts";
import type { DoctorFlags } from "../commands/doctor.ts";
import { outputStyle, print, tell } from "../terminal.ts";

/** A bare word is always a skill's name, even where a folder has it too. */
function isProjectFolder(given: string): boolean {
  const path = absolute(given);
  return /^\.\.?$|[\\/]/.test(given) && diskTree.stat(path)?.kind === "folder" && !entryNameIn(diskTree, path);
}

function masked(report: object): unknown {
  return JSON.parse(JSON.stringify(report, (_, value) => (typeof value === "string" ? maskSecrets(value) : value)));
}

export async function run(given: string | undefined, flags: DoctorFlags): Promise<number> {
  // Masked now, as the ranker takes it apart into words that would no longer look like a key.
  const prompt = flags.prompt && maskSecrets(flags.prompt);
  if (prompt?.trim() === "") throw new UsageError("--prompt is empty.");
  const [folder, focus] = given !== undefined && isProjectFolder(given) ? [given, undefined] : [".", given];
  const machine = new Machine(diskTree, absolute(folder), absolute(process.env.HOME || homedir()), process.env);
  // No host reads our config, so what it ignores is loaded all the same.
  const project = await openProject({ cwd: machine.cwd, target: flags.target, config: false });
  const hosts = project.input.target?.filter(isHost);
  if (hosts?.length === 0) {
    throw new UsageError(`That target reads no folders on this machine. Choose from ${HOST_IDS.join(", ")}.`);
  }
  const diagnosis = diagnose(machine, project, { hosts, focus, prompt });
  const style = { ...outputStyle(), verbose: flags.verbose === true };
  const pretty = prompt === undefined ? printDiagnosis : printAnswers;
  print(flags.format === "json" ? `${toJson(masked(diagnosis), 2)}\n` : pretty(diagnosis, style));
  for (const notice of diagnosis.notices) tell(notice);
  if (diagnosis.hosts.some(({ skills }) => skills.length > 0)) return isBroken(diagnosis) ? 1 : 0;
  tell("error: No skill found in the project or in any folder that a host reads. A skill is a folder with a SKILL.md.");
  return 2;
}
