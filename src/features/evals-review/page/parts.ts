import { type Markup, markup } from "../../../report/html/markup.ts";
import { type Side, sideName } from "../review.ts";
import type { Standing } from "../standing.ts";
import type { View } from "../view.ts";

/** A sign and a word, so that nothing rests on colour. */
const BADGES = {
  failing: ["✗", "error"],
  fail: ["✗", "error"],
  uncertain: ["?", "warning"],
  error: ["!", "warning"],
  passing: ["✓", "green"],
  pass: ["✓", "green"],
} as const;

export function badge(kind: Standing | "pass" | "fail"): Markup {
  const [sign, colour] = BADGES[kind];
  return markup`<span class="badge ${colour}"><span aria-hidden="true">${sign}</span> ${kind}</span>`;
}

export function label({ review, shuffle, isHidden }: View, { arm }: Side, place: number): string {
  const letter = place === 0 ? "A" : "B";
  return isHidden ? `Output ${letter}` : `${shuffle ? `${letter}: ` : ""}${sideName(review, arm)}`;
}

/** A cell for each side: in columns, or on a narrow window one below the other. */
export function columns(view: View, cell: (side: Side, place: number) => Markup): Markup {
  return markup`<div class="sides">${view.sides.map((side, place) => markup`<div>${cell(side, place)}</div>`)}</div>`;
}

/** The script posts `change`, and puts the focus back on the element with this `id`. */
export function button(id: string, text: string, change: object, name = text): Markup {
  return markup`<button id="${id}" data-change="${JSON.stringify(change)}" aria-label="${name}">${text}</button>`;
}
