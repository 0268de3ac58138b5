import {
  type ArmSummary,
  type AssertionPatterns,
  assertionPatterns,
  type FailingCase,
  failingCases,
  summariseArms,
} from "../../analysis/results/analysis.ts";
import { concernsIn } from "../../analysis/results/concerns.ts";
import { evidenceIn } from "../../analysis/results/evidence.ts";
import { isStale } from "../../analysis/results/freshness.ts";
import type { Gain } from "../../analysis/results/gain.ts";
import { withheldReason } from "../../analysis/results/outages.ts";
import { runsOfSummary } from "../../analysis/results/readers/summary-runs.ts";
import { runsIn, scoreOf } from "../../analysis/results/runs.ts";
import { isScored, latestIteration, previousIteration, type Series } from "../../analysis/results/series.ts";
import { type Stall, stallIn } from "../../analysis/results/stall.ts";
import { type FailureSplit, failureSplit } from "../../analysis/results/traces/failures.ts";
import { type Observation, observeTraces } from "../../analysis/results/traces/observe.ts";
import type { TraceLimits } from "../../analysis/results/traces/types.ts";
import type { Iteration } from "../../analysis/results/types.ts";
import {
  type Comparisons,
  comparisonsOf,
  RESULT_LIMITS,
  type ResultConcern,
  type ResultLimits,
} from "../../analysis/results/verdict.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { dirname } from "../../skill/paths.ts";
import { Repo } from "../../skill/repo.ts";
import type { Skill } from "../../skill/skill.ts";
import type { FoundSeries } from "./find.ts";
import { hasOnlyTriggers, notesOn, whyNotCompared } from "./notes.ts";
import { type RunDetails, runDetails } from "./run-details.ts";
import { namedSkill } from "./skill-title.ts";

export type Verdict = "gain" | "unclear-gain" | ResultConcern["kind"] | "no-worse" | "cannot-tell" | "triggers-only";

/** `file` is the SKILL.md that `line` is in. */
type ShownObservation = Omit<Observation, "at"> & { readonly file: string | undefined };

/** The latest iteration of one series, judged. Paths are relative to the working folder. */
export interface JudgedResults extends Partial<RunDetails> {
  /** Absent for results that could not be tied to a skill. */
  readonly skill: string | undefined;
  readonly name: string | undefined;
  readonly path: string;
  readonly iteration: string;
  readonly format: Iteration["format"];
  readonly verdict: Verdict;
  /** Why every decision is `cannot-tell`, as a clause. */
  readonly withheld: string | undefined;
  /** The skill or its suite has changed since. Absent if that is not known. */
  readonly stale: boolean | undefined;
  readonly failing: readonly FailingCase[];
  /** Absent, like `traces`, for other runners' results. */
  readonly failures: FailureSplit | undefined;
  readonly traces: readonly ShownObservation[] | undefined;
  readonly stalled: Stall | undefined;
  readonly gain: Comparisons;
  /** The previous iteration ran the very text that is now the baseline. */
  readonly previousIsBaseline: true | undefined;
  readonly arms: readonly ArmSummary[];
  readonly assertions: AssertionPatterns;
  readonly advice: readonly ResultConcern[];
  readonly history: readonly { iteration: string; score: number; points: number | undefined }[];
  readonly notes: readonly string[];
}

function overBaseline({ noSkill, oldSkill }: Comparisons): Gain | undefined {
  return noSkill ?? oldSkill;
}

function verdictOn(latest: Iteration, gain: Comparisons, [concern]: readonly ResultConcern[]): Verdict {
  if (!isScored(latest)) return hasOnlyTriggers(latest) && !withheldReason(latest) ? "triggers-only" : "cannot-tell";
  if (!latest.summary) return concern?.kind ?? (overBaseline(gain)?.clear ? "gain" : "unclear-gain");
  if (gain.oldSkill?.decision === "worse" || gain.previous?.decision === "worse") return "regression";
  const decision = overBaseline(gain)?.decision;
  return concern?.kind ?? (decision === "better" ? "gain" : decision === "no-worse" ? decision : "cannot-tell");
}

function historyOf({ iterations }: Series): JudgedResults["history"] {
  return iterations
    .map(({ read }) => read())
    .filter(isScored)
    .map((one) => ({
      iteration: excerpt(one.label),
      score: scoreOf(runsIn(one, "with")),
      points: overBaseline(comparisonsOf(one, undefined))?.points,
    }));
}

function tracesOf(project: Project, { summary, file }: Iteration, skill?: Skill): ShownObservation[] | undefined {
  if (!summary) return undefined;
  const limits = project.optionsOf("evals/traces").at(skill?.entry.path ?? file) as TraceLimits | undefined;
  return observeTraces(summary, skill, limits).map(({ at, ...one }) => ({
    ...one,
    file: at && skill && project.show(skill.entry.path),
  }));
}

export function judge(project: Project, { series, skill }: FoundSeries, k?: number): JudgedResults | [] {
  const latest = latestIteration(series);
  if (!latest) return [];
  const { summary } = latest;
  const withheld = withheldReason(latest);
  if (!summary && withheld === undefined && !isScored(latest)) return [];
  const previous = previousIteration(series, latest);
  const gain = comparisonsOf(latest, previous);
  const limits = project.optionsOf("evals/results").at(latest.file) as ResultLimits | undefined;
  const advice = isScored(latest) ? concernsIn(latest, gain, limits ?? RESULT_LIMITS) : [];
  const evidenceOf = evidenceIn(new Repo(project.tree, dirname(latest.file)));
  return {
    ...(skill ? namedSkill(project, skill) : { skill, name: undefined }),
    path: project.show(series.path),
    iteration: excerpt(latest.label),
    format: latest.format,
    verdict: verdictOn(latest, gain, advice),
    withheld,
    stale: skill && isStale(skill, latest),
    failing: failingCases(summary ? { ...latest, ...runsOfSummary(summary, evidenceOf) } : latest),
    failures: summary && failureSplit(summary),
    traces: tracesOf(project, latest, skill),
    stalled: stallIn(series, latest),
    gain,
    previousIsBaseline:
      (summary?.baseline.kind === "ref" && summary.baseline.hash === previous?.summary?.skill.hash) || undefined,
    arms: summariseArms(latest, k),
    assertions: assertionPatterns(latest),
    ...(summary && runDetails(summary, evidenceOf)),
    advice,
    history: historyOf(series),
    notes: [
      ...notesOn(series, latest, overBaseline(gain)),
      ...(previous && isScored(latest) ? whyNotCompared(latest, previous) : []),
    ],
  };
}
