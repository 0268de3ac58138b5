import { fact } from "../base/fact.ts";
import { entryNameIn } from "../skill/entry-file.ts";
import { field, skillName } from "../skill/facts/frontmatter.ts";
import { basename, dirname } from "../skill/paths.ts";
import type { RetiredName, Skill, SkillLocation } from "../skill/skill.ts";
import { formerSkill, type Past } from "./former.ts";
import type { Project } from "./project.ts";

const namesOf = (skill: Skill): string[] => [...new Set([skill.folder, skillName(skill)])];

/** The skills as they were, whose entry file the changes delete or edit. */
const formerEntries = fact(({ project, changes }: Past): Skill[] =>
  changes
    .filter(({ path, before }) => before && basename(path) === "SKILL.md")
    .flatMap(({ path }) => project.discoverOne(dirname(path)).map((location) => project.open(location))),
);

/** The names that the changes take from skills. Another skill may still have one of them. */
export function retiredNames(project: Project, past: Past, locations: readonly SkillLocation[]): RetiredName[] {
  const stays = ({ dir }: Skill): boolean => entryNameIn(project.tree, dir) !== undefined;
  const moved = formerEntries(past).every(stays)
    ? []
    : locations.filter(({ dir }) => !entryNameIn(past.project.tree, dir));
  const arrivals = moved.map((location) => project.open(location));
  const origins = new Map(arrivals.map((skill) => [formerSkill(past, skill)?.dir, skill]));
  return formerEntries(past).flatMap((old) => {
    const now = stays(old)
      ? project.open(old.location)
      : (origins.get(old.dir) ?? arrivals.find((one) => isDescribedAlike(one, old)));
    const lost = namesOf(old).filter((name) => !now || !namesOf(now).includes(name));
    return lost.map((name) => ({ name, dir: old.dir, successor: now && skillName(now) }));
  });
}

function isDescribedAlike(a: Skill, b: Skill): boolean {
  const description = (skill: Skill): string | undefined => field(skill, "description")?.text;
  return Boolean(description(a)) && description(a) === description(b);
}
