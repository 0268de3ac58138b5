import type { TextFile } from "../../../src/kit.ts";
import { ancestors, basename, dirname, isInside } from "../../../src/skill/paths.ts";
import { pluginAt } from "../../../src/skill/plugins/plugin.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import type { RetiredName } from "../../../src/skill/skill.ts";
import { tellsOfRetiring } from "./hand-off-wording.ts";
import { isUnderPrefix } from "./hand-offs.ts";
import { namesInRepo } from "./known-names.ts";
import { mentionsOfName, pathMentions, type SkillMention } from "./skill-mentions.ts";

/** The prefixes that the skill had. If its plugin went with it, the folder's name is the best guess. */
function prefixesOf(repo: Repo, dir: string): string[] {
  const above = [...ancestors(dir)].filter((one) => isInside(repo.root, one));
  return above.flatMap((one) => pluginAt(repo, one)?.names ?? basename(one));
}

/** A plain word, such as `review`, is taken for the skill only where it is marked as a name. */
function standsOut({ text }: TextFile, { name, form, start, end }: SkillMention): boolean {
  if (form === "command" || /[-_:]/.test(name)) return true;
  const [before, after] = [text.slice(Math.max(0, start - 20), start), text.slice(end, end + 12)];
  if (/Skill\([^)]*$/.test(before) || /^[`*]* skill\b/.test(after)) return true;
  const namesAnotherThing = /\b(?:the|an?) `$/i.test(before) && /^` (?!command|workflow|and |or )[a-z]/.test(after);
  return before.endsWith("`") && after.startsWith("`") && !namesAnotherThing;
}

/** Where the file still names a skill that a change took away. That it was there makes a bare name evidence enough. */
export function retiredMentions(repo: Repo, file: TextFile, { name, dir }: RetiredName): SkillMention[] {
  if (!file.text.includes(name)) return [];
  const holders = namesInRepo(repo)?.paths.get(name) ?? [];
  const named = mentionsOfName(file, name).filter((mention) => {
    const prefix = mention.name.slice(0, -name.length - 1);
    if (prefix === "") return holders.length === 0 && standsOut(file, mention);
    return prefixesOf(repo, dir).includes(prefix) && !holders.some((path) => isUnderPrefix(repo, path, prefix));
  });
  const isMoved = holders.length === 0 && basename(dir) === name;
  // From a skill's references, `../scripts/` is its own, whatever the retired skill was called.
  const paths = (isMoved ? pathMentions(file, basename(dirname(dir)), name) : []).filter(
    ({ end }) => name.includes("-") || file.text.startsWith("/SKILL.md", end),
  );
  return [...named, ...paths].filter((mention) => !tellsOfRetiring(file, mention));
}
