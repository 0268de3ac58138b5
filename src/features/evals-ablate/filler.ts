import type { List, Nodes } from "mdast";
import { groupBy } from "../../base/text/collections.ts";
import type { Span } from "../../base/text/span.ts";
import type { Project } from "../../engine/project.ts";
import { checkSync } from "../../engine/run.ts";
import { parentOf, siblingOf, spanOf, textOf } from "../../skill/facts/markdown/markdown.ts";
import { type Passage, type Sentence, sentences } from "../../skill/facts/sentences.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { isAllCut, linesOf } from "./cut.ts";

const RULES = ["body/no-op", "body/essay"];
/** "Best practices:" says nothing without its list. A longer lead-in may. */
const IDLE_LEAD_IN = /^(?:\p{L}+ ){0,4}\p{L}+:$/u;

/** The sentences of SKILL.md that lint calls no-ops or essays. */
export function fillerOf(project: Project, skill: Skill): Set<Sentence> {
  const { entry } = skill;
  const at = (line: number, column: number): number => entry.lines.startOf(line) + column - 1;
  const flagged = checkSync(project, [skill])
    .findings.filter(({ rule, file }) => RULES.includes(rule) && file === project.show(entry.path))
    .flatMap((finding) => [finding, ...(finding.related ?? [])])
    .map((place) => ({ start: at(place.line, place.column), end: at(place.endLine, place.endColumn) }));
  return new Set(
    sentences(entry).filter(({ span }) => flagged.some(({ start, end }) => start < span.end && span.start < end)),
  );
}

function isLeadIn(node: Nodes | undefined): boolean {
  return node?.type === "paragraph" && /[:：]$/.test(textOf(node).trim());
}

/** Each takes the space that follows it, or at the paragraph's end the space before. */
function sentenceCuts({ sentences: all }: Passage, gone: readonly Sentence[]): Span[] {
  const lastKept = all.findLastIndex((one) => !gone.includes(one));
  return gone.map((sentence) => {
    const at = all.indexOf(sentence);
    return at < lastKept
      ? { start: sentence.span.start, end: (all[at + 1] as Sentence).span.start }
      : { start: (all[at - 1] as Sentence).span.end, end: sentence.span.end };
  });
}

/** What to cut so that these sentences go. One stays if a list, a quote or a numbering leans on it. */
export function cutsFor(file: TextFile, filler: readonly Sentence[]): Span[] {
  const cuts: Span[] = [];
  const items = new Map<List, Span[]>();
  for (const [passage, gone] of groupBy(filler, (one) => one.passage)) {
    const { node } = passage;
    if (passage.inQuote || isLeadIn(node) || node.children.some(({ type }) => type === "html")) continue;
    const parent = parentOf(node) as Nodes;
    if (gone.length < passage.sentences.length) cuts.push(...sentenceCuts(passage, gone));
    else if (parent.type === "root" && !isLeadIn(siblingOf(node, -1))) cuts.push(linesOf(file, spanOf(node)));
    else if (parent.type === "listItem" && parent.children.length === 1) {
      const list = parentOf(parent) as List;
      if (!list.ordered) items.set(list, [...(items.get(list) ?? []), linesOf(file, spanOf(parent))]);
    }
  }
  for (const [list, own] of items) {
    const before = siblingOf(list, -1);
    if (!before || !isLeadIn(before) || !isAllCut(file, spanOf(list), own)) cuts.push(...own);
    else if (parentOf(list)?.type === "root" && IDLE_LEAD_IN.test(textOf(before).trim()))
      cuts.push(linesOf(file, spanOf(before)), ...own);
  }
  return cuts.sort((a, b) => a.start - b.start);
}
