import { excerpt } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { skillName } from "../../skill/facts/frontmatter.ts";
import type { Skill } from "../../skill/skill.ts";

/** How JSON tells of a skill. */
export interface NamedSkill {
  /** Its folder, from the working folder. */
  readonly skill: string;
  readonly name: string;
}

export function namedSkill(project: Project, skill: Skill): NamedSkill {
  return { skill: project.show(skill.dir), name: excerpt(skillName(skill), 80) };
}

/** What a message calls a skill: its path, unless that is only dots, as it is from inside the skill. */
export function titleOfNamed({ skill, name }: { skill: string; name?: string | undefined }): string {
  return name && /^\.\.?(\/\.\.)*$/.test(skill) ? name : skill;
}

export function skillTitle(project: Project, skill: Skill): string {
  return titleOfNamed(namedSkill(project, skill));
}
