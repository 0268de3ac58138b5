import { addressOf, FILTERS, type View, viewAt } from "../address.ts";
import { form, showControls, sortButtons, sortedBy } from "./controls.ts";
import { byId } from "./dom.ts";
import type { Entry } from "./entry.ts";
import { entries, FIRST_ROWS, showRows } from "./list.ts";

// The address is the only state: every control changes it, and the page is drawn from it.

/** Marks a step of the history that has been drawn, where the browser puts the scrolling back itself. */
const SEEN = "seen";
const MORE_ROWS = 100;

let view = viewAt(location.hash);
let shown: Entry[] = [];
let isTyping = false;

const areAllOpen = (): boolean => shown.length > 0 && shown.every(({ path }) => view.skill.includes(path));

function draw(): void {
  showControls(view);
  shown = showRows(view);
  byId("unfold").textContent = areAllOpen() ? "Close these" : "Open these";
}

/** A word that is typed is one step of the history, not one for each letter. */
function change(changes: Partial<View>, types = false): void {
  view = { ...view, ...changes };
  history[types && isTyping ? "replaceState" : "pushState"](SEEN, "", new URL(addressOf(view), location.href));
  draw();
  isTyping = types;
}

function bringIntoView(element: HTMLElement, focused = element): void {
  element.scrollIntoView();
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
}

function reveal(): void {
  const row = shown.find(({ path }) => path === view.skill.at(-1))?.row;
  if (row) bringIntoView(row, row.firstElementChild as HTMLElement);
  else if (addressOf(view) !== "#") bringIntoView(byId("skills"));
}

const isKnown = (path: string): boolean => entries.some((entry) => entry.path === path);

/** A path that was pasted from a shell or an editor. */
const folderOf = (path: string): string => (isKnown(path) ? path : path.replace(/^\.\/|\/(?:SKILL\.md)?$/g, ""));

function arrive(): void {
  view = viewAt(location.hash);
  view.skill = view.skill.map(folderOf);
  // A skill that this run lacks is searched for, so that the page says that it is not there.
  const [path, ...others] = view.skill;
  if (path && others.length === 0 && !isKnown(path)) view = { ...view, find: path, skill: [] };
  isTyping = false;
  draw();
  if (history.state === SEEN) return;
  reveal();
  history.replaceState(SEEN, "");
}

function showMore(rows: number): void {
  const before = new Set(shown);
  change({ rows });
  shown
    .find((entry) => !before.has(entry))
    ?.row.querySelector("summary")
    ?.focus();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const given = new FormData(form);
  const filters = Object.fromEntries(FILTERS.map((name) => [name, String(given.get(name) ?? "")]));
  change({ ...filters, rows: 0, skill: [] }, target instanceof HTMLInputElement);
});
for (const button of sortButtons) {
  button.addEventListener("click", () => {
    change({ sort: sortedBy(button.value, view.sort), rows: 0 });
    if (byId("rows").getBoundingClientRect().top < 0) byId("rows").scrollIntoView();
  });
}
byId("clear").addEventListener("click", () => change(viewAt("")));
byId("unfold").addEventListener("click", () => change({ skill: areAllOpen() ? [] : shown.map(({ path }) => path) }));
byId("more").addEventListener("click", () => showMore(Math.max(view.rows, FIRST_ROWS) + MORE_ROWS));
byId("all").addEventListener("click", () => showMore(entries.length));

byId("rows").addEventListener("click", (event) => {
  const path = (event.target as Element).closest("summary")?.parentElement?.dataset.path;
  if (path === undefined) return;
  event.preventDefault();
  const others = view.skill.filter((other) => other !== path);
  change({ skill: others.length < view.skill.length ? others : [...others, path] });
});

document.addEventListener("click", (event) => {
  const address = (event.target as Element).closest("a")?.hash;
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A link to a section keeps the filters, and Back returns from it as from any other.
  const section = address.includes("=") ? undefined : byId(address.slice(1));
  change(section ? {} : viewAt(address));
  if (section) bringIntoView(section);
  else reveal();
});

addEventListener("popstate", arrive);
// Paper has no "Show more".
addEventListener("beforeprint", () => showRows({ ...view, rows: entries.length }));
addEventListener("afterprint", draw);
arrive();
