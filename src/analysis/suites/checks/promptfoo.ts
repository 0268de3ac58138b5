import type { Datum } from "../../../skill/facts/datum.ts";
import type { Skill } from "../../../skill/skill.ts";
import { isUnsupported, type StatedCheck } from "../details.ts";
import { filled, referredPath, type Variables, valueText } from "../readers/promptfoo-template.ts";
import {
  ANSWER,
  anchored,
  assertion,
  atMost,
  cannotRun,
  check,
  contains,
  isJudged,
  json,
  matches,
  setOf,
  skillUsed,
  unknownType,
} from "./build.ts";
import { PYTHON } from "./written.ts";

export interface PromptfooTest {
  readonly skill: Skill;
  /** The config's folder, from which `file://` starts. */
  readonly base: string;
  readonly vars: Variables;
  readonly prompt: string;
}

const MODULE = /^(file:\/\/.*\.[cm]?js)(?::(\w+))?$/;
const JUDGED: ReadonlyMap<string, string> = new Map([
  ["llm-rubric", ""],
  ["agent-rubric", ""],
  ["g-eval", ""],
  ["model-graded-closedqa", ""],
  ["factuality", "The answer is consistent with this: "],
  ["model-graded-factuality", "The answer is consistent with this: "],
]);
const G_EVAL_THRESHOLD = 0.7;

/** One line is an expression, which may follow some declarations. */
function bodyOf(code: string): string {
  if (code.includes("\n") || /^return\b/.test(code)) return code;
  const line = code.replace(/;+$/, "");
  const last = /^(?:const|let|var) /.test(line) ? line.lastIndexOf(";") + 1 : 0;
  return `${line.slice(0, last)}return ${line.slice(last).trim()}`;
}

function javascript(node: Datum, negated: boolean, { skill, base, vars, prompt }: PromptfooTest): StatedCheck {
  const written = node.get("value")?.text ?? "";
  const text = `JavaScript ${negated ? "rejects" : "accepts"} the answer: ${written}`;
  const [, reference, name = "default"] = MODULE.exec(written) ?? [];
  const from = reference && referredPath(skill.repo, base, reference);
  if (written.startsWith("file://") && !from) return cannotRun(text, "it names no JavaScript file in the repository");
  const code = from ? skill.repo.open(from).text : filled(written, vars);
  if (typeof code !== "string") return check(text, code);
  if (/\bcontext\??\.(?:provider|trace|logProbs|metadata)/.test(code))
    return cannotRun(text, "it reads what only promptfoo records");
  const source = from ? { from, name } : { body: bodyOf(code) };
  const context = { vars, prompt, config: node.get("config")?.value };
  return { ...check(text, { type: "javascript", source, context }, negated), threshold: node.count("threshold") };
}

function skillChecks(node: Datum, negated: boolean, skill: Skill): StatedCheck[] {
  return node.all("value").map((value) => {
    const name = value.isMap ? (value.scalar("name", "pattern")?.text ?? "") : value.text;
    const isCounted = (value.count("min") ?? 1) > 1 || (value.count("max") ?? 0) > 0;
    const one = skillUsed(skill, name.replace(/\*$/, ""), negated || value.count("max") === 0);
    return isCounted ? cannotRun(one.text, "it counts how often the skill loads") : one;
  });
}

/** The types that take text. */
export function valueCheck(type: string, negated: boolean, values: readonly string[], threshold?: number): StatedCheck {
  const [value = ""] = values;
  const [, ignoreCase, many] = /^(i?)contains(?:-(any|all))?$/.exec(type) ?? [];
  const lead = JUDGED.get(type);
  if (many === "any" || many === "all") {
    const parts = values.length === 1 ? value.split(",").map((part) => part.trim()) : values;
    return setOf(
      parts.map((part) => contains(ANSWER, part, ignoreCase === "i")),
      many,
      negated,
    );
  }
  if (lead !== undefined) {
    const text = lead + values.join("\n").trim();
    const mark = threshold ?? (type === "g-eval" ? G_EVAL_THRESHOLD : undefined);
    return mark === undefined
      ? assertion(text, negated)
      : { ...check(text, { type: "rubric" }, negated), threshold: mark };
  }
  if (ignoreCase === undefined && !["regex", "equals", "starts-with"].includes(type))
    return unknownType(type, `${type}: ${value}`);
  if (values.length !== 1) return cannotRun(type, "its value is not one piece of text");
  if (ignoreCase !== undefined) return contains(ANSWER, value, ignoreCase === "i", negated);
  return type === "regex"
    ? matches(ANSWER, value, "", negated)
    : anchored(ANSWER, type === "equals" ? "be" : "start with", value, false, negated);
}

function setChecks(node: Datum, negated: boolean, test: PromptfooTest): StatedCheck[] {
  const parts = node.all("assert").flatMap((part) => promptfooChecks(part, test));
  const threshold = node.count("threshold");
  const isPlain = !negated && (threshold ?? 1) === 1;
  return isPlain && parts.some((part) => isJudged(part) || part.aboutSkill || isUnsupported(part.test))
    ? parts
    : [setOf(parts, threshold ?? "all", negated)];
}

function unweighted(node: Datum, test: PromptfooTest): StatedCheck[] {
  const written = node.get("type")?.text ?? "none";
  const type = written.replace(/^not-/, "");
  const negated = type !== written;
  const threshold = node.count("threshold");
  const value = node.get("value");
  const text = `${written}: ${value?.text ?? ""}`.replace(/: $/, "");
  if (node.get("transform")) return [cannotRun(text, "it transforms the answer first")];
  switch (type) {
    case "assert-set":
      return setChecks(node, negated, test);
    case "skill-used":
      return skillChecks(node, negated, test.skill);
    case "javascript":
      return [javascript(node, negated, test)];
    case "python":
      return [cannotRun(text, PYTHON)];
    case "cost":
      return [atMost("usd", threshold, negated)];
    case "latency":
      return [atMost("seconds", threshold && threshold / 1000, negated)];
    case "is-json":
    case "contains-json":
      return [value ? cannotRun(text, "it needs a JSON Schema checked") : json(type === "is-json", negated)];
  }
  const values = (value?.items ?? []).map((item) => {
    const read = valueText(test.skill.repo, test.base, item);
    return typeof read === "string" ? filled(read, test.vars) : read;
  });
  const fault = values.find((one) => typeof one !== "string");
  return [fault ? check(text, fault) : valueCheck(type, negated, values.map(String), threshold)];
}

export function promptfooChecks(node: Datum, test: PromptfooTest): StatedCheck[] {
  const checks = unweighted(node, test);
  const total = checks.reduce((sum, { weight }) => sum + weight, 0) || 1;
  return checks.map((one) => ({ ...one, weight: ((node.count("weight") ?? 1) * one.weight) / total }));
}

/** An `__expected` cell of a table of tests: `type: value`, or the whole answer. */
export function cellCheck(cell: string): StatedCheck {
  const [, not, type = "equals", threshold, value = cell] =
    /^(not-)?([a-z][a-z-]*)(?:\(([\d.]+)\))?:\s*(.*)$/s.exec(cell) ?? [];
  if (/^(?:is|contains)-json$/.test(cell)) return json(cell === "is-json", false);
  return valueCheck(
    type === "grade" ? "llm-rubric" : type,
    not !== undefined,
    [value],
    threshold === undefined ? undefined : Number(threshold),
  );
}
