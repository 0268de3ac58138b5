import { splitWords, termsOf, wordsOf } from "../../base/text/words.ts";
import type { Material } from "./case-material.ts";
import type { Copy, Setting } from "./copying.ts";
import { Haystack, type Particular, particularsIn, quotationsIn } from "./particulars.ts";

const FEWEST_QUOTED_WORDS = 3;
const MOST_CONVENTION_WORDS = 2;

function distinct(all: readonly Particular[]): Particular[] {
  return [...new Map(all.map((one) => [one.key, one])).values()];
}

/** A word or two that cases with different prompts all want, such as a unit or a heading, is the skill's convention. */
function isConvention(literal: string, { cases }: Setting): boolean {
  const wanting = cases.filter(({ literals }) => literals.some((one) => one.toLowerCase() === literal.toLowerCase()));
  const isShort = splitWords(literal).length <= MOST_CONVENTION_WORDS && !/\d\d/.test(literal);
  const isEcho = wanting.every(({ prompts }) => new Haystack(prompts.join("\n")).says(literal));
  return isShort && !isEcho && new Set(wanting.map(({ prompts }) => prompts.join())).size > 1;
}

/** The words that only this case's prompt has, by which a line could single it out. */
function cuesOf(one: Material, { cases, heldTerms }: Setting): Set<string> {
  const others = cases.filter(({ prompts }) => prompts.join() !== one.prompts.join());
  const common = new Set([...others.flatMap(({ prompts }) => prompts), ...one.literals].flatMap(termsOf));
  return new Set(one.prompts.flatMap(termsOf).filter((term) => !common.has(term) && !heldTerms.has(term)));
}

/** The values of one case that the added lines hold, and the skill did not. */
export function* copiedValues(one: Material, lines: readonly Haystack[], setting: Setting): Generator<Copy> {
  const { held, rules, requests } = setting;
  const isNew = (value: Particular): boolean =>
    lines.some((line) => line.has(value)) && !held.has(value) && !rules.has(value);
  const isNewPhrase = (phrase: string): boolean =>
    lines.some((line) => line.says(phrase)) && !held.says(phrase) && !rules.says(phrase);
  const from = (texts: readonly string[], takesBounds = true): Particular[] =>
    distinct(texts.flatMap((text) => particularsIn(text, takesBounds))).filter(isNew);

  const asked = from(one.prompts);
  // A file is full of names and small numbers that any rule about such files would use too.
  const inInputs = from(one.inputs).filter(({ isRare, isNumber }) => isRare || !isNumber);
  const given = distinct([...inInputs, ...asked]);
  const expected = distinct([
    ...from([...one.assertions, one.expectedOutput, ...one.literals], false),
    ...from(one.code).filter(({ isRare, isNumber }) => isRare && isNumber),
  ]).filter(({ key }) => !given.some((value) => value.key === key));
  const literals = one.literals.filter((literal) => isNewPhrase(literal) && !isConvention(literal, setting));
  const quotations = one.prompts.flatMap(quotationsIn).filter((text) => splitWords(text).length >= FEWEST_QUOTED_WORDS);
  const cues = cuesOf(one, setting);
  const prompt = new Haystack(one.prompts.join("\n"));
  const copy = (of: Copy["of"], ...texts: string[]): Copy => ({ id: one.id, of, texts });

  for (const text of quotations.filter(isNewPhrase)) yield copy("prompt", text);
  for (const value of given.filter(({ isRare }) => isRare))
    yield copy(prompt.has(value) ? "prompt" : "input", value.typed);
  for (const value of expected) if (value.isRare && !requests.has(value)) yield copy("answer", value.typed);
  for (const literal of literals) {
    const isOrdinary = /^(?:[a-z]+|\d)$/.test(literal) && !prompt.says(literal);
    if (!isOrdinary && !requests.says(literal)) yield copy("answer", literal);
  }
  for (const line of lines) {
    const [ofPrompt, ofInputs, answers] = [asked, inInputs, expected].map((some) =>
      some.filter((value) => line.has(value)),
    ) as [Particular[], Particular[], Particular[]];
    const literal = literals.find((text) => line.says(text));
    const cue = literal && wordsOf(line.text).find(({ term }) => cues.has(term));
    const [sign] = [...ofPrompt, ...ofInputs];
    if (literal && cue) yield copy("answer", cue.typed, literal);
    else if (sign && answers[0]) yield copy("answer", sign.typed, answers[0].typed);
    else if (ofPrompt.length > 1) yield copy("prompt", ...ofPrompt.map(({ typed }) => typed));
    else if (ofInputs.length > 2) yield copy("input", ...ofInputs.map(({ typed }) => typed));
  }
}
