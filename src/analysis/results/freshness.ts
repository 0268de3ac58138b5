import { fact } from "../../base/fact.ts";
import type { Skill } from "../../skill/skill.ts";
import { isManualOnly } from "../hosts/summary.ts";
import { runnableCases } from "../suites/runnable/cases.ts";
import { caseHash, skillHash, suiteHash } from "../suites/runnable/hashes.ts";
import type { TaskCase, TriggerCase } from "../suites/runnable/types.ts";
import { skillSeries } from "./locate.ts";
import { triggerOutage, withheldReason } from "./outages.ts";
import { countedRuns } from "./readers/summary-runs.ts";
import type { Series } from "./series.ts";
import type { RunSummary } from "./summary.ts";
import type { Iteration, RecordedRuns } from "./types.ts";

// Whether what `evals run` recorded is about the skill as it is now.

export type OwnIteration = Iteration & { readonly summary: RunSummary };

/** Those that came to a result, the latest first. */
function finishedIn({ agent, iterations }: Series): OwnIteration[] {
  const all = agent === undefined ? [] : iterations.toReversed().map(({ read }) => read());
  return all.filter((one): one is OwnIteration => one.summary !== undefined && withheldReason(one) === undefined);
}

type Tested = Pick<RunSummary["skill"], "hash" | "suiteHash">;

export function whatChanged(skill: Skill, { skill: tested }: { skill: Tested }): "skill" | "suite" | undefined {
  if (tested.hash !== skillHash(skill)) return "skill";
  return tested.suiteHash === suiteHash(skill) ? undefined : "suite";
}

/** Undefined where the runs do not say what they tested. */
export function isStale(skill: Skill, { summary, tested = summary?.skill }: RecordedRuns): boolean | undefined {
  return tested && whatChanged(skill, { skill: tested }) !== undefined;
}

/** The latest results, and what has changed since, if there are some and none is of the present skill and suite. */
export function staleResults(skill: Skill): { latest: OwnIteration; changed: "skill" | "suite" } | undefined {
  const all = skillSeries(skill).flatMap(finishedIn);
  const [latest] = all.toSorted((a, b) => Date.parse(b.summary.startedAt) - Date.parse(a.summary.startedAt));
  const changed = latest && whatChanged(skill, latest.summary);
  return latest && changed && all.every(({ summary }) => whatChanged(skill, summary)) ? { latest, changed } : undefined;
}

/** What one agent has shown of the skill's present text. */
export interface Coverage {
  /** The latest first. */
  readonly iterations: readonly OwnIteration[];
  /** As one run would have recorded it: each present case, from the latest iteration that has a result for it. */
  readonly summary: RunSummary;
  readonly covered: readonly (TaskCase | TriggerCase)[];
  readonly missing: readonly (TaskCase | TriggerCase)[];
}

function coverageBy(skill: Skill, series: Series): Coverage | [] {
  // An order to read the skill says nothing of a skill that has to be chosen.
  const iterations = finishedIn(series).filter(
    ({ summary }) => summary.skill.hash === skillHash(skill) && (!summary.forced || isManualOnly(skill)),
  );
  const [latest] = iterations;
  if (!latest) return [];
  const summaries = iterations.map(({ summary }) => summary).toReversed();
  const tasks = new Map(
    summaries
      .flatMap((one) => one.tasks)
      .filter((task) => countedRuns(task).some(({ arm }) => arm === "with"))
      .map((task) => [task.hash, task]),
  );
  const triggers = new Map(
    summaries.flatMap((summary) =>
      summary.triggers
        .filter(({ runs }) => runs.some((run) => triggerOutage(run, summary) === undefined))
        .map((one) => [one.hash, { ...one, untraced: summary.untraced }] as const),
    ),
  );
  const present = runnableCases(skill);
  const wanted = [...present.tasks, ...(isManualOnly(skill) ? [] : present.triggers)].map((one) => ({
    one,
    hash: caseHash(skill, one),
  }));
  const isCovered = ({ hash }: { hash: string }): boolean => tasks.has(hash) || triggers.has(hash);
  const pick = <Recorded>(recorded: ReadonlyMap<string, Recorded>): Recorded[] =>
    wanted.flatMap(({ one, hash }) => (recorded.has(hash) ? { ...(recorded.get(hash) as Recorded), id: one.id } : []));
  return {
    iterations,
    summary: {
      ...latest.summary,
      tasks: pick(tasks),
      triggers: pick(triggers),
      untraced: pick(triggers).some(({ untraced }) => untraced),
    },
    covered: wanted.filter(isCovered).map(({ one }) => one),
    missing: wanted.filter((each) => !isCovered(each)).map(({ one }) => one),
  };
}

/** For each agent that has results of the skill's present text, the fullest first. */
export const coverageOf = fact((skill: Skill): Coverage[] =>
  skillSeries(skill)
    .flatMap((series) => coverageBy(skill, series))
    .sort((a, b) => a.missing.length - b.missing.length),
);
