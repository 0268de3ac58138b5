import { allowedTools, disallowedTools } from "../../../src/analysis/permissions/grants.ts";
import { wordSet } from "../../../src/base/text/collections.ts";
import { body, field, isEnglish, type Skill, type Span, sentences } from "../../../src/kit.ts";
import { lastStartingBy, nodeAt } from "../../../src/skill/facts/markdown/markdown.ts";
import { MOST_JUDGED } from "./bounds.ts";

/** A tool that the frontmatter takes away, and the place that asks for it. */
export interface LostTool {
  readonly tool: string;
  readonly by: "fork" | "agent" | "disallowed-tools";
  readonly at: Span;
}

const NOT_IN_A_FORK = ["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"];
const READ_ONLY_AGENTS = wordSet("Explore Plan");
const NOT_IN_THOSE = ["Write", "Edit", "NotebookEdit", "Agent"];

/** The author knows that the tool may be missing, and has planned for it. */
const MAY_BE_MISSING =
  /\b(?:unavailable|(?:not|n't|if|when|where|unless)\b.{0,40}\bavailable|(?:cannot|can't|can not) (?:use|call|ask)|no access|fall(?:s|ing)? ?back|disallow\w*|disabled)\b/i;
const NEGATION =
  /\b(?:no|not|never|without|avoid|instead of|rather than|skip|forbidden|banned|prohibited)\b|n['’]t\b|[不勿禁别無无]/i;
const NEGATION_AFTER =
  /^\w+\W{1,4}(?:tool )?(?:is|must|should|will|does|may) ?(?:not|never|n['’]t|forbidden|blocked|off)|禁止|ない|ません|않|금지/i;
/** Neither "If there is no name, use …" nor "Do not guess: use …" forbids the tool. */
const OTHER_CLAUSE = /^.*[;:—–]\s*(?=(?:then |always )?(?:use|call|ask|invoke)\b)|\b(?:if|when|unless)\b[^,:]*[,:]/gis;
/** It is another's to call. */
const SOMEONE_ELSE =
  /\b(?:caller|parent|orchestrator|main (?:agent|session|conversation|thread))(?:'s| (?:will|should|can|must|may|then|to|\w+s))\b/i;
const ORDER = "(?:[Uu]s(?:e|ing)|[Cc]all|[Ii]nvoke|[Rr]un|[Ww]ith(?= the| `)|[Vv]ia|[Tt]hrough)";
/** A skill about skills names tools that it never calls, so a call needs a verb, an arrow or brackets beside it. */
const CALL_BEFORE =
  /(?:\b(?:us(?:e|es|ing)|call(?:s|ing)?|invok(?:e|es|ing)|run|with|via|through|ask|present|issue|send|then)(?: [\w-]+){0,2}:? |(?:[(→（]|->) ?)[`*]*$/i;
const CALL_AFTER = /^\w+[`*]*(?: tool)?(?: ?[({:]| to [a-z]| ?[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af])/;
const ASKS = /\b(?:ask|confirm|clarif|interview|question)/i;
const NEARBY = 200;

function takenAway(skill: Skill): Map<string, LostTool["by"]> {
  const taken = new Map<string, LostTool["by"]>();
  if (field(skill, "context")?.text === "fork") {
    for (const tool of NOT_IN_A_FORK) taken.set(tool, "fork");
    if (READ_ONLY_AGENTS.has(field(skill, "agent")?.text ?? ""))
      for (const tool of NOT_IN_THOSE) taken.set(tool, "agent");
  }
  for (const { tool, pattern } of disallowedTools(skill).slice(0, MOST_JUDGED)) {
    if (pattern === undefined && /^\w+$/.test(tool) && !taken.has(tool)) taken.set(tool, "disallowed-tools");
  }
  return taken;
}

/** The sentence around a mention, with the words that lead its list. Elsewhere, its line. */
function contextOf({ entry }: Skill, { start, end }: Span): { lead: string; before: string; whole: string } {
  const sentence = lastStartingBy(sentences(entry), start, ({ span }) => span);
  const isProse = sentence !== undefined && start < sentence.span.end;
  const span = isProse ? sentence.span : entry.lines.spanOf(entry.lines.lineAt(start));
  const lead = isProse && sentence.passage.lead.endsWith(":") ? sentence.passage.lead.slice(-NEARBY) : "";
  const before = entry.text.slice(Math.max(span.start, start - NEARBY), start);
  return { lead, before, whole: before + entry.text.slice(start, Math.min(span.end, end + NEARBY)) };
}

/** Where the body names the tool. A name that is also a plain word counts only as "the Write tool" or "use `Write`". */
function mentionsOf(skill: Skill, tool: string): Span[] {
  const { text, start } = body(skill);
  const pattern = /^[A-Za-z][a-z]*$/.test(tool)
    ? `(?<=\\b${ORDER} (?:the )?[\`*]{0,2})${tool}(?=[\`*]{0,2} tool\\b)|(?<=\\b${ORDER} \`)${tool}(?=\`)`
    : `\\b${tool}\\b`;
  return [...text.matchAll(new RegExp(pattern, "g"))].map(({ index }) => ({
    start: start + index,
    end: start + index + tool.length,
  }));
}

/** A comment, or a sample of another skill's text. */
function isQuoted({ entry }: Skill, { start }: Span): boolean {
  const isComment = nodeAt(entry, "html", start)?.value.startsWith("<!--") === true;
  return isComment || /^(?:markdown|md|ya?ml)$/.test(nodeAt(entry, "code", start)?.lang ?? "");
}

function needOf(skill: Skill, tool: string): Span | undefined {
  const mentions = mentionsOf(skill, tool).map((at) => ({ at, ...contextOf(skill, at) }));
  if (mentions.some(({ whole }) => MAY_BE_MISSING.test(whole))) return undefined;
  if (mentions.length === 0) {
    const isIdle = tool === "AskUserQuestion" && !ASKS.test(body(skill).text);
    return isIdle ? undefined : allowedTools(skill).find((grant) => grant.tool === tool);
  }
  return mentions.find(
    ({ at, lead, before, whole }) =>
      (CALL_BEFORE.test(before) || CALL_AFTER.test(whole.slice(before.length)) || !isEnglish(whole)) &&
      ![lead, before].some((text) => NEGATION.test(text.replace(OTHER_CLAUSE, ""))) &&
      !NEGATION_AFTER.test(whole.slice(before.length)) &&
      !SOMEONE_ELSE.test(before) &&
      !isQuoted(skill, at),
  )?.at;
}

export function lostTools(skill: Skill): LostTool[] {
  return [...takenAway(skill)].flatMap(([tool, by]) => {
    const at = needOf(skill, tool);
    return at ? { tool, by, at: { start: at.start, end: at.end } } : [];
  });
}
