import { siblingOf, textOf } from "../../skill/facts/markdown/markdown.ts";
import type { Section } from "../../skill/facts/markdown/sections.ts";

const LONGEST = 40;
/** The word that a cut falls in, and the small ones that led up to it. */
const CUT_END = /(?:-(?:an?|the|and|or|of|to|for|in|on|at|by|with|from|into|before|after))*-[^-]*$/;
/** Windows keeps some names for devices, and hosts load others unasked, in any case where the disk ignores it. */
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|skill|agents|claude|gemini|readme|evals?)$/;

/** The name of a section's file, without the extension. */
export function stemFor({ title }: Section): string {
  const words = title
    .replace(/\{:? ?#[^{}]*\}\s*$|^\d+(?:\.\d+)*[.)、]\s*|^\d+(?:\.\d+)+\s+|['’]/g, "")
    .replace(/(?<=\S) *[(（].*/, "")
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}+|[\ufe0f\u20e3]/giu, "")
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{Nd}]+/gu);
  const whole = [...(words ?? ["section"]).join("-")];
  const stem =
    whole.length > LONGEST
      ? whole
          .slice(0, LONGEST + 1)
          .join("")
          .replace(CUT_END, "")
      : whole.join("");
  return RESERVED.test(stem) ? `${stem}-section` : stem;
}

/** The file that an earlier split moved the section to, told by the pointer below its heading. */
export function movedTo(section: Section): string | undefined {
  const next = siblingOf(section.heading, 1);
  const link = next?.type === "paragraph" ? next.children.find((node) => node.type === "link") : undefined;
  if (!link || textOf(link) !== link.url) return undefined;
  const name = /^references\/(.*)\.md$/i.exec(link.url)?.[1];
  const stem = stemFor(section);
  return name !== undefined && [name, name.replace(/-\d+$/, "")].some((one) => `-${one}`.endsWith(`-${stem}`))
    ? link.url
    : undefined;
}
