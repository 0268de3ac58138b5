import { once } from "../../base/fact.ts";
import { groupBy } from "../../base/text/collections.ts";
import { compareText } from "../../base/text/wording.ts";
import { ancestors, basename, child, dirname } from "../../skill/paths.ts";
import type { Repo } from "../../skill/repo.ts";
import { isNamedAsResult, ResultFiles } from "./files.ts";
import { withheldReason } from "./outages.ts";
import { readBenchmark } from "./readers/benchmark.ts";
import { harborSeries } from "./readers/harbor.ts";
import { isHarborJob } from "./readers/harbor-job.ts";
import { readAggregate, readPluginEval } from "./readers/plugin-eval.ts";
import { isSkillgradeReport, isValidation, readSkillgrade, usedNoSkill } from "./readers/skillgrade.ts";
import { runsOfSummary } from "./readers/summary-runs.ts";
import { placeOfGrading, readWorkspace } from "./readers/workspace.ts";
import { summaryAt } from "./summary-file.ts";
import type { Iteration, RecordedRuns } from "./types.ts";

/** Iterations of one suite, oldest first. Each is read on first use, as most callers want only the last two. */
export interface Series {
  readonly path: string;
  /** Tells apart the series that `evals run` wrote to one folder. */
  readonly agent?: string;
  readonly iterations: readonly { readonly path: string; read(): Iteration }[];
}

type Pending = Series["iterations"][number];

/** Folders named for a model or a variant are not a history, so each stands alone. */
export function isNumbered(path: string): boolean {
  return /^(?:iteration|iter|round|run|v)?[-_ ]?\d/i.test(basename(path));
}

/** So that iteration-10 follows iteration-9. */
function inOrder(a: string, b: string): number {
  const padded = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return compareText(padded(a), padded(b));
}

function pending(
  repo: Repo,
  path: string,
  file: string,
  read: (files: ResultFiles) => RecordedRuns | undefined,
): Pending {
  const load = (): Iteration => {
    const files = new ResultFiles(repo);
    const recorded = read(files) ?? { format: "workspace", runs: [], notes: [] };
    return { ...recorded, label: basename(path), file, problems: files.problems };
  };
  return { path, read: once(load) };
}

function workspaces(repo: Repo, paths: readonly string[]): Pending[] {
  const named = (name: string): string[] => paths.filter((path) => basename(path) === name);
  const gradings = groupBy(named("grading.json").map(placeOfGrading), ({ iteration }) => iteration);
  const summarised = new Set(named("benchmark.json").map(dirname));
  return [...new Set([...gradings.keys(), ...summarised])].map((folder) => {
    const places = gradings.get(folder) ?? [];
    const file = summarised.has(folder) ? child(folder, "benchmark.json") : (places[0]?.file ?? folder);
    return pending(repo, folder, file, (files) => readWorkspace(files, folder, places));
  });
}

/** A folder of skillgrade's reports piles up a file for each task and run. The latest of each task make an iteration. */
function looseFiles(repo: Repo, folder: string, paths: readonly string[]): Series[] {
  const files = new ResultFiles(repo);
  const read = paths.toSorted(inOrder).map((path) => ({ path, report: files.read(path) ?? {} }));
  const graded = read.filter(({ report }) => isSkillgradeReport(report) && !isValidation(report));
  const usedSkill = graded.some(({ report }) => !usedNoSkill(report));
  const sided = graded.map(
    (one) => ({ ...one, arm: usedSkill && usedNoSkill(one.report) ? "without" : "with" }) as const,
  );
  const histories = [...groupBy(sided, ({ arm, report }) => `${arm} ${report.task}`).values()];
  const count = histories.reduce((most, history) => Math.max(most, history[0]?.arm === "with" ? history.length : 0), 0);
  const problems = files.problems.filter(({ file }) => isNamedAsResult(file));
  const rounds = Array.from({ length: Math.max(count, problems.length > 0 ? 1 : 0) }, (_, index): Pending => {
    const back = Math.max(count - index, 1);
    const reports = histories.flatMap((history) => history.at(-back) ?? []);
    const load = (): Iteration => {
      const own = new ResultFiles(repo);
      const recorded = readSkillgrade(own, reports);
      const place = { label: `run ${index + 1}`, file: reports[0]?.path ?? folder };
      return { ...recorded, ...place, problems: [...(back === 1 ? problems : []), ...own.problems] };
    };
    return { path: folder, read: once(load) };
  });
  const others = read.flatMap(({ path, report }) => {
    const recorded = readPluginEval(report) ?? readBenchmark(report);
    return recorded ? pending(repo, path, path, (own) => own.accept(path, recorded)) : [];
  });
  return [...(rounds.length > 0 ? [{ path: folder, iterations: rounds }] : []), ...grouped(others)];
}

function grouped(iterations: readonly Pending[]): Series[] {
  const sorted = iterations.toSorted((a, b) => inOrder(a.path, b.path));
  const groups = groupBy(sorted, ({ path }) => (isNumbered(path) ? dirname(path) : `${path}/`));
  return [...groups].map(([path, members]) => ({ path: path.replace(/\/$/, ""), iterations: members }));
}

/** The iterations of `evals run`, with a series for each agent and model. */
function ownSeries(repo: Repo, files: readonly string[]): Series[] {
  const agents = new Map<string, string>();
  const iterations = files.map((file) =>
    pending(repo, dirname(file), file, ({ problems }) => {
      const summary = summaryAt(repo, file);
      if (typeof summary === "object") return runsOfSummary(summary);
      problems.push({ file, message: summary ?? "it is not a summary" });
      return undefined;
    }),
  );
  for (const file of files) {
    const summary = summaryAt(repo, file);
    if (typeof summary === "object") agents.set(dirname(file), JSON.stringify([summary.agent.id, summary.agent.model]));
  }
  return grouped(iterations).flatMap((whole) => {
    const named = new Set(whole.iterations.flatMap(({ path }) => agents.get(path) ?? []));
    if (named.size === 0) return whole;
    // A broken summary could be any agent's latest, so it stands in every series.
    return [...named].map((agent) => ({
      path: whole.path,
      agent,
      iterations: whole.iterations.filter(({ path }) => (agents.get(path) ?? agent) === agent),
    }));
  });
}

/** Sorts result files into their series. */
export function seriesOf(repo: Repo, paths: readonly string[]): Series[] {
  const summaries = paths.filter((path) => summaryAt(repo, path) !== undefined);
  const jobs = paths.filter((path) => isHarborJob(repo, path));
  const summarised = new Set([...summaries, ...jobs].map(dirname));
  const isCovered = (path: string): boolean => [...ancestors(dirname(path))].some((one) => summarised.has(one));
  const outermost = summaries.filter((path) => !isCovered(dirname(path)));
  const others = paths.filter((path) => !isCovered(path));
  return [...otherSeries(repo, others), ...harborSeries(repo, jobs), ...ownSeries(repo, outermost)];
}

function otherSeries(repo: Repo, paths: readonly string[]): Series[] {
  const aggregates = paths
    .filter((path) => basename(path) === "aggregate-result.json")
    .map((path) =>
      pending(repo, dirname(path), path, (files) => {
        const root = files.read(path);
        return root && files.accept(path, readAggregate(root));
      }),
    );
  const loose = paths.filter((path) => !/^(?:benchmark|grading|aggregate-result)\.json$/.test(basename(path)));
  return [
    ...grouped(workspaces(repo, paths)),
    ...grouped(aggregates),
    ...[...groupBy(loose, dirname)].flatMap(([folder, inside]) => looseFiles(repo, folder, inside)),
  ];
}

/** Whether it has a score that may be relied on. A withheld iteration, or one of triggers alone, has none. */
export function isScored(iteration: Iteration): boolean {
  return iteration.runs.some(({ arm }) => arm === "with") && withheldReason(iteration) === undefined;
}

/** Up to `count` iterations of the whole suite with a score or a broken file, the latest first. */
export function recentIterations({ iterations }: Series, count: number): Iteration[] {
  const recent: Iteration[] = [];
  for (const { read } of iterations.toReversed()) {
    if (recent.length === count) break;
    if ((isScored(read()) && !read().summary?.partial) || read().problems.length > 0) recent.push(read());
  }
  return recent;
}

/** The last iteration of which there is anything to say. A partial run, or another tool's benchmark, is not one. */
export function latestIteration({ iterations }: Series): Iteration | undefined {
  const hasContent = ({ runs, outages = [], summary, problems }: Iteration): boolean =>
    summary !== undefined || problems.length > 0 || [...runs, ...outages].some(({ arm }) => arm === "with");
  return iterations.findLast(({ read }) => hasContent(read()))?.read();
}

/** "iteration-2-small" as its number and its variant. */
function roundOf(label: string): [number: string, variant: string] | undefined {
  const [, number, variant = ""] = /^(?:iteration|iter|round|run)[-_ ]?(\d+)(\D.*)?$/i.exec(basename(label)) ?? [];
  return number === undefined ? undefined : [number, variant];
}

/** Where one round was run in several variants, such as models, each has a history of its own. */
function historyOf(series: Series, latest: Iteration): Series {
  const [number, variant] = roundOf(latest.label) ?? [];
  const rounds = series.iterations.map(({ path }) => roundOf(path));
  if (!rounds.some((round) => round && round[0] === number && round[1] !== variant)) return series;
  return { ...series, iterations: series.iterations.filter((_, at) => rounds[at]?.[1] === variant) };
}

/** The others among the last `count` iterations of the history that ends in `latest`, the latest first. */
export function earlierIterations(series: Series, latest: Iteration, count: number): Iteration[] {
  return recentIterations(historyOf(series, latest), count).filter(({ label }) => label !== latest.label);
}

/** What `latest` is held against: the skill's last other version, so that running it again clears no regression. */
export function previousIteration(series: Series, latest: Iteration): Iteration | undefined {
  const earlier = earlierIterations(series, latest, latest.summary ? Infinity : 2);
  return earlier.find(({ summary }) => summary?.skill.hash !== latest.summary?.skill.hash) ?? earlier[0];
}
