import type { Span } from "../../base/text/span.ts";
import type { TextFile } from "../text-file.ts";
import { markdown, nodeAt, parentOf, spanOf } from "./markdown/markdown.ts";

// What skill generators and templates write for the author to replace. Each is anchored to the start of a
// value or a paragraph, since a skill may well be about TODO comments.
const SCAFFOLD =
  /^(?:\[TODO\b[:\]]|\[?(?:TODO|TBD|FIXME)\]?\.?$|(?:TODO|FIXME)(?::| -) *(?:[Aa]dd|[Cc]omplete|[Dd]escribe|[Dd]ocument|[Ee]xplain|[Ff]ill|[Ll]ist|[Rr]eplace|[Ss]ay|[Ww]rite)\b|Replace with (?:a )?description of the skill|Insert instructions below$|A brief description of what this skill does|Instructions for the agent to follow when this skill is activated|This is a placeholder for detailed reference|Replace with actual (?:reference )?content|Lorem ipsum dolor)/;
/** A slot, or a note to self. "TODO list manager" is neither. */
const UNWRITTEN = /^(?:TODO|FIXME|TBD)(?::| -)|^(?:\[[^\]]*\]|<[^>]*>|\{\{[^}]*\}\})\.?$/;
/** After the author's own words: a note that opens a sentence, or a slot where the occasion belongs. */
const PART_UNWRITTEN =
  /\[TODO(?::| -) [^\]]{1,200}\]|(?<=[.!?] )(?:TODO|FIXME)(?::| -) (?!comment|marker|tag|note|item)\w[^.]{0,200}|(?<=[.!?] |\b[Uu]se (?:it |this skill )?when:? )(?:TODO|TBD)\.?$|(?<=\b[Uu]se (?:it |this skill )?when:? )(?:\[[^\]]{1,200}\](?!\()|<[^>]{1,200}>|\{\{[^}]{1,200}\}\})(?=\.|$)/;

export function isScaffold(text: string): boolean {
  return SCAFFOLD.test(text);
}

/** Whether a whole description is a template's. */
export function isUnwritten(description: string): boolean {
  return isScaffold(description) || UNWRITTEN.test(description);
}

/** The template's words in a description that is otherwise written. */
export function unwrittenPart(description: string): string | undefined {
  const match = /TODO|FIXME|TBD|[[<{]/.test(description) && PART_UNWRITTEN.exec(description);
  // In quotes or code, it is what the skill is about.
  return match && !/["'`“]$/.test(description.slice(0, match.index)) ? match[0] : undefined;
}

/** Paragraphs and headings that are a template's prompt to its author. */
export function scaffoldSpans(file: TextFile): Span[] {
  if (
    !/TODO|TBD|FIXME|Insert instructions|Instructions for the agent|placeholder for detailed|Replace with actual|Lorem/.test(
      file.text,
    )
  )
    return [];
  const { all } = markdown(file);
  return [...all("heading"), ...all("paragraph")]
    .filter((node) => {
      const [first] = node.children;
      if (first?.type !== "text" || parentOf(node)?.type === "blockquote") return false;
      // A bare "TODO" as a heading or a list item is a label: a column of a board, or a thing to search for.
      const isLabel = node.type === "heading" || parentOf(node)?.type === "listItem";
      return !(isLabel && /^\w+\.?$/.test(first.value.trim())) && isScaffold(first.value.trim());
    })
    .map(spanOf)
    .sort((a, b) => a.start - b.start);
}

/** The first line of each whole set of merge conflict markers outside code. */
export function conflictSpans(file: TextFile): Span[] {
  if (!file.text.includes("<<<<<<<")) return [];
  const found: Span[] = [];
  let opening: Span | undefined;
  for (const { 0: marker, index } of file.text.matchAll(/^(?:<{7}|>{7}) .*/gm)) {
    if (marker.startsWith("<")) {
      opening = nodeAt(file, "code", index) ? undefined : { start: index, end: index + marker.length };
    } else if (opening) {
      found.push(opening);
      opening = undefined;
    }
  }
  return found;
}
