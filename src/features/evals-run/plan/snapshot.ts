import * as z from "zod/mini";
import { withheldReason } from "../../../analysis/results/outages.ts";
import { runsOfSummary } from "../../../analysis/results/readers/summary-runs.ts";
import { skillHash } from "../../../analysis/suites/runnable/hashes.ts";
import { clonedFiles, copiedFiles } from "../../../analysis/suites/runnable/installed.ts";
import type { Project } from "../../../engine/project.ts";
import { overlayTree } from "../../../skill/overlay-tree.ts";
import { basename, child } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { Tree } from "../../../skill/tree.ts";
import { readJson, resultsHome, savedIterations } from "../record/iterations.ts";
import { Store } from "../record/store.ts";
import { SkillCopy } from "../workspace/skill-copy.ts";

// The skill as an iteration tested it, kept when `evals improve` revises it. It is one JSON file, since a copy of the
// folder would be found as a second skill.

const SNAPSHOT_FILE = "snapshot.json";
/** A larger file is taken from the skill as it is now. */
const MOST_FILE_BYTES = 2 ** 20;

const innerPath = z
  .string()
  .check(z.refine((path) => path.split(/[\\/]/).every((name) => !["", ".", ".."].includes(name))));
const savedSnapshot = z.object({
  version: z.literal(1),
  skillHash: z.string(),
  files: z.array(z.object({ path: innerPath, base64: z.optional(z.string()) })),
});

export const ITERATION_NAME = /^iteration-[1-9]\d*$/;

/** Writes one of the files of `evals improve`, which git ignores even where the iteration came with a clone. */
export function writeImproveFile(iteration: string, name: string, value: unknown): void {
  const store = new Store(iteration, String);
  store.write("improve/.gitignore", "*\n");
  store.writeJson(`improve/${name}`, value);
}

export function readImproveFile(iteration: string, name: string): unknown {
  return readJson(iteration, `improve/${name}`);
}

export function saveSnapshot(skill: Skill, iteration: string): void {
  const own = new Set(clonedFiles(skill));
  const files = copiedFiles(skill).map((path) => {
    const file = own.has(path) ? skill.open(path) : undefined;
    const isKept = file && !file.problem && (file === skill.entry || file.bytes.length <= MOST_FILE_BYTES);
    return { path, base64: isKept ? Buffer.from(file.bytes).toString("base64") : undefined };
  });
  writeImproveFile(iteration, SNAPSHOT_FILE, { version: 1, skillHash: skillHash(skill), files });
}

function snapshotIn(iteration: string): z.output<typeof savedSnapshot> | undefined {
  return savedSnapshot.safeParse(readImproveFile(iteration, SNAPSHOT_FILE)).data;
}

/** The skill as it was in the iteration of this name, if that has a snapshot. */
export function openSnapshot(
  project: Project,
  skill: Skill,
  name: string,
): { old: SkillCopy; tree: Tree; hash: string } | undefined {
  const saved = ITERATION_NAME.test(name) ? snapshotIn(child(resultsHome(skill), name)) : undefined;
  if (!saved) return undefined;
  const contents = saved.files.flatMap(({ path, base64 }) =>
    base64 === undefined ? [] : [[skill.pathOf(path), Buffer.from(base64, "base64")] as const],
  );
  const tree = overlayTree(project.tree, new Map(contents));
  const former = project.with({ tree }).open(skill.location);
  const had = new Set(saved.files.map(({ path }) => path));
  const paths = copiedFiles(former).filter((path) => had.has(path));
  return { old: new SkillCopy(former, tree, paths), tree, hash: saved.skillHash };
}

/** The iteration whose skill was revised, until a later run has scored the whole suite. */
export function untestedRevision(skill: Skill): string | undefined {
  for (const { folder, summary } of savedIterations(skill)) {
    const before = snapshotIn(folder)?.skillHash;
    if (before === summary.skill.hash) return before === skillHash(skill) ? undefined : basename(folder);
    if (summary.tasks.length > 0 && !summary.partial && !withheldReason(runsOfSummary(summary))) return undefined;
  }
  return undefined;
}
