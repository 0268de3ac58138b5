import { consequence } from "../../src/analysis/hosts/consequence.ts";
import { hostsReading, KNOWN_FIELDS, looseBoolean } from "../../src/analysis/hosts/fields.ts";
import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { manualSwitch } from "../../src/analysis/hosts/verdict.ts";
import { HOSTS } from "../../src/generated/hosts.ts";
import {
  described,
  excerpt,
  type Field,
  frontmatter,
  listOf,
  type Skill,
  skillRule,
  type TargetId,
  z,
} from "../../src/kit.ts";
import { intendedKey } from "./lib/misspelling.ts";
import { misspeltRequired } from "./lib/misspelt-required.ts";
import { isMovable, moveToMetadata } from "./lib/move-to-metadata.ts";

const TOOL_NAME = /\b(?:Read|Write|Edit|Grep|Glob|Bash|WebFetch|WebSearch|mcp__\w+)\b/;
const TRIGGER_KEY = /^trigger(?:s|[-_](?:phrases|words|keywords))?$/;

/** What to do, if the author counts on the key for something that then does not happen. */
function adviceOnLoss(skill: Skill, { key, value }: Field): string | undefined {
  const { fields } = frontmatter(skill);
  if (key === "tools" && !fields.has("allowed-tools") && TOOL_NAME.test(JSON.stringify(value ?? ""))) {
    return "To let the skill use tools without asking, the key is `allowed-tools`.";
  }
  if (key !== "disable-model-invocation" || !looseBoolean(value)) return undefined;
  const exposed = skill.settings.targets.ids.filter((id) => !manualSwitch(skill, id, value));
  if (exposed.length === 0) return undefined;
  const isCodex = exposed.some((id) => HOSTS[id].readsOpenaiYaml);
  if (!isCodex) return "The model can still invoke the skill there, so say in its description when it must not.";
  return "For Codex, set `policy.allow_implicit_invocation: false` in agents/openai.yaml.";
}

function isKnown({ settings: { targets } }: Skill, key: string): boolean {
  if (targets.portable) return KNOWN_FIELDS.has(key);
  const readers = hostsReading(key, targets.ids);
  return readers.length > 0 && targets.ids.every((id) => !HOSTS[id].profile.closed || readers.includes(id));
}

function causeOf({ settings: { targets } }: Skill, typed: string, meant: string | undefined): string {
  const key = `\`${excerpt(typed, 40)}\``;
  if (meant) return `${key} looks like a misspelling of \`${meant}\``;
  if (targets.portable) return `${key} is not a key of the specification or of any host`;
  if (targets.ids.some((id) => HOSTS[id].profile.closed)) return `${key} is not one of the six standard keys`;
  return `${key} is not a key that ${listOf(targets.ids.map(hostLabel), "or")} knows`;
}

function helpFor(key: string, isRefused: boolean): string {
  const hosts = KNOWN_FIELDS.get(key)?.hosts?.map(hostLabel);
  if (hosts) {
    const advice = isRefused
      ? "Remove it, or keep it in a copy of the skill made for that use."
      : "It does no harm here.";
    return `It is read by ${listOf(hosts)}. ${advice}`;
  }
  if (TRIGGER_KEY.test(key)) return "Hosts choose a skill by its description, so say there when to use it.";
  return isRefused
    ? "Move it under `metadata`, as text, or remove it."
    : "If a tool of your own reads it, add it to the `allow` option. Otherwise move it under `metadata`, as text, or remove it.";
}

export default skillRule({
  summary: "Use only keys that the target knows: it ignores or refuses any other.",
  severity: "warning",
  fix: "unsafe",
  options: z.strictObject({ allow: described(z._default(z.array(z.string()), []), "Keys to accept as well.") }),

  *check(skill, { allow }) {
    const { fields, problem, valid } = frontmatter(skill);
    if (problem) return;
    // In broken YAML, a capitalised word before a colon is more likely the start of a sentence.
    const unknown = [...fields.values()].filter(
      ({ key }) => !isKnown(skill, key) && !allow.includes(key) && (valid || /^[a-z]/.test(key)),
    );
    if (unknown.length === 0) return;

    const claimed = new Set(fields.keys());
    const renames = new Map<Field, string>();
    for (const one of unknown) {
      const meant = intendedKey(one);
      if (meant === undefined || claimed.has(meant) || !isKnown(skill, meant)) continue;
      renames.set(one, meant);
      claimed.add(meant);
    }
    const { portable, ids } = skill.settings.targets;
    const refuses = (id: TargetId): boolean => HOSTS[id].profile.closed === true && !portable;
    const isRefused = ids.some(refuses);
    // Under `metadata` a key is lost to the host or the tool that reads it, which only a refusal is worth.
    const movable = new Set(
      isRefused ? unknown.filter((one) => !intendedKey(one) && !adviceOnLoss(skill, one) && isMovable(one)) : [],
    );
    const move = renames.size === 0 ? moveToMetadata(skill, [...movable]) : undefined;

    for (const one of unknown) {
      const meant = renames.get(one);
      if (meant && misspeltRequired(skill, meant) === one) continue;
      const cause = causeOf(skill, one.key, meant);
      const advice = meant ? `Rename it to \`${meant}\`.` : adviceOnLoss(skill, one);
      yield {
        at: one.keySpan,
        ...consequence(skill, cause, (id) => (refuses(id) ? "drops" : undefined), ", so it has no effect"),
        ...(!isRefused && advice === undefined && { severity: "info" as const }),
        help: advice ?? helpFor(one.key, isRefused),
        fix: meant
          ? { title: `Rename to ${meant}`, safe: false, edits: [{ ...one.keySpan, text: meant }] }
          : movable.has(one)
            ? move
            : undefined,
      };
    }
  },
});
