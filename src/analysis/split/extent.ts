import type { Nodes } from "mdast";
import type { Span } from "../../base/text/span.ts";
import { isInFencedSample } from "../../skill/facts/markdown/fenced-samples.ts";
import { lastStartingBy, markdown, siblingOf, spanOf } from "../../skill/facts/markdown/markdown.ts";
import type { Section } from "../../skill/facts/markdown/sections.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { wrappersOf } from "./wrappers.ts";

/** The whole lines of a section that would move. Its heading also stays. */
export interface Extent extends Span {
  /** Where the text below the heading starts. */
  readonly content: number;
  /** A tag in the middle of a line or a list, whose partner is outside. */
  readonly strayTag?: number;
}

/** An empty anchor, a comment that suppresses, or a rule across the page. */
const LEADS_ON = /^(?:<a [^<>]*>\s*(?:<\/a>)?|<!--\s*skill-doctor-ignore.*-->|[-*_ \t]+)$/;

/** In characters. Longer text is taken for more of the section. */
const LONGEST_ASIDE = 400;

/**
 * Where the section's last words start, if they are not its own: a closing note that a rule across the page sets
 * off, or a line that ends in a colon, and so introduces the next heading.
 */
function asideIn(file: TextFile, { start, end }: Span): number | undefined {
  const { all, root } = markdown(file);
  const startOf = (node: Nodes): number => spanOf(node).start;
  const last = lastStartingBy(root.children, end - 1, spanOf) as Nodes;
  let before: Nodes | undefined = last;
  while (before?.type === "paragraph" || before?.type === "blockquote") before = siblingOf(before, -1);
  // Rules that part the section's own text, as between examples, say nothing of its end.
  const isOnlyRule =
    before?.type === "thematicBreak" &&
    all("thematicBreak").every(
      (one) => one === before || startOf(one) < start || startOf(one) >= end || siblingOf(one, 1)?.type === "heading",
    );
  const leadsOn =
    last.type === "paragraph" &&
    siblingOf(last, 1)?.type === "heading" &&
    siblingOf(last, -1)?.type !== "heading" &&
    /^.*[:：][*_]*\s*$/.test(file.text.slice(startOf(last), end));
  const first = isOnlyRule && siblingOf(before as Nodes, -1)?.type !== "heading" ? before : leadsOn ? last : undefined;
  const at = first && startOf(first);
  if (at === undefined || end - at > LONGEST_ASIDE || isInFencedSample(file, { start: at, end: at })) return undefined;
  return wrappersOf(file).some((one) => start <= one.start && one.start < at && at < one.end) ? undefined : at;
}

/** It ends before a tag whose partner is outside it, and before what belongs to the next heading. */
export function extentOf(file: TextFile, section: Section): Extent {
  const { text, lines } = file;
  const lineStart = (offset: number): number => lines.startOf(lines.lineAt(offset));
  const afterLine = (offset: number): number => lines.startOf(lines.lineAt(offset - 1) + 1);
  const start = lineStart(section.start);
  const content = afterLine(spanOf(section.heading).end);
  let end = section.end === text.length ? section.end : lineStart(section.end);
  for (;;) {
    const isIn = (at: number): boolean => start <= at && at < end;
    const parted = wrappersOf(file).filter((one) => isIn(one.start) !== isIn(one.closer));
    if (parted.length === 0) break;
    const tag = parted.reduce((first, one) => Math.min(first, isIn(one.start) ? one.start : one.closer), end);
    if (tag !== lineStart(tag)) return { start, content, end, strayTag: tag };
    end = tag;
  }
  for (let hasAside = false; ; ) {
    const last = start + text.slice(start, end).trimEnd().length;
    if (last <= content) return { start, content, end: content };
    const block = spanOf(lastStartingBy(markdown(file).root.children, last - 1, spanOf) as Nodes);
    const isMark = LEADS_ON.test(text.slice(block.start, last));
    const cut = isMark ? block.start : hasAside ? undefined : asideIn(file, { start, end: last });
    if (cut === undefined || cut < content) return { start, content, end: afterLine(last) };
    hasAside ||= !isMark;
    end = lineStart(cut);
  }
}
