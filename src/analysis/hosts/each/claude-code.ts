import { filled, present, SCALARS, typed } from "../demands.ts";
import { type Host, oneLine, scalarText } from "../host.ts";
import { escaped } from "../listing-entries.ts";
import { isQuoted, lastKeyWinsYaml, loader, mapLines } from "../loader.ts";
import { BUDGET, OWN_SHARE, SMALL_BUDGET, settings } from "../settings/claude-code.ts";

const WIDE = /[\u2e80-\u9fff\uac00-\ud7af\uff00-\uff60]/g;
/** How far back to look for the start of an awk program. */
const AWK_REACH = 600;

/** A block header is quoted like any other value, which breaks the block below it. */
function repairLine(line: string): string {
  const [, key, value] = /^([A-Za-z_-]+):[ \t]+(\S.*)$/s.exec(line) ?? [];
  if (value === undefined) return line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length));
  return !isQuoted(value) && /: |[[\]{}#@`*&!%>|]/.test(value) ? `${key}: ${JSON.stringify(value)}` : line;
}

function isInAwkAction(before: string): boolean {
  const call = before.lastIndexOf("awk");
  const quoted = call < 0 ? [] : before.slice(call).split("'");
  const program = quoted.length % 2 === 0 ? (quoted.at(-1) ?? "") : "";
  return program.split("{").length > program.split("}").length;
}

/** It spares an escape, an amount such as `$1.50` or `$1k`, and a field between an awk program's braces. */
function substitutes(text: string, start: number, end: number): boolean {
  if (text[start] === "!") return /^\s?$/.test(text[start - 1] ?? "");
  if (text[start - 1] === "\\" || /^(?:\w|[.,]\d)/.test(text.slice(end, end + 2))) return false;
  return !isInAwkAction(text.slice(Math.max(0, start - AWK_REACH), start));
}

export default {
  profile: {
    label: "Claude Code",
    version: "2.1.358",
    source: "@anthropic-ai/claude-code",
    basis: "run",
    encodings: { "utf-16le": "bare", "utf-16be": "bare" },
    maxBytes: 1_000_000,
    reservedFolder: "synced",
    manualSwitch: "loose",
    descriptionCap: { max: 1536, mark: "…", utf16: true },
    demands: [
      present("description", "replaces"),
      typed("description", SCALARS, "replaces"),
      filled("description", "replaces"),
    ],
  },
  heading: "claude",
  ownFolder: /\/\.claude\/skills\//,
  fields: [
    "user-invocable",
    "argument-hint",
    "when_to_use",
    "paths",
    "context",
    "agent",
    "background",
    "arguments",
    "disallowed-tools",
    "model",
    "effort",
    "shell",
    "hooks",
  ],
  load: loader(lastKeyWinsYaml, { opening: /^---\s*\n/, closing: /---/, repair: (yaml) => mapLines(yaml, repairLine) }),
  endsAtDashes: "anywhere",
  loadsBare: true,
  name: (_, folder) => folder,
  describe: (text, values) => oneLine([text, scalarText(values.when_to_use)].filter(Boolean).join(" - ")),
  describeByBody([line = "Skill"]) {
    const first = line.replace(/^#+ /, "");
    return first.length > 100 ? `${first.slice(0, 97)}...` : first;
  },
  substitutes,
  layout: {
    project: [".claude/skills"],
    movedBy: ["CLAUDE_CONFIG_DIR", ".claude"],
    signs: [".claude"],
    depth: 1,
    enters: ["dot-folders"],
    identity: "folder",
    keeps: "user",
    loadsOnTouch: true,
  },
  listing: {
    entry({ name, label, scope }, description) {
      const slug = scope === "plugin" ? /^[\w.:-]+$/ : /^[\w-]+$/;
      const title = label && label !== name && slug.test(label) ? `${name} (${label})` : name;
      return description ? `- ${title}: ${escaped(description.replaceAll("\n", " "), /[<>]/g)}\n` : `- ${title}\n`;
    },
    measure: (text) => text.length + (text.match(WIDE)?.length ?? 0),
    budget: { limit: BUDGET, unit: "characters", reserved: OWN_SHARE, overflow: "fit" },
  },
  doctor: {
    settings,
    budgetSetting: "`skillListingBudgetFraction`",
    servesBy: "folder",
    smallWindowLimit: SMALL_BUDGET,
    lossNote: "The skills that you have used most of late keep their descriptions first.",
  },
} satisfies Host;
