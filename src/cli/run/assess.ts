import { UsageError } from "../../base/errors.ts";
import { openProject } from "../../engine/open.ts";
import { select } from "../../engine/run.ts";
import { assessSkills, type LoosePrompt, openPrompt } from "../../features/assess/assess.ts";
import { prettyAssess } from "../../features/assess/print.ts";
import { isArchive } from "../../skill/archive/mount.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { owningSkillDir } from "../../skill/entry-file.ts";
import { absolute } from "../../skill/paths.ts";
import { readTextFile, TextFile } from "../../skill/text-file.ts";
import { cacheFor } from "../cache.ts";
import { exitCodeOf } from "../exit-code.ts";
import { judgeBodiesWithModel, type ModelFlags } from "../model.ts";
import type { CacheFlags, ReportFlags } from "../options.ts";
import { printReport } from "../output.ts";
import { readStandardInput, withProgress } from "../terminal.ts";

/** Any other file inside a skill means that skill, as it does for every command. */
function isPrompt(given: string): boolean {
  if (given === "-") return true;
  const path = absolute(given);
  if (diskTree.stat(path)?.kind !== "file" || isArchive(diskTree, path)) return false;
  return /\.mdc$/i.test(path) || owningSkillDir(diskTree, path) === undefined;
}

async function readPrompt(given: string): Promise<LoosePrompt> {
  const isInput = given === "-";
  const file = isInput
    ? new TextFile(absolute("<stdin>"), await readStandardInput())
    : readTextFile(diskTree, absolute(given));
  const problem =
    file.problem ?? (file.encoding === "binary" ? "it is not text" : file.text.trim() ? "" : "it is empty");
  if (problem) throw new UsageError(`Cannot assess ${isInput ? "standard input" : given}: ${problem}.`);
  return file;
}

export async function run(paths: readonly string[], flags: ReportFlags & ModelFlags & CacheFlags): Promise<number> {
  const loose = new Set(paths.filter(isPrompt));
  const others = paths.filter((path) => !loose.has(path));
  const { project: opened, selection } =
    others.length === 0 && loose.size > 0
      ? { project: await openProject(flags), selection: { locations: [], scope: [] } }
      : await select({ ...flags, allowNone: loose.size > 0 }, others);
  const prompts = await Promise.all([...loose].map(readPrompt));
  const { project, failures, stop } = await judgeBodiesWithModel(
    opened,
    { locations: selection.locations, others: (judging) => prompts.map((prompt) => openPrompt(judging, prompt)) },
    flags,
  );
  // An offline score must not pass for the one that was asked for.
  if (failures.length > 0) throw new UsageError(failures.join(" "));
  if (stop) return 0;
  const report = await withProgress("Assessing skills", (onProgress) =>
    assessSkills(project, selection, prompts, { onProgress, cache: cacheFor(flags) }),
  );
  await printReport({ project, selection }, report, "assess", flags, (_, context) => prettyAssess(report, context));
  return exitCodeOf(report);
}
