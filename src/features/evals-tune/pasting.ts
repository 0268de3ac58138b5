import { sum } from "../../base/text/collections.ts";
import { splitWords } from "../../base/text/words.ts";

/** So many words in a row are taken from a prompt, and are no common phrase. */
const COPIED_RUN = 6;
/** A shorter prompt is a keyword, which a description may well hold. */
const SHORTEST_PROMPT = 3;
const MOST_COPIED_WORDS = 7;
const UNSPACED = "\u3000";

/** A script with no spaces is compared by its characters. */
function unitsOf(text: string): string[] {
  return splitWords(text).flatMap((word) => (word < UNSPACED ? word : [...word]));
}

function lengthOf(units: readonly string[]): number {
  return sum(units.map((unit) => (unit < UNSPACED ? 1 : 0.5)));
}

function joined(units: readonly string[]): string {
  return ` ${units.join(" ")} `;
}

/** Whether the description is in good part the words of the prompts. What `present` says already is the author's. */
export function pastesPrompts(description: string, prompts: readonly string[], present: string): boolean {
  const units = unitsOf(description);
  const sources = prompts.map((prompt) => joined(unitsOf(prompt)));
  const own = joined(unitsOf(present));
  const copied = new Set<number>();
  for (let start = 0; start < units.length; start++) {
    for (let end = start + 1; end <= units.length; end++) {
      const run = units.slice(start, end);
      const phrase = joined(run);
      if (!sources.some((source) => source.includes(phrase))) break;
      const least = sources.includes(phrase) ? SHORTEST_PROMPT : COPIED_RUN;
      if (lengthOf(run) >= least && !own.includes(phrase)) for (let at = start; at < end; at++) copied.add(at);
    }
  }
  return lengthOf(units.filter((_, at) => copied.has(at))) > MOST_COPIED_WORDS;
}

/** The text with a gap wherever it quotes one of the prompts, as a skill's examples may. */
export function withoutQuoted(text: string, prompts: readonly string[]): string {
  const whole = joined(unitsOf(text));
  return prompts
    .map(unitsOf)
    .filter((units) => lengthOf(units) >= SHORTEST_PROMPT && whole.includes(joined(units)))
    .reduce((rest, units) => {
      const words = units.map((unit) => unit.replaceAll("+", "\\+"));
      return rest.normalize("NFKC").replace(new RegExp(words.join("[^\\p{L}\\p{N}]*"), "giu"), "…");
    }, text);
}
