import { wordSet } from "../../../base/text/collections.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import type { StatedCheck } from "../details.ts";
import { FLAG_KEYS, WORDING_KEYS } from "../readers/keys.ts";
import { assertion, cannotRun, finished, toolUsed, unknownType, weighted } from "./build.ts";
import { type CheckKind, type Dialect, kindOf, typedChecks } from "./typed.ts";

// The ways in which evals.json and its kin write a check: a sentence, `type:value`, an object, or a key with values.

export const HARNESS_FUNCTION = "it is the id of a function in the author's own harness";
export const PYTHON = "it is Python, which is not run";

const PREFIXED = /^([a-z]+(?:[-_][a-z]+)+|i?contains|regex):(.*)$/s;
const IDENTIFIER = /^[a-z][a-z\d]*(?:_[a-z\d]+)+$/;
const EXPRESSION =
  /^(?:(?:len|any|all|re\.\w+)\(.*\boutput\b|(["']).*\1 (?:not )?in output(?:\.\w+\(\))?(?:$| (?:or|and) ["']))/;
const VALUE_KEYS =
  "pattern patterns regex value values phrase phrases substring keywords needle expected command run cmd script tool skill".split(
    " ",
  );
/** Keys that say something of a check, and ask nothing of the run. */
const NOTES = wordSet(
  `${WORDING_KEYS.join(" ")} id type kind check_type weight points category severity priority critical required trap note notes reason rationale tags`,
);

function sentenceChecks(at: Datum, dialect: Dialect): StatedCheck[] {
  const { text } = at;
  const [, prefix = "", rest = ""] = PREFIXED.exec(text) ?? [];
  const value = rest.trim();
  if (prefix === "exit_status" && value === "completed") return [finished()];
  if (prefix === "tool_event_count_gte" && /^\d+$/.test(value))
    return [{ ...toolUsed("any", false, { least: Number(value) }), text }];
  const kind = kindOf(prefix);
  if (kind) return typedChecks(kind, value ? [value] : [], at, dialect);
  if (prefix.includes("_") && /^\S/.test(rest)) return [unknownType(prefix, text)];
  if (IDENTIFIER.test(text)) return [cannotRun(text, HARNESS_FUNCTION)];
  return [EXPRESSION.test(text) ? cannotRun(text, PYTHON) : assertion(text)];
}

function valuesOf(node: Datum, { kind }: CheckKind): Datum[] {
  if (kind === "exists") return node.all("path", "paths", "file", "files", "glob", "pattern", "value", "target");
  if (kind === "judged") return node.get("value", "criteria", "rubric", "prompt", ...WORDING_KEYS)?.items ?? [];
  const given = VALUE_KEYS.map((key) => node.get(key)).find((one) => one && typeof one.value !== "boolean");
  if (given) return given.items;
  // Here `text` may be what to look for, or a sentence about it.
  const text = node.scalar("text");
  const isOperand = text && !/json|finished/.test(kind) && (node.get("description") || text.text.split(" ").length < 4);
  return isOperand ? [text] : [];
}

function objectChecks(node: Datum, dialect: Dialect, implied?: CheckKind): StatedCheck[] {
  const wording = node.scalar(...WORDING_KEYS)?.text;
  const type =
    node.scalar("check_type", "type", "kind")?.text ??
    (implied ? undefined : ["pattern", "regex", "command"].find((key) => node.scalar(key)));
  const named = type === undefined ? implied : kindOf(type === "exact" ? (implied ? "contains" : "equals") : type);
  const isFlipped = node.get("negate", "negated")?.value === true || node.get("expected", "exists")?.value === false;
  const values = named ? valuesOf(node, named) : [];
  // A type that comes with a sentence and nothing to look for only sorts the sentence.
  if (
    values.length === 0 &&
    wording?.includes(" ") &&
    node.keys.every((key) => NOTES.has(key)) &&
    !/json|finished/.test(named?.kind ?? "")
  ) {
    const isUnclear = named?.negated || implied?.negated;
    return [isUnclear ? cannotRun(wording, "it gives nothing to look for") : assertion(wording)];
  }
  if (!named) {
    if (type !== undefined) return [unknownType(type, wording)];
    const keyed =
      wording === undefined
        ? node.keys.filter((key) => !NOTES.has(key))
        : node.keys.filter((key) => !NOTES.has(key) && kindOf(key) && !/^files?$/.test(key));
    if (keyed.length > 0 || wording === undefined)
      return keyedChecks(node, keyed.length > 0 ? keyed : node.keys, dialect);
    return sentenceChecks(node.scalar(...WORDING_KEYS) as Datum, dialect).map((one) => ({
      ...one,
      negated: one.negated !== isFlipped,
    }));
  }
  if (values.some(({ isMap, isList }) => isMap || isList))
    return [cannotRun(wording ?? named.kind, "its value is not text")];
  const negated = (named.negated || implied?.negated === true) !== isFlipped;
  const checks = typedChecks(
    { kind: named.kind, negated },
    values.map(({ exact }) => exact),
    node,
    dialect,
  );
  const isOwnWording = checks.length === 1 && wording && named.kind !== "judged" && values[0]?.text !== wording;
  return isOwnWording ? checks.map((one) => ({ ...one, text: wording })) : checks;
}

/** An item of a list of checks. `implied` is what the list's key says of its items. */
export function writtenChecks(node: Datum, dialect: Dialect, implied?: CheckKind): StatedCheck[] {
  if (node.isList) return node.items.flatMap((item) => writtenChecks(item, dialect, implied));
  if (!node.isMap) return node.value === null ? [] : sentenceChecks(node, dialect);
  if (node.keys.length === 0) return [cannotRun("{}", "it gives nothing to look for")];
  return weighted(objectChecks(node, dialect, implied), node.count("weight", "points", "max_score"));
}

/** Keys such as `must_contain`, each of which names the type of the checks under it. */
export function keyedChecks(node: Datum, keys: readonly string[], dialect: Dialect): StatedCheck[] {
  return keys.flatMap((key) => {
    const value = node.get(key);
    if (!value || value.items.length === 0 || FLAG_KEYS.includes(key)) return [];
    if (key === "expected_checks") return value.items.map(({ text }) => cannotRun(text || key, HARNESS_FUNCTION));
    const kind = kindOf(key);
    if (!kind) return [unknownType(key, value.text ? `${key}: ${value.text}` : key)];
    if (typeof value.value === "boolean")
      return typedChecks({ ...kind, negated: kind.negated === value.value }, [], value, dialect);
    const values = value.items.filter(({ isMap }) => !isMap).map(({ exact }) => exact);
    // In a check of its own, the key has the check's options beside it.
    const options = node.get("path", "file", "flags", "ignore_case", "case_sensitive") ? node : value;
    return [
      ...(values.length > 0 ? typedChecks(kind, values, options, dialect) : []),
      ...value.items.filter(({ isMap }) => isMap).flatMap((item) => writtenChecks(item, dialect, kind)),
    ];
  });
}
