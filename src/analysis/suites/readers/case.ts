import type { Datum } from "../../../skill/facts/datum.ts";
import type { EvalAssertion, EvalCase, EvalText, EvalTrigger } from "../types.ts";
import { detailsOf } from "./case-details.ts";
import {
  CHECK_KEYS,
  CODE_KEYS,
  CONTEXT_KEYS,
  EXPECTATION_KEYS,
  FLAG_KEYS,
  LABEL_KEYS,
  OPERAND_KEYS,
  PROMPT_KEYS,
  WORDING_KEYS,
} from "./keys.ts";
import { markOf } from "./marks.ts";

const YES = /^(?:(?:should[-_ ]?)?(?:trigger|activate)|positive)$/i;
const NO =
  /^(?:(?:should[-_ ]?)?(?:not?|non|anti)[-_ ]?(?:trigger|activate)|negative[-_ ]trigger|trigger[-_ ]negative)$/i;
const NEGATIVE_NAME =
  /(?:^|[^a-z])(?:anti|no|not|non|negative)[-_ ]?(?:trigger|activate|activation)(?![a-z])|(?:^|[-_])neg(?:ative)?[-_]?\d*$/i;

export function flagOf(flag = ""): EvalTrigger {
  const text = flag.toLowerCase();
  return /^(?:true|yes|y|1)$/.test(text) ? "yes" : /^(?:false|no|n|0)$/.test(text) ? "no" : "unknown";
}

function triggerOf(node: Datum): EvalTrigger {
  const flag = flagOf((node.get(...FLAG_KEYS) ?? node.get("expected", "expect")?.get(...FLAG_KEYS))?.text);
  if (flag !== "unknown") return flag;
  if (flagOf(node.get("should_not_trigger")?.text) === "yes") return "no";
  const expected = node.get("expected_skill", "expectedSkill");
  if (expected && (expected.value === null || /^(?:none|null)$/i.test(expected.text))) return "no";
  const labels = node.texts(...LABEL_KEYS, "trigger");
  if (labels.some((label) => NO.test(label) || /^(?:negative|near[-_ ]miss)$/i.test(label))) return "no";
  if (labels.some((label) => YES.test(label))) return "yes";
  return node.texts("id", "name", "eval_name", "tags").some((name) => NEGATIVE_NAME.test(name)) ? "no" : "unknown";
}

export function promptOf(node: Datum): Datum | undefined {
  const direct = node.scalar(...PROMPT_KEYS) ?? node.get("input", "inputs", "execution")?.scalar(...PROMPT_KEYS);
  if (direct) return direct;
  for (const turn of node.all("turns", "messages", "conversation")) {
    const said = turn.isMap ? turn.scalar("user", "content", "text", ...PROMPT_KEYS) : turn;
    if (said && (turn.get("role")?.text ?? "user") === "user") return said;
  }
  const blank = (node.get("inputs") ?? node).get(...PROMPT_KEYS);
  return blank?.isMap || blank?.isList ? undefined : blank;
}

export function code(wording: EvalText): EvalAssertion {
  return { kind: "code", wording };
}

export function prose(wording: EvalText): EvalAssertion {
  return { kind: "prose", wording };
}

/** The scalars that a structured expectation holds, a few levels down. */
export function leavesOf(node: Datum, depth = 5): Datum[] {
  if (!node.isMap && !node.isList) return node.text ? [node] : [];
  const parts = node.isList ? node.items : node.all(...node.keys.filter((key) => !FLAG_KEYS.includes(key)));
  return depth === 0 ? [] : parts.flatMap((part) => leavesOf(part, depth - 1));
}

export function assertionsOf(check: Datum): EvalAssertion[] {
  if (!check.isMap) return leavesOf(check).map(prose);
  const type = check.get("type")?.text ?? "";
  const operand = check.scalar(...OPERAND_KEYS);
  if (operand) return [/rubric|llm|semantic|judge/i.test(type) ? prose(operand) : code(operand)];
  const wording = check.scalar(...WORDING_KEYS);
  const config = check.get("config");
  if (wording && !config) return [/regex|exact|contains|equal/i.test(type) ? code(wording) : prose(wording)];
  return leavesOf(config ?? check).map(code);
}

/** An entry that carries its own content needs no file. */
export function inputsOf(entries: readonly Datum[]): Datum[] {
  return entries.flatMap((entry) => {
    if (!entry.isMap) return typeof entry.value === "string" && entry.text ? [entry] : [];
    return entry.scalar("src", "source") ?? [];
  });
}

function isEmpty({ value, keys, items }: Datum): boolean {
  return !value || (typeof value === "object" && keys.length === 0 && (!Array.isArray(value) || items.length === 0));
}

/** Undefined for a record without a prompt. A bare string is a prompt with nothing expected. */
export function readCase(
  node: Datum,
  prompt: EvalText | undefined = node.isMap ? promptOf(node) : node,
): EvalCase | undefined {
  if (!prompt || node.isList) return undefined;
  const input = node.get("input", "inputs");
  const stated = node.scalar(...EXPECTATION_KEYS, "expect");
  const isLabel = stated !== undefined && (YES.test(stated.text) || NO.test(stated.text));
  const structured = node
    .all(...EXPECTATION_KEYS, "expect", "expected_results")
    .filter((one) => one.value !== stated?.value);
  return {
    id: node.scalar("id"),
    prompt,
    expectation: isLabel ? undefined : stated,
    assertions: [
      ...node.all(...CHECK_KEYS).flatMap(assertionsOf),
      ...[...node.all(...CODE_KEYS), ...structured].flatMap((one) => leavesOf(one)).map(code),
    ],
    files: inputsOf([...node.all("files", "input_files"), ...(input?.all("context_files") ?? [])]),
    hasContext: [...node.all(...CONTEXT_KEYS), ...(input?.all(...CONTEXT_KEYS) ?? [])].some((one) => !isEmpty(one)),
    trigger: triggerOf(node),
    trials: node.count("trials", "runs"),
    labels: node.texts("id", "name", "eval_name", "title", "description", "type", "kind", "category", "tags").join(" "),
    placeholder: markOf(node),
    about: skillsNamedBy(node),
    reaches: node
      .texts("expected_skill", "expectedSkill", "expected_skills", "lead_skill")
      .filter((name) => !/^(?:none|null)$/i.test(name)),
    avoids: node.texts("near_miss_skills"),
    details: (skill) => detailsOf(skill, node, prompt, isLabel ? undefined : stated),
  };
}

export function skillsNamedBy(node: Datum): string[] {
  const names = node.texts("skill_name", "skillName", "skill", "skills", "skill_path", "target_skill");
  return [...names, ...(node.get("tags", "metadata")?.texts("skill", "skill_name") ?? [])];
}
