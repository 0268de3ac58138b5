import { checkHash } from "../../../analysis/suites/runnable/hashes.ts";
import type { Check, TaskCase } from "../../../analysis/suites/runnable/types.ts";
import { fingerprintOf } from "../../../base/text/hash.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { NumberedTrial } from "../record/store.ts";
import { isJudged, type Score, scoreRun } from "./score.ts";
import type { Verdict } from "./types.ts";

// What a saved run comes to, by the case's present checks.

export interface GradedRun extends Score {
  /** One for each check. Undefined for one that does not apply to this run, or has not been graded. */
  readonly verdicts: readonly (Verdict | undefined)[];
  /** Why it has no result. */
  readonly error: string | undefined;
  readonly overLimit: boolean;
}

/** A judge also reads the expected output, so its verdict is good only for that one. */
export function verdictKey(skill: Skill, task: TaskCase, check: Check): string {
  const hash = checkHash(skill, check);
  return isJudged(check) ? fingerprintOf([hash, check.text, task.expectedOutput].join("\n")) : hash;
}

export function stepsKey({ steps }: TaskCase): string {
  return fingerprintOf(JSON.stringify(steps));
}

export function appliesTo({ key }: NumberedTrial, check: Check): boolean {
  return !check.aboutSkill || key.arm !== "without";
}

function isOverLimit({ trace }: NumberedTrial): boolean {
  return trace?.ending === "timeout" || trace?.ending === "turn-limit";
}

/** Why a run fails whatever its checks say. Otherwise doing nothing would pass every "does not". */
export function whyForfeit(trial: NumberedTrial): string | undefined {
  const { trace, outputs, deleted } = trial;
  if (isOverLimit(trial))
    return `The run used up the case's own limit on ${trace?.ending === "timeout" ? "time" : "turns"}.`;
  const isEmpty = outputs.length + deleted.length === 0 && !trace?.answers.some((answer) => answer.trim());
  return isEmpty && !trace?.events.some(({ type }) => type === "command" || type === "tool")
    ? "The agent gave no answer and changed no file."
    : undefined;
}

export const BY_A_PERSON = "A person decided this.";

export function gradedRun(skill: Skill, task: TaskCase, trial: NumberedTrial): GradedRun {
  const overLimit = isOverLimit(trial);
  if (trial.error !== undefined)
    return { verdicts: [], score: undefined, passed: false, error: trial.error, overLimit: false };
  const forfeit = whyForfeit(trial);
  const verdicts = task.checks.map((check): Verdict | undefined => {
    if (!appliesTo(trial, check)) return undefined;
    const key = verdictKey(skill, task, check);
    const outcome = trial.overruled?.[key];
    if (outcome) return { outcome, score: Number(outcome === "pass"), evidence: BY_A_PERSON };
    if (forfeit === undefined) return trial.verdicts[key];
    return check.aboutSkill ? undefined : { outcome: "fail", score: 0, evidence: forfeit };
  });
  const counted = verdicts.filter((_, at) => !task.checks[at]?.aboutSkill);
  const broken = counted.find((verdict) => verdict?.outcome === "error");
  const error = broken
    ? `a check could not be graded: ${broken.evidence}`
    : counted.includes(undefined)
      ? "it is not graded yet"
      : undefined;
  return { ...(error ? { score: undefined, passed: false } : scoreRun(task, verdicts)), verdicts, error, overLimit };
}

/** The checks that a run still needs a verdict on. */
export function ungradedChecks(skill: Skill, task: TaskCase, trial: NumberedTrial): Check[] {
  if (trial.error !== undefined || whyForfeit(trial)) return [];
  const isOwed = (check: Check): boolean =>
    (trial.verdicts[verdictKey(skill, task, check)]?.outcome ?? "error") === "error";
  return task.checks.filter((check) => appliesTo(trial, check) && isOwed(check));
}

export function needsStepScores(task: TaskCase, trial: NumberedTrial): boolean {
  return (
    task.steps.length > 0 && trial.error === undefined && !whyForfeit(trial) && trial.steps?.hash !== stepsKey(task)
  );
}
