import { allowedTools, type Grant } from "../../../src/analysis/permissions/grants.ts";
import { body, fact, type Skill } from "../../../src/kit.ts";
import { LONGEST_JUDGED, MOST_JUDGED } from "./bounds.ts";
import { commandFlaw, type Flaw } from "./command-patterns.ts";
import { serverFlaw } from "./server-grants.ts";

export interface DeadGrant extends Flaw {
  readonly grant: Grant;
}

const AS_LIST = "Write the tools as a YAML list, one to a line, or on one line with commas between them.";

/** Faults of the list's own syntax, which leave an entry that is no tool's name. */
function listFlaw({ text, pattern }: Grant, previous: Grant | undefined): Flaw | undefined {
  if (/^[\w-]+(?:\([^()]*\))?(?:[\r\n\t]+[A-Za-z]|;)|^\w+\([^()]*\)\w+\(/.test(text)) {
    return { kind: "separator", why: "only a comma or a space separates tools", help: AS_LIST };
  }
  if (/^\[["']?[A-Z]/.test(text)) {
    return { kind: "brackets", why: "in quoted text, the brackets are part of the names", help: AS_LIST };
  }
  if (/^\(.*\*\)$/.test(text) && previous?.text === "Bash") {
    return {
      kind: "detached",
      why: "a space parts it from `Bash`, which then allows every command",
      help: "Remove the space before the parenthesis.",
    };
  }
  const opens = /^[A-Z]\w*\(/.test(text);
  if (
    opens &&
    (pattern === undefined ? !text.includes(")") : /(?<!\\)\([^)]*$/.test(text.slice(text.indexOf("(") + 1, -1)))
  ) {
    return {
      kind: "unclosed",
      why: "its parenthesis is not closed where the entry ends",
      help: "Close it. An entry ends at a comma or a space after its first `)`, and in `[…]` at any comma outside quotes.",
    };
  }
  const [, command] = /^Bash:(.+)$/.exec(text) ?? [];
  if (command === undefined && text !== "*") return undefined;
  return {
    kind: "not a tool",
    why: "it is read as the name of a tool",
    help: "Name each tool, with any pattern in parentheses, as in `Bash(git log *)`.",
  };
}

function patternFlaw(skill: Skill, { tool, pattern }: Grant, all: readonly Grant[]): Flaw | undefined {
  if (pattern === undefined) return undefined;
  if (tool === "Bash") return commandFlaw(pattern, body(skill).text);
  if (tool === "WebFetch" && !/^domain:(?:[^/:,\s]+|\[.*\])$/.test(pattern)) {
    return {
      kind: "domain",
      why: "`WebFetch` is matched by `domain:` and one host name, with no scheme or path",
      help: "Give each host a grant such as `WebFetch(domain:example.com)`.",
    };
  }
  if ((tool === "Edit" || tool === "Write") && pattern.endsWith(":*")) {
    return {
      kind: "path prefix",
      why: "`:*` is for commands, and in a path it is literal",
      help: "Write a glob, as in `Edit(notes/**)`.",
    };
  }
  if (tool !== "Write" || all.some((other) => other.tool === "Edit" && other.pattern === pattern)) return undefined;
  return {
    kind: "write",
    why: "only `Edit(…)` is matched against the path of a file to write",
    help: "Put the path in `Edit(…)`, which covers new files too.",
    meant: `Edit(${pattern})`,
  };
}

/** The entries of `allowed-tools` that Claude Code can never match. A name is never faulted for being unknown. */
export const deadGrants = fact((skill: Skill): DeadGrant[] => {
  const all = allowedTools(skill);
  return all.slice(0, MOST_JUDGED).flatMap((grant, index) => {
    if (grant.text.length > LONGEST_JUDGED) return [];
    const flaw =
      listFlaw(grant, all[index - 1]) ??
      (grant.tool.startsWith("mcp__") ? serverFlaw(skill, grant, all) : patternFlaw(skill, grant, all));
    return flaw ? { ...flaw, grant } : [];
  });
});
