import { excerpt, listOf, nearest } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { kindOf } from "../checks/typed.ts";
import { markOf } from "../readers/marks.ts";
import { type EvalProblem, type EvalText, textAt } from "../types.ts";
import { patternRejections } from "./patterns.ts";

// From `internal/models` in microsoft/waza. Early releases pass over a key that they do not know, and later ones
// refuse the task. Either way it has no effect.

interface Level {
  /** As in "it belongs …". */
  readonly place: string;
  readonly keys: readonly string[];
  /** Its keys are checks, and seldom change. Elsewhere waza keeps gaining keys, and only a slip is reported. */
  readonly isClosed?: true;
}

const SUITE: Level = { place: "at the top of the suite", keys: "graders metrics tasks tasks_from hooks".split(" ") };
const CONFIG: Level = {
  place: "under `config`",
  keys: "trials_per_task timeout_seconds parallel max_workers fail_fast executor model skill_directories max_attempts judge_model".split(
    " ",
  ),
};
const TASK: Level = {
  place: "at the top of the task",
  keys: "id name description tags enabled context_dir timeout_seconds inputs expected graders".split(" "),
};
const INPUTS: Level = {
  place: "under `inputs`",
  keys: "prompt prompt_file context files repos workdir environment follow_up_prompts".split(" "),
};
const EXPECTED: Level = {
  place: "under `expected`",
  keys: "output_contains output_not_contains output_contains_any should_trigger outcomes tool_calls behavior".split(
    " ",
  ),
  isClosed: true,
};
const BEHAVIOR: Level = {
  place: "under `expected.behavior`",
  keys: "max_tool_calls max_iterations max_tokens max_response_time_ms required_tools forbidden_tools".split(" "),
  isClosed: true,
};
const TEXT_CONFIG: Level = {
  place: "under the `config` of a `text` grader",
  keys: "contains not_contains contains_cs not_contains_cs regex_match regex_not_match".split(" "),
  isClosed: true,
};
/** Settings of the commonest graders, which belong under `config`. */
const GRADER_SETTINGS = [
  ...TEXT_CONFIG.keys,
  ..."assertions must_exist must_not_exist content_patterns required_skills expect_tools reject_tools".split(" "),
];
/** Words that a later release could well take at a second level. */
const COMMON = /^(?:id|name|description|tags|context|context_dir|environment|timeout_seconds|repos|workdir)$/;
/** Any other key may be a setting of a runner that extends waza's format. */
const NAMES_CHECK = /output|contain|match|regex|[ie][nx]clude|mention|keyword|^max_|^must_|tools?(?:_|$)/;
/** Published suites label prompts with it, and it is read here as `should_trigger`. */
const TOLERATED = "skill_activated";
/** More than any level of a real task has. */
const MOST_KEYS = 50;

/** A value knows where it stands, and its key is just before it. */
function keyOf(map: Datum, key: string): EvalText {
  const { file, span } = map.get(key) as Datum;
  const start = file.text.lastIndexOf(`${key}:`, span.start - 1);
  return start < 0 ? { text: key, file, span } : textAt(file, start, start + key.length);
}

/** The key for the same check, as `output_not_contains` is for `output_excludes`. */
function synonym(key: string, { keys }: Level): string | undefined {
  const wanted = kindOf(key);
  return wanted && keys.find((one) => kindOf(one)?.kind === wanted.kind && kindOf(one)?.negated === wanted.negated);
}

function adviceOn(key: string, level: Level): string | undefined {
  const homes = level === TEXT_CONFIG ? [] : [TASK, INPUTS, EXPECTED, BEHAVIOR];
  const home = homes.find(({ keys }) => keys.includes(key));
  if (home && (level.isClosed || !COMMON.test(key))) return `Move it: it belongs ${home.place}.`;
  const near = nearest(key, level.keys);
  const meant = level.isClosed ? (synonym(key, level) ?? near) : key.length > 4 && near;
  if (meant) return `Did you mean \`${meant}\`?`;
  const known = level.keys.map((one) => `\`${one}\``);
  return level.isClosed && (kindOf(key) || NAMES_CHECK.test(key))
    ? `Use ${listOf(known, "or")}, or a grader of another type.`
    : undefined;
}

function* strayKeys(node: Datum | undefined, level: Level): Generator<EvalProblem> {
  for (const key of node?.keys.slice(0, MOST_KEYS) ?? []) {
    const help = level.keys.includes(key) || key === TOLERATED ? undefined : adviceOn(key, level);
    const message = `waza reads no \`${excerpt(key, 40)}\` ${level.place}, so it ignores the key or refuses the task`;
    if (help) yield { at: keyOf(node as Datum, key), message, help };
  }
}

/** The keys of `home` that stand at another level of the suite's own file, and not also where they belong. */
function* misplaced(
  node: Datum | undefined,
  level: Level,
  home: Level,
  other: Datum | undefined,
): Generator<EvalProblem> {
  for (const key of home.keys.filter((one) => node?.get(one) && !other?.get(one))) {
    yield {
      at: keyOf(node as Datum, key),
      message: `waza reads no \`${key}\` ${level.place}, so it ignores the key or refuses the suite`,
      help: `Move it: it belongs ${home.place}.`,
    };
  }
}

function* faultsOfGrader(grader: Datum): Generator<EvalProblem> {
  const config = grader.get("config");
  if (grader.get("type")?.text === "text") yield* strayKeys(config, TEXT_CONFIG);
  for (const key of grader.keys.filter((one) => GRADER_SETTINGS.includes(one) && !config?.get(one))) {
    yield {
      at: keyOf(grader, key),
      message: `waza reads a grader's \`${key}\` only under its \`config\`, so this check never runs`,
      help: "Move it under `config`.",
    };
  }
}

function* faultsOfTask(task: Datum): Generator<EvalProblem> {
  const expected = task.get("expected");
  yield* strayKeys(task, TASK);
  yield* strayKeys(task.get("inputs"), INPUTS);
  yield* strayKeys(expected, EXPECTED);
  yield* strayKeys(expected?.get("behavior"), BEHAVIOR);
  for (const grader of task.all("graders")) yield* faultsOfGrader(grader);
}

/** Other harnesses list files of tasks too. waza does not start without its `config`, and has two executors. */
function isForWaza(root: Datum): boolean {
  const config = root.get("config");
  const executor = config?.scalar("executor")?.text;
  return executor ? /^(?:mock|copilot-sdk)$/.test(executor) : config?.get("trials_per_task") !== undefined;
}

export function wazaRejections(root: Datum, tasks: readonly Datum[]): EvalProblem[] {
  if (!isForWaza(root)) return [root, ...tasks].flatMap((one) => patternRejections(one, "any"));
  // The rows of `tasks_from` have columns of the author's choosing.
  const written = tasks.filter((task) => /\.ya?ml$/.test(task.file.path) && !markOf(task));
  // Runners in other languages read the format too, and take `mock`.
  const engine = root.get("config")?.get("executor")?.text === "copilot-sdk" ? "go" : "any";
  return [
    ...misplaced(root, SUITE, CONFIG, root.get("config")),
    ...misplaced(root.get("config"), CONFIG, SUITE, root),
    ...root.all("graders").flatMap((grader) => [...faultsOfGrader(grader)]),
    ...written.flatMap((task) => [...faultsOfTask(task)]),
    ...[root, ...written].flatMap((one) => patternRejections(one, engine)),
  ];
}
