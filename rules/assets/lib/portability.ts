import { fact, type Skill } from "../../../src/kit.ts";
import { hasFileExtension } from "../../../src/skill/file-kinds.ts";
import { absolute, ancestors, child, isInside } from "../../../src/skill/paths.ts";
import { pluginsAround } from "../../../src/skill/plugins/plugin.ts";
import { followsInterpreter } from "./commands.ts";
import { around, syntaxAt } from "./context.ts";
import { isIllustration, isPlaceholder, tellsToUse } from "./cues.ts";
import type { Document } from "./graph.ts";
import type { Mention } from "./mentions.ts";
import { isForWindows, isOnlyWayGiven } from "./windows.ts";

function hasBackslashes({ file }: Document, mention: Mention): boolean {
  const { text, status, path, target } = mention;
  if ((status !== "found" && status !== "miscased") || !/\\[^_]/.test(text) || target === "") return false;
  if (!hasFileExtension(path) && !target.includes("/")) return false;
  if (/\b(?:not|never|avoid|bad|wrong)\b|[❌✗]/i.test(around(file, mention).before)) return false;
  const { kind } = syntaxAt(file, mention);
  return kind !== "comment" && kind !== "unknown";
}

/** Whether a bundled path is written with backslashes, other than in a command meant for Windows. */
export function usesBackslashes(document: Document, mention: Mention): boolean {
  return hasBackslashes(document, mention) && !isForWindows(document.file, mention);
}

/** The same, or in a command for Windows that readers on every system are left with. */
export function needsSlashes(skill: Skill, document: Document, mention: Mention): boolean {
  if (usesBackslashes(document, mention)) return true;
  return hasBackslashes(document, mention) && isOnlyWayGiven(skill, document, mention);
}

/** The outermost skill around this one, which is installed together with it. */
const holder = fact(
  ({ repo, dir }: Skill): string =>
    [...ancestors(dir)].findLast((folder) => folder !== repo.root && repo.stat(child(folder, "SKILL.md"))) ?? dir,
);

export function existsOutside({ repo, dir }: Skill, { target }: Mention): boolean {
  return repo.stat(absolute(dir, target)) !== undefined;
}

const PROJECT_SKILLS = /\/\.[\w-]+\/skills\//;

/** The plugin around a skill, or the project whose host folder holds it: what it is meant to travel with. */
const company = fact((skill: Skill): string | undefined => {
  const { repo, dir } = skill;
  const plugin = pluginsAround(skill).find(({ manifests }) => manifests.length > 0)?.root;
  return plugin ?? (PROJECT_SKILLS.test(dir.slice(repo.root.length)) ? repo.root : undefined);
});

export function staysInCompany(skill: Skill, mention: Mention): boolean {
  const folder = company(skill);
  return folder !== undefined && isInside(folder, absolute(skill.dir, mention.target)) && existsOutside(skill, mention);
}

/** Whether a mention depends on a file outside the skill. */
export function leavesSkill(skill: Skill, { file }: Document, mention: Mention): boolean {
  const { status, target, isLink, isPattern, base } = mention;
  if (status !== "outside" || isPattern || isPlaceholder(target) || !/[^./]/.test(target)) return false;
  if (!existsOutside(skill, mention)) {
    // Then the path must speak for itself: `../utils.js` in a code span is about the user's code.
    const isPlain = isLink || base === "skill" || target.endsWith("/SKILL.md");
    if (!isPlain || !hasFileExtension(target) || target.endsWith(".html") || isIllustration(file, mention))
      return false;
  } else if (isInside(holder(skill), absolute(skill.dir, target))) return false;
  const syntax = syntaxAt(file, mention);
  const { kind } = syntax;
  if (isLink) return kind === "link";
  // A sample of Markdown is text to write somewhere else.
  if (kind === "fence" && base !== "skill" && /^(?:md|markdown)$/.test(syntax.language)) return false;
  return (
    kind === "code" ||
    kind === "prose" ||
    (kind === "fence" && (base === "skill" || followsInterpreter(file, mention) || tellsToUse(file, mention)))
  );
}
