import { holds, lineEndOf, type Span } from "../../base/text/span.ts";
import { isMarkdownPath } from "../../skill/facts/markdown/markdown.ts";
import { textFiles } from "../../skill/facts/text-files.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { type Definition, definitionsIn, definitionsUsedBy } from "./definitions.ts";
import { isKept, type Move } from "./moves.ts";
import { pointerTo } from "./pointer.ts";
import { relinker } from "./relink.ts";

export interface Texts {
  readonly created: ReadonlyMap<Move, string>;
  /** The files that link to a moved heading, and then SKILL.md. */
  readonly edited: ReadonlyMap<TextFile, string>;
}

/** The text of every file after the moves, which are in order. `named` has the documents that a pointer must name. */
export function compose(skill: Skill, moves: readonly Move[], named: (move: Move) => readonly string[]): Texts {
  const { entry } = skill;
  const { text, lines } = entry;
  const lineEnd = lineEndOf(text);
  const relink = relinker(skill, moves);
  const blocks = (all: readonly string[]): string =>
    all.map((block) => (/[\r\n]$/.test(block) ? block : block + lineEnd)).join(lineEnd);

  const usedBy = new Map(
    moves.map((move) => [move, definitionsUsedBy(entry, (at) => move.start <= at && at < move.end)]),
  );
  const usedElsewhere = definitionsIn(entry).filter((one) => [...usedBy.values()].some((used) => used.includes(one)));
  const usedByBody = definitionsUsedBy(
    entry,
    (at) => isKept(moves, at) && !usedElsewhere.some(({ start, end }) => start <= at && at < end),
  );
  // A definition that only moved text uses goes with it.
  const gone = usedElsewhere.filter((one) => one.standsAlone && isKept(moves, one.start) && !usedByBody.includes(one));

  const reference = (move: Move): string => {
    const copy = (span: Span): string => relink(entry, span, skill.pathOf(move.path));
    const lacking = (usedBy.get(move) ?? []).filter((one) => !holds(move, one));
    const hasRival = ({ rivals }: Definition): boolean => rivals.some((one) => holds(move, one));
    return blocks([...lacking.filter(hasRival), move, ...lacking.filter((one) => !hasRival(one))].map(copy));
  };

  const kept = (span: Span): string => relink(entry, span, entry.path);
  const stub = (move: Move): string => {
    const needed = usedByBody.filter((one) => holds(move, one)).map(kept);
    const isTight = move.end < text.length && lines.textOf(lines.lineAt(move.end)).trim() !== "";
    return lineEnd + blocks([pointerTo(entry, move, named(move)), ...needed]) + (isTight ? lineEnd : "");
  };
  const cuts = [
    ...moves.map((move) => ({ start: move.content, end: move.end, text: stub(move) })),
    ...gone.map(({ start, end }) => ({
      start: lines.startOf(lines.lineAt(start)),
      end: lines.startOf(lines.lineAt(end) + 1),
      text: "",
    })),
  ].sort((a, b) => a.start - b.start);
  const body =
    cuts.map((cut, index) => kept({ start: cuts[index - 1]?.end ?? 0, end: cut.start }) + cut.text).join("") +
    kept({ start: cuts.at(-1)?.end ?? 0, end: text.length });

  const linking = textFiles(skill)
    .filter((file) => file !== entry && (isMarkdownPath(file.path) || /\.html?$/i.test(file.path)))
    .filter((file) => file.text.includes(skill.location.entryName))
    .map((file) => [file, relink(file, { start: 0, end: file.text.length }, file.path)] as const)
    .filter(([file, after]) => after !== file.text);
  return {
    created: new Map(moves.map((move) => [move, reference(move)])),
    edited: new Map([...linking, [entry, body]]),
  };
}
