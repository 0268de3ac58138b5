import { simpleCommands } from "../../../src/analysis/permissions/shell.ts";
import { wordSet } from "../../../src/base/text/collections.ts";

/** Why an entry of `allowed-tools` matches nothing. */
export interface Flaw {
  readonly kind: string;
  /** Completes "… grants nothing in Claude Code: ". */
  readonly why: string;
  readonly help: string;
  /** The entry as it was most likely meant. */
  readonly meant?: string | undefined;
}

/** Programs whose second word is a subcommand of their own, which never has a colon. */
const WITH_SUBCOMMANDS = wordSet("git gh glab docker kubectl helm npm cargo go pip uv terraform aws az gcloud");
/** A drive, a variable's value or default, and a path that a wildcard starts may hold a colon. */
const MAY_HOLD_COLON = /^["']?(?:[A-Za-z]:[\\/]|\*)|^\w+=|\$\{[^}]*:/;
const UNFILLED = /\{baseDir\}|\$(?:CLAUDE_SKILL_DIR|CLAUDE_PLUGIN_ROOT)\b/;

/** Whether `text` fits a pattern in which only `*` is special. It takes no regex, which a long pattern could stall. */
function fitsGlob(pattern: string, text: string): boolean {
  const [head = "", ...rest] = pattern.split("*");
  const tail = rest.pop();
  if (tail === undefined || !text.startsWith(head)) return pattern === text;
  let at = head.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(tail);
}

/** Whether the pattern of a `Bash(…)` grant covers one command. Before a final `:*`, everything is literal. */
export function covers(pattern: string, command: string): boolean {
  if (pattern.endsWith(":*")) return `${command} `.startsWith(`${pattern.slice(0, -2)} `);
  return fitsGlob(pattern, command) || pattern === `${command} *`;
}

/** A task such as `db:migrate` is a real word, so past the program a colon takes evidence. */
function hasStrayColon(stem: string, body: string): boolean {
  const [program = "", second = ""] = stem.split(" ");
  const colon = stem.indexOf(":");
  if (colon < 0 || MAY_HOLD_COLON.test(program)) return false;
  if (program.includes(":") || (WITH_SUBCOMMANDS.has(program) && /^[a-z-]+:/.test(second))) return true;
  const before = stem.slice(0, colon);
  if (body.includes(`${before}:`)) return false;
  const next = /^(?:\* )?([\w-]+)/.exec(stem.slice(colon + 1))?.[1];
  return next !== undefined && body.includes(`${before} ${next}`);
}

/** What keeps the pattern of a `Bash(…)` grant from matching any command. `body` shows which commands are meant. */
export function commandFlaw(pattern: string, body: string): Flaw | undefined {
  const isPrefix = pattern.endsWith(":*");
  const stem = isPrefix ? pattern.slice(0, -2) : pattern;
  const rewritten = (text: string): string => `Bash(${text}${isPrefix && !text.endsWith("*") ? " *" : ""})`;
  if (/^[\w./-]+, ?[\w.*$~/]|[: ]\*, ?[\w.]|:\*\s*\|\s*\w/.test(pattern) || (isPrefix && /^[\w-]+:\* \w/.test(stem))) {
    return {
      kind: "several",
      why: "the parentheses hold one pattern, not a list",
      help: "Give each command a `Bash(…)` of its own.",
    };
  }
  const [, , quoted] = /^(["'])([\w-]+[ :][^"']*\*)\1$/.exec(pattern) ?? [];
  if (quoted !== undefined) {
    return { kind: "quoted", why: "the quotes are literal", help: "Leave them out.", meant: `Bash(${quoted})` };
  }
  if (hasStrayColon(stem, body)) {
    return {
      kind: "colon",
      why: "a `:` is literal unless it starts a final `:*`",
      help: "Separate the command's words with spaces.",
      // After a second colon, which of them belongs to a name such as `build:web` is a guess.
      meant: stem.split(":").length === 2 ? rewritten(stem.replace(/ ?: ?/, " ")) : undefined,
    };
  }
  if (pattern.includes("*") && (simpleCommands(stem)?.length ?? 0) > 1 && !stem.includes("$(")) {
    return {
      kind: "compound",
      why: "each command of a pipeline or a chain is matched by itself",
      help: "Give each command a `Bash(…)` of its own.",
    };
  }
  if (isPrefix && stem.includes("*") && (stem === "*" || stem.endsWith(" *") || !body.includes(stem))) {
    return {
      kind: "star",
      why: "before a final `:*`, another `*` is literal",
      help: "Leave out the `:*`, so that each `*` is a wildcard.",
      meant: rewritten(stem),
    };
  }
  if (isPrefix && (stem === "" || stem.endsWith(" "))) {
    return { kind: "gap", why: "a final `:*` must follow a word", help: "Write the command directly before the `:*`." };
  }
  const unfilled = UNFILLED.exec(pattern)?.[0];
  if (unfilled === undefined || (unfilled.startsWith("$") && !pattern.includes("*"))) return undefined;
  const variable = unfilled.startsWith("$") ? unfilled.slice(1) : "CLAUDE_SKILL_DIR";
  return {
    kind: "unfilled",
    why: `\`${unfilled}\` is not filled in`,
    help: "Name the folder with a variable in braces, here and in the body.",
    meant: `Bash(${pattern.replaceAll(unfilled, () => `\${${variable}}`)})`,
  };
}
