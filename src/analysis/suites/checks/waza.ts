import type { Datum } from "../../../skill/facts/datum.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { StatedCheck } from "../details.ts";
import { FLAG_KEYS } from "../readers/keys.ts";
import {
  ANSWER,
  assertion,
  cannotRun,
  check,
  contains,
  fileExists,
  fileTarget,
  finished,
  matches,
  skillUsed,
  toolUsed,
  unknownType,
  weighted,
} from "./build.ts";
import { scriptOf, shellWord } from "./script.ts";
import { keyedChecks, PYTHON } from "./written.ts";

function exacts(node: Datum, ...keys: string[]): string[] {
  return node.all(...keys).map(({ exact }) => exact);
}

function textChecks(config: Datum): StatedCheck[] {
  return [
    ...exacts(config, "contains", "must_contain").map((value) => contains(ANSWER, value, true)),
    ...exacts(config, "not_contains", "must_not_contain").map((value) => contains(ANSWER, value, true, true)),
    ...exacts(config, "contains_cs").map((value) => contains(ANSWER, value, false)),
    ...exacts(config, "not_contains_cs").map((value) => contains(ANSWER, value, false, true)),
    ...exacts(config, "regex_match", "must_match").map((pattern) => matches(ANSWER, pattern)),
    ...exacts(config, "regex_not_match", "must_not_match").map((pattern) => matches(ANSWER, pattern, "", true)),
  ];
}

function fileChecks(config: Datum): StatedCheck[] {
  return [
    ...config.texts("must_exist").map((path) => fileExists(path)),
    ...config.texts("must_not_exist").map((path) => fileExists(path, true)),
    ...config.all("content_patterns").flatMap((entry) => {
      const target = fileTarget(entry.get("path")?.text ?? "");
      return [false, true].flatMap((negated) =>
        exacts(entry, negated ? "must_not_match" : "must_match").map((pattern) =>
          matches(target, pattern, "", negated),
        ),
      );
    }),
  ];
}

function toolChecks(config: Datum): StatedCheck[] {
  return [false, true].flatMap((negated) =>
    config.all(negated ? "reject_tools" : "expect_tools").map((entry) => {
      const input = entry.scalar("command_pattern", "skill_pattern", "path_pattern")?.exact;
      return toolUsed((entry.get("tool") ?? entry).text, negated, { input, flags: "i" });
    }),
  );
}

function checksOfType(skill: Skill, type: string, grader: Datum, config: Datum): StatedCheck[] {
  switch (type) {
    case "text":
    case "regex":
    case "keyword":
      return textChecks(config);
    case "file":
      return fileChecks(config);
    case "behavior":
      return keyedChecks(config, config.keys, { skill });
    case "tool_constraint":
      return toolChecks(config);
    case "skill_invocation":
      return config.texts("required_skills").map((name) => skillUsed(skill, name));
    case "prompt":
    case "llm":
      return [...config.texts("prompt"), ...grader.texts("rubric")].map((text) => assertion(text));
    case "code": {
      const reason = config.get("language")?.text === "javascript" ? "it needs what only waza records" : PYTHON;
      return [...new Set([...config.texts("assertions"), ...grader.texts("assertions")])].map((text) =>
        cannotRun(text, reason),
      );
    }
    case "program":
      return config.texts("command").map((program) => {
        const text = [program, ...exacts(config, "args")].map(shellWord).join(" ");
        return check(`\`${text}\` succeeds`, { type: "script", script: scriptOf(skill, { text, file: grader.file }) });
      });
    default:
      return [unknownType(type, grader.scalar("name")?.text)];
  }
}

export function wazaGrader(skill: Skill, grader: Datum): StatedCheck[] {
  const type = grader.get("type")?.text ?? "none";
  const checks = checksOfType(skill, type, grader, grader.get("config") ?? grader);
  const name = grader.scalar("name")?.text ?? type;
  return checks.length > 0
    ? weighted(checks, grader.count("weight") ?? 1)
    : [cannotRun(name, "it gives nothing to look for")];
}

/** What a task lists under `expected`. */
export function wazaExpected(skill: Skill, expected: Datum): StatedCheck[] {
  const others = expected.keys.filter((key) => !["outcomes", "behavior", ...FLAG_KEYS].includes(key));
  return [
    ...keyedChecks(expected, others, { skill, ignoreCase: true }),
    ...expected.all("behavior").flatMap((rules) => keyedChecks(rules, rules.keys, { skill })),
    ...expected.all("outcomes").map((outcome) => {
      const type = outcome.get("type")?.text ?? "none";
      return type === "task_completed" ? finished() : unknownType(type);
    }),
  ];
}
