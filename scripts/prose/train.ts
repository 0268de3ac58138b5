// Writes the weights that ship. See docs/measurements/prose.md.

import fs from "node:fs";
import { CLASSIFIER_FILE, encodeClassifier } from "../../rules/body/lib/classifier.ts";
import { examplesOf, sampleOf, train } from "./examples.ts";
import { readInputs } from "./inputs.ts";
import { learnLexicon } from "./usage.ts";

const { own, bodies, reference } = readInputs();
const lexicon = learnLexicon(own);
const examples = examplesOf([...own, ...sampleOf(bodies), ...reference], lexicon);
const bytes = encodeClassifier(train(examples, lexicon));
fs.writeFileSync(`rules/body/lib/${CLASSIFIER_FILE}`, bytes);
console.log(`${examples.length} examples, ${lexicon.table.length} words, ${bytes.length} bytes`);
