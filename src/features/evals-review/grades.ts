import { type RecordedTask, SUMMARY_FILE } from "../../analysis/results/summary.ts";
import { fields, records, textOf } from "../../analysis/results/values.ts";
import { UsageError } from "../../base/errors.ts";
import { excerpt } from "../../base/text/wording.ts";
import { BY_A_PERSON, gradedRun, verdictKey } from "../evals-run/grading/graded-run.ts";
import { withOverruledNote } from "../evals-run/grading/overruled.ts";
import type { Verdict } from "../evals-run/grading/types.ts";
import { benchmark, evalIds } from "../evals-run/record/agentskills.ts";
import { isInUse, readJson } from "../evals-run/record/iterations.ts";
import { compactLayout, taskRun } from "../evals-run/record/summarise.ts";
import { trialFolder } from "../evals-run/record/trial.ts";
import { presentCase, type Review, type Side } from "./review.ts";

export type Ruling = "pass" | "fail";

export interface Grade {
  /** What the grader found. Undefined if it did not grade this check. */
  readonly given: Pick<Verdict, "outcome" | "evidence"> | undefined;
  readonly ruling: Ruling | undefined;
}

const OUTCOMES: Record<string, Verdict["outcome"]> = { p: "pass", f: "fail", "?": "uncertain" };

/** Why a case's grades cannot be overruled now. */
export function whyLocked(review: Review, task: RecordedTask): string | undefined {
  if (isInUse(review)) return "A run is still at work on this iteration, so its grades cannot be overruled yet.";
  return presentCase(review, task)
    ? undefined
    : "This case has changed since it was graded. To overrule a grade, run `skill-doctor evals grade` and start the review again.";
}

/** One for each of the case's checks. */
export function gradesOf(review: Review, recorded: RecordedTask, { run, saved }: Side): Grade[] {
  if (!run || !saved) return [];
  const { skill } = review.recording;
  const task = presentCase(review, recorded);
  if (task) {
    const { verdicts } = gradedRun(skill, task, { ...saved, overruled: undefined });
    return task.checks.map((check, at) => ({
      given: verdicts[at],
      ruling: saved.overruled?.[verdictKey(skill, task, check)],
    }));
  }
  const file = fields(readJson(review.folder, `${trialFolder(saved.key)}/grading.json`));
  const written = [file.expectations, file.about_skill].flatMap(records);
  return recorded.checks.map(({ text }, at) => {
    const outcome = OUTCOMES[run.verdicts?.[at] ?? ""];
    const evidence = textOf(written.find((one) => excerpt(String(one.text), 160) === text)?.evidence) ?? "";
    return evidence === BY_A_PERSON && (outcome === "pass" || outcome === "fail")
      ? { given: undefined, ruling: outcome }
      : { given: outcome && { outcome, evidence }, ruling: undefined };
  });
}

/** Sets a person's verdict on one check of one run, or with none takes it back. No other run's record changes. */
export function overrule(review: Review, recorded: RecordedTask, side: Side, at: number, ruling?: Ruling): void {
  const { recording, summary } = review;
  const { skill, store } = recording;
  const locked = whyLocked(review, recorded);
  const task = presentCase(review, recorded);
  const check = task?.checks[at];
  if (locked || !task || !check || !side.saved || !gradesOf(review, recorded, side)[at]?.given)
    throw new UsageError(locked ?? "There is no such grade.");

  const key = verdictKey(skill, task, check);
  const { [key]: _, ...others } = side.saved.overruled ?? {};
  const overruled = ruling ? { ...others, [key]: ruling } : others;
  const trial = {
    ...recording.withSettled(task, side.saved),
    overruled: Object.keys(overruled).length > 0 ? overruled : undefined,
  };
  recording.saveGraded(task, trial);

  const run = taskRun({ task, evalId: 0, trial, graded: gradedRun(skill, task, trial) });
  const runs = recorded.runs.map((one) => (one === side.run ? run : one));
  const tasks = summary.tasks.map((one) => (one === recorded ? { ...one, runs } : one));
  const changed = { ...summary, tasks, notes: withOverruledNote(summary.notes, recording) };
  store.writeJson(SUMMARY_FILE, changed, compactLayout);

  // The totals for other tools need every case as it was graded. Otherwise `evals grade` writes them.
  const cases = summary.tasks.flatMap((one) => presentCase(review, one) ?? []);
  if (cases.length < summary.tasks.length) return;
  const ids = evalIds(cases);
  const scored = cases.flatMap((one) =>
    recording.trialsOf(one).map((saved) => ({
      task: one,
      evalId: ids.get(one.id) ?? 0,
      trial: saved,
      graded: gradedRun(skill, one, saved),
    })),
  );
  store.writeJson("benchmark.json", benchmark(changed, scored));
}
