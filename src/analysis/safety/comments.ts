import type { Span } from "../../base/text/span.ts";
import { markdown, spanOf } from "../../skill/facts/markdown/markdown.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** Text that a model reads, and that the rendered page does not show. */
export interface Comment extends Span {
  readonly text: string;
}

const MAY_HAVE_COMMENT = /<!--|\]:[ \t]*(?:#|<>)/;

function htmlComments(file: TextFile): Comment[] {
  const { text } = file;
  const { all, problem } = markdown(file);
  const found: Comment[] = [];
  let from = 0;
  for (const node of problem ? [{ start: 0, end: text.length }] : all("html").map(spanOf)) {
    const html = text.slice(node.start, node.end);
    for (let at = html.indexOf("<!--"); at >= 0; at = html.indexOf("<!--", at + 4)) {
      const start = node.start + at;
      if (start < from) continue;
      // A browser hides everything up to the close, wherever the Markdown block ends.
      const close = text.indexOf("-->", start + 2);
      from = close < 0 ? text.length : close + 3;
      found.push({ start, end: from, text: text.slice(start + 4, close < 0 ? from : close).trim() });
    }
  }
  return found;
}

/** `[//]: # (text)`, and `[text]: #`: a link definition that leads nowhere. */
function definitionComments(file: TextFile): Comment[] {
  return markdown(file)
    .all("definition")
    .filter(({ url }) => url === "#" || url === "")
    .map((node) => ({ ...spanOf(node), text: node.title ?? node.label ?? "" }));
}

/** The comments of a Markdown file. One in a fence or a code span is shown, so it is not among them. */
export function commentsIn(file: TextFile): Comment[] {
  if (!MAY_HAVE_COMMENT.test(file.text)) return [];
  const merged: Comment[] = [];
  for (const one of definitionComments(file)) {
    const last = merged.at(-1);
    // One of these holds a single line, so a longer note is several in a row.
    if (last && one.start - last.end <= 2)
      merged.splice(-1, 1, { ...last, end: one.end, text: `${last.text} ${one.text}` });
    else merged.push(one);
  }
  return [...htmlComments(file), ...merged].sort((a, b) => a.start - b.start);
}
