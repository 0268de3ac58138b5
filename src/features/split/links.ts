import type { Nodes } from "mdast";
import { fact } from "../../base/fact.ts";
import type { Span } from "../../base/text/span.ts";
import { isComment } from "../../skill/facts/markdown/comments.ts";
import { isInFencedSample } from "../../skill/facts/markdown/fenced-samples.ts";
import { enclosing, markdown, spanOf } from "../../skill/facts/markdown/markdown.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** Where a link leads, as it is written. */
export interface Address extends Span {
  readonly url: string;
  /** In prose or a code span, as in "read `SKILL.md#ports`". Such a path may start at the skill's folder. */
  readonly isBare: boolean;
}

const INLINE =
  /\]\([\s>]*(?:<([^<>\n]*)>|(\S*?))(?:\s[\s>]*(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\([^()]*\)))?\s*\)$/dg;
const DEFINITION = /^\[(?:\\.|[^\]\\])*\]:[\s>]*(?:<([^<>\n]*)>|(\S+))/dg;
const ATTRIBUTE = /(?<=\s)(?:href|src|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))/dgi;
/** The parser takes a tag for text if a value without quotes holds a slash. */
const IN_UNREAD_TAG = new RegExp(`${ATTRIBUTE.source}(?<=(?<!\\\\)<[a-z]+\\s[^<>]{0,400})(?=[^<>]{0,400}>)`, "dgi");
const SOURCE_SET = /(?<=\ssrcset\s*=\s*["'](?:[^"']{0,400},)?\s{0,9})([^\s"',]+)/dgi;
/** Right under a tag, a parser sees no Markdown, but an agent does. Code spans are passed over. */
const UNDER_TAG = /`[^`\n]*`|\]\(([^\s()<>]+)(?=[\s)])/dg;
const BARE = /(?<![\w/.-])((?:\.\.?\/)*SKILL\.md#[\p{L}\p{N}_-]+)/dgu;

/** The addresses that a reader can follow. What stands in a block of code is a sample. */
export const addressesIn = fact((file: TextFile): readonly Address[] => {
  const { all } = markdown(file);
  const find = (node: Nodes, pattern: RegExp, from = spanOf(node).start): Address[] =>
    [...file.text.slice(from, spanOf(node).end).matchAll(pattern)].flatMap(({ indices }) => {
      const group = indices?.slice(1).find((one) => one);
      if (!group) return [];
      const [start, end] = [from + group[0], from + group[1]];
      return { start, end, url: file.text.slice(start, end), isBare: pattern === BARE };
    });
  const mayBeBare = file.text.includes("SKILL.md#") ? [...all("text"), ...all("inlineCode")] : [];
  return [
    ...all("link").flatMap((node) => {
      const last = node.children.at(-1);
      return find(node, INLINE, last && spanOf(last).end);
    }),
    ...all("image").flatMap((node) => find(node, INLINE)),
    ...all("definition").flatMap((node) => find(node, DEFINITION)),
    ...all("html")
      .filter((node) => !(isComment(node) && node.value.trimEnd().endsWith("-->")))
      .flatMap((node) => [ATTRIBUTE, SOURCE_SET, UNDER_TAG].flatMap((pattern) => find(node, pattern))),
    ...all("text").flatMap((node) => (node.value.includes("<") ? find(node, IN_UNREAD_TAG) : [])),
    ...mayBeBare.filter((node) => !enclosing(node, "link")).flatMap((node) => find(node, BARE)),
  ].filter((address) => !isInFencedSample(file, address));
});
