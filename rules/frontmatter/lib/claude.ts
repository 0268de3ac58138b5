import { installsOf, isUsedWith } from "../../../src/analysis/catalog/installs.ts";
import { hostReading } from "../../../src/analysis/hosts/reading.ts";
import type { Skill, TargetId } from "../../../src/kit.ts";
import { isInside } from "../../../src/skill/paths.ts";
import { declarationsOf, declaredPaths, type Plugin, pluginOf } from "../../../src/skill/plugins/plugin.ts";

/** Whether Claude Code is a target and can read the frontmatter. Where it cannot, another rule says so. */
export function isReadByClaude(skill: Skill): boolean {
  return skill.settings.targets.ids.includes("claude-code") && !hostReading(skill, "claude-code").failure;
}

/** The plugin that ships the skill to this host. */
export function pluginFor(skill: Skill, id: TargetId): Plugin | undefined {
  const plugin = pluginOf(skill);
  return plugin && declarationsOf(plugin).some(({ host }) => host === id) ? plugin : undefined;
}

/** Whether the skill is the copy that its plugin keeps for another host, while this one is given other skills. */
export function isOthersCopy(skill: Skill, id: TargetId): boolean {
  const plugin = pluginFor(skill, id);
  if (!plugin) return false;
  const lists = declaredPaths(plugin).filter(({ key, found }) => key === "skills" && found === "folder");
  const own = lists.filter(({ host }) => host === id);
  if (own.some(({ path }) => isInside(path, skill.dir))) return false;
  if (isInside(`${plugin.root}/skills`, skill.dir)) {
    // Claude Code reads `skills/` as well as what is listed.
    return id !== "claude-code" && own.length > 0;
  }
  return lists.some(({ path }) => isInside(path, skill.dir));
}

/** Whether a plugin ships the skill to this host, or a project that uses the host has it in a folder that the host reads. */
export function reaches(skill: Skill, id: "claude-code" | "codex"): boolean {
  if (installsOf(skill).some((one) => one.readers.includes(id) && isUsedWith(skill, one, id))) return true;
  return pluginFor(skill, id) !== undefined && !isOthersCopy(skill, id);
}
