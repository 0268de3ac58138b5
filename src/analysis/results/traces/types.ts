import type { Span } from "../../../base/text/span.ts";

export type ObservationKind =
  | "did-not-load"
  | "loaded-and-failed"
  | "missed"
  | "late"
  | "rewritten-helper"
  | "always-read"
  | "never-read"
  | "costly";

/** One thing that the traces say to change. Its texts are masked and short. */
export interface Observation {
  readonly kind: ObservationKind;
  /** The file, helper or case that it is about; or `description` or `body`. */
  readonly subject: string;
  /** Without a final full stop. */
  readonly message: string;
  readonly help: string;
  /** The runs that show it, and the runs that could have. */
  readonly runs: number;
  readonly of: number;
  readonly cases: readonly string[];
  /** In SKILL.md. Absent unless the skill is known, and is as it was when it ran. */
  readonly at?: Span | undefined;
  readonly line?: number | undefined;
  /** It is worth a reader's look, and may be no fault of SKILL.md's text, so `lint` leaves it out. */
  readonly reportOnly?: true | undefined;
}

export const TRACE_LIMITS = {
  minRuns: 8,
  minRepeats: 5,
  minCaseRuns: 3,
  everyRun: 0.9,
  chance: 0.02,
  failureRate: 0.15,
  caseCost: 3,
  runCost: 5,
  maxBodyTokens: 5000,
  maxBodyLines: 500,
};

/** The options of `evals/traces`, which says what each means. */
export type TraceLimits = Readonly<typeof TRACE_LIMITS>;
