import type { Datum } from "../../../skill/facts/datum.ts";
import { basename } from "../../../skill/paths.ts";
import { withDetails } from "../details.ts";
import { type EvalCase, type EvalTrigger, hasExpectedResult } from "../types.ts";
import { readCase } from "./case.ts";
import { sharedDetails } from "./case-details.ts";
import { markOf, withMark } from "./marks.ts";
import { type SuiteContent, withDefaults } from "./reader.ts";

const LIST_KEYS = (
  "evals cases test_cases testCases tests tasks queries expects scenarios prompts evaluations eval_cases questions " +
  "trigger_evals quality_evals trigger_tests trigger_cases eval_queries edge_cases train validation"
).split(" ");
const POSITIVE_KEYS = (
  "should_trigger shouldTrigger should_trigger_prompts should_trigger_queries positive positives positive_cases " +
  "positive_prompts positive_triggers"
).split(" ");
const NEGATIVE_KEYS = (
  "should_not_trigger shouldNotTrigger should_not_trigger_prompts should_not_trigger_queries negative negatives " +
  "negative_cases negative_prompts negative_triggers near_neighbor near_miss near_misses"
).split(" ");

const SPLITS = ["train", "validation"];
/** These hold cases only beside `train`. */
const OTHER_SPLITS = "val dev test holdout hold_out heldout held_out".split(" ");

function splitsOf(root: Datum): string[] {
  return root.get("train") ? [...SPLITS, ...OTHER_SPLITS] : SPLITS;
}

function listsUnder(node: Datum, keys: readonly string[]): Datum[] {
  return node.keys.flatMap((key) => (keys.includes(key) && node.get(key)) || []).filter(({ isList }) => isList);
}

export function caseLists(root: Datum): Datum[] {
  return root.isList ? [root] : listsUnder(root, [...LIST_KEYS, ...splitsOf(root)]);
}

function labelled(holder: Datum, keys: readonly string[], trigger: EvalTrigger): EvalCase[] {
  return listsUnder(holder, keys)
    .flatMap(({ items }) => items)
    .flatMap((item) => readCase(item, item.scalar("text")) ?? [])
    .map((one) => ({ ...one, trigger }));
}

/** Trigger sets that keep each label in a list of its own, at the top or one level down. */
function triggerLists(root: Datum): EvalCase[] {
  const holders = [
    root,
    ...root
      .all("trigger", "triggers", "triggering", ...new Set([...LIST_KEYS, ...splitsOf(root)]))
      .filter((one) => !one.get("prompt", "query")),
  ];
  return holders.flatMap((one) =>
    withSplit(
      withMark([...labelled(one, POSITIVE_KEYS, "yes"), ...labelled(one, NEGATIVE_KEYS, "no")], markOf(one)),
      root,
      one,
    ),
  );
}

/** A record is a case, or a group that holds cases. */
export function casesIn(item: Datum): EvalCase[] {
  const one = readCase(item);
  if (one) return [one];
  const inner = listsUnder(item, LIST_KEYS).flatMap(({ items }) => items.flatMap((each) => readCase(each) ?? []));
  return withMark(inner, markOf(item));
}

/** A list, a group of lists or a file that is named for a split is that split. */
function withSplit(cases: EvalCase[], root: Datum, list: Datum): EvalCase[] {
  const split =
    splitsOf(root).find((name) => root.get(name)?.value === list.value) ??
    SPLITS.find((name) => basename(root.file.path).startsWith(`${name}_`));
  return split ? cases.map((one) => withDetails(one, (details) => ({ split: details.split ?? split }))) : cases;
}

/** evals.json, trigger sets, CSV rows and their many relatives: a list of cases, bare or under a key, or one case. */
export function readCaseList(root: Datum): SuiteContent | undefined {
  const lists = caseLists(root);
  const listed = [
    ...lists.flatMap((list) => withSplit(list.items.flatMap(casesIn), root, list)),
    ...triggerLists(root),
  ];
  const cases = listed.length === 0 && root.isMap ? casesIn(root) : listed;
  const allLists = [...lists, ...listsUnder(root, [...POSITIVE_KEYS, ...NEGATIVE_KEYS])];
  const isEmpty = allLists.length > 0 && allLists.every(({ items }) => items.length === 0);
  if (cases.length === 0 && !isEmpty) return undefined;
  const isTriggerSet = cases.length > 0 && cases.every((one) => one.trigger !== "unknown" && !hasExpectedResult(one));
  const settled =
    lists.length > 0
      ? cases.map((one) => withDetails(one, (details, skill) => sharedDetails(skill, root, details)))
      : cases;
  return {
    format: isTriggerSet ? "trigger-set" : "case-list",
    cases: withDefaults(settled, {
      trials: root.count("runs_per_query", "trials", "runs"),
    }),
  };
}
