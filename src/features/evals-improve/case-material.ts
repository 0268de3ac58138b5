import { isJudged } from "../../analysis/suites/checks/build.ts";
import { runnableCases } from "../../analysis/suites/runnable/cases.ts";
import type { CaseInput, Check, SuiteScript, TaskCase, TriggerCase } from "../../analysis/suites/runnable/types.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";

const MOST_INPUT_CHARS = 200_000;

/** All the text of one case that a revision could copy. */
export interface Material {
  readonly id: string;
  readonly prompts: readonly string[];
  /** The names and the text of its input files. */
  readonly inputs: readonly string[];
  /** What its checks look for, letter by letter. */
  readonly literals: readonly string[];
  /** Its prose assertions. */
  readonly assertions: readonly string[];
  readonly expectedOutput: string;
  /** Its patterns, its graders' code and its reference solution, which may hold the answer. */
  readonly code: readonly string[];
}

export function inputText({ repo }: Skill, input: CaseInput): string {
  return ("from" in input ? repo.open(input.from).text : input.content).slice(0, MOST_INPUT_CHARS);
}

/** A check that forbids something gives no answer away. */
function demandsIn(checks: readonly Check[]): Check[] {
  return checks
    .filter(({ negated, aboutSkill }) => !negated && !aboutSkill)
    .flatMap((check) => (check.test.type === "set" ? demandsIn(check.test.checks) : check));
}

function unescaped(pattern: string): string {
  return pattern
    .replace(/\\b|^\^|\$$/g, "")
    .replace(/\\s[*+?]?/g, " ")
    .replace(/\{[\d,]*\}/g, "+")
    .replace(/\\(\W)\??/g, "$1");
}

/** The choices of a pattern that is no more than a list of them. */
function literalsIn(pattern: string): string[] {
  const choices = pattern.replace(/^\((?:\?:)?([^()]*)\)$/, "$1");
  if (/[()[\]]/.test(choices.replace(/\\./g, ""))) return [];
  return choices
    .split("|")
    .filter((one) => !/\\[dwDWS]|[*+?{]/.test(one.replace(/\\s[*+?]?|\\\W/g, "")))
    .map(unescaped);
}

function materialOfCase(skill: Skill, one: TaskCase | TriggerCase): Material {
  const task = "checks" in one ? one : undefined;
  const checks = demandsIn(task?.checks ?? []);
  const scriptText = ({ command, inputs }: SuiteScript): string[] => [
    command,
    ...inputs.map((input) => inputText(skill, input)),
  ];
  const code = checks.flatMap(({ test }) => {
    if (test.type === "regex") return unescaped(test.pattern);
    if (test.type === "javascript")
      return "body" in test.source ? test.source.body : inputText(skill, { to: "", ...test.source });
    return test.type === "script" ? scriptText(test.script) : [];
  });
  return {
    id: one.id,
    prompts: one.prompts,
    inputs: one.inputs.flatMap((input) => [basename(input.to), inputText(skill, input)]),
    literals: checks.flatMap(({ test }) =>
      test.type === "contains" ? test.value : test.type === "regex" ? literalsIn(test.pattern) : [],
    ),
    assertions: checks.filter(isJudged).map(({ text }) => text),
    expectedOutput: task?.expectedOutput ?? "",
    code: [...code, ...(task?.solution ? scriptText(task.solution) : [])],
  };
}

export function materialOf(skill: Skill): Material[] {
  const { tasks, triggers } = runnableCases(skill);
  return [...tasks, ...triggers].map((one) => materialOfCase(skill, one));
}
