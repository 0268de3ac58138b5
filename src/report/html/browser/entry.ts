import type { View } from "../address.ts";

const MENUS = ["show", "rule", "host"] as const;
const END_OF_ROW = "</summary>";
const MESSAGE = /<p class="message">(.*?)<\/p>/;

/** The severity that a view asks of its rule's findings. A gate's requirement has none. */
function severityIn({ show, rule }: View): string | undefined {
  return /^(?:error|warning|info)$/.test(show) && rule && !rule.startsWith("gate/") ? show : undefined;
}

/** One skill. Its markup comes escaped from the report, and is parsed only when it is needed. */
export class Entry {
  readonly path: string;
  private readonly text: string;
  private readonly values: Record<string, number | string>;
  private ownWhy: string | undefined;
  private element: HTMLDetailsElement | undefined;

  constructor(private readonly stored: HTMLElement) {
    const { path = "", name = "", description = "", values = "{}" } = stored.dataset;
    this.path = path;
    this.text = `${name} ${path} ${description}`.toLowerCase();
    this.values = { ...JSON.parse(values), name: name.toLowerCase() };
  }

  matches(view: View, words: readonly string[]): boolean {
    const severity = severityIn(view);
    if (severity && !this.stored.dataset.found?.split(" ").includes(`${severity}:${view.rule}`)) return false;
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

  /** The line under the name says why the row is in view: the chosen rule's finding, or else its worst. */
  explain(view: View): void {
    if (!view.rule && this.ownWhy === undefined) return;
    const line = this.row.querySelector(".why") as HTMLElement;
    this.ownWhy ??= line.innerHTML;
    const detail = this.markup(false);
    const at = view.rule ? detail.indexOf(`${severityIn(view) ?? ""}" data-rule="${view.rule}">`) : -1;
    const why = (at >= 0 && MESSAGE.exec(detail.slice(at))?.[1]) || this.ownWhy;
    if (line.innerHTML !== why) line.innerHTML = why;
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
