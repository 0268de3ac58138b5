import { fact } from "../../base/fact.ts";
import type { Span } from "../../base/text/span.ts";
import { nodeAt } from "../../skill/facts/markdown/markdown.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** From an opening tag to the end of its closing one. */
export interface Wrapper extends Span {
  readonly name: string;
  /** Where the closing tag starts. */
  readonly closer: number;
}

/** A tag, or a comment such as `<!-- BEGIN tables -->` or `<!-- tables:end -->`. */
const MARK =
  /<(\/?)([A-Za-z][\w:.-]{0,80})(?:\s[^<>]{0,400})?(?<!\/)>|<!--[^<>\n]{0,80}?\b(begin|start|end)\b[^<>\n]{0,200}-->/gi;

/** The pairs of tags outside code. Read from the text, as a parser takes `<two_words>` for prose. */
export const wrappersOf = fact((file: TextFile): readonly Wrapper[] => {
  const open = new Map<string, number[]>();
  const found: Wrapper[] = [];
  for (const { 0: whole, 1: slash, 2: tag, 3: word, index } of file.text.matchAll(MARK)) {
    if (nodeAt(file, "code", index) || nodeAt(file, "inlineCode", index)) continue;
    const name = tag?.toLowerCase() ?? "!--";
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    if (!slash && word?.toLowerCase() !== "end") starts.push(index);
    else if (starts.length > 0)
      found.push({ name, start: starts.pop() as number, closer: index, end: index + whole.length });
  }
  return found;
});
