import { printable } from "../../base/text/printable.ts";
import { addressOf, type View } from "./address.ts";
import { type Markup, markup } from "./markup.ts";

/** The script knows a path as the page spells it, with any control spelt out. */
export function skillAddress(path: string): string {
  return addressOf({ skill: [printable(path)] });
}

export function skillLink(path: string, text: string): Markup {
  return markup`<a href="${skillAddress(path)}">${text}</a>`;
}

export function viewLink(view: Partial<View>, text: Markup | string): Markup {
  return markup`<a href="${addressOf(view)}">${text}</a>`;
}
