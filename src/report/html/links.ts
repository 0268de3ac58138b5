import { printable } from "../../base/text/printable.ts";
import type { Finding } from "../../engine/report.ts";
import { addressOf, type View } from "./address.ts";
import { type Markup, markup } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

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

/** To the skills that have a rule's findings of one severity, or to where those stand if no skill has one. */
export function findingsLink({ rule, severity }: Finding, text: string, { rows, report }: Sheet): Markup {
  const isAlike = (other: Finding): boolean => other.rule === rule && other.severity === severity;
  if (!rows.some(({ findings }) => findings.some(isAlike))) return markup`<a href="#project">${text}</a>`;
  const isMixed = report.findings.some((other) => other.rule === rule && other.severity !== severity);
  return viewLink({ rule, show: isMixed ? severity : "" }, text);
}
