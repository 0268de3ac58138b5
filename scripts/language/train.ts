// Writes the weights that tell English spelling from that of other languages. See docs/measurements/prose.md.
// Usage: npx tsx scripts/language/train.ts TRANSLATIONS WORD_LIST ENGLISH_SKILLS...

import fs from "node:fs";
import path from "node:path";
import { sum } from "../../src/base/text/collections.ts";
import { LATIN_WORD, SLOTS, STEP, slotsOf, ZERO } from "../../src/base/text/spelling.ts";

const LOCALE = /\/locale\/(ca|cs|da|de|es|et|fi|fr|hr|hu|id|it|lt|ms|nb|nl|pl|pt|pt_BR|ro|sk|sl|sv|sw|tr|vi)\/.*\.po$/;
/** The languages that most skills are written in count for more. */
const COMMON = /^(?:de|es|fr|it|nl|pt|pt_BR)$/;
const ROUNDS = 30;
const RATE = 0.15;
const RIDGE = 0.002;
/** The steps that fit between `#` and `[`, none of which needs an escape in a string. */
const MOST_STEPS = 27;

type Counts = Map<string, number>;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(LATIN_WORD) ?? [];
}

function count(counts: Counts, words: Iterable<string>, by = 1): void {
  for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + by);
}

function filesUnder(folder: string, wanted: RegExp): string[] {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? path.join(entry.parentPath, entry.name) : []))
    .filter((file) => wanted.test(file))
    .sort();
}

/** Many authors type without accents. */
function spellingsOf(word: string): string[] {
  const bare = word.normalize("NFD").replace(/\p{M}/gu, "");
  return [word, bare, word.replace(/[äöü]/g, (letter) => `${letter.normalize("NFD")[0]}e`)];
}

const [translations = "", wordList = "", ...skills] = process.argv.slice(2);
const english: Counts = new Map();
const other: Counts = new Map();
for (const file of filesUnder(translations, LOCALE)) {
  const weight = COMMON.test(LOCALE.exec(file)?.[1] ?? "") ? 4 : 1;
  const text = fs.readFileSync(file, "utf8").replaceAll('"\n"', "");
  for (const [, source = "", translated = ""] of text.matchAll(/^msgid "(.+)"\nmsgstr "(.+)"$/gm)) {
    const kept = wordsIn(source);
    const words = wordsIn(translated.replaceAll("\\n", " ")).filter((word) => !kept.includes(word));
    count(other, words.flatMap(spellingsOf), weight);
  }
}
// Skills alone would leave out the words of every other walk of life.
count(english, fs.readFileSync(wordList, "utf8").match(/^[a-z]+$/gm) ?? []);
for (const file of skills.flatMap((folder) => filesUnder(folder, /\/SKILL\.md$/)))
  for (const line of fs.readFileSync(file, "utf8").split("\n")) count(english, wordsIn(line));

// Both sides weigh the same, and a common word counts for more, but not in proportion.
const sides = [other, english].map((counts) => {
  const total = sum([...counts.values()].map(Math.sqrt));
  return (word: string): number => (Math.sqrt(counts.get(word) ?? 0) * english.size) / total;
});
const examples = [...new Set([...english.keys(), ...other.keys()])].map((word) => {
  const [no = 0, yes = 0] = sides.map((weightOf) => weightOf(word));
  return { slots: slotsOf(word), target: yes / (yes + no), weight: yes + no };
});
// An order that mixes the languages and draws no random numbers.
examples.sort((a, b) => (sum(a.slots) % 1009) - (sum(b.slots) % 1009));

const weights = new Float64Array(SLOTS);
const squares = new Float64Array(SLOTS).fill(1);
for (let round = 0; round < ROUNDS; round++) {
  for (const { slots, target, weight } of examples) {
    const error = (1 / (1 + Math.exp(-sum(slots.map((slot) => weights[slot] as number)))) - target) * weight;
    for (const slot of slots) {
      const gradient = error + RIDGE * (weights[slot] as number);
      (squares[slot] as number) += gradient ** 2;
      (weights[slot] as number) -= (RATE * gradient) / Math.sqrt(squares[slot] as number);
    }
  }
}

const codes = [...weights].map((one) => ZERO + Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.round(one / STEP))));
fs.writeFileSync(
  "src/base/text/spelling-weights.ts",
  `// Written by scripts/language/train.ts.\nexport const SPELLING_WEIGHTS =\n  "${String.fromCharCode(...codes)}";\n`,
);
console.log(`${english.size} English words, ${other.size} others`);
