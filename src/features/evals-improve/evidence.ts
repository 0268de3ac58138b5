import { observeTraces } from "../../analysis/results/traces/observe.ts";
import { skillHash } from "../../analysis/suites/runnable/hashes.ts";
import { sum } from "../../base/text/collections.ts";
import { plural } from "../../base/text/wording.ts";
import type { Skill } from "../../skill/skill.ts";
import { type SavedIteration, savedIterations } from "../evals-run/record/iterations.ts";
import { type Note, readFeedback } from "../feedback/feedback.ts";
import { type CaseResult, caseResults } from "./failures.ts";
import { latestFresh } from "./fresh.ts";
import { type Loss, lossesIn } from "./losses.ts";

/** What `evals review` saved. Only `feedback` is the author's own words, so only that can excuse a copy. */
export interface Reviews {
  readonly feedback: readonly Note[];
  readonly losses: readonly Loss[];
}

/** What the latest fresh iteration says is wrong with a skill. */
export interface Evidence extends Reviews {
  readonly iteration: SavedIteration;
  readonly cases: readonly CaseResult[];
  /** What the traces show together, in sentences. */
  readonly observations: readonly string[];
}

/** Feedback holds for as long as the text that it was given on. */
export function reviewsOf(skill: Skill): Reviews {
  const all = [...savedIterations(skill)]
    .filter(({ summary }) => summary.skill.hash === skillHash(skill))
    .map((iteration) => {
      const ids = iteration.summary.tasks.map(({ id }) => id);
      const { notes, preferences } = readFeedback(iteration.folder, ids);
      return { notes, losses: lossesIn(skill, iteration, preferences) };
    });
  return { feedback: all.flatMap(({ notes }) => notes), losses: all.flatMap(({ losses }) => losses) };
}

export function gatherEvidence(skill: Skill): Evidence {
  const iteration = latestFresh(skill);
  // The failures are given case by case, and a skill that did not load is no fault of its body.
  const observations = observeTraces(iteration.summary, skill)
    .filter(({ kind }) => kind !== "did-not-load" && kind !== "loaded-and-failed")
    .map(({ message, help }) => `${message}. ${help}`);
  return { iteration, cases: caseResults(skill, iteration), ...reviewsOf(skill), observations };
}

export function hasWork({ cases, feedback, losses }: Evidence): boolean {
  return feedback.length > 0 || losses.length > 0 || cases.some(({ failed }) => failed.length > 0);
}

/** What went wrong that no change to the body can mend, as a sentence. */
export function forTuning({ cases, iteration: { summary } }: Evidence): string | undefined {
  const notLoaded = sum(cases.map((one) => one.notLoaded));
  const misfired = summary.triggers.filter(
    ({ runs, shouldFire }) => runs.filter(({ fired }) => fired === !shouldFire).length >= Math.max(1, runs.length / 2),
  );
  const faults = [
    notLoaded > 0 && `the skill did not load in ${plural(notLoaded, "failed run")}`,
    !summary.untraced && misfired.length > 0 && `${plural(misfired.length, "trigger prompt")} went the wrong way`,
  ].filter(Boolean);
  return faults.length > 0
    ? `${faults.join(", and ")}. That is the description's doing, and is for \`skill-doctor evals tune\`.`
    : undefined;
}
