import type { View } from "../address.ts";
import { byId } from "./dom.ts";
import { Entry } from "./entry.ts";

/** Few enough to lay out between two keystrokes. */
export const FIRST_ROWS = 30;

export const entries = [...byId("store").children].map((stored) => new Entry(stored as HTMLElement));

function matching(view: View): Entry[] {
  const words = view.find.toLowerCase().split(/\s+/);
  return entries.filter((entry) => entry.matches(view, words)).sort((a, b) => a.compare(b, view.sort));
}

/** Shows the first rows that match, and any open one beyond them. Returns those. */
export function showRows(view: View): Entry[] {
  const found = matching(view);
  const open = new Set(view.skill);
  const shown = found.filter(({ path }, index) => index < Math.max(view.rows, FIRST_ROWS) || open.has(path));
  for (const entry of shown) {
    entry.explain(view);
    entry.setOpen(open.has(entry.path), view.rule);
  }

  // A row that stays where it is keeps the focus, and needs no new layout.
  const list = byId("rows");
  const kept = new Set<Element>(shown.map(({ row }) => row));
  for (const row of [...list.children]) if (!kept.has(row)) row.remove();
  let next = list.firstElementChild;
  for (const row of kept) {
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  }

  const count = ({ length }: readonly Entry[]): string => length.toLocaleString("en");
  const cut = shown.length < found.length;
  const total = `${count(found)} of ${count(entries)} ${entries.length === 1 ? "skill" : "skills"}`;
  byId("count").textContent = cut ? `${total}, ${count(shown)} shown` : total;
  byId("none").hidden = found.length > 0;
  byId("paging").hidden = !cut;
  return shown;
}
