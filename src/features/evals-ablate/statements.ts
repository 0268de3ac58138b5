import type { Nodes } from "mdast";
import { fact } from "../../base/fact.ts";
import { holds, type Span } from "../../base/text/span.ts";
import { isComment } from "../../skill/facts/markdown/comments.ts";
import { markdown, parentOf, siblingOf, spanOf, textOf } from "../../skill/facts/markdown/markdown.ts";
import { type Sentence, sentences } from "../../skill/facts/sentences.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** One thing that a skill says: a sentence, a row of a table, or a block of code. */
export interface Statement {
  readonly span: Span;
  readonly text: string;
  readonly sentence?: Sentence;
  /** The clauses that say when it applies. */
  readonly conditions: readonly string[];
  /** The commands, flags and paths that it names. */
  readonly literals: readonly string[];
  /** The acts that it forbids. An agent that keeps to a ban leaves no sign of it, so a case must bring up the act. */
  readonly bans: readonly string[];
  /** It gives a figure, data or a firm rule, which an agent could not guess. */
  readonly isSpecific: boolean;
}

const CONDITION =
  /(?:^[\W_]{0,4}(?:for|on|in|to|with|before|after|once|during)|\b(?:if|when|whenever|unless|in case))\s([^,;:]{1,200})/gi;
/** A "when" that defines a thing sets no condition: "slack water is the moment when the stream stops". */
const DEFINING = /\b(?:is|are|was|were|means?)\s+(?:(?:the|an?)\s+(?:\p{L}+\s+){1,2})?when\b/giu;
const FORBIDDEN = /\b(?:never|(?:do|must) not|don['’]t)\s+(\p{L}+)/giu;
const SPECIFIC = /\d|\b(?:never|always|must|only|do not|don['’]t|refuse)\b/i;

export const statements = fact((file: TextFile): readonly Statement[] => {
  const tree = markdown(file);
  const named = [...tree.all("inlineCode"), ...tree.all("link")].map((node) => ({
    span: spanOf(node),
    text: node.type === "link" ? node.url : node.value,
  }));
  const literalsIn = (span: Span): string[] => named.filter((one) => holds(span, one.span)).map(({ text }) => text);
  const prose = sentences(file).map((sentence): Statement => {
    const { span, text } = sentence;
    const conditions = [...text.replace(DEFINING, "").matchAll(CONDITION)].map(([, clause = ""]) => clause);
    const bans = [...text.matchAll(FORBIDDEN)].map(([, act = ""]) => act);
    return { span, text, sentence, conditions, bans, literals: literalsIn(span), isSpecific: SPECIFIC.test(text) };
  });
  const block = (node: Nodes, text: string, conditions: string[] = []): Statement => {
    const span = spanOf(node);
    return { span, text, conditions, bans: [], literals: literalsIn(span), isSpecific: true };
  };
  return [
    ...prose,
    // A row applies where its first cell does.
    ...tree
      .all("tableRow")
      .filter((row) => siblingOf(row, -1))
      .map((row) => block(row, row.children.map(textOf).join(" "), row.children.slice(0, 1).map(textOf))),
    ...tree.all("code").map((node) => block(node, node.value)),
    ...tree.all("definition").map((node) => block(node, node.url)),
    ...tree
      .all("html")
      .filter((node) => parentOf(node)?.type === "root" && !isComment(node))
      .map((node) => block(node, node.value)),
  ].sort((a, b) => a.span.start - b.span.start);
});
