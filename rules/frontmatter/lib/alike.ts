import { type Diagnostic, placeOf, type Skill, type Span } from "../../../src/kit.ts";

const MOST_RELATED = 10;

/** Words to follow the quoted fault, where one finding stands for several. */
export function andMore({ length }: readonly unknown[]): string {
  return length > 0 ? ` (and ${length} more like it)` : "";
}

/** Places a finding at the first fault, and points to the others. */
export function placedAtAll(
  skill: Skill,
  first: Span,
  others: readonly Span[],
): Pick<Diagnostic, "at" | "size" | "related"> {
  return {
    at: { start: first.start, end: first.end },
    size: others.length + 1,
    related: others.slice(0, MOST_RELATED).map((one) => ({ ...placeOf(skill.entry, one), message: "Also here" })),
  };
}
