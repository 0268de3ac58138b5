import { groupBy, sum } from "../../base/text/collections.ts";
import { holds, type Span } from "../../base/text/span.ts";
import { tokens } from "../../base/text/tokens/count.ts";
import { excerpt, listOf } from "../../base/text/wording.ts";
import { body } from "../../skill/facts/body.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { Sentence } from "../../skill/facts/sentences.ts";
import type { Skill } from "../../skill/skill.ts";
import { contentOf, linesOf, textWithout, titleOf } from "./cut.ts";
import { cutsFor } from "./filler.ts";

/** A line or two that introduce subsections are not worth a round of runs. */
const SMALLEST_OPENING = 40;
/** A token that lint flags counts as so many more in the order. */
const SUSPICION = 3;

export const NO_PARTS = "It has no parts, so only the whole skill is tested. Give it headings to test it in pieces.";

/** Some text of SKILL.md that can be left out. Parts may hold each other. */
export interface Part {
  /** A `section` has its subsections. An `opening` is the text before them. `filler` is what lint flags in one section. */
  readonly kind: "section" | "opening" | "filler";
  readonly title: string;
  readonly spans: readonly Span[];
  readonly line: number;
  readonly endLine: number;
  /** What leaving it out saves each time that the skill loads. */
  readonly tokens: number;
}

export function tokensSaved(skill: Skill, text: string): number {
  return tokens(skill.entry.text) - tokens(text);
}

function partOf(skill: Skill, kind: Part["kind"], title: string, spans: readonly Span[]): Part {
  const { text, lines } = skill.entry;
  const [start, end] = [spans[0]?.start ?? 0, spans.at(-1)?.end ?? 0];
  const said = text.slice(start, end);
  return {
    kind,
    title,
    spans,
    line: lines.lineAt(end - said.trimStart().length),
    endLine: lines.lineAt(start + said.trimEnd().length),
    tokens: tokensSaved(skill, textWithout(skill, spans)),
  };
}

/** The text of a section, or of the body, up to the first heading in it. */
function ownText(skill: Skill, section: Section | undefined): Span {
  const { start, end } = section ? contentOf(skill.entry, section) : body(skill);
  const next = sections(skill.entry).find((one) => one.start >= start);
  return { start, end: Math.min(end, next ? linesOf(skill.entry, next).start : end) };
}

/** The parts to try, the most suspect and costly first. */
export function partsOf(skill: Skill, filler: ReadonlySet<Sentence>): Part[] {
  const { entry } = skill;
  const all = sections(entry);
  const nameOf = (section: Section | undefined): string => (section ? `"${section.title}"` : "the body");
  const wholes = [
    ...all
      .filter((one) => one !== titleOf(skill))
      .map((one) => partOf(skill, "section", one.title, [linesOf(entry, one)])),
    ...[undefined, ...all]
      .filter((one) => all.some(({ parent }) => parent === one))
      .map((one) => partOf(skill, "opening", `Opening of ${nameOf(one)}`, [ownText(skill, one)]))
      .filter((part) => part.tokens >= SMALLEST_OPENING),
  ];
  const tried = new Set(wholes.map(({ spans }) => textWithout(skill, spans)));
  const groups = [...groupBy(filler, ({ passage }) => passage.section)].flatMap(([section, own]) => {
    const cuts = cutsFor(entry, own);
    // A section that is all filler is tried as a section.
    if (cuts.length === 0 || tried.has(textWithout(skill, cuts))) return [];
    return partOf(skill, "filler", `Filler in ${nameOf(section)}`, cuts);
  });
  const weighed = [...wholes, ...groups].map((part) => {
    const flagged = [...filler].filter(({ span }) => part.spans.some((one) => holds(one, span)));
    return { part, weight: part.tokens + SUSPICION * sum(flagged.map(({ text }) => tokens(text))) };
  });
  return weighed.sort((a, b) => b.weight - a.weight).map(({ part }) => part);
}

export function isWithin(inner: Part, outer: Part): boolean {
  return inner !== outer && inner.spans.every((span) => outer.spans.some((one) => holds(one, span)));
}

export function textWithoutParts(skill: Skill, parts: readonly Part[]): string {
  return textWithout(
    skill,
    parts.flatMap(({ spans }) => spans),
  );
}

export function titlesOf(parts: readonly Part[]): string {
  return listOf(
    parts.map(({ kind, title }) =>
      kind === "section"
        ? `"${excerpt(title)}"`
        : `the ${excerpt(title).replace(/^./, (first) => first.toLowerCase())}`,
    ),
    "and",
    3,
  );
}
