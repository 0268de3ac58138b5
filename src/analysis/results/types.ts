import type { RunSummary } from "./summary.ts";

/** What a case was run with: the skill, no skill, or the skill's older version. */
export type Arm = "with" | "without" | "old";

export const ARMS: readonly Arm[] = ["with", "without", "old"];

export interface GradedAssertion {
  readonly text: string;
  readonly passed: boolean;
  readonly evidence?: string | undefined;
}

/** How one run was graded. */
export interface Grade {
  /** From 0 to 1. */
  readonly score: number;
  readonly passed: boolean;
  /** How many checks the score rests on. */
  readonly checks: number;
  readonly assertions: readonly GradedAssertion[];
}

/** What was not measured is undefined. */
export interface Cost {
  readonly tokens?: number | undefined;
  readonly seconds?: number | undefined;
  readonly usd?: number | undefined;
}

/** One trial of one case in one arm. */
export interface Trial {
  readonly case: string;
  readonly arm: Arm;
  /** Words that may name the skill that it tests, where several skills share the results. */
  readonly about?: readonly string[];
}

/** A trial that has a score. */
export interface Run extends Trial, Grade, Cost {
  /** Of the case, where the runner records one. */
  readonly hash?: string | undefined;
  /** What its uncertain checks would add to its score, if they all passed. */
  readonly doubt?: number | undefined;
  readonly overLimit?: boolean | undefined;
}

/** A trial that has none, and counts for no figure. */
export interface Outage extends Trial {
  readonly reason: string;
}

/** The case of a run that stands for a whole arm, where only totals were recorded. */
export const TOTALS = "(all cases)";

/** The hashes of the skill and of the suite that some runs were of. */
export type Tested = Pick<RunSummary["skill"], "hash" | "suiteHash">;

export interface RecordedRuns {
  readonly format: "workspace" | "skillgrade" | "claude-plugin-eval" | "harbor" | "skill-doctor";
  readonly runs: readonly Run[];
  readonly outages?: readonly Outage[];
  /** Fresh runs of the cases that fell. They stay out of every other figure. */
  readonly rechecks?: readonly Run[];
  /** What `evals run` recorded, if it was the runner. */
  readonly summary?: RunSummary;
  /** Where another runner's results say. */
  readonly tested?: Tested | undefined;
  /** What a reader should know before trusting the figures, in whole sentences. */
  readonly notes: readonly string[];
  /** The gain that the file itself claims, as a fraction. */
  readonly recordedGain?: number | undefined;
}

/** One pass over a suite. */
export interface Iteration extends RecordedRuns {
  readonly label: string;
  /** The engine path of the file that best stands for it. */
  readonly file: string;
  readonly problems: readonly { readonly file: string; readonly message: string }[];
}
