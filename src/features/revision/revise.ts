import { groupBy } from "../../base/text/collections.ts";
import type { FileChange } from "../../engine/fix/converge.ts";
import type { Project } from "../../engine/project.ts";
import type { Finding } from "../../engine/report.ts";
import { checkSync } from "../../engine/run.ts";
import { encode } from "../../skill/encoding.ts";
import { overlayTree } from "../../skill/overlay-tree.ts";
import type { Skill } from "../../skill/skill.ts";
import { TextFile } from "../../skill/text-file.ts";

/** A skill as it would be after some edits. Nothing is written. */
export interface Revision {
  /** Its tree has the edits, so `new SkillCopy(skill, project.tree)` installs them. */
  readonly project: Project;
  readonly skill: Skill;
  readonly changes: readonly FileChange[];
}

/** `texts` has the new text of files that the skill holds, by their paths in it. Each keeps its encoding. */
export function revised(project: Project, skill: Skill, texts: ReadonlyMap<string, string>): Revision {
  const changes = [...texts].flatMap(([path, text]): FileChange | [] => {
    const before = skill.open(path);
    if (!before || before.problem) throw new Error(`${path} is not a readable file of the skill`);
    if (before.encoding === "binary" || before.encoding === "invalid") throw new Error(`${path} is not valid text`);
    return text === before.text
      ? []
      : { before, after: new TextFile(before.path, encode(text, before.encoding)), fixes: 1 };
  });
  const unsaved = new Map(changes.map(({ after }) => [after.path, after.bytes]));
  const edited = project.with({ tree: overlayTree(project.tree, unsaved) });
  return { project: edited, skill: edited.open(skill.location), changes };
}

/** Any edit makes the results stale. */
const ABOUT_RESULTS = ["evals/results", "evals/traces"];

/** What lint finds in the revision beyond what it found before. An edit may reword a finding, so they are counted by rule. */
export function newFindings(project: Project, skill: Skill, revision: Revision): Finding[] {
  const kindOf = ({ rule, severity }: Finding): string => `${rule} ${severity}`;
  const before = groupBy(checkSync(project, [skill]).findings, kindOf);
  return [...groupBy(checkSync(revision.project, [revision.skill]).findings, kindOf)].flatMap(([kind, now]) => {
    const old = before.get(kind) ?? [];
    const unknown = now.filter(({ fingerprint }) => !old.some((one) => one.fingerprint === fingerprint));
    return now.length > old.length ? unknown.filter(({ rule }) => !ABOUT_RESULTS.includes(rule)) : [];
  });
}
