import { wordSet } from "../../base/text/collections.ts";
import type { TargetId } from "../../skill/targets.ts";

/** What comes of giving a skill the name of something that the host ships. */
export type Clash =
  /** The bundled skill is gone, for the model too. */
  | "replaces-skill"
  /** The model is shown both skills. */
  | "doubles-skill"
  /** `/name` runs the user's skill. */
  | "takes-command"
  /** `/name` stays the host's. The model can still load the skill. */
  | "loses-command";

/** Of the version in each host's profile. A host that is absent has no such names, or was not run. */
export const BUILT_INS: Readonly<Partial<Record<TargetId, Partial<Record<Clash, ReadonlySet<string>>>>>> = {
  "claude-code": {
    "replaces-skill": wordSet(
      "batch claude-api code-review dataviz debug deep-research design-sync doctor fewer-permission-prompts loop " +
        "plugin-authoring run run-skill-generator schedule simplify update-config verify workflow-authoring",
    ),
    "takes-command": wordSet(
      "add-dir agents auto-mode-setup autocompact autofix-pr background branch btw bug cd changelog chrome clear color " +
        "compact config context copy diff effort exit export fast feedback focus fork goal heapdump help hooks ide init " +
        "insights install-github-app install-slack-app keybindings list-agents login logout mcp memory mobile model " +
        "output-style permissions plan plugin powerup radio rate-limit-options recap reload-plugins reload-skills " +
        "remote-env rename resume rewind sandbox scroll-speed security-review skills status statusline stickers subtask " +
        "tasks team-onboarding teleport terminal-setup theme tui upgrade usage voice workflows " +
        // Other names for those.
        "allowed-tools bashes checkpoint checkup continue cost name new peers proactive quit release-notes reset review " +
        "routines settings share stats undo",
    ),
  },
  // Its skills are called with `$name`, so they meet none of its commands.
  codex: { "doubles-skill": wordSet("imagegen openai-docs skill-creator skill-installer") },
  "gemini-cli": {
    "replaces-skill": wordSet("antigravity-support skill-creator"),
    "loses-command": wordSet(
      "about agents auth bug bug-memory chat clear commands compress copy corgi directory docs editor export-session " +
        "extensions footer gemma help hooks ide init mcp memory model permissions plan policies privacy quit resume " +
        "rewind settings setup-github shortcuts skills stats tasks terminal-setup theme tools vim",
    ),
  },
  opencode: { "replaces-skill": wordSet("customize-opencode"), "loses-command": wordSet("init review") },
  "copilot-cli": {
    "replaces-skill": wordSet("customize-cloud-agent github-pr-media"),
    "loses-command": wordSet(
      "add-dir agent allow-all app ask autopilot changelog chronicle clear collect-debug-logs compact computer context " +
        "copy cwd delegate diagnose diff env exit experimental feedback fleet footer fork help ide init instructions " +
        "keep-alive limits list-dirs login logout lsp mcp memory model move new permissions plan plugin pr refine remote " +
        "rename research reset-allowed-tools restart resume review rewind rubber-duck sandbox search security-review " +
        "session settings share skills statusline subagents tasks terminal-setup theme update usage user version vim " +
        "voice worktree",
    ),
  },
};

/** What the host does with a skill that it knows by `name`, outside any plugin. Undefined if the name is free. */
export function builtInClash(id: TargetId, name: string): Clash | undefined {
  const names = BUILT_INS[id];
  for (const clash in names) if (names[clash as Clash]?.has(name)) return clash as Clash;
  return undefined;
}
