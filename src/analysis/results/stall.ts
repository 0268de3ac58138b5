import { excerpt } from "../../base/text/wording.ts";
import { MARGIN } from "./decision.ts";
import { compareIterations, compareWithBaseline } from "./gain.ts";
import { earlierIterations, isScored, type Series } from "./series.ts";
import type { Iteration } from "./types.ts";

/** One revision that does nothing is a bad try, and so many in a row are a plateau. */
const REVISIONS = 2;

export interface Stall {
  /** The iteration that the revisions have not improved on. */
  readonly since: string;
  readonly revisions: number;
  /** The change since then, on the cases that both ran. */
  readonly points: number;
  readonly score: number;
  /** Otherwise the runs are too few to rule out a gain that chance has hidden. */
  readonly gainRuledOut: boolean;
}

/** The latest iteration of each earlier version, the latest first. Running the same text again is no revision. */
function earlierVersions(series: Series, latest: Iteration): Iteration[] {
  const known = new Set([latest.summary?.skill.hash]);
  return earlierIterations(series, latest, Number.POSITIVE_INFINITY).filter(
    ({ summary }) => !summary || known.size < known.add(summary.skill.hash).size,
  );
}

/** Whether the last revisions, taken together, have left the score where it was. */
export function stallIn(series: Series, latest: Iteration): Stall | undefined {
  if (!isScored(latest) || latest.summary?.partial) return undefined;
  if (compareWithBaseline(latest, "old")?.decision === "better") return undefined;
  let stall: Stall | undefined;
  for (const [back, earlier] of earlierVersions(series, latest).entries()) {
    const gain = compareIterations(latest, earlier);
    // A fall is a regression, which has advice of its own.
    if (!gain || gain.decision === "better" || gain.decision === "worse" || gain.points >= MARGIN / 2) break;
    const { points, score, gainRuledOut } = gain;
    if (back + 1 >= REVISIONS)
      stall = { since: excerpt(earlier.label), revisions: back + 1, points, score, gainRuledOut };
  }
  return stall;
}
