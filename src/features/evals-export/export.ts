import { runnableCases } from "../../analysis/suites/runnable/cases.ts";
import { caseHash, skillHash, suiteHash } from "../../analysis/suites/runnable/hashes.ts";
import type { NotRun, TaskCase } from "../../analysis/suites/runnable/types.ts";
import { messageOf, UsageError } from "../../base/errors.ts";
import { fingerprintOf } from "../../base/text/hash.ts";
import type { Project } from "../../engine/project.ts";
import { absolute, ancestors, child, isInside, relative } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { withoutCases } from "../evals-run/plan/cases.ts";
import { resultsHome } from "../evals-run/record/iterations.ts";
import { lstat } from "../evals-run/workspace/files.ts";
import { installedName } from "../evals-run/workspace/skill-copy.ts";
import { exportableCases, imageFor } from "./cases.ts";
import { type Files, under } from "./files.ts";
import { harborDigest, strippedSkill } from "./skill-files.ts";
import { taskFiles } from "./task.ts";
import { MANIFEST, writeExport } from "./write.ts";

export interface ExportSettings {
  readonly out?: string | undefined;
  readonly image?: string | undefined;
  readonly votes?: number | undefined;
}

export interface SkillExport {
  readonly skill: Skill;
  readonly folder: string;
  /** With none, nothing was written. */
  readonly tasks: readonly TaskCase[];
  readonly notExported: readonly NotRun[];
}

/** Of a job, only what `evals report` reads is worth committing. The folder may hold the author's files too. */
const IGNORED = [
  "/.gitignore",
  `/${MANIFEST}`,
  "/tasks/",
  "/skill/",
  ...["agent/", "artifacts/", "*.log"].map((name) => `/jobs/**/${name}`),
];

/** Among the skill's results, where `evals report` will find the jobs. `--out` has a folder for each of several. */
export function folderFor(project: Project, skill: Skill, all: readonly Skill[], out: string | undefined): string {
  if (out === undefined) return child(resultsHome(skill), "harbor");
  const [root, name] = [absolute(project.cwd, out), installedName(skill)];
  if (all.length === 1) return root;
  const isShared = all.some((other) => other !== skill && installedName(other).toLowerCase() === name.toLowerCase());
  return child(root, isShared ? `${name}-${fingerprintOf(relative(skill.repo.root, skill.dir)).slice(0, 6)}` : name);
}

function refuseUnsafe({ tree }: Project, skill: Skill, folder: string, { out }: ExportSettings): void {
  if (lstat(folder)?.isFile()) throw new UsageError("it is a file");
  const [real] = [...ancestors(folder)].flatMap((one) => tree.realPath(one) ?? []);
  if (isInside(tree.realPath(skill.dir) ?? skill.dir, real ?? folder))
    throw new UsageError("it is inside the skill, where an agent could be given the answers");
  if (out === undefined && lstat(resultsHome(skill))?.isSymbolicLink()) throw new UsageError("it is behind a link");
}

/** Writes a Harbor task for each case that can have one. Throws a `UsageError`, a clause, if `folder` will not do. */
export function exportSkill(project: Project, skill: Skill, folder: string, settings: ExportSettings): SkillExport {
  const cases = exportableCases(skill, settings.image);
  if (cases.tasks.length === 0) return { skill, folder, tasks: [], notExported: cases.notRun };
  refuseUnsafe(project, skill, folder, settings);
  const name = installedName(skill);
  const copy = strippedSkill(skill, project.tree);
  const shared = {
    version: 1,
    skill: { name, hash: skillHash(skill), suiteHash: suiteHash(skill), digest: harborDigest(copy) },
    llm: project.config.llm,
    votes: settings.votes ?? 1,
  } as const;
  const files: Files = new Map([
    [".gitignore", { content: `${IGNORED.join("\n")}\n` }],
    ...under(`skill/${name}`, copy),
  ]);
  const { tasks, notRun } = withoutCases(cases, (one) => {
    const task = one as TaskCase;
    const hash = caseHash(skill, runnableCases(skill).tasks.find(({ id }) => id === task.id) ?? task);
    try {
      const own = taskFiles(skill.repo, { ...shared, task, hash }, imageFor(task, settings.image) as string);
      for (const [path, file] of under(`tasks/${task.id}`, own)) files.set(path, file);
      return undefined;
    } catch (error) {
      return `its files could not be copied: ${messageOf(error)}`;
    }
  });
  if (tasks.length > 0) writeExport(folder, name, files);
  return { skill, folder, tasks, notExported: notRun };
}
