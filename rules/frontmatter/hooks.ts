import { groupBy } from "../../src/base/text/collections.ts";
import { excerpt, field, type Skill, skillRule } from "../../src/kit.ts";
import { frontmatterData } from "../../src/skill/facts/frontmatter-data.ts";
import { hooksIn } from "../../src/skill/plugins/hooks.ts";
import { placedAtAll } from "./lib/alike.ts";
import { isReadByClaude } from "./lib/claude.ts";
import { type HookFault, hookFault, hookPathTo } from "./lib/hook-paths.ts";

function helpFor(skill: Skill, { kind, meant }: HookFault): string {
  if (kind === "data") return "Move the hook into the plugin's hooks/hooks.json, or keep its data elsewhere.";
  if (meant === undefined) return "Correct the path, or add the file.";
  return `Write \`${excerpt(hookPathTo(skill, meant), 160)}\` instead.`;
}

export default skillRule({
  summary: "Name a hook's script by a path that Claude Code can find.",
  severity: "warning",

  *check(skill) {
    const value = field(skill, "hooks") && frontmatterData(skill.entry).get("hooks");
    if (!value || !isReadByClaude(skill)) return;
    const faults = hooksIn(value).flatMap((hook) => {
      const fault = hook.type === "command" && hookFault(skill, hook);
      return fault ? { ...fault, hook } : [];
    });
    for (const [typed, [first, ...others]] of groupBy(faults, (one) => one.typed)) {
      if (!first) continue;
      const hooks = others.length > 0 ? `${others.length + 1} hooks` : `the ${excerpt(first.hook.event, 30)} hook`;
      yield {
        ...placedAtAll(
          skill,
          first.hook.action.span,
          others.map(({ hook }) => hook.action.span),
        ),
        subject: typed,
        message: `\`${excerpt(typed, 100)}\` ${first.why}, so Claude Code cannot run ${hooks}`,
        help: helpFor(skill, first),
      };
    }
  },
});
