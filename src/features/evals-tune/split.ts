import { promptKey } from "../../analysis/suites/cases.ts";
import { hashOf } from "../../analysis/suites/runnable/case-hashes.ts";
import type { TriggerCase } from "../../analysis/suites/runnable/types.ts";
import { groupBy, wordSet } from "../../base/text/collections.ts";
import { compareText, excerpt, listOf, plural } from "../../base/text/wording.ts";
import { FEWEST_TO_CONFIRM } from "./scores.ts";

export interface Sets {
  /** The model sees these, and they pick the winner. */
  readonly choose: readonly TriggerCase[];
  /** These only test the winner. */
  readonly confirm: readonly TriggerCase[];
}

export interface Split extends Sets {
  /** How many of them the suite placed. */
  readonly declared: number;
  readonly notes: readonly string[];
}

type Side = keyof Sets;

const TRAINING = wordSet("train training tune tuning fit heldin seen");
const HELD_BACK = wordSet(
  "validation validate valid val test testing holdout heldout holdback heldback held eval evaluation unseen hidden",
);
const DEVELOPMENT = wordSet("dev development");

export function textOf({ prompts }: TriggerCase): string {
  return prompts.join("\n");
}

function spellingOf({ split = "" }: TriggerCase): string {
  return split
    .toLowerCase()
    .replace(/[^\p{L}]/gu, "")
    .replace(/(?:set|split)$/, "");
}

/** `dev` is what is held back from `train`, and what is worked on beside `test`. */
function sideFinder(cases: readonly TriggerCase[]): (one: TriggerCase) => Side | undefined {
  const uses = (names: ReadonlySet<string>): boolean => cases.some((one) => names.has(spellingOf(one)));
  const development = uses(TRAINING) && !uses(HELD_BACK) ? "confirm" : "choose";
  return (one) => {
    const name = spellingOf(one);
    if (DEVELOPMENT.has(name)) return development;
    return TRAINING.has(name) ? "choose" : HELD_BACK.has(name) ? "confirm" : undefined;
  };
}

/** Keeps the suite's own split, and deals the other prompts of each label so as to even the two sets. */
export function splitPrompts(cases: readonly TriggerCase[], seed: number): Split {
  const sideOf = sideFinder(cases);
  const keyOf = (one: TriggerCase): string => promptKey(textOf(one).trim());
  // A repeat would count twice, or show the model a prompt that is held back.
  const distinct = [...groupBy(cases, keyOf).values()].flatMap(
    (repeats) => repeats.find((one) => sideOf(one) === "confirm") ?? repeats.find(sideOf) ?? repeats.slice(0, 1),
  );
  const placed = (side: Side): TriggerCase[] => distinct.filter((one) => sideOf(one) === side);
  const sets = { choose: placed("choose"), confirm: placed("confirm") };
  const declared = sets.choose.length + sets.confirm.length;
  // A suite that marks only what it holds back means the rest for training.
  const isRestTraining = sets.choose.length === 0 && sets.confirm.length >= FEWEST_TO_CONFIRM;
  const free = distinct
    .filter((one) => !sideOf(one))
    .map((one) => ({ one, lot: hashOf([seed, keyOf(one)]) }))
    .sort((a, b) => compareText(a.lot, b.lot));
  for (const { one } of free) {
    const count = (side: Side): number => sets[side].filter(({ shouldFire }) => shouldFire === one.shouldFire).length;
    sets[isRestTraining || count("choose") < count("confirm") ? "choose" : "confirm"].push(one);
  }

  const unknown = [...new Set(free.flatMap(({ one }) => (one.split ? `"${excerpt(one.split)}"` : [])))];
  const repeats = cases.length - distinct.length;
  const notes = [
    unknown.length > 0 &&
      `A split of ${listOf(unknown, "or", 4)} is not known, and is read as none. Use train or test.`,
    repeats > 0 && `Left out for repeating the words of another: ${plural(repeats, "prompt")}.`,
  ].filter((note) => note !== false);
  return { ...sets, declared, notes };
}

/** Why no gain could be confirmed with these, as a clause. */
export function whyTooFew({ choose, confirm }: Sets): string | undefined {
  for (const [cases, place] of [
    [[...choose, ...confirm], "in the suite"],
    [choose, "left to choose on"],
    [confirm, "held back"],
  ] as const) {
    const lacking = [true, false].find((label) => !cases.some(({ shouldFire }) => shouldFire === label));
    if (lacking !== undefined) return `no prompt that should ${lacking ? "" : "not "}load the skill is ${place}`;
  }
  return confirm.length < FEWEST_TO_CONFIRM
    ? `only ${confirm.length} are held back, and a gain on fewer than ${FEWEST_TO_CONFIRM} is always within chance`
    : undefined;
}
