import { wordSet } from "../../../base/text/collections.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { StatedCheck } from "../details.ts";
import type { CheckTarget } from "../runnable/types.ts";
import {
  ANSWER,
  anchored,
  assertion,
  atMost,
  cannotRun,
  check,
  contains,
  fileExists,
  fileTarget,
  finished,
  json,
  matches,
  setOf,
  skillUsed,
  toolUsed,
} from "./build.ts";
import { scriptOf } from "./script.ts";

// No standard names the types of check, so a name is read by its words: `output_not_contains` is `not-contains`.

const FILLERS = wordSet("output response answer reply text content must should does is be expect expected required");
const NEGATIONS = wordSet("not no never forbidden reject");
const KINDS = Object.entries({
  contains: "contains contain include includes substring phrase contains_phrase contains_string contains_all",
  icontains: "icontains icontains_all keyword keywords contains_ci",
  any: "contains_any contain_any includes_any include_any",
  iany: "icontains_any",
  lacks: "excludes exclude absent contains_none",
  regex:
    "regex regexp pattern match matches regex_match matches_regex match_regex contains_pattern matches_pattern contains_regex",
  be: "equals equal exact_match",
  "start with": "starts_with",
  "end with": "ends_with",
  exists: "file_exists file_exist files_exist file_created artifact_exists path_exists file files",
  absent: "file_absent file_missing",
  "file contains": "file_contains file_contain file_includes",
  "file regex": "file_matches file_match file_regex file_contains_pattern",
  command: "command run_command command_succeeds shell script",
  json: "json valid_json json_valid",
  "holds json": "contains_json",
  finished: "exit_success completed task_completed",
  tool: "tool tools tool_used tool_called",
  skill: "skill_used skill_invoked skill_activated skill_loaded activation_evidence_contains",
  "tool-calls": "max_tool_calls",
  tokens: "max_tokens",
  milliseconds: "max_duration_ms max_time_ms",
  judged: "semantic llm llm_judge llm_rubric judge agent_judge rubric prose assertion assertions criteria",
});

export interface CheckKind {
  readonly kind: string;
  readonly negated: boolean;
}

export function kindOf(type: string): CheckKind | undefined {
  const words = type
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase()
    .split(/[-_ ]/);
  const name = words.filter((word) => !FILLERS.has(word) && !NEGATIONS.has(word)).join("_");
  const kind = KINDS.find(([, spellings]) => spellings.split(" ").includes(name))?.[0];
  const negated = words.some((word) => NEGATIONS.has(word));
  if (kind === "lacks") return { kind: "contains", negated: !negated };
  if (kind === "absent") return { kind: "exists", negated: !negated };
  return kind === undefined ? undefined : { kind, negated };
}

/** What a format does where a check does not say. */
export interface Dialect {
  readonly skill: Skill;
  /** In the answer. Files are searched as written. */
  readonly ignoreCase?: boolean;
  readonly anyCasePaths?: boolean;
  readonly target?: CheckTarget;
}

function targetOf(fields: Datum | undefined, dialect: Dialect): CheckTarget | undefined {
  const path = fields?.scalar("path", "file", "glob", "filename");
  if (path) return fileTarget(path.text, dialect.anyCasePaths);
  const of = fields?.get("target")?.text;
  if (of === undefined) return dialect.target ?? ANSWER;
  if (of === "output" || of === "trace") return { of };
  if (of === "answer" || of === "response") return ANSWER;
  return /\.\w+$/.test(of) ? fileTarget(of) : undefined;
}

function ignoresCase(fields: Datum | undefined, otherwise: boolean): boolean {
  const sensitive = fields?.get("case_sensitive", "caseSensitive")?.value;
  const ignored = fields?.get("ignore_case", "ignoreCase", "case_insensitive")?.value;
  return typeof sensitive === "boolean" ? !sensitive : typeof ignored === "boolean" ? ignored : otherwise;
}

function textChecks(
  { kind, negated }: CheckKind,
  values: readonly string[],
  fields: Datum | undefined,
  dialect: Dialect,
): StatedCheck[] {
  const target = targetOf(fields, dialect);
  if (!target || (kind.startsWith("file") && target.of !== "file")) {
    return [cannotRun(values.join(", "), "it does not say clearly where to look")];
  }
  const ignoreCase = ignoresCase(fields, kind.startsWith("i") || (target.of !== "file" && dialect.ignoreCase === true));
  if (kind.endsWith("any"))
    return [
      setOf(
        values.map((value) => contains(target, value, ignoreCase)),
        "any",
        negated,
      ),
    ];
  const flags = fields?.get("flags")?.text ?? (ignoreCase ? "i" : "");
  return values.map((value) => {
    if (kind === "be" || kind === "start with" || kind === "end with")
      return anchored(target, kind, value, ignoreCase, negated);
    return kind.endsWith("regex")
      ? matches(target, value, flags, negated)
      : contains(target, value, ignoreCase, negated);
  });
}

/** The checks of one kind on some values. `at` is where they were written, and holds their options if it is an object. */
export function typedChecks(type: CheckKind, values: readonly string[], at: Datum, dialect: Dialect): StatedCheck[] {
  const { kind, negated } = type;
  if (kind === "finished" || kind.endsWith("json")) {
    if (values.length > 0 || at.get("schema", "path", "file"))
      return [cannotRun(kind, "it has options that cannot be checked")];
    return [kind === "finished" ? { ...finished(), negated } : json(kind === "json", negated)];
  }
  if (values.length === 0) return [cannotRun(at.get("type")?.text ?? kind, "it gives nothing to look for")];
  const limit = Number.isFinite(Number(values[0])) ? Number(values[0]) : undefined;
  switch (kind) {
    case "judged":
      return values.map((value) => assertion(value.trim(), negated));
    case "exists":
      return values.map((path) => fileExists(path.trim(), negated, dialect.anyCasePaths ? { anyCase: true } : {}));
    case "tool":
      return values.map((tool) => toolUsed(tool, negated));
    case "skill":
      return values.map((name) => skillUsed(dialect.skill, name.replace(/^SKILL\.md$/, dialect.skill.folder), negated));
    case "tool-calls":
    case "tokens":
      return [atMost(kind, limit)];
    case "milliseconds":
      return [atMost("seconds", limit && limit / 1000)];
    case "command":
      return values.map((text) => {
        const words = `\`${text.trim()}\` ${negated ? "fails" : "succeeds"}`;
        if (at.keys.some((key) => /stdout|stderr|output|contains|match|^cwd$|^args$|^expect(?:ed)?$/.test(key))) {
          return cannotRun(words, "it has options that cannot be checked");
        }
        const script = scriptOf(dialect.skill, { text: text.trim(), file: at.file });
        return check(
          words,
          { type: "script", script, exitCode: at.count("exit_code", "expected_exit_code", "expect_exit") },
          negated,
        );
      });
    default:
      return textChecks(type, values, at, dialect);
  }
}
