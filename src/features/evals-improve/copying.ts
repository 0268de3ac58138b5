import { clonedFiles } from "../../analysis/suites/runnable/installed.ts";
import { splitSentences } from "../../base/text/sentences.ts";
import { withLineFeeds } from "../../base/text/span.ts";
import { termsOf } from "../../base/text/words.ts";
import { canNameFiles } from "../../skill/file-kinds.ts";
import type { Skill } from "../../skill/skill.ts";
import { type Material, materialOf } from "./case-material.ts";
import { blocksOf, copiedRuns, type Passage, passagesOf } from "./copied-runs.ts";
import { copiedValues } from "./copied-values.ts";
import { Haystack } from "./particulars.ts";

export interface Copy {
  /** The case. */
  readonly id: string;
  readonly of: "answer" | "input" | "prompt";
  readonly texts: readonly string[];
  /** The new words, where a passage may have been reworded and could not be found by its own. */
  readonly as?: string;
}

/** What a revision may repeat without copying. */
export interface Setting {
  readonly cases: readonly Material[];
  /** The skill as it was. */
  readonly held: Haystack;
  readonly heldTerms: ReadonlySet<string>;
  /** The feedback that holds for every case, and may name anything. */
  readonly rules: Haystack;
  /** The feedback that asks for something, and does not just give a case's answer. */
  readonly requests: Haystack;
  /** The passages of the skill and of those requests. */
  readonly known: readonly Passage[];
}

const GENERAL = /\b(?:always|never|every|whenever|by default|as a rule|in general|(?:for|in|on) (?:all|any|each))\b/i;
const CORRECTION =
  /\b(?:should(?: have)? (?:be|been|say|said|give|given)|was|were|(?:answer|result|total) is|correct|expected)\b/i;

/** What the `added` text takes from the skill's cases. */
export function copiesIn(skill: Skill, added: string, feedback: readonly string[]): Copy[] {
  const held = withLineFeeds(
    clonedFiles(skill)
      .filter(canNameFiles)
      .map((path) => skill.open(path)?.text ?? "")
      .join("\n\n"),
  );
  const said = feedback.flatMap((text) => text.split("\n")).flatMap(splitSentences);
  const requests = said.filter((text) => GENERAL.test(text) || !CORRECTION.test(text)).join("\n\n");
  const setting: Setting = {
    cases: materialOf(skill),
    held: new Haystack(held),
    heldTerms: new Set(termsOf(held)),
    rules: new Haystack(said.filter((text) => GENERAL.test(text)).join("\n")),
    requests: new Haystack(requests),
    known: passagesOf(`${held}\n\n${requests}`),
  };
  const text = withLineFeeds(added);
  const [lines, passages] = [blocksOf(text).map((block) => new Haystack(block)), passagesOf(text)];
  const copies = setting.cases.flatMap((one) => [
    ...copiedValues(one, lines, setting),
    ...copiedRuns(one, passages, setting),
  ]);
  return copies.filter(({ texts }, at) => copies.findIndex((other) => other.texts.join() === texts.join()) === at);
}
