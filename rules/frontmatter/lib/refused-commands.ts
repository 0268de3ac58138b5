import { allowedTools, type ToolRule, toolRule } from "../../../src/analysis/permissions/grants.ts";
import { type InlineCommand, inlineCommands, isOnlyShown } from "../../../src/analysis/permissions/inline-commands.ts";
import { projectSettings } from "../../../src/analysis/permissions/project.ts";
import { findAction, mayBeReadOnly } from "../../../src/analysis/permissions/read-only.ts";
import {
  assignedIn,
  type SimpleCommand,
  simpleCommands,
  withoutAssignments,
} from "../../../src/analysis/permissions/shell.ts";
import { wordSet } from "../../../src/base/text/collections.ts";
import { field, type Skill } from "../../../src/kit.ts";
import { pluginOf } from "../../../src/skill/plugins/plugin.ts";
import { LONGEST_JUDGED, MOST_JUDGED } from "./bounds.ts";
import { covers } from "./command-patterns.ts";

/** Why Claude Code would have to ask. `part` is the command, the expansion, the flag or the file at fault. */
export interface Refusal {
  readonly kind: "ungranted" | "expansion" | "find" | "output";
  readonly part: string;
}

interface Permissions {
  /** Whether a `Bash(…)` grant may cover this command. */
  grants(command: string): boolean;
  /** Whether one spells out this whole line, which is then not looked into. */
  isExactly(line: string): boolean;
  /** The names of the skill's arguments. */
  readonly names: readonly string[];
  readonly mayWrite: boolean;
}

/** Claude Code looks through these to the command that they start. */
const WRAPPERS = wordSet("timeout time nice nohup stdbuf command builtin noglob xargs");
/** Those that the shell sets itself, some of which it lets through. */
const SHELL_VARIABLES = wordSet(
  "HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS TMPDIR BASH_VERSION BASHPID LINENO SHLVL HISTFILE IFS",
);
const ARGUMENT = /\$(?:ARGUMENTS|\d)/;
const FILLED_IN =
  /^\$\{(?:CLAUDE_(?:SKILL_DIR|PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|SESSION_ID|EFFORT)|user_config\.\w+)\}$/;

/** Quotes are dropped from both sides, which lets through some commands that Claude Code refuses. */
function plain(skill: Skill, text: string): string {
  return text
    .replace(/["'\\]/g, "")
    .replace(/\s+/g, " ")
    .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => skill.dir)
    .replace(/\$\{CLAUDE_PLUGIN_ROOT\}/g, () => pluginOf(skill)?.root ?? skill.dir);
}

/** Undefined where any command may run, or there is too much to compare. */
function permissionsOf(skill: Skill): Permissions | undefined {
  const settings = projectSettings(skill);
  const rules: ToolRule[] = [
    ...allowedTools(skill),
    ...settings.flatMap((one) => one.get("permissions")?.texts("allow").map(toolRule) ?? []),
  ];
  const isLax = settings.some(
    (one) =>
      one.get("sandbox")?.get("enabled")?.value === true ||
      /^(?:auto|bypassPermissions)$/.test(one.get("permissions")?.get("defaultMode")?.text ?? ""),
  );
  const bash = rules.filter(({ tool }) => tool === "Bash");
  if (isLax || bash.length > MOST_JUDGED || bash.some(({ pattern }) => pattern === undefined)) return undefined;
  const patterns = bash.map(({ pattern }) => plain(skill, pattern as string));
  // Where the skill will be installed is unknown, and a grant may name that place.
  const namesPlace = bash.some(({ pattern }) => /(?:^|[ "'])[*~/]\S{0,200}\//.test(pattern as string));
  return {
    grants(typed) {
      const command = plain(skill, typed);
      const [fixed = "", open] = command.split(ARGUMENT);
      const fits = (pattern: string): boolean =>
        covers(pattern, command) ||
        (open !== undefined && (pattern.startsWith(fixed) || covers(pattern, fixed.trim())));
      return patterns.some(fits) || (namesPlace && typed.includes("${CLAUDE_"));
    },
    isExactly: (line) => patterns.some((pattern) => pattern.replace(/(?::| )\*$/, "") === plain(skill, line)),
    names: String(field(skill, "arguments")?.value ?? "").match(/\w+/g) ?? [],
    mayWrite: rules.some(({ tool }) => tool === "Edit"),
  };
}

function unwrapped(words: readonly string[]): readonly string[] {
  let at = 0;
  while (WRAPPERS.has(words[at] ?? "") && words[at + 1] !== "-v") {
    // What follows a flag may be its value, or the command.
    if (words[++at]?.startsWith("-")) return [];
    if (/^\d/.test(words[at] ?? "")) at++;
  }
  return words.slice(at);
}

/** No pattern covers a command with a word that is unknown until it runs. */
function unknownWord({ words }: SimpleCommand, assigned: ReadonlySet<string>): string | undefined {
  const isUnknown = (expansion: string, word: string): boolean => {
    if (expansion.startsWith("$(")) return expansion === word;
    const name = /^\$\{?([A-Za-z_]\w*)/.exec(expansion)?.[1];
    return name !== undefined && !FILLED_IN.test(expansion) && !SHELL_VARIABLES.has(name) && !assigned.has(name);
  };
  return withoutAssignments(words).flatMap(({ text, expansions }) =>
    expansions.filter((one) => isUnknown(one, text)),
  )[0];
}

function ungranted({ words }: SimpleCommand, { grants }: Permissions): string | undefined {
  const typed = withoutAssignments(words).map(({ text }) => text);
  const bare = unwrapped(typed);
  if (bare.length === 0 || bare[0] === "for" || mayBeReadOnly(bare)) return undefined;
  // An argument may be the program, or git's subcommand.
  if (ARGUMENT.test(bare.slice(0, bare[0] === "git" ? 2 : 1).join(" "))) return undefined;
  const forms = [words.map(({ text }) => text), typed, bare].map((form) => form.join(" "));
  return forms.some(grants) ? undefined : forms[2];
}

function refusalOf(typed: string, permissions: Permissions): Refusal | undefined {
  const line = typed.replace(/\$(\w+)/g, (all, name) => (permissions.names.includes(name) ? "$ARGUMENTS" : all));
  const commands = simpleCommands(line);
  if (!commands || permissions.isExactly(typed)) return undefined;
  const assigned = assignedIn(line).add("ARGUMENTS");
  const first = (kind: Refusal["kind"], parts: (string | undefined)[]): Refusal | undefined => {
    const part = parts.find(Boolean);
    return part === undefined ? undefined : { kind, part };
  };
  const outputs = permissions.mayWrite ? [] : commands.flatMap((one) => one.outputs.map(({ text }) => text));
  return (
    first(
      "expansion",
      commands.map((one) => unknownWord(one, assigned)),
    ) ??
    first(
      "find",
      commands.map(({ words }) => findAction(words.map(({ text }) => text))),
    ) ??
    first(
      "ungranted",
      commands.map((one) => ungranted(one, permissions)),
    ) ??
    first(
      "output",
      outputs.filter((path) => !path.startsWith("/dev/")),
    )
  );
}

/** The inline commands that Claude Code is sure to refuse. `body/substitution` reports those that are only examples. */
export function refusedCommands(skill: Skill): (InlineCommand & Refusal)[] {
  const run = inlineCommands(skill.entry).filter(({ hosts }) => hosts.includes("claude-code"));
  const permissions = run.length > 0 && field(skill, "shell")?.text !== "powershell" && permissionsOf(skill);
  if (!permissions) return [];
  return run.slice(0, MOST_JUDGED).flatMap((one) => {
    const refusal = one.command.length <= LONGEST_JUDGED && refusalOf(one.command, permissions);
    return refusal && !(one.form === "backticks" && isOnlyShown(skill.entry, one.start)) ? { ...one, ...refusal } : [];
  });
}
