import { hostsReading, KNOWN_FIELDS, looseBoolean } from "../../src/analysis/hosts/fields.ts";
import { misnamedOpenaiYaml, openaiYaml } from "../../src/analysis/hosts/openai-yaml.ts";
import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { manualSwitch } from "../../src/analysis/hosts/verdict.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import {
  type Diagnostic,
  excerpt,
  field,
  frontmatter,
  listOf,
  type Skill,
  skillRule,
  type TargetId,
} from "../../src/kit.ts";
import { isOthersCopy, isReadByClaude, reaches } from "./lib/claude.ts";
import { type LostTool, lostTools } from "./lib/lost-tools.ts";
import { intendedKey } from "./lib/misspelling.ts";

const MANUAL = "disable-model-invocation";

/** With no target chosen, one host is enough to name. */
function named({ settings }: Skill, ids: readonly TargetId[]): string {
  return listOf((settings.targets.portable ? ids.slice(0, 1) : ids).map(hostLabel));
}

/** The targets that hide the skill from their model because of its frontmatter. */
function hidingHosts(skill: Skill): TargetId[] {
  const value = field(skill, MANUAL)?.value;
  return hostsReading(MANUAL, skill.settings.targets.ids).filter((id) => manualSwitch(skill, id, value));
}

const isOffMenu = (skill: Skill): boolean => looseBoolean(field(skill, "user-invocable")?.value) === false;

function unreachable(skill: Skill): Diagnostic | undefined {
  const hosts = isOffMenu(skill) ? hostsReading("user-invocable", hidingHosts(skill)) : [];
  if (hosts.length === 0) return undefined;
  return {
    at: field(skill, MANUAL)?.keySpan,
    subject: "unreachable",
    message: `With \`${MANUAL}\` on and \`user-invocable\` off, neither the model nor a person can invoke this skill in ${named(skill, hosts)}`,
    help: "Remove one of the two. If other skills only read this text, make it a reference file.",
  };
}

/** With no target chosen, it takes a sign. A copy that was made for another host may still carry this one's settings. */
function isMeantFor(skill: Skill, id: "claude-code" | "codex", hasItsSettings: boolean): boolean {
  return !skill.settings.targets.portable || reaches(skill, id) || (hasItsSettings && !isOthersCopy(skill, id));
}

/** Where no target reads the key, `frontmatter/unknown-field` reports it. */
function manualExceptInCodex(skill: Skill): Diagnostic | undefined {
  const hosts = hidingHosts(skill);
  if (hosts.length === 0 || misnamedOpenaiYaml(skill)) return undefined;
  const file = openaiYaml(skill);
  if (file?.asksManual || file?.misplaced.some(({ key }) => key === "allow_implicit_invocation")) return undefined;
  if (!isMeantFor(skill, "codex", file !== undefined)) return undefined;
  return {
    at: field(skill, MANUAL)?.keySpan,
    subject: "codex policy",
    message: `Only a person can invoke this skill in ${named(skill, hosts)}, but Codex ignores \`${MANUAL}\` and offers it to the model`,
    help: "Set `policy.allow_implicit_invocation: false` in agents/openai.yaml.",
  };
}

function manualOnlyInCodex(skill: Skill): Diagnostic | undefined {
  const file = openaiYaml(skill);
  if (!file?.asksManual || file.discarded || isOffMenu(skill) || looseBoolean(field(skill, MANUAL)?.value))
    return undefined;
  const hosts = hostsReading(MANUAL, skill.settings.targets.ids);
  const fields = [...frontmatter(skill).fields.values()];
  if (hosts.length === 0 || fields.some((one) => one.key !== MANUAL && intendedKey(one) === MANUAL)) return undefined;
  const hasClaudeKey = fields.some(({ key }) => KNOWN_FIELDS.get(key)?.hosts?.includes("claude-code"));
  if (!isMeantFor(skill, "claude-code", hasClaudeKey)) return undefined;
  const start = file.file.text.search(/(?<=^[^#\n]{0,200})allow_implicit_invocation/m);
  return {
    file: file.file,
    at: file.file.lines.spanOf(file.file.lines.lineAt(start)),
    subject: "codex policy",
    message: `Only a person can invoke this skill in Codex, but the model can in ${named(skill, hosts)}, where this file is not read`,
    help: `Set \`${MANUAL}: true\` in the frontmatter.`,
  };
}

const TAKERS: Record<LostTool["by"], [cause: string, help: string]> = {
  fork: [
    "`context: fork` runs it in a subagent, which has",
    "Remove `context: fork`, or have the skill take its answers as arguments and return any open question.",
  ],
  agent: [
    "its `agent` only reads, and has",
    "Name an agent that has the tool, such as `general-purpose`, or have the skill only report.",
  ],
  "disallowed-tools": ["`disallowed-tools` leaves it", "Take the tool out of `disallowed-tools`, or do without it."],
};

function* toolFindings(skill: Skill): Iterable<Diagnostic> {
  if (!(field(skill, "context") || field(skill, "disallowed-tools")) || !isReadByClaude(skill)) return;
  for (const [by, lost] of groupBy(lostTools(skill), (one) => one.by)) {
    const [cause, help] = TAKERS[by];
    const tools = listOf(
      lost.map(({ tool }) => `\`${excerpt(tool)}\``),
      "and",
      4,
    );
    yield {
      at: lost[0]?.at,
      subject: `tools ${by}`,
      message: `The skill asks for ${tools}, but in Claude Code ${cause} no such tool`,
      help,
    };
  }
}

export default skillRule({
  summary: "Leave a way to invoke the skill, the same on each host, with the tools that it needs.",
  severity: "warning",

  *check(skill) {
    const inCodex = skill.settings.targets.ids.includes("codex");
    const switches =
      unreachable(skill) ?? (inCodex ? (manualExceptInCodex(skill) ?? manualOnlyInCodex(skill)) : undefined);
    if (switches) yield switches;
    yield* toolFindings(skill);
  },
});
