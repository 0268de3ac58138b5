import { UsageError } from "../../base/errors.ts";
import { didYouMean, excerpt, listOf } from "../../base/text/wording.ts";
import { anchorPlaces, fragmentsOf } from "../../skill/facts/markdown/anchors.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { TextFile } from "../../skill/text-file.ts";

const folded = (title: string): string =>
  title
    .replace(/^#+ |[`*]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC")
    .toLowerCase();

/** The section with this title, in any case, or with this `#anchor`. */
export function sectionCalled(file: TextFile, typed: string): Section {
  const all = sections(file);
  const fragments = new Map(
    [...fragmentsOf(anchorPlaces(file))].flatMap(([{ at, isHeading }, name]) => (isHeading ? [[at, name]] : [])),
  );
  const anchorOf = ({ start }: Section): string => `#${fragments.get(start)}`;
  const titled = all.filter(({ title }) => folded(title) === folded(typed));
  const [first, ...others] =
    titled.length > 0 ? titled : all.filter((one) => [typed, `#${typed}`].includes(anchorOf(one)));
  if (!first) {
    const hint = didYouMean(
      typed,
      all.map(({ title }) => excerpt(title, 100)),
    );
    throw new UsageError(`No section is called "${excerpt(typed)}".${hint}`);
  }
  if (others.length === 0) return first;
  const choices = titled.map((one) => `"${anchorOf(one)}" (line ${file.lines.lineAt(one.start)})`);
  throw new UsageError(
    `Several sections are called "${excerpt(typed)}". Give the anchor of one: ${listOf(choices, "or", 10)}.`,
  );
}
