import { printable } from "../../base/text/printable.ts";
import { formatCount } from "../../base/text/wording.ts";

/** HTML that is already safe. Nothing else can be put into a page without being escaped. */
export class Markup {
  constructor(readonly html: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.html;
  if (part === false || part === undefined) return "";
  if (typeof part === "object") return part.map(render).join("");
  return printable(String(part)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A template whose values are escaped, for text and for quoted attributes alike. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal.replace(/\n\s*/g, " ") + render(parts[index])).join(""));
}

/** A message, with what it puts in backticks set as code. */
export function prose(text: string): Markup {
  const pieces = text.split(/(?<!`)`([^`]+)`(?!`)/);
  return markup`${pieces.map((piece, index) => (index % 2 === 1 ? markup`<code>${piece}</code>` : piece))}`;
}

/** The first `most` items, and the rest behind a line that opens. */
export function folded(items: readonly Markup[], most: number, wrap: (some: readonly Markup[]) => Markup): Markup {
  const rest = items.slice(most);
  return markup`${wrap(items.slice(0, most))}${
    rest.length > 0 &&
    markup`<details class="more"><summary>${formatCount(rest.length)} more</summary>${wrap(rest)}</details>`
  }`;
}

export function list(items: readonly Markup[]): Markup {
  return markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}
