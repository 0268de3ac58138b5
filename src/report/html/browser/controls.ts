import { FILTERS, type View } from "../address.ts";
import { byId } from "./dom.ts";

const MOST_SORTS = 3;

export const form = byId<HTMLFormElement>("filters");
export const sortButtons = [...byId("sorts").querySelectorAll("button")];

const columnOf = (key: string): string => key.replace(/^-/, "");

/** A click on the deciding column turns it round. Any other takes over, and the earlier ones break its ties. */
export function sortedBy(key: string, [first, ...rest]: readonly string[]): string[] {
  if (first === undefined) return [key];
  const column = columnOf(key);
  if (columnOf(first) === column) return [first === column ? `-${column}` : column, ...rest];
  return [key, first, ...rest.filter((other) => columnOf(other) !== column)].slice(0, MOST_SORTS);
}

export function showControls(view: View): void {
  for (const name of FILTERS) {
    const field = form.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;
    if (field.value !== view[name]) field.value = view[name];
    if (!(field instanceof HTMLSelectElement)) continue;
    // An address from another run may name what this one lacks. The menu must still say why the list is empty.
    if (field.selectedIndex < 0) field.add(new Option(view[name], view[name], false, true));
    (field.parentElement as HTMLElement).hidden = field.length === 1;
  }
  for (const button of sortButtons) {
    const at = view.sort.findIndex((key) => columnOf(key) === columnOf(button.value));
    const descends = view.sort[at]?.startsWith("-");
    const state = at < 0 ? "" : `, sorted ${descends ? "descending" : "ascending"}${at > 0 ? " within ties" : ""}`;
    button.dataset.mark = at < 0 ? "" : `${descends ? "▼" : "▲"}${view.sort.length > 1 ? at + 1 : ""}`;
    button.ariaLabel = `${button.textContent}${state}`;
    button.disabled = false;
  }
  form.hidden = false;
}
