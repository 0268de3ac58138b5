import type { TextFile } from "../../../src/kit.ts";
import { ancestors, basename, isInside } from "../../../src/skill/paths.ts";
import { pluginAt } from "../../../src/skill/plugins/plugin.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import type { RetiredName } from "../../../src/skill/skill.ts";
import { isMeant } from "./hand-off-wording.ts";
import { namesInRepo } from "./known-names.ts";
import { mentionsOfName, type SkillMention } from "./skill-mentions.ts";

/** The prefixes that the skill had. If its plugin went with it, the folder's name is the best guess. */
function prefixesOf(repo: Repo, dir: string): string[] {
  const above = [...ancestors(dir)].filter((one) => isInside(repo.root, one));
  return above.flatMap((one) => pluginAt(repo, one)?.names ?? basename(one));
}

/** A plain word, such as `review`, is taken for the skill only where it is marked as a name. */
function standsOut({ text }: TextFile, { name, form, start, end }: SkillMention): boolean {
  if (form === "command" || /[-_:]/.test(name)) return true;
  const [before, after] = [text.slice(Math.max(0, start - 20), start), text.slice(end, end + 12)];
  return (
    /Skill\([^)]*$/.test(before) || /^[`*]* skill\b/.test(after) || (before.endsWith("`") && after.startsWith("`"))
  );
}

/** Where the file still names a skill that a change took away. That it was there makes a bare name evidence enough. */
export function retiredMentions(repo: Repo, file: TextFile, { name, dir }: RetiredName): SkillMention[] {
  return mentionsOfName(file, name).filter((mention) => {
    const prefix = mention.name.slice(0, -name.length - 1);
    if (prefix !== "" && !prefixesOf(repo, dir).includes(prefix)) return false;
    return standsOut(file, mention) && namesInRepo(repo)?.paths.has(name) !== true && isMeant(file, mention);
  });
}
