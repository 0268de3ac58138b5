import { parseSummary } from "../../analysis/results/readers/summary.ts";
import { type RecordedTask, type RecordedTaskRun, SUMMARY_FILE } from "../../analysis/results/summary.ts";
import type { Arm } from "../../analysis/results/types.ts";
import { fields, textOf } from "../../analysis/results/values.ts";
import type { TaskCase } from "../../analysis/suites/runnable/types.ts";
import { UsageError } from "../../base/errors.ts";
import { excerpt } from "../../base/text/wording.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { planRegrading } from "../evals-run/grade-again.ts";
import { type RunState, readJson, type SavedIteration, savedIterations } from "../evals-run/record/iterations.ts";
import { armsOf, type Recording } from "../evals-run/record/recording.ts";
import type { NumberedTrial } from "../evals-run/record/store.ts";
import { savedTrial, trialFolder } from "../evals-run/record/trial.ts";

/** One side of a pair of runs. */
export interface Side {
  readonly arm: Arm;
  readonly run: RecordedTaskRun | undefined;
  readonly saved: NumberedTrial | undefined;
}

/** An iteration as it is on disk now. The summary says what ran, so cases that the suite has since lost are there too. */
export interface Review extends SavedIteration {
  readonly state: RunState;
  readonly recording: Recording;
  readonly skill: Skill;
}

/** The numbered iteration, or else the latest that ran tasks. */
export function findIteration(skill: Skill, number: number | undefined): SavedIteration | undefined {
  for (const saved of savedIterations(skill)) {
    if (number === undefined ? saved.summary.tasks.length > 0 : basename(saved.folder) === `iteration-${number}`)
      return saved;
  }
  return undefined;
}

export function openReview(skill: Skill, folder: string, redact: (text: string) => string): Review {
  const name = basename(folder);
  const saved = findIteration(skill, Number(name.replace("iteration-", "")));
  if (!saved) throw new UsageError(`${name} cannot be read: ${parseSummary(readJson(folder, SUMMARY_FILE))}.`);
  const { state, summary } = saved;
  if (!state) throw new UsageError(`${name} has only its summary here, and no outputs to review.`);
  if (summary.tasks.length === 0) throw new UsageError(`${name} ran only triggers, which have no outputs to review.`);
  return { ...saved, skill, state, recording: planRegrading(skill, saved, state, redact, false).recording };
}

/** The suite's case, unless it has changed since the runs were graded. */
export function presentCase({ recording }: Review, { id, hash, checks }: RecordedTask): TaskCase | undefined {
  const task = recording.cases.tasks.find((one) => one.id === id);
  const isSame =
    task?.checks.length === checks.length &&
    recording.hashesOf(task).whole === hash &&
    task.checks.every(({ text }, at) => recording.store.redact(excerpt(text, 160)) === checks[at]?.text);
  return isSame ? task : undefined;
}

export function promptOf({ folder }: Review, { id }: RecordedTask): string {
  return textOf(fields(readJson(folder, `eval-${id}/eval_metadata.json`)).prompt) ?? "";
}

export function trialNumbers({ runs }: RecordedTask): number[] {
  return [...new Set(runs.map(({ trial }) => trial))].sort((a, b) => a - b);
}

/** The runs with one number, that of the skill first. */
export function sidesOf({ folder, summary }: Review, { id, runs }: RecordedTask, trial: number): Side[] {
  return armsOf(summary.baseline).map((arm) => {
    const key = { id, arm, trial };
    const run = runs.find((one) => one.arm === arm && one.trial === trial);
    const saved = run && savedTrial.safeParse(readJson(folder, `${trialFolder(key)}/trial.json`)).data;
    return { arm, run, saved: saved && { ...saved, key } };
  });
}

/** An outage is nothing to compare with. */
export function isPair(sides: readonly Side[]): boolean {
  return sides.length === 2 && sides.every(({ saved }) => saved?.trace !== undefined && saved.error === undefined);
}

export function pairNumbers(review: Review, task: RecordedTask): number[] {
  return trialNumbers(task).filter((trial) => isPair(sidesOf(review, task, trial)));
}

export function sideName({ summary: { baseline } }: Review, arm: Arm): string {
  if (baseline.kind !== "ref") return arm === "with" ? "With the skill" : "Without the skill";
  return arm === "with" ? "The new skill" : `The skill at ${excerpt(baseline.ref)}`;
}
