import { sectionsToMove } from "../../../src/analysis/split/choice.ts";
import type { Excess } from "../../../src/analysis/split/excess.ts";
import { excerpt, listOf, plural, type Section, type TextFile } from "../../../src/kit.ts";

/** Advice that names the sections which `split` would move to be rid of the excess. */
export function adviceFor(file: TextFile, excess: Excess): string {
  const { unit, measure } = excess;
  const chosen = sectionsToMove(file, excess)
    .sort((a, b) => measure(b) - measure(a))
    .map((section) => `"${excerpt(section.title, 40)}" (${plural(measure(section), unit)})`);
  const advice = "Move sections that only some tasks need into references/, and say when to read each";
  return chosen.length > 0
    ? `${advice}: \`skill-doctor split\` does it. The largest: ${listOf(chosen, "and", 4)}.`
    : `${advice}. \`skill-doctor split\` finds none to move here, and says why.`;
}

/** The same for a plugin's own measure. */
export function adviceToShorten(
  file: TextFile,
  amount: number,
  unit: string,
  measure: (section: Section) => number,
): string {
  return adviceFor(file, { amount, unit, measure, pointer: 0 });
}
