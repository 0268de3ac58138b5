import { hostReading } from "../../../src/analysis/hosts/reading.ts";
import type { Skill, TargetId } from "../../../src/kit.ts";
import { declarationsOf, type Plugin, pluginOf } from "../../../src/skill/plugins/plugin.ts";

/** Whether Claude Code is a target and can read the frontmatter. Where it cannot, another rule says so. */
export function isReadByClaude(skill: Skill): boolean {
  return skill.settings.targets.ids.includes("claude-code") && !hostReading(skill, "claude-code").failure;
}

/** The plugin that ships the skill to this host. */
export function pluginFor(skill: Skill, id: TargetId): Plugin | undefined {
  const plugin = pluginOf(skill);
  return plugin && declarationsOf(plugin).some(({ host }) => host === id) ? plugin : undefined;
}
