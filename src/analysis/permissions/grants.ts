import { fact } from "../../base/fact.ts";
import type { Span } from "../../base/text/span.ts";
import { frontmatterOf } from "../../skill/facts/frontmatter.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** A permission rule, such as `Read` or `Bash(git log *)`. */
export interface ToolRule {
  readonly text: string;
  /** All of the text, unless that ends in parentheses. */
  readonly tool: string;
  /** What stands in the parentheses. Undefined for the whole tool, which `Bash()` and `Bash(*)` also mean. */
  readonly pattern: string | undefined;
}

/** One entry of a list of tools. Where escapes or folding hide its place, it has the span of the whole value. */
export interface Grant extends ToolRule, Span {}

export function toolRule(text: string): ToolRule {
  const open = text.indexOf("(");
  if (open <= 0 || !text.endsWith(")")) return { text, tool: text, pattern: undefined };
  const pattern = text.slice(open + 1, -1).replace(/\\([()])/g, "$1");
  return { text, tool: text.slice(0, open), pattern: pattern === "" || pattern === "*" ? undefined : pattern };
}

/** As Claude Code splits a list: at a comma or a space, but not at a line end or a tab. Parentheses do not nest. */
function entriesOf(list: string): string[] {
  return (list.match(/(?:[^ ,(]|\([^)]*\)?)+/g) ?? []).map((entry) => entry.trim()).filter(Boolean);
}

/** The entries under a frontmatter key of a skill, a command or an agent, written as text or as a list. */
export function grantsIn(file: TextFile, key: string): Grant[] {
  const found = frontmatterOf(file).fields.get(key);
  if (!found) return [];
  const { span, value } = found;
  const typed = file.text.slice(span.start, span.end);
  const entries = [value].flat().flatMap((item) => (typeof item === "string" ? entriesOf(item) : []));
  let passed = 0;
  return entries.map((text) => {
    const at = typed.indexOf(text, passed);
    if (at < 0) return { ...toolRule(text), ...span };
    passed = at + text.length;
    return { ...toolRule(text), start: span.start + at, end: span.start + passed };
  });
}

export const allowedTools = fact((skill: Skill): readonly Grant[] => grantsIn(skill.entry, "allowed-tools"));

export const disallowedTools = fact((skill: Skill): readonly Grant[] => grantsIn(skill.entry, "disallowed-tools"));
