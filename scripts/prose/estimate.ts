// Estimates accuracy on repositories that the weights have not seen. See docs/measurements/prose.md.

import { groupBy } from "../../src/base/text/collections.ts";
import { examplesOf, sampleOf, train } from "./examples.ts";
import { readInputs } from "./inputs.ts";
import type { LabelledLine } from "./labels.ts";
import { describe, FAULTS, type Scored, scoreLines, tally } from "./measure.ts";
import { learnLexicon } from "./usage.ts";

const FOLDS = 5;

/** Repositories copy from each other, so a line is known by its letters. */
function lettersOf({ text }: LabelledLine): string {
  return text.toLowerCase().replace(/[^a-z]/g, "");
}

/** An owner may publish the same skills under two names. */
function ownerOf({ repository }: LabelledLine): string {
  return repository.split("/")[0] as string;
}

/** Whole owners, largest first, each to the fold that has the fewest faulty lines so far. */
function foldsOf(lines: readonly LabelledLine[]): LabelledLine[][] {
  const faults = (some: readonly LabelledLine[]): number =>
    some.filter(({ label }) => label === "noop" || label === "essay").length;
  const repositories = [...groupBy(lines, ownerOf).values()].sort((a, b) => faults(b) - faults(a));
  const folds = Array.from({ length: FOLDS }, (): LabelledLine[] => []);
  for (const repository of repositories)
    folds.toSorted((a, b) => faults(a) - faults(b) || a.length - b.length)[0]?.push(...repository);
  return folds;
}

const { own, bodies, reference } = readInputs();
const folds = foldsOf([...reference, ...bodies]);
// Word usage looks at no label, so one lexicon serves every fold.
const lexicon = learnLexicon(own);
const examples = examplesOf([...own, ...sampleOf(bodies), ...reference], lexicon);
const letters = examples.map(({ line }) => lettersOf(line));

function scoreUnseen(lines: readonly LabelledLine[]): Scored[] {
  const owners = new Set(lines.map(ownerOf));
  const copies = new Set(lines.map(lettersOf));
  const others = examples.filter(({ line }, at) => !owners.has(ownerOf(line)) && !copies.has(letters[at] as string));
  return scoreLines(lines, train(others, lexicon));
}

const all = folds.flatMap(scoreUnseen);
const referenced = new Set(reference);
const sets = {
  both: all,
  reference: all.filter(({ line }) => referenced.has(line)),
  bodies: all.filter(({ line }) => !referenced.has(line)),
};
for (const fault of FAULTS)
  for (const [name, scored] of Object.entries(sets)) {
    console.log(`${fault}, ${name}`);
    for (const threshold of [0.5, 0.6, 0.65, 0.7, 0.72, 0.75, 0.8, 0.85, 0.9])
      console.log(`  at ${threshold}: ${describe(tally(scored, fault, threshold))}`);
  }
