import type { View } from "../address.ts";

const MENUS = ["show", "rule", "host"] as const;
const END_OF_ROW = "</summary>";

/** One skill. Its markup comes escaped from the report, and is parsed only when it is needed. */
export class Entry {
  readonly path: string;
  private readonly text: string;
  private readonly values: Record<string, number | string>;
  private element: HTMLDetailsElement | undefined;

  constructor(private readonly stored: HTMLElement) {
    const { path = "", name = "", description = "", values = "{}" } = stored.dataset;
    this.path = path;
    this.text = `${name} ${path} ${description}`.toLowerCase();
    this.values = { ...JSON.parse(values), name: name.toLowerCase() };
  }

  matches(view: View, words: readonly string[]): boolean {
    return (
      words.every((word) => this.text.includes(word)) &&
      MENUS.every((menu) => !view[menu] || this.stored.dataset[menu]?.split(" ").includes(view[menu]))
    );
  }

  compare(other: Entry, sort: readonly string[]): number {
    for (const key of sort) {
      const sign = key.startsWith("-") ? -1 : 1;
      const column = sign < 0 ? key.slice(1) : key;
      const [mine = 0, theirs = 0] = [this.values[column], other.values[column]];
      if (mine !== theirs) return mine < theirs ? -sign : sign;
    }
    return 0;
  }

  get row(): HTMLDetailsElement {
    if (!this.element) {
      const template = document.createElement("template");
      template.innerHTML = this.markup(true);
      this.element = document.adoptNode(template.content.firstElementChild as HTMLDetailsElement);
      this.element.dataset.path = this.path;
    }
    return this.element;
  }

  /** Where a rule is chosen, only its findings show. A gate's requirement hides none, as they may be why it is unmet. */
  setOpen(open: boolean, rule: string): void {
    const { row } = this;
    if (open && row.childElementCount === 1) {
      row.insertAdjacentHTML("beforeend", this.markup(false));
      // The id is for pages without scripts. Here it would make the browser jump past the row, and take its focus.
      row.lastElementChild?.removeAttribute("id");
    }
    row.open = open;
    if (!open) return;
    const findings = [...row.querySelectorAll<HTMLElement>(".finding")];
    const narrows = findings.some(({ dataset }) => dataset.rule === rule);
    for (const finding of findings) finding.hidden = narrows && finding.dataset.rule !== rule;
    (row.querySelector(".others") as HTMLElement).hidden = !findings.some(({ hidden }) => hidden);
  }

  private markup(ofRow: boolean): string {
    const all = this.stored.textContent ?? "";
    const cut = all.indexOf(END_OF_ROW) + END_OF_ROW.length;
    return ofRow ? all.slice(0, cut) : all.slice(cut);
  }
}
