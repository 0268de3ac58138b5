import type { TaskCase, TriggerCase } from "../../analysis/suites/runnable/types.ts";
import type { Recording } from "./record/recording.ts";
import type { TrialKey } from "./record/trial.ts";
import type { SkillCopy } from "./workspace/skill-copy.ts";

/** Where runs are kept. */
export type Ledger = Pick<Recording, "store" | "trialsOf" | "hashesOf" | "saveGraded">;

export interface Subject {
  readonly ledger: Ledger;
  /** The version of the skill to install, if not the plan's own. */
  readonly copy?: SkillCopy | undefined;
}

/** A run that is wanted. */
export interface Slot {
  readonly subject: Subject;
  readonly case: TaskCase | TriggerCase;
  readonly key: TrialKey;
  readonly recheck?: boolean | undefined;
}

function range(from: number, count: number): number[] {
  return Array.from({ length: count }, (_, at) => from + at);
}

/** The sides of a case run next to each other and take turns to go first, so that drift over time falls on both. */
function pair(ledger: Recording, task: TaskCase, trial: number, turn: number, recheck?: boolean): Slot[] {
  const { arms } = ledger;
  return (turn % 2 === 0 ? arms.toReversed() : arms).map((arm) => ({
    subject: { ledger },
    case: task,
    key: { id: task.id, arm, trial },
    recheck,
  }));
}

/** The first `count` numbers that no recheck of the task has taken. */
function trialNumbers(recording: Recording, task: TaskCase, count: number): number[] {
  const taken = new Set(recording.trialsOf(task).flatMap(({ recheck, key }) => (recheck ? key.trial : [])));
  return range(1, count + taken.size)
    .filter((trial) => !taken.has(trial))
    .slice(0, count);
}

/** Every case has its first trial before any has its second. */
export function roundOf(recording: Recording, taskTrials: number, triggerTrials: number): Slot[] {
  const { tasks, triggers } = recording.cases;
  const subject = { ledger: recording };
  const numbers = tasks.map((task) => trialNumbers(recording, task, taskTrials));
  return range(0, Math.max(taskTrials, triggerTrials)).flatMap((round) => [
    ...tasks.flatMap((task, at) => {
      const trial = numbers[at]?.[round];
      return trial === undefined ? [] : pair(recording, task, trial, trial + at);
    }),
    ...(round < triggerTrials
      ? triggers.map((one) => ({ subject, case: one, key: { id: one.id, trial: round + 1 } }))
      : []),
  ]);
}

/** Fresh pairs for cases that fell, numbered after their other trials. */
export function recheckOf(recording: Recording, ids: readonly string[], pairs: number): Slot[] {
  return recording.cases.tasks
    .filter(({ id }) => ids.includes(id))
    .flatMap((task) => {
      const trials = recording.trialsOf(task);
      const first =
        trials.find(({ recheck }) => recheck)?.key.trial ?? Math.max(...trials.map(({ key }) => key.trial)) + 1;
      return range(first, pairs).flatMap((trial) => pair(recording, task, trial, trial, true));
    });
}

/** Every run that a resumed iteration had begun, so that a round that was cut short is finished before it is judged. */
export function begunSlots(recording: Recording): Slot[] {
  return recording.cases.tasks.flatMap((task) => {
    const begun = new Map(recording.trialsOf(task).map(({ key, recheck }) => [key.trial, recheck]));
    return [...begun].flatMap(([trial, recheck]) => pair(recording, task, trial, trial, recheck));
  });
}
