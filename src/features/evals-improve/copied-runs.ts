import { countShared } from "../../base/text/collections.ts";
import { splitSentences } from "../../base/text/sentences.ts";
import { termsOf } from "../../base/text/words.ts";
import type { Material } from "./case-material.ts";
import type { Copy, Setting } from "./copying.ts";

// Passages are compared as sets of stems, so that another order, tense or filler hides no copy.

export interface Passage {
  readonly text: string;
  readonly terms: ReadonlySet<string>;
}

/** So many of a passage's stems, and such a share of them, make a copy of it. */
type Likeness = readonly [least: number, share: number];

/** A rule that mends a failed assertion rightly has much of its wording, so that takes more. */
const LIKE = { given: [5, 0.7], wholePrompt: [3, 1], expected: [8, 0.8], listed: [3, 1] } as const;
/** So many of one case's assertions, each in full, are its marking scheme. */
const FEWEST_LISTED = 3;
/** A line with so many more stems than a passage may hold them all by chance. */
const MOST_PADDING = 4;

/** A name such as TIDE_API_URL is one word. As three, it would be most of a copy by itself. */
function passage(text: string): Passage {
  return { text: text.trim(), terms: new Set(termsOf(text.replace(/(?<=[a-z\d])_+(?=[a-z\d])/gi, ""))) };
}

/** Each paragraph, list item and row, with its wrapped lines joined. */
export function blocksOf(text: string): string[] {
  return text.split(/\n\s*\n|\n(?=[ \t]*(?:[-*+|#>]|\d+[.)] ))/).filter((block) => block.trim() !== "");
}

/** Each line, block and sentence. */
export function passagesOf(text: string): Passage[] {
  const blocks = blocksOf(text);
  return [...new Set([...blocks.flatMap(splitSentences), ...text.split("\n"), ...blocks])].map(passage);
}

/** The passages of one case that the added text repeats, and that neither the skill nor the feedback held. */
export function* copiedRuns(one: Material, added: readonly Passage[], { cases, known }: Setting): Generator<Copy> {
  const copyOf = ({ terms }: Passage, [least, share]: Likeness): Passage | undefined => {
    const needed = Math.max(least, Math.ceil(share * terms.size));
    const sharedWith = (other: Passage): number =>
      other.terms.size > MOST_PADDING * terms.size ? 0 : countShared(terms, other.terms);
    const bestIn = (some: readonly Passage[]): number =>
      some.reduce((best, other) => Math.max(best, sharedWith(other)), 0);
    if (terms.size < needed) return undefined;
    const now = bestIn(added);
    if (now < needed) return undefined;
    // A line that was alike before may gain a word when it is reworded.
    const before = bestIn(known);
    const isNew = before < needed && now - before > (terms.size > least ? 1 : 0);
    return isNew ? added.find((other) => sharedWith(other) === now) : undefined;
  };
  const copies = (of: Copy["of"], some: readonly Passage[], like: Likeness): Copy[] =>
    some.flatMap((source) => {
      const copy = copyOf(source, like);
      return copy ? { id: one.id, of, texts: [source.text], as: copy.text } : [];
    });
  // What several cases assert is a rule of the skill.
  const own = one.assertions.filter((text) => !cases.some((other) => other !== one && other.assertions.includes(text)));

  yield* copies("prompt", one.prompts.flatMap(passagesOf), LIKE.given);
  yield* copies("prompt", one.prompts.map(passage), LIKE.wholePrompt);
  yield* copies(
    "input",
    one.inputs.flatMap((text) => text.split("\n").flatMap(splitSentences)).map(passage),
    LIKE.given,
  );
  yield* copies("answer", [...own, one.expectedOutput].flatMap(passagesOf), LIKE.expected);
  const listed = copies("answer", own.map(passage), LIKE.listed);
  if (listed.length >= FEWEST_LISTED) yield* listed;
}
