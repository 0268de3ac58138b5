import type { Interval } from "../../analysis/results/statistics.ts";
import { signed } from "../../analysis/results/wording.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Comparison } from "./compare.ts";
import { LOSS } from "./each-case.ts";

export type Decision = "needed" | "removable" | "untested" | "cannot-tell";

export interface Verdict {
  readonly decision: Decision;
  /** A clause. */
  readonly reason: string;
  /** The change in score without it, in percentage points. */
  readonly points?: number | undefined;
  readonly interval?: Interval | undefined;
  /** Errors or a cap kept it from being decided. */
  readonly withheld?: true | undefined;
}

function changeIn({ points = 0, interval = [0, 0] }: Comparison): string {
  return `${signed(points)} points (${interval.map(signed).join(" to ")})`;
}

function reasonOf(found: Comparison, without: string): string {
  const { outcome, why, collapse, trialsNeeded } = found;
  if (why) return why;
  if (collapse) {
    const what = `${collapse.check ? `"${excerpt(collapse.check)}" in ` : ""}case ${collapse.case}`;
    if (collapse.points > -LOSS && !collapse.isSure)
      return `${without}, ${what} is too unsteady to rule out a loss of ${LOSS} points`;
    return `${without}, ${what} falls by ${Math.round(-collapse.points)} points${collapse.isSure ? "" : ", which may be chance"}`;
  }
  if (outcome === "worse") return `${without}, the score falls: ${changeIn(found)}`;
  if (outcome === "no-worse") return `${without}, the score is no worse: ${changeIn(found)}`;
  const advice = trialsNeeded ? `--trials ${trialsNeeded} would likely settle it` : "more cases would help";
  return `${without}, a loss is neither shown nor ruled out: ${changeIn(found)}; ${advice}`;
}

const DECISIONS = { worse: "needed", "no-worse": "removable", unreached: "untested" } as const;

/** `without` opens the reason, and says what was left out. */
export function verdictOf(found: Comparison, without = "without it"): Verdict {
  const { outcome, points, interval } = found;
  return {
    decision: outcome in DECISIONS ? DECISIONS[outcome as keyof typeof DECISIONS] : "cannot-tell",
    reason: reasonOf(found, without),
    points,
    interval,
    withheld: outcome === "withheld" || undefined,
  };
}
