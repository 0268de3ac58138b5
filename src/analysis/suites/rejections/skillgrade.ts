import { didYouMean, excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import type { EvalProblem } from "../types.ts";
import { patternRejections } from "./patterns.ts";

// From `validateConfig` and `getGrader` in skillgrade 0.3.0.

const GRADER_TYPES = ["deterministic", "llm_rubric"];
const TASK_KEYS = /^(?:name|instruction|workspace|graders|trials|timeout)$/;
const REFUSED = "so skillgrade refuses the whole suite";

/** A task with its imports resolved. */
export interface SkillgradeTask {
  readonly task: Datum;
  readonly graders: readonly Datum[];
  readonly workspace: readonly Datum[];
}

function* faultsOfGrader(grader: Datum, type: Datum): Generator<EvalProblem> {
  const key = type.text === "deterministic" ? "run" : "rubric";
  const other = grader.keys.find((one) => !/^(?:type|weight|setup|model|provider|name)$/.test(one));
  // With no `run` it starts `tests/test.sh`, which may be there, so only a command under another key is sure to be lost.
  if (grader.get(key) || (key === "run" && !/^(?:command|cmd|script)$/.test(other ?? ""))) return;
  yield {
    at: type,
    message: `This \`${type.text}\` grader has no \`${key}\`, so skillgrade has nothing to grade with`,
    help: other ? `Add \`${key}\`, or rename \`${excerpt(other, 40)}\` to it.` : `Add \`${key}\`.`,
  };
}

function* faultsOfTask({ task, graders, workspace }: SkillgradeTask): Generator<EvalProblem> {
  const name = task.scalar("name");
  const at = name ?? task;
  const subject = name ? `The task "${excerpt(name.text, 40)}"` : "This task";
  if (!name) yield { at, message: `This task has no \`name\`, ${REFUSED}`, help: "Give the task a `name`." };
  if (!task.scalar("instruction")) {
    const help = "Add `instruction`, with what a user would type.";
    yield { at, message: `${subject} has no \`instruction\`, ${REFUSED}`, help };
  }
  const written = task.get("graders");
  if (!written?.get("$import") && (!written?.isList || written.items.length === 0)) {
    const help = "List at least one under `graders`, of the type `deterministic` or `llm_rubric`.";
    yield { at, message: `${subject} has no ${written?.isMap ? "list of graders" : "grader"}, ${REFUSED}`, help };
  }
  for (const grader of graders.filter(({ isMap }) => isMap)) {
    const type = grader.scalar("type");
    if (type && GRADER_TYPES.includes(type.text)) {
      yield* faultsOfGrader(grader, type);
      continue;
    }
    const fault = type ? `has no grader of the type "${excerpt(type.text, 40)}"` : "needs a `type` for each grader";
    yield {
      at: type ?? grader,
      message: `skillgrade ${fault}, so every trial of the task ends in an error`,
      help: `Use \`deterministic\` or \`llm_rubric\`.${type ? didYouMean(type.text, GRADER_TYPES) : ""}`,
    };
  }
  for (const entry of workspace.filter((one) => one.isMap && !(one.scalar("src") && one.scalar("dest")))) {
    const help = "Give both, or write the entry as a bare path.";
    yield { at: entry, message: `This \`workspace\` entry lacks \`src\` or \`dest\`, ${REFUSED}`, help };
  }
}

/** Other harnesses have tasks with an `instruction` too, so a suite must show that it is skillgrade's. */
function isForSkillgrade(root: Datum, defaults: Datum | undefined, tasks: readonly SkillgradeTask[]): boolean {
  // It opens no other name.
  if (!root.file.path.endsWith("/eval.yaml")) return false;
  const isOwnGrader = (grader: Datum): boolean =>
    GRADER_TYPES.includes(grader.get("type")?.text ?? "") && grader.scalar("run", "rubric") !== undefined;
  if (tasks.some(({ graders }) => graders.some(isOwnGrader))) return true;
  // With no sound grader, it shows by its version, and by tasks that have no other means of checking.
  const isBare = ({ task, graders }: SkillgradeTask): boolean =>
    task.keys.every((key) => TASK_KEYS.test(key)) &&
    graders.every(
      (one) =>
        GRADER_TYPES.includes(one.get("type")?.text ?? "") && one.keys.every((key) => /^(?:type|weight)$/.test(key)),
    );
  if (root.get("version")?.text === "1" && tasks.every(isBare)) return true;
  return /^(?:docker|local)$/.test(defaults?.get("provider")?.text ?? "") && defaults?.get("agent") !== undefined;
}

export function skillgradeRejections(
  root: Datum,
  defaults: Datum | undefined,
  tasks: readonly SkillgradeTask[],
): EvalProblem[] {
  if (!isForSkillgrade(root, defaults, tasks)) return patternRejections(root, "any");
  return tasks.flatMap((one) => (one.task.isMap ? [...faultsOfTask(one)] : []));
}
