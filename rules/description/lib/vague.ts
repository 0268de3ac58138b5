import { descriptionParts, whenToUse } from "../../../src/analysis/description/activation.ts";
import { descriptionSentences } from "../../../src/analysis/description/split.ts";
import { saysWhen } from "../../../src/analysis/description/trigger.ts";
import { englishDescription } from "../../../src/analysis/description/wording.ts";
import { baseForm, splitWords } from "../../../src/base/text/words.ts";
import { fact, type Skill, skillName } from "../../../src/kit.ts";
import { truncation } from "./truncation.ts";

/** Words that fit almost any skill, and so tell none from another. Some common words do, such as "before" and "Go". */
const GENERIC = new Set(
  `a about across all also always an and any anything are as at be by can do etc every everything for from get has have
  how i if in into is it its kind lot many me more much of on or other some something sort such that the their them they
  this to type various we what when whenever where which will with you your should must may might could
  activate agent ai appropriate applicable ask asked assist assistance assistant best better capability claude common
  comprehensive deal dealing desired different expert general generic good great guidance guide handle handling help
  helper helpful helping improve invoke issue job just like make manage misc miscellaneous necessary need needed operation
  powerful practice proactively problem process processing provide purpose question related relevant request requested
  require required simple skill stuff support task thing tool toolkit trigger use used useful user using utility want way
  work workflow working app application backend build building code coding computer content data dev developer developing
  development doing document engineering file frontend programming project software tech technical text web
  anyone create creating involve involving making managing productivity someone write writing`.split(/\s+/),
);

/** General words for the skill itself, but a particular subject as what is worked on: "to build a skill". */
const WORKS_ON_SKILLS = /\b(?:build|creat|improv|writ|mak|manag)\w* (?:an? (?:skill|agent)|skills|agents)\b/i;

function isGeneric(text: string): boolean {
  // Not by stems, which would make "generate" as empty as "general".
  return text.length < 200 && !WORKS_ON_SKILLS.test(text) && splitWords(text).every((word) => baseForm(word, GENERIC));
}

export interface Vagueness {
  /** No word of it is specific; it is the name over again; or its trigger has no specific word. */
  readonly kind: "generic" | "name" | "trigger";
  readonly text: string;
}

/** "Use when:" introduces a list, "Use when…" was cut off, and "Use it for that" points back at what was said. */
const POINTS_ELSEWHERE = /(?::|\.\.\.|…)$|\b(?:that|these|those|such)\b/;

/** "Helps with PDFs" names a subject and no task. */
const BARE_OFFER = /^(?:helps?|assists?|works?|deals?) with [\w.+#-]+(?: (?:stuff|things|tasks))?\.?$/;

export const vagueness = fact((skill: Skill): Vagueness | undefined => {
  if (!englishDescription(skill) || truncation(skill)) return undefined;
  const { claims } = descriptionParts(skill);
  if (claims !== "" && (isGeneric(claims) || BARE_OFFER.test(claims.toLowerCase())))
    return { kind: "generic", text: claims };
  const said = splitWords(claims).join(" ");
  if (said.replace(/^(?:the|a) | skill$/g, "") === splitWords(skillName(skill)).join(" "))
    return { kind: "name", text: claims };
  const all = descriptionSentences(claims).map((sentence) => sentence.trim());
  const empty = all.filter((sentence) => isGeneric(sentence) && !POINTS_ELSEWHERE.test(sentence));
  const trigger = empty.find(saysWhen);
  if (trigger === undefined || whenToUse(skill) !== "") return undefined;
  return all.some((sentence) => !isGeneric(sentence) && saysWhen(sentence))
    ? undefined
    : { kind: "trigger", text: trigger };
});
