import pLimit from "p-limit";
import { suiteHash } from "../../analysis/suites/runnable/hashes.ts";
import type { Check, TaskCase } from "../../analysis/suites/runnable/types.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Skill } from "../../skill/skill.ts";
import { needsStepScores, ungradedChecks, verdictKey } from "./grading/graded-run.ts";
import type { Judge } from "./grading/judge.ts";
import { gradeSaved } from "./grading/regrade.ts";
import { isJudged } from "./grading/score.ts";
import { chosenCases, withoutCases, withoutChecks } from "./plan/cases.ts";
import type { RunState, SavedIteration } from "./record/iterations.ts";
import { Recording } from "./record/recording.ts";
import { type NumberedTrial, Store } from "./record/store.ts";
import type { TrialSite } from "./workspace/trial-folder.ts";

/** A saved iteration, and what the suite's present checks still ask of its runs. */
export interface Regrading {
  readonly recording: Recording;
  readonly state: RunState;
  readonly runs: readonly { readonly task: TaskCase; readonly trial: NumberedTrial; readonly owed: readonly Check[] }[];
}

/** With `afresh`, the judge's verdicts are forgotten. */
export function planRegrading(
  skill: Skill,
  { folder, summary }: SavedIteration,
  state: RunState,
  redact: (text: string) => string,
  afresh: boolean,
): Regrading {
  const store = new Store(folder, redact);
  const present = chosenCases(skill, state);
  const probe = new Recording(store, skill, present, summary);
  const reasonFor = (id: string, check?: string): string | undefined =>
    summary.notRun.find((one) => one.case === id && one.check === check)?.reason;
  const unrun = [...present.tasks, ...present.triggers].filter((one) => probe.trialsOf(one).length === 0);
  const cases = withoutCases(present, (one) =>
    unrun.includes(one)
      ? (reasonFor(one.id) ?? "it is new, or its prompt or inputs have changed, so it has no run here")
      : undefined,
  );
  // A check that this machine could not run stays out, as it did then.
  const gradable = withoutChecks(cases, ({ id }, { text }) => reasonFor(id, redact(text)));

  const { format, version, tasks: _, triggers, notRun, untraced, ...heading } = summary;
  const isCovered = unrun.every(({ id }) => reasonFor(id) !== undefined);
  const recording = new Recording(store, skill, gradable, {
    ...heading,
    skill: { ...heading.skill, suiteHash: isCovered ? suiteHash(skill) : heading.skill.suiteHash },
  });
  const runs = gradable.tasks.flatMap((task) =>
    recording.trialsOf(task).map((saved) => {
      const settled = recording.withSettled(task, saved);
      const judged = new Set(afresh ? task.checks.filter(isJudged).map((check) => verdictKey(skill, task, check)) : []);
      const verdicts = Object.fromEntries(Object.entries(settled.verdicts).filter(([key]) => !judged.has(key)));
      const trial = { ...settled, verdicts, steps: afresh ? undefined : settled.steps };
      return { task, trial, owed: ungradedChecks(skill, task, trial) };
    }),
  );
  return { recording, state, runs };
}

/** Grades what is owed, and writes the iteration's files again. Says why, if the judge gave out. */
export async function regrade(
  { recording, state, runs }: Regrading,
  site: TrialSite,
  judge: Judge | undefined,
  jobs: number,
  onProgress: (done: number, total: number) => void,
): Promise<string | undefined> {
  const { skill, store } = recording;
  const grader = { skill, judge, skillsFolder: state.skillsFolder, redact: store.redact };
  let failure: string | undefined;
  let done = 0;
  recording.begin(state);
  await pLimit(jobs).map(runs, async ({ task, trial, owed }) => {
    const isOwed = owed.length > 0 || (judge !== undefined && needsStepScores(task, trial));
    // A run that the judge cannot reach keeps the verdicts that it has on disk.
    if (isOwed && failure) return;
    const graded = isOwed ? await gradeSaved(grader, site, store, task, trial) : { trial };
    failure ??= graded.outage;
    if (!graded.outage) recording.saveGraded(task, graded.trial);
    onProgress(++done, runs.length);
  });
  const wasAsked = judge !== undefined && judge.model.usage.requests > 0 && !failure;
  if (wasAsked) recording.heading = { ...recording.heading, judge: excerpt(judge.model.name, 120) };
  recording.end(state);
  return failure;
}
