import { countedRuns } from "../../analysis/results/readers/summary-runs.ts";
import type { RecordedTask, RecordedTaskRun, RunSummary } from "../../analysis/results/summary.ts";
import { runnableCases } from "../../analysis/suites/runnable/cases.ts";
import { inputHash } from "../../analysis/suites/runnable/hashes.ts";
import type { TaskCase } from "../../analysis/suites/runnable/types.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Skill } from "../../skill/skill.ts";
import { gradedRun } from "../evals-run/grading/graded-run.ts";
import type { SavedIteration } from "../evals-run/record/iterations.ts";
import { type NumberedTrial, Store } from "../evals-run/record/store.ts";
import type { Output } from "../evals-run/workspace/outputs.ts";

export interface FailedCheck {
  readonly text: string;
  readonly failures: number;
  /** What the graders said, each thing once. */
  readonly evidence: readonly string[];
  /** Every run of the baseline passed it, so the skill's present text may be the cause. */
  readonly passesAtBaseline: boolean;
}

export interface Sample {
  readonly trial: NumberedTrial;
  outputs(): Output[];
}

/** How one task went with the skill. */
export interface CaseResult {
  readonly task: TaskCase;
  /** Less those that failed without loading the skill, which say nothing of its body. */
  readonly runs: number;
  readonly notLoaded: number;
  readonly failed: readonly FailedCheck[];
  /** The skill's files that its runs read. */
  readonly reads: readonly string[];
  /** The worst of its runs. Absent in a fresh clone, which has the summary alone. */
  readonly sample: Sample | undefined;
}

function resultOf(skill: Skill, store: Store, summary: RunSummary, recorded: RecordedTask, task: TaskCase): CaseResult {
  const counted = countedRuns(recorded);
  const own = counted.filter(({ arm }) => arm === "with");
  const baseline = counted.filter(({ arm }) => arm !== "with");
  const runs = own.filter(({ passed, loaded }) => passed || loaded !== false || summary.untraced);
  const trials = store.trials({ id: task.id, arm: "with" }, inputHash(skill, task));
  const trialOf = (run: RecordedTaskRun | undefined): NumberedTrial | undefined =>
    trials.find(({ key }) => key.trial === run?.trial);
  const failed = recorded.checks.flatMap(({ text }, at): FailedCheck | [] => {
    const failing = runs.filter(({ verdicts }) => verdicts?.[at] === "f");
    if (failing.length === 0) return [];
    // A summary has only the start of a check's text, and the suite's checks may have been reordered.
    const isAt = (index: number): boolean => excerpt(task.checks[index]?.text ?? "", 160) === text;
    const index = isAt(at) ? at : task.checks.findIndex((_, other) => isAt(other));
    const evidence = failing.flatMap((run) => {
      const trial = trialOf(run);
      return (trial && gradedRun(skill, task, trial).verdicts[index]?.evidence) || [];
    });
    return {
      text: task.checks[index]?.text ?? text,
      failures: failing.length,
      evidence: [...new Set(evidence)],
      passesAtBaseline: baseline.length > 0 && baseline.every(({ verdicts }) => verdicts?.[at] === "p"),
    };
  });
  const trial = trialOf(runs.toSorted((a, b) => (a.score ?? 0) - (b.score ?? 0))[0]);
  return {
    task,
    runs: runs.length,
    notLoaded: own.length - runs.length,
    failed,
    reads: runs.flatMap(({ reads = [] }) => reads),
    sample: trial && { trial, outputs: () => store.outputsOf(trial) },
  };
}

export function caseResults(skill: Skill, { folder, summary }: SavedIteration): CaseResult[] {
  const store = new Store(folder, String);
  return summary.tasks.flatMap((recorded) => {
    const task = runnableCases(skill).tasks.find(({ id }) => id === recorded.id);
    return task ? resultOf(skill, store, summary, recorded, task) : [];
  });
}
