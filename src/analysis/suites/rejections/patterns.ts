import { excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { kindOf } from "../checks/typed.ts";
import { CHECK_KEYS, CONTEXT_KEYS } from "../readers/keys.ts";
import { markOf } from "../readers/marks.ts";
import type { EvalProblem } from "../types.ts";
import { type Engine, regexFault } from "./regex-syntax.ts";

const HOLDS_CHECKS = new Set([...CHECK_KEYS, "expected", "expect"]);
/** What a case is given may be broken on purpose. */
const HOLDS_INPUTS = new Set([...CONTEXT_KEYS, "input", "inputs", "vars", "schema"]);
const MOST_DEPTH = 12;
/** A bare `pattern` or `match` may be plain text or a glob, unless it has what only a regular expression would. */
const REGEX_SIGN = /\.[*+]|\\[dswb]|\(\?|\][*+]|\w\|\w/;

/** Whether a type or a key says that its value is a regular expression, may be one, or is something else. */
function claimOf(name: string): "is" | "may be" | "is not" | undefined {
  const kind = kindOf(name)?.kind;
  if (kind && !kind.endsWith("regex")) return "is not";
  if (/regex/i.test(name) || (kind && /matches|must_(?:not_)?match/.test(name))) return "is";
  return kind || /patterns?$/.test(name) ? "may be" : undefined;
}

function* patternsOf(check: Datum, type: string): Generator<[Datum, string]> {
  const byType = claimOf(type);
  // `regex: true` is a switch, and so may be `regex: false`.
  if (check.get("regex", "is_regex")?.value === false || check.get("literal", "fixed")?.value === true) return;
  for (const key of check.keys) {
    const isOperand = /^(?:patterns?|values?)$/.test(key);
    const claim = isOperand ? (byType ?? claimOf(key)) : claimOf(key);
    if (claim !== "is" && claim !== "may be") continue;
    for (const one of check.all(key)) {
      if (typeof one.value === "string" && (claim === "is" || REGEX_SIGN.test(one.value))) yield [one, one.value];
    }
  }
}

function* patternsIn(node: Datum, isCheck: boolean, depth: number, outerType = ""): Generator<[Datum, string]> {
  if (isCheck && node.text.startsWith("regex:")) yield [node, node.text.slice("regex:".length).trim()];
  if (depth > MOST_DEPTH || !(node.isList || node.isMap)) return;
  if (node.isList) for (const item of node.items) yield* patternsIn(item, isCheck, depth + 1);
  if (!node.isMap || markOf(node)) return;
  const type = node.scalar("check_type", "type", "kind")?.text ?? outerType;
  if (isCheck) yield* patternsOf(node, type);
  for (const key of node.keys.filter((one) => !HOLDS_INPUTS.has(one))) {
    yield* patternsIn(
      node.get(key) as Datum,
      isCheck || HOLDS_CHECKS.has(key),
      depth + 1,
      key === "config" ? type : "",
    );
  }
}

/** The regular expressions that cannot compile, among the checks below `root`, or in `root` if it `isCheck`. */
export function patternRejections(root: Datum, engine: Engine, isCheck = false): EvalProblem[] {
  if (!/regex|pattern|match/i.test(root.file.text)) return [];
  return [...patternsIn(root, isCheck, 0)].flatMap(([at, pattern]) => {
    const fault = regexFault(pattern, engine);
    if (!fault) return [];
    return {
      at,
      message: `The pattern \`${excerpt(pattern)}\` does not compile, so its check cannot work: ${fault}`,
      help: "Mend the pattern. Put a backslash before a sign that is meant literally.",
    };
  });
}
