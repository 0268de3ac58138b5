import { flattenedFiles, flattenedSkill } from "../skill/flattened-links.ts";
import { isInside, relative } from "../skill/paths.ts";
import type { PlacedDiagnostic } from "../skill/rule.ts";
import type { Skill } from "../skill/skill.ts";

// One cause gives one finding: what only follows from a flattened link is left to the rule that names it.

const RULE = "file/flattened-link";

/** Whether the rule has nothing of its own to say, as the skill's text is only a link's target. */
export function isMoot(skill: Skill, id: string): boolean {
  // Bundled files still ship, and may hold a secret.
  return flattenedSkill(skill) !== undefined && id !== RULE && !id.startsWith("safety/");
}

/** Whether the finding is about a flattened link among the bundled files, or only about files that were behind one. */
export function followsFromLink(skill: Skill, id: string, { place, subject = "", data }: PlacedDiagnostic): boolean {
  if (!id.startsWith("assets/")) return false;
  const links = flattenedFiles(skill).map(({ path }) => path);
  if (links.length === 0) return false;
  if (links.includes(place.file)) return true;
  const named: readonly string[] = Array.isArray(data?.files) ? data.files : [subject];
  const isBehind = (path: string, link: string): boolean => `/${path}`.includes(`/${relative(skill.dir, link)}/`);
  return named.every((path) => links.some((link) => isBehind(path, link) || isInside(link, skill.pathOf(path))));
}
