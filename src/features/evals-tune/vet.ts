import { hostVerdict } from "../../analysis/hosts/verdict.ts";
import { printable } from "../../base/text/printable.ts";
import { formatCount } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Finding } from "../../engine/report.ts";
import { checkSync } from "../../engine/run.ts";
import { field } from "../../skill/facts/frontmatter.ts";
import type { Skill } from "../../skill/skill.ts";
import { TARGET_IDS } from "../../skill/targets.ts";
import { newFindings, type Revision } from "../revision/revise.ts";
import { pastesPrompts } from "./pasting.ts";
import { withDescription } from "./rewrite.ts";

/** The specification's limit. */
export const MOST_CHARACTERS = 1024;
const OVERLAP = "catalog/overlap";

export interface Setting {
  readonly project: Project;
  readonly skill: Skill;
  readonly siblings: readonly Skill[];
  readonly agentId: string;
}

export function descriptionOf(skill: Skill): string {
  return field(skill, "description")?.text.trim() ?? "";
}

/** A baseline excuses the old description alone. The rules on evals are left out, as they read the held-back prompts. */
function linter(project: Project, wanted: (id: string) => boolean): Project {
  return project.with({ baseline: undefined }).withRules(Object.keys(project.rules).filter(wanted));
}

function matters({ severity }: Finding): boolean {
  return severity !== "info";
}

function lintFault({ project, skill, siblings }: Setting, revision: Revision): Finding | undefined {
  const isOwn = (id: string): boolean => id.startsWith("description/");
  const isRelated = (id: string): boolean => !isOwn(id) && !/^(?:evals|assets|structure|catalog)\//.test(id);
  const overlaps = (version: Pick<Revision, "project" | "skill">): Finding[] =>
    checkSync(
      linter(version.project, (id) => id === OVERLAP),
      [version.skill, ...siblings],
    ).findings.filter(({ rule }) => rule === OVERLAP);
  const newOverlap = (): Finding | undefined => {
    const [before, after] = [overlaps({ project, skill }), overlaps(revision)];
    const unknown = after.filter(({ fingerprint }) => !before.some((one) => one.fingerprint === fingerprint));
    return after.length > before.length ? unknown.find(matters) : undefined;
  };
  // A fault of the description is not excused by the old one having it too.
  const own = checkSync(linter(revision.project, isOwn), [revision.skill]).findings.filter(({ rule }) => isOwn(rule));
  const related = { ...revision, project: linter(revision.project, isRelated) };
  return own.find(matters) ?? newFindings(linter(project, isRelated), skill, related).find(matters) ?? newOverlap();
}

function loaderFault({ skill, agentId }: Setting, revision: Revision): string | undefined {
  for (const id of TARGET_IDS.filter((one) => one === agentId || skill.settings.targets.ids.includes(one))) {
    const [before, after] = [hostVerdict(skill, id), hostVerdict(revision.skill, id)];
    if (before.loads && !after.loads) return `${id} would not load the skill, as ${after.reason}`;
    if (after.descriptionChange || (before.listed && !after.listed)) {
      return `${id} would not show it as it is written, as ${after.reason}`;
    }
  }
  return undefined;
}

/** Why the description is not to be tried, as a clause. `shown` are the prompts that the model was given. */
export function whyRefused(setting: Setting, description: string, shown: readonly string[]): string | undefined {
  const { project, skill } = setting;
  const { length } = [...description];
  if (length > MOST_CHARACTERS) {
    return `it has ${formatCount(length)} characters, and the limit is ${formatCount(MOST_CHARACTERS)}`;
  }
  if (printable(description) !== description) return "it holds characters that cannot be seen or printed";
  if (pastesPrompts(description, shown, descriptionOf(skill))) {
    return "it pastes the prompts, instead of saying what kind of request they are";
  }
  const revision = withDescription(project, skill, description);
  if (!revision) return "it cannot be written as valid YAML";
  const finding = lintFault(setting, revision);
  return finding ? `it breaks ${finding.rule}: ${finding.message}` : loaderFault(setting, revision);
}
