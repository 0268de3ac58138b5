import { excerpt } from "../../../base/text/wording.ts";
import type { Skill } from "../../../skill/skill.ts";
import { withheldReason } from "../outages.ts";
import { runsOfSummary } from "../readers/summary-runs.ts";
import type { RunSummary } from "../summary.ts";
import { costly } from "./costs.ts";
import { didNotLoad, loadedAndFailed } from "./failures.ts";
import { rewrittenHelpers } from "./helpers.ts";
import { late, missed } from "./needs.ts";
import { topOfBody } from "./places.ts";
import { alwaysRead, neverRead } from "./reads.ts";
import { type Seen, seenIn, shows } from "./seen.ts";
import { type Observation, TRACE_LIMITS, type TraceLimits } from "./types.ts";

export type { Observation };

function* observations(seen: Seen): Generator<Observation> {
  const { summary, skill, loaded, limits } = seen;
  const hasReads = shows(summary, "read");
  const needs = hasReads ? [...missed(seen), ...late(seen)] : [];
  yield* didNotLoad(seen);
  yield* loadedAndFailed(seen, new Set(needs.flatMap(({ explains }) => explains)));
  yield* needs.map(({ explains: _, ...need }) => need);
  yield* rewrittenHelpers(seen);
  // "Every run" and "no run" are claims about the whole suite.
  if (skill && hasReads && !summary.partial && loaded.length >= limits.minRuns) {
    const all = [...alwaysRead(seen, skill), ...neverRead(seen, skill)];
    yield* all.filter(({ subject }) => !needs.some((need) => need.subject === subject));
  }
  yield* costly(seen);
}

/**
 * What one iteration's traces say to change, gravest first. It needs only the summary. Unless `skill` is as it was when
 * it ran, there are no lines, and nothing that rests on its text. An iteration whose decision is withheld gives nothing.
 */
export function observeTraces(summary: RunSummary, skill?: Skill, limits: TraceLimits = TRACE_LIMITS): Observation[] {
  if (withheldReason(runsOfSummary(summary)) !== undefined) return [];
  const seen = seenIn(summary, skill, limits);
  return [...observations(seen)].map((one) => {
    const span = seen.skill && (one.at ?? topOfBody(seen.skill));
    const at = span && { start: span.start, end: span.end };
    return { ...one, subject: excerpt(one.subject, 300), at, line: at && seen.skill?.entry.lines.lineAt(at.start) };
  });
}
