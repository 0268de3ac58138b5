import { applyEdits, holds, type Span } from "../../base/text/span.ts";
import { body } from "../../skill/facts/body.ts";
import { spanOf } from "../../skill/facts/markdown/markdown.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** The whole lines that a block stands on. */
export function linesOf({ text, lines }: TextFile, { start, end }: Span): Span {
  const last = start + text.slice(start, end).trimEnd().length;
  return { start: lines.startOf(lines.lineAt(start)), end: lines.startOf(lines.lineAt(last) + 1) };
}

/** What stands below a section's heading, subsections included. */
export function contentOf(file: TextFile, { heading, end }: Section): Span {
  return { start: linesOf(file, spanOf(heading)).end, end };
}

/** The heading that stands over all the others, and so is the skill's title. */
export function titleOf({ entry }: Skill): Section | undefined {
  const [first] = sections(entry);
  return first?.end === entry.text.length && (first.heading.depth === 1 || sections(entry).length > 1)
    ? first
    : undefined;
}

/** Spans that overlap, or have only blank space between them, become one. */
function merged(text: string, spans: readonly Span[]): Span[] {
  const runs: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (!last || /\S/.test(text.slice(last.end, span.start))) runs.push(span);
    else runs[runs.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
  }
  return runs;
}

export function isAllCut({ text }: TextFile, span: Span, cuts: readonly Span[]): boolean {
  const said = text.slice(span.start, span.end);
  const words = { start: span.end - said.trimStart().length, end: span.start + said.trimEnd().length };
  return words.start < words.end && merged(text, cuts).some((cut) => holds(cut, words));
}

/** So that no gap is doubled, and the file does not end in one. */
function withItsGap({ text, lines }: TextFile, { start, end }: Span): Span {
  const isBlank = (line: number): boolean => line >= 1 && line <= lines.count && lines.textOf(line).trim() === "";
  let [first, next] = [lines.lineAt(start), lines.lineAt(end)];
  if (lines.startOf(first) !== start) return { start, end };
  if (text.slice(end).trim() === "") {
    while (isBlank(first - 1)) first--;
    return { start: lines.startOf(first), end: text.length };
  }
  if (lines.startOf(next) !== end) return { start, end };
  while (isBlank(next)) next++;
  // With no gap above, the one below has to stay.
  if (!isBlank(first - 1) && isBlank(next - 1)) next--;
  return { start, end: lines.startOf(next) };
}

/** SKILL.md without the spans, and without each heading that they leave with nothing under it. */
export function textWithout(skill: Skill, spans: readonly Span[]): string {
  const { entry } = skill;
  const cuts = [...spans];
  for (const section of sections(entry).toReversed()) {
    if (section !== titleOf(skill) && isAllCut(entry, contentOf(entry, section), cuts))
      cuts.push(linesOf(entry, section));
  }
  const edits = merged(entry.text, cuts).map((cut) => {
    const { start, end } = withItsGap(entry, cut);
    return { start: Math.max(start, body(skill).start), end, text: "" };
  });
  return applyEdits(entry.text, edits);
}
