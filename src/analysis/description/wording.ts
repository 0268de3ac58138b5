import { fact } from "../../base/fact.ts";
import { isEnglish } from "../../base/text/language.ts";
import { lowered } from "../../base/text/lowered.ts";
import type { Span } from "../../base/text/span.ts";
import { type Field, field } from "../../skill/facts/frontmatter.ts";
import { isUnwritten } from "../../skill/facts/leftovers.ts";
import type { Skill } from "../../skill/skill.ts";
import { withoutQuotations } from "./split.ts";

/** Short text has too few small words for `isEnglish` to go by, so foreign letters count too. */
function readsAsEnglish(text: string): boolean {
  const own = withoutQuotations(text);
  const foreign = own.match(/[\u00e0-\u00f6\u00f8-\u024f\u0370-\u1eff\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0;
  return (foreign < 2 || foreign * 60 < own.length) && isEnglish(own);
}

/** The description, unless it is missing, scaffold text or not in English. Other rules report the first two. */
export const englishDescription = fact((skill: Skill): Field | undefined => {
  const description = field(skill, "description");
  const text = typeof description?.value === "string" ? description.text.trim() : "";
  return /[a-z]/i.test(text) && !isUnwritten(text) && readsAsEnglish(text) ? description : undefined;
});

export interface Indirection {
  /** A `person` is "I can…" or "You can use this…". */
  readonly kind: "hedge" | "person";
  readonly phrase: string;
  readonly span: Span;
}

const OPENING = "(?<=^|[.!?] )";
const SUBJECT = `(?:${OPENING}|\\b(?:this skill|this tool) |${OPENING}(?:it|this) )`;
/** Spares nearly every description the cost of compiling the next pattern. */
const INDIRECT_HINT =
  /(?:^|[.!?] )(?:i|we|my)\b|(?:use|ask|call|invoke|let) me\b|\b(?:may|might|could|tries to|attempts to|perhaps)|can (?:use|be|some|po)|probably|possibly|potentially|hopefully|consider |feel free/;
const INDIRECT = new RegExp(
  [
    `${OPENING}(?<person>(?:i|we)(?:['’](?:m|ll|re)| [a-z]+(?= )| (?:can|will|am|are))|(?:use|ask|call|invoke|let) me|my (?:job|role|purpose)|you can use (?:this|it|me))\\b`,
    `${SUBJECT}(?:(?:may|might|could)(?: (?:also|possibly|perhaps|sometimes|potentially))? (?:be (?:able to )?)?[a-z]+|can (?:(?:sometimes|possibly|potentially|probably) [a-z]+|be (?:useful|helpful|handy))|(?:tries|attempts) to)\\b`,
    `${OPENING}(?:perhaps|maybe|possibly|probably|potentially useful|hopefully)\\b`,
    "\\b(?:(?:may|might|could) (?:possibly |perhaps )?(?:be (?:useful|helpful|handy)|come in handy)|(?:you (?:may|might|could) (?:want to |wish to )?(?:use|try)|consider (?:using|trying)|feel free to use) (?:this|it)\\b)",
  ].join("|"),
);

/** The first place where the description hedges or speaks as a person. Quoted requests do not count. */
export function indirection(skill: Skill): Indirection | undefined {
  const description = englishDescription(skill);
  if (!description) return undefined;
  const said = withoutQuotations(description.text.trim()).replace(/\s+/g, " ");
  const line = lowered(said);
  const match = INDIRECT_HINT.test(line) && INDIRECT.exec(line);
  if (!match) return undefined;
  const phrase = said.slice(match.index, match.index + match[0].length);
  const { start, end } = description.span;
  const at = skill.entry.text.slice(start, end).indexOf(phrase);
  return {
    kind: match.groups?.person ? "person" : "hedge",
    phrase,
    // A phrase that is folded over two lines, or escaped, is not in the file as it reads.
    span: at < 0 ? description.span : { start: start + at, end: start + at + phrase.length },
  };
}
