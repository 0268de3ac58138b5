import type { Nodes } from "mdast";
import { fact } from "../../base/fact.ts";
import { groupBy } from "../../base/text/collections.ts";
import { holds, type Span } from "../../base/text/span.ts";
import { markdown, parentOf, spanOf } from "../../skill/facts/markdown/markdown.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** What `[label]` or `[^note]` stands for. It counts only in its own file, so it must follow its uses. */
export interface Definition extends Span {
  readonly uses: readonly Span[];
  /** Later definitions of the same label, which it overrules. */
  readonly rivals: readonly Span[];
  /** Not in a list or a quote. */
  readonly standsAlone: boolean;
}

const labelOf = ({ type, identifier }: Nodes & { identifier: string }): string =>
  `${type.startsWith("footnote") ? "^" : ""}${identifier.toLowerCase()}`;

export const definitionsIn = fact((file: TextFile): readonly Definition[] => {
  const { all } = markdown(file);
  const uses = groupBy([...all("linkReference"), ...all("imageReference"), ...all("footnoteReference")], labelOf);
  return [...groupBy([...all("definition"), ...all("footnoteDefinition")], labelOf)].map(
    ([label, [first, ...later]]) => {
      const { start, end } = spanOf(first as Nodes);
      return {
        start,
        end: start + file.text.slice(start, end).trimEnd().length,
        uses: (uses.get(label) ?? []).map(spanOf),
        rivals: later.map(spanOf),
        standsAlone: parentOf(first as Nodes)?.type === "root",
      };
    },
  );
});

/** Those that some part of the file uses, itself or in a footnote of its. */
export function definitionsUsedBy(file: TextFile, has: (offset: number) => boolean): Definition[] {
  const all = definitionsIn(file);
  const used = new Set(all.filter(({ uses }) => uses.some(({ start }) => has(start))));
  for (const note of used) for (const one of all) if (one.uses.some((use) => holds(note, use))) used.add(one);
  return all.filter((one) => used.has(one));
}
