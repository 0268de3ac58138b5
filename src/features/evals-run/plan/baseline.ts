import type { RunSummary } from "../../../analysis/results/summary.ts";
import { UsageError } from "../../../base/errors.ts";
import { formerSkill, type Past } from "../../../engine/former.ts";
import type { Project } from "../../../engine/project.ts";
import { changesSince } from "../../../skill/git/changes.ts";
import { commitOf, unknownRef } from "../../../skill/git/merge-base.ts";
import { gitRootOf } from "../../../skill/git/root.ts";
import { treeBefore } from "../../../skill/git/tree-before.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { Tree } from "../../../skill/tree.ts";
import { skillTitle } from "../../evals-report/skill-title.ts";
import { SkillCopy } from "../workspace/skill-copy.ts";
import { ITERATION_NAME, openSnapshot } from "./snapshot.ts";

export interface Baseline {
  readonly recorded: RunSummary["baseline"];
  /** The skill as it was at the ref. */
  readonly old?: SkillCopy;
  /** The files as they were at the ref. */
  readonly tree?: Tree;
  readonly note?: string;
}

/** A snapshot is recorded as a ref with its iteration's name, so that every reader of a summary takes it for the old skill. */
function snapshotBaseline(project: Project, skill: Skill, name: string): Baseline | undefined {
  const found = openSnapshot(project, skill, name);
  if (!found) return undefined;
  const { old, tree, hash } = found;
  const note = `The baseline is the version that \`evals improve\` revised after ${name}. --against no-skill compares with no skill.`;
  return { recorded: { kind: "ref", ref: name, commit: name, hash }, old, tree, note };
}

/** Gives the function that finds what a skill is compared with. Git is asked once for each repository and ref. */
export function baselineFinder(project: Project): (skill: Skill, against: string, shownAs?: string) => Baseline {
  const versions = new Map<string, Past & { commit: string }>();
  const versionAt = (root: string, ref: string): Past & { commit: string } => {
    const commit = commitOf(root, ref);
    if (commit === undefined) throw unknownRef(root, ref);
    const changes = changesSince(root, commit);
    return { commit, changes, project: project.with({ tree: treeBefore(project.tree, changes) }) };
  };

  return (skill, against, ref = against) => {
    if (against === "no-skill" || against === "none") return { recorded: { kind: against } };
    const snapshot = snapshotBaseline(project, skill, against);
    if (snapshot) return snapshot;
    const dir = project.tree.realPath(skill.dir) ?? skill.dir;
    const root = gitRootOf(project.tree, dir);
    if (ITERATION_NAME.test(against) && (root === undefined || commitOf(root, against) === undefined)) {
      throw new UsageError(
        `${skillTitle(project, skill)} has no snapshot from ${against}, which \`evals improve --apply\` saves. Give --against no-skill or a git ref.`,
      );
    }
    if (root === undefined) {
      throw new UsageError(
        `--against takes no-skill, none or a git ref, and ${skillTitle(project, skill)} is not in a git repository.`,
      );
    }
    const version = versions.get(`${root} ${against}`) ?? versionAt(root, against);
    versions.set(`${root} ${against}`, version);
    const former = formerSkill(version, skill, dir);
    if (!former) {
      return {
        recorded: { kind: "no-skill" },
        note: `The skill was not there at ${ref}, so it is compared with no skill.`,
      };
    }
    const old = new SkillCopy(former, version.project.tree);
    const note = former.dir === dir ? undefined : `At ${ref} the skill was ${project.show(former.dir)}.`;
    return {
      recorded: { kind: "ref", ref, commit: version.commit, hash: old.hash },
      old,
      tree: version.project.tree,
      note,
    };
  };
}
