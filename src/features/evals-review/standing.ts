import type { RecordedTask, RecordedTaskRun } from "../../analysis/results/summary.ts";

/** What most needs a person comes first. */
const STANDINGS = ["failing", "uncertain", "error", "passing"] as const;

export type Standing = (typeof STANDINGS)[number];

export function runStanding({ checks }: RecordedTask, { error, passed, verdicts = "" }: RecordedTaskRun): Standing {
  if (error !== undefined) return "error";
  const hasFailed = checks.some(({ aboutSkill }, at) => !aboutSkill && verdicts[at] === "f");
  if (!passed && (hasFailed || !verdicts.includes("?"))) return "failing";
  return verdicts.includes("?") ? "uncertain" : "passing";
}

/** Of a case, or of its runs with one number. A baseline that fails is no fault of the skill's. */
export function standingOf(task: RecordedTask, trial?: number): Standing {
  const runs = task.runs.filter((run) => trial === undefined || run.trial === trial);
  const applies = (standing: Standing, run: RecordedTaskRun): boolean =>
    standing === "uncertain"
      ? run.verdicts?.includes("?") === true
      : run.arm === "with" && runStanding(task, run) === standing;
  return STANDINGS.find((standing) => runs.some((run) => applies(standing, run))) ?? "error";
}

export function worstFirst<Item>(items: readonly Item[], standing: (item: Item) => Standing): Item[] {
  return items.toSorted((a, b) => STANDINGS.indexOf(standing(a)) - STANDINGS.indexOf(standing(b)));
}
