import { sum } from "../../../base/text/collections.ts";
import { formatCount } from "../../../base/text/wording.ts";
import { child } from "../../../skill/paths.ts";
import { partsAt } from "../../../skill/plugins/parts.ts";
import { claudePlugins } from "../claude-plugins.ts";
import {
  type Command,
  type Installed,
  type Override,
  positive,
  recordAt,
  type SettingsReader,
  scalarText,
  settingIn,
  stringsAt,
} from "../host.ts";
import type { Layer, Machine } from "../machine.ts";

export const BUDGET = 30_000;
export const SMALL_BUDGET = 8000;
/** What its own skills take of the budget, and the lengths of their descriptions, which a cap cuts too. */
export const OWN_SHARE = 6400;
const OWN_DESCRIPTIONS = [1436, 1172, 1060, 690, 361, 336, 255, 230, 228, 176, 162, 71, 59];
const USUAL_FRACTION = 0.01;
/** The models seen to have a 200,000-token window, unless `[1m]` follows. */
const SMALL_WINDOW = /^claude-(?:haiku-4-5|(?:sonnet|opus)-4-[56])(?:-\d{8})?$/;
/** A use counts for half after this long, but never for less than `LEAST_WORTH`. */
const HALF_LIFE = 7 * 24 * 60 * 60 * 1000;
const LEAST_WORTH = 0.1;
const EFFECTS = { off: "off", "user-invocable-only": "manual", "name-only": "name-only" } as const;

/** Shared settings are read only where it starts; local ones also at the repository's root. */
function settingsFiles({ cwd, projectRoot, home }: Machine): string[] {
  const local = [projectRoot, cwd].map((folder) => child(folder, ".claude/settings.local.json"));
  return cwd === home ? [] : [child(cwd, ".claude/settings.json"), ...local];
}

function skillOverride(layers: readonly Layer[], { name, root }: Installed): Override | undefined {
  const set = root.plugin === undefined ? settingIn(layers, "skillOverrides", name) : undefined;
  const [value, effect] = Object.entries(EFFECTS).find(([key]) => key === set?.value) ?? [];
  if (!set || !effect) return undefined;
  const fix = `Take ${name} out of \`skillOverrides\` in ${set.file}.`;
  return { effect, reason: `\`skillOverrides\` sets it to ${value}`, fix };
}

/** Denying the whole tool takes the listing with it. */
function denial(layers: readonly Layer[], { name, alias }: Installed): Override | undefined {
  const rules = layers.flatMap(({ file, values }) =>
    stringsAt(recordAt(values.permissions).deny).map((rule) => ({ file, rule })),
  );
  const named = [name, alias ?? name].flatMap((one) => ["", " *", ":*"].map((tail) => `Skill(${one}${tail})`));
  const whole = rules.find(({ rule }) => rule === "Skill" || rule === "Skill(*)");
  const found = whole ?? rules.find(({ rule }) => named.includes(rule));
  if (!found) return undefined;
  const fix = `Take \`${found.rule}\` out of \`permissions.deny\` in ${found.file}.`;
  return whole
    ? { effect: "manual", reason: "`permissions.deny` takes the Skill tool away", fix }
    : { effect: "denied", reason: "it is listed, but `permissions.deny` refuses the model's call", fix };
}

function usageIn(record: unknown): number {
  const { usageCount, lastUsedAt } = recordAt(record);
  const age = Date.now() - (positive(lastUsedAt) ?? 0);
  return (positive(usageCount) ?? 0) * Math.max(0.5 ** (age / HALF_LIFE), LEAST_WORTH);
}

export const settings: SettingsReader = (machine, userPath) => {
  const layers = machine.layers([userPath(".claude/settings.json"), ...settingsFiles(machine)]);
  const variable = (name: string): string => scalarText(settingIn(layers, "env", name)?.value ?? machine.env[name]);
  const plugins = claudePlugins(
    machine,
    machine.resolve(variable("CLAUDE_CODE_PLUGIN_CACHE_DIR") || userPath(".claude/plugins")),
    layers,
  );
  const commands = machine
    .rootsOf("claude-code")
    .flatMap(({ path, scope }) =>
      partsAt(machine.repoAround(path), machine.resolve("../commands", path), "commands").map(
        ({ name, path: file }): Command => ({ name, file, scope }),
      ),
    );
  const model = variable("ANTHROPIC_MODEL") || scalarText(settingIn(layers, "model")?.value);
  const usual = SMALL_WINDOW.test(model) ? SMALL_BUDGET : undefined;
  const fraction = positive(settingIn(layers, "skillListingBudgetFraction")?.value);
  const capped = settingIn(layers, "skillListingMaxDescChars");
  const max = Math.floor(positive(capped?.value) ?? 0);
  const state = machine.env.CLAUDE_CONFIG_DIR ? userPath(".claude/.claude.json") : userPath(".claude.json");
  const usage = recordAt(machine.settings(state).skillUsage);
  return {
    ...plugins,
    commands: [...commands, ...plugins.commands],
    limit:
      positive(variable("SLASH_COMMAND_TOOL_CHAR_BUDGET")) ??
      (fraction ? Math.round(((usual ?? BUDGET) * fraction) / USUAL_FRACTION) : usual),
    cap:
      capped && max > 0
        ? {
            max,
            reason: `\`skillListingMaxDescChars\` cuts the description at ${formatCount(max)} characters`,
            fix: `Raise \`skillListingMaxDescChars\` in ${capped.file}, or say when to use each skill in its first ${formatCount(max)} characters.`,
          }
        : undefined,
    reserved: max > 0 ? OWN_SHARE - sum(OWN_DESCRIPTIONS.map((length) => Math.max(0, length - max))) : undefined,
    overrideOf(skill) {
      const set = skillOverride(layers, skill);
      return set && set.effect !== "name-only" ? set : (denial(layers, skill) ?? set);
    },
    usageOf: (name) => usageIn(usage[name]),
  };
};
