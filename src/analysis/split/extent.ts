import type { Nodes } from "mdast";
import type { Span } from "../../base/text/span.ts";
import { lastStartingBy, markdown, spanOf } from "../../skill/facts/markdown/markdown.ts";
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
  for (;;) {
    const last = start + text.slice(start, end).trimEnd().length;
    if (last <= content) return { start, content, end: content };
    const block = spanOf(lastStartingBy(markdown(file).root.children, last - 1, spanOf) as Nodes);
    if (block.start < content || !LEADS_ON.test(text.slice(block.start, last)))
      return { start, content, end: afterLine(last) };
    end = lineStart(block.start);
  }
}
