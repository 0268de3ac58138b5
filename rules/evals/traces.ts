import { whatChanged } from "../../src/analysis/results/freshness.ts";
import { skillSeries } from "../../src/analysis/results/locate.ts";
import { recentIterations } from "../../src/analysis/results/series.ts";
import { observeTraces } from "../../src/analysis/results/traces/observe.ts";
import { shows } from "../../src/analysis/results/traces/seen.ts";
import { TRACE_LIMITS as DEFAULTS } from "../../src/analysis/results/traces/types.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import { excerpt, skillRule, threshold, z } from "../../src/kit.ts";

export default skillRule({
  summary: "Act on what the traces of fresh results show: what the agent reads, misses, rewrites and fails at.",
  severity: "info",
  options: z.strictObject({
    minRuns: threshold(DEFAULTS.minRuns, "The fewest runs from which to say anything of the suite as a whole."),
    minRepeats: threshold(
      DEFAULTS.minRepeats,
      "The fewest runs that must pass a file by, redo work or write a helper.",
    ),
    minCaseRuns: threshold(DEFAULTS.minCaseRuns, "The fewest runs from which to say anything of one case."),
    everyRun: threshold(DEFAULTS.everyRun, "The share of runs that counts as all of them."),
    chance: threshold(DEFAULTS.chance, "The most often that chance alone may give a pattern of failures."),
    failureRate: threshold(DEFAULTS.failureRate, "The share of its runs that a sound skill may fail."),
    caseCost: threshold(DEFAULTS.caseCost, "A case is costly at so many times the usual case."),
    runCost: threshold(DEFAULTS.runCost, "A run is costly at so many times the usual run."),
    maxBodyTokens: threshold(DEFAULTS.maxBodyTokens, "No file is to be moved into a body that would then cost more."),
    maxBodyLines: threshold(DEFAULTS.maxBodyLines, "No file is to be moved into a body that would then be this long."),
  }),

  *check(skill, limits) {
    const fresh = skillSeries(skill).flatMap((series) => {
      const [latest] = series.agent === undefined ? [] : recentIterations(series, 1);
      const summary = latest?.summary;
      return summary && !whatChanged(skill, summary) ? { summary, iteration: excerpt(latest.label) } : [];
    });
    const all = fresh.flatMap(({ summary, iteration }) =>
      observeTraces(summary, skill, limits).flatMap((one) => (one.reportOnly ? [] : { ...one, iteration })),
    );
    const witnesses = fresh.filter(({ summary }) => shows(summary, "read")).length;
    for (const [subject, same] of groupBy(all, (one) => `${one.kind} ${one.subject}`)) {
      const { kind, at, message, help, runs, of, cases, iteration } = same[0] as (typeof same)[number];
      // A file is moved or deleted for every agent, so they must agree.
      if ((kind === "always-read" || kind === "never-read") && same.length < witnesses) continue;
      yield { at, subject, message, help, data: { kind, iteration, runs, of, cases } };
    }
  },
});
