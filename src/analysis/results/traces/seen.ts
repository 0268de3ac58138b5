import { groupBy } from "../../../base/text/collections.ts";
import { excerpt, formatCount, listOf, plural } from "../../../base/text/wording.ts";
import { isCode } from "../../../skill/file-kinds.ts";
import type { Skill } from "../../../skill/skill.ts";
import { runnableCases } from "../../suites/runnable/cases.ts";
import { caseHash, skillHash } from "../../suites/runnable/hashes.ts";
import type { TaskCase } from "../../suites/runnable/types.ts";
import { countedRuns } from "../readers/summary-runs.ts";
import type { RecordedTask, RecordedTaskRun, RunSummary } from "../summary.ts";
import type { Observation, TraceLimits } from "./types.ts";

/** A scored run with the skill. */
export interface SeenRun extends RecordedTaskRun {
  readonly task: RecordedTask;
  /** One that lacks only the verdicts of uncertain checks has not failed. */
  readonly failed: boolean;
}

/** What every kind of observation starts from. */
export interface Seen {
  readonly summary: RunSummary;
  readonly limits: TraceLimits;
  /** Only if it is as it was when it ran. */
  readonly skill: Skill | undefined;
  /** The skill's present cases, by their hashes. */
  readonly cases: ReadonlyMap<string, TaskCase>;
  readonly runs: readonly SeenRun[];
  /** Those that the body can answer for. Where loading cannot be seen, any may be. */
  readonly loaded: readonly SeenRun[];
}

export function failedChecks({ task, verdicts }: RecordedTaskRun & { task: RecordedTask }): string[] {
  return task.checks.flatMap(({ text, aboutSkill }, at) => (!aboutSkill && verdicts?.[at] === "f" ? text : []));
}

export function runsSeen({ tasks, forced }: RunSummary): SeenRun[] {
  return tasks.flatMap((task) =>
    countedRuns(task)
      .filter(({ arm }) => arm === "with")
      .map((run) => {
        const isSettled = !run.doubt || failedChecks({ ...run, task }).length > 0;
        // An agent that found one of the skill's files was not kept away by the description.
        const loaded = run.loaded || forced || Boolean(run.reads?.length);
        return { ...run, task, loaded, failed: !(run.passed ?? run.score === 1) && isSettled };
      }),
  );
}

/** An `--agent-command` reports only what it chooses to, and its silence on one kind of step shows nothing. */
export function shows({ agent, untraced, reported, tasks, triggers }: RunSummary, step: "skill" | "read"): boolean {
  if (untraced || agent.id !== "command") return !untraced;
  if (reported) return reported.includes(step);
  const runs = tasks.flatMap((task) => task.runs);
  if (step === "read") return runs.some(({ reads }) => reads?.some((path) => !isCode(path)));
  return runs.some(({ loaded }) => loaded) || triggers.some((one) => one.runs.some(({ fired }) => fired));
}

export function seenIn(summary: RunSummary, known: Skill | undefined, limits: TraceLimits): Seen {
  const skill = known && skillHash(known) === summary.skill.hash ? known : undefined;
  const cases = new Map(skill ? runnableCases(skill).tasks.map((task) => [caseHash(skill, task), task]) : []);
  const runs = runsSeen(summary);
  const loaded = shows(summary, "skill") ? runs.filter((run) => run.loaded) : runs;
  return { summary, limits, skill, cases, runs, loaded };
}

export function byTask(runs: readonly SeenRun[]): SeenRun[][] {
  return [...groupBy(runs, ({ task }) => task).values()];
}

export function casesOf(runs: readonly SeenRun[]): string[] {
  return [...new Set(runs.map(({ task }) => task.id))].map((id) => excerpt(id, 80));
}

export function evidence(runs: readonly SeenRun[], of: readonly SeenRun[]): Pick<Observation, "runs" | "of" | "cases"> {
  return { runs: runs.length, of: of.length, cases: casesOf(runs) };
}

/** "3 of 5 runs". */
export function outOf(some: { length: number }, all: { length: number }): string {
  return `${formatCount(some.length)} of ${plural(all.length, "run")}`;
}

/** "case a", or "cases a and b". */
export function namedCases(cases: readonly string[]): string {
  return `${cases.length === 1 ? "case" : "cases"} ${listOf(cases, "and", 3)}`;
}

export function quoted(path: string): string {
  return `\`${excerpt(path, 100)}\``;
}
