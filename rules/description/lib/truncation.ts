import { descriptionSentences } from "../../../src/analysis/description/split.ts";
import { englishDescription } from "../../../src/analysis/description/wording.ts";
import { fact, field, type Skill } from "../../../src/kit.ts";
import { isUnwritten } from "../../../src/skill/facts/leftovers.ts";

/** It ends in an ellipsis, inside a bracket or a quotation, on a word that needs another, or at the format's limit. */
export type Truncation = "ellipsis" | "unclosed" | "dangling" | "limit";

/** Not Go's `./...`, which is a path. */
const ELLIPSIS = /(?: ?(?:(?<!\.\/)\.{3,4}|…{1,2}|\[(?:\.{3}|…)\]|[[(]truncated[\])]))$/;
const SENTENCE_END = /[.!?。！？][)"'”’`*]{0,3}$/;
/** No sentence ends on these. `a` and `an` are lower case, unlike "plan A". */
const NEEDS_MORE =
  /(?:[,，、(]| (?:the|an?|and|or|but|whose|such as|including)|\b[Uu]se (?:it |this |this skill )?(?:when(?:ever)?|for|if):?|\bwhen(?:ever)? (?:the |a )?users?(?: (?:asks?|wants?|needs?) (?:to|about))?:?)$/;
/** A sentence can end on these, as in "what to start with", but then has the full stop that the others have. */
const LIKELY_NEEDS_MORE = /(?: (?:of|to|for|with|from|into|about|by|when|whenever|if|that|which|their|your|its)|:)$/;
const STRANDS = /\b(?:what|which|who|where|asked|told)\b[^,;]*$|\bto \w+ \w+$/;
/** The specification's limit, at which importers cut without a mark. */
const LIMIT = 1024;
/** Where importers cut, with the ellipsis or before it. */
const USUAL_CUTS = [100, 120, 150, 160, 200, 250, 256, 300, 400, 500, 512, 1000, LIMIT];

function leavesOpen(sentence: string): boolean {
  const count = (sign: RegExp): number => sentence.match(sign)?.length ?? 0;
  return (
    count(/[(（]/g) > count(/[)）]/g) ||
    count(/“/g) > count(/”/g) ||
    (count(/"/g) % 2 === 1 && / "\w[^"]*$/.test(sentence))
  );
}

/** As in "PDF, Word, Excel…", "and so on…" or a pattern to complete, `"how do I"…`. */
function trailsOff(sentence: string): boolean {
  if (leavesOpen(sentence)) return false;
  if (/(?:\b(?:etc\.?|more|so on|others)|等|など|["'”’`])$/.test(sentence)) return true;
  const items = sentence.replace(/[,、，]$/, "").split(/[,、，]/);
  const isItem = (item: string): boolean => item.trim().split(" ").length <= 3 && !/^ (?:and|or)\b/.test(item);
  return items.length >= 3 && items.slice(-2).every(isItem) && !NEEDS_MORE.test(sentence.replace(/[,、，]$/, ""));
}

/** How the description shows that its end was cut off. */
export const truncation = fact((skill: Skill): Truncation | undefined => {
  const description = field(skill, "description");
  const text = typeof description?.value === "string" ? description.text.trim() : "";
  const kept = text.replace(ELLIPSIS, "");
  if (!description || kept === "" || (kept === text && SENTENCE_END.test(text)) || isUnwritten(text)) return undefined;
  // One that ` #` cuts is the fault of `frontmatter/lossy-value`.
  if (/^[^"'|>]/.test(skill.entry.text.charAt(description.span.start))) {
    if (/^[ \t]+#/.test(skill.entry.text.slice(description.span.end, description.span.end + 40))) return undefined;
  }
  const sentences = descriptionSentences(kept.slice(-2 * LIMIT));
  const last = (sentences.at(-1) ?? "").replace(/\s+/g, " ");
  const { length } = text;
  if (kept !== text) {
    const isAtCut = USUAL_CUTS.some((cut) => length === cut || length === cut + 3);
    return isAtCut || /truncated.$/.test(text) || !trailsOff(last) ? "ellipsis" : undefined;
  }
  // Of broken YAML only a guess was recovered.
  if (description.broken) return undefined;
  if (length === LIMIT) return "limit";
  if (leavesOpen(last)) return "unclosed";
  if (!englishDescription(skill)) return /[,，、]$/.test(last) ? "dangling" : undefined;
  const lacksItsStop = sentences.length > 1 && LIKELY_NEEDS_MORE.test(last) && !STRANDS.test(last);
  return NEEDS_MORE.test(last) || lacksItsStop ? "dangling" : undefined;
});
