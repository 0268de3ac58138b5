import { groupBy } from "../../../base/text/collections.ts";
import { excerpt } from "../../../base/text/wording.ts";
import { field } from "../../../skill/facts/frontmatter.ts";
import { triggerOutage } from "../outages.ts";
import type { RunSummary } from "../summary.ts";
import { chanceOfAtLeast } from "./chance.ts";
import { promptsOf, sentenceOn } from "./places.ts";
import { byTask, casesOf, failedChecks, namedCases, outOf, runsSeen, type Seen, type SeenRun, shows } from "./seen.ts";
import type { Observation, TraceLimits } from "./types.ts";

// A run that never loaded the skill is the description's failure, and one that did is the body's.

export interface FailedRuns {
  readonly runs: number;
  readonly cases: readonly string[];
}

export interface FailureSplit {
  readonly didNotLoad: FailedRuns;
  readonly loadedAndFailed: FailedRuns;
}

function knowsLoading(summary: RunSummary): boolean {
  return summary.forced === true || shows(summary, "skill");
}

/** Every failed task run with the skill, however few. Undefined if loading could not be seen. */
export function failureSplit(summary: RunSummary): FailureSplit | undefined {
  if (summary.tasks.length === 0 || !knowsLoading(summary)) return undefined;
  const failed = runsSeen(summary).filter((run) => run.failed);
  const count = (runs: readonly SeenRun[]): FailedRuns => ({ runs: runs.length, cases: casesOf(runs) });
  return {
    didNotLoad: count(failed.filter(({ loaded }) => !loaded)),
    loadedAndFailed: count(failed.filter(({ loaded }) => loaded)),
  };
}

/** The cases that go wrong more often than a sound skill's would: each by itself, or else all together. */
function tooOften<Run>(cases: readonly Run[][], isBad: (run: Run) => boolean, limits: TraceLimits): Run[] {
  const isBeyond = (runs: readonly Run[], tries: number, fewest: number): boolean =>
    runs.length >= fewest &&
    chanceOfAtLeast(runs.filter(isBad).length, runs.length, limits.failureRate) * tries <= limits.chance;
  const singled = cases.filter((runs) => isBeyond(runs, cases.length, limits.minCaseRuns));
  const rest = cases.filter((runs) => !singled.includes(runs)).flat();
  if (isBeyond(rest, 1, limits.minRuns)) return cases.flat();
  return singled.length > 0 ? singled.flat() : isBeyond(cases.flat(), 1, limits.minRuns) ? cases.flat() : [];
}

/** A should-trigger prompt has no other way to fail. Not loading where the task passes all the same is no failure. */
export function* didNotLoad({ summary, runs, limits, skill }: Seen): Generator<Observation> {
  if (!shows(summary, "skill")) return;
  const tasks = byTask(runs).map((own) => own.map(({ task, loaded, failed }) => ({ id: task.id, loaded, failed })));
  const triggers = summary.triggers
    .filter(({ shouldFire }) => shouldFire)
    .map(({ id, runs: own }) =>
      own
        .filter((run) => triggerOutage(run, summary) === undefined)
        .map(({ fired }) => ({ id, loaded: fired, failed: !fired })),
    );
  const due = tooOften([...(summary.forced ? [] : tasks), ...triggers], ({ loaded }) => !loaded, limits);
  const lost = due.filter(({ loaded, failed }) => !loaded && failed);
  // One failure may be any run's bad luck.
  if (lost.length < 2) return;
  const cases = [...new Set(lost.map(({ id }) => excerpt(id, 80)))];
  yield {
    kind: "did-not-load",
    subject: "description",
    message: `The skill did not load, and so failed, in ${outOf(lost, due)} (${namedCases(cases)})`,
    help: "The body was never seen, so mend the description: give it the words of those prompts. `skill-doctor evals tune` tries new ones.",
    runs: lost.length,
    of: due.length,
    cases,
    at: skill && field(skill, "description")?.keySpan,
  };
}

/** `explained` are the failures that a missed or late file accounts for. */
export function* loadedAndFailed(seen: Seen, explained: ReadonlySet<SeenRun>): Generator<Observation> {
  const { summary, loaded, limits, skill } = seen;
  if (!knowsLoading(summary)) return;
  const due = tooOften(byTask(loaded.filter((run) => !explained.has(run))), ({ failed }) => failed, limits);
  const failed = due.filter((run) => run.failed);
  if (failed.length === 0) return;
  const [commonest] = [...groupBy(failed.flatMap(failedChecks), (text) => text).values()]
    .sort((a, b) => b.length - a.length)
    .flat();
  const cases = casesOf(failed);
  const prompts = cases.length === 1 ? promptsOf(seen, failed[0] as SeenRun) : [];
  yield {
    kind: "loaded-and-failed",
    subject: "body",
    message: `The skill loaded, and still failed, in ${outOf(failed, due)} (${namedCases(cases)})${commonest ? `, most often on this check: ${excerpt(commonest, 100).replace(/\.+$/, "")}` : ""}`,
    help: "The description did its part, so mend the body, or the check if it asks too much. `skill-doctor evals improve` proposes a revision.",
    runs: failed.length,
    of: due.length,
    cases,
    at: skill && sentenceOn(skill, [commonest ?? "", ...prompts]),
  };
}
