import { groupBy } from "../../../base/text/collections.ts";
import { compareText, excerpt } from "../../../base/text/wording.ts";
import { ancestors, basename, child, dirname, isInside } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import { ResultFiles } from "../files.ts";
import type { Series } from "../series.ts";
import type { Arm, Iteration } from "../types.ts";
import { numberOf } from "../values.ts";
import { type HarborTrial, readHarborTrial } from "./harbor-trial.ts";
import { type ReadTrial, sortTrials } from "./trials.ts";

// Harbor runs each side as a job of its own. A trial's side is told by the skills in its config.

/** These run the reference solution, or nothing. */
const NO_AGENT = /^(?:oracle|nop)(?: |$)/;

/** The trials of one job that had the same agent and skills. */
interface Side {
  readonly job: string;
  readonly startedAt: number;
  readonly agent: string;
  /** The skill under test, if the agent had it, and the skills that it had besides. */
  readonly skill: string | undefined;
  readonly others: string;
  readonly trials: readonly HarborTrial[];
  readonly unstarted: number;
  readonly problems: Iteration["problems"];
}

function sidesOf(repo: Repo, file: string): { sides: Side[]; problems: Iteration["problems"] } {
  const [files, job] = [new ResultFiles(repo), dirname(file)];
  const { started_at: start, n_total_trials: total, schema_version: version } = files.read(file) ?? {};
  if ((numberOf(version) ?? 1) > 1) files.problems.push({ file, message: "it is of a later version of Harbor" });
  const folders = repo.list(job).filter(({ kind }) => kind === "folder");
  const all = folders.flatMap(({ name }) => readHarborTrial(files, child(job, name)) ?? []);
  // A trial that was never graded does not say which skill its task is for.
  const exported = new Set(all.flatMap(({ exportedFrom }) => exportedFrom ?? []));
  const isTested = (name: string): boolean => exported.size === 0 || exported.has(name);
  const groups = [...groupBy(all, ({ agent, skills }) => [agent, ...skills].join("\n")).values()];
  const sides = groups.map((trials): Side => {
    const { agent, skills } = trials[0] as HarborTrial;
    return {
      job,
      startedAt: Date.parse(String(start)) || 0,
      agent,
      skill: skills.filter(isTested).join(", ") || undefined,
      others: skills.filter((name) => !isTested(name)).join(", "),
      trials,
      unstarted: Math.ceil(Math.min(Math.max((numberOf(total) ?? 0) - all.length, 0), 10_000) / groups.length),
      problems: files.problems,
    };
  });
  return { sides: sides.filter(({ agent }) => !NO_AGENT.test(agent)), problems: files.problems };
}

function trialsOf({ trials, unstarted }: Side, arm: Arm): ReadTrial[] {
  const lost = { case: "(not started)", arm, reason: "the job did not finish" };
  return [...trials.map((one) => ({ case: one.case, arm, ...one.outcome })), ...Array(unstarted).fill(lost)];
}

/** The last baseline of the same cases from before the skill's next job, or else the first after it. */
function baselineOf(side: Side, next: Side | undefined, all: readonly Side[]): Side | undefined {
  const isSameTask = (one: HarborTrial): boolean =>
    side.trials.some(
      (own) =>
        own.case === one.case && (own.exportedFrom ?? one.exportedFrom) === (one.exportedFrom ?? own.exportedFrom),
    );
  const fitting = all.filter(
    ({ skill, agent, others, trials }) =>
      !skill && agent === side.agent && others === side.others && trials.some(isSameTask),
  );
  return fitting.findLast(({ startedAt }) => !next || startedAt < next.startedAt) ?? fitting[0];
}

function iterationOf(side: Side, baseline: Side | undefined): Iteration {
  const file = side.trials[0]?.file ?? side.job;
  const { faults, ...sorted } = sortTrials([
    ...trialsOf(side, "with"),
    ...(baseline ? trialsOf(baseline, "without") : []),
  ]);
  const note = baseline
    ? `The runs with no skill are those of the job ${excerpt(basename(baseline.job))}.`
    : "No job ran these tasks with the same agent and model and no skill. If there is one, name a folder that holds both.";
  return {
    ...sorted,
    format: "harbor",
    label: `${basename(side.job)}, ${side.agent}`,
    file,
    tested: side.trials.find((one) => one.tested)?.tested,
    notes: [note],
    problems: [
      ...new Set([...side.problems, ...(baseline?.problems ?? [])]),
      ...faults.slice(0, 1).map((message) => ({ file, message })),
    ],
  };
}

function folderOver(jobs: readonly string[]): string {
  const above = [...ancestors(dirname(jobs[0] ?? "/"))];
  return above.find((folder) => jobs.every((job) => isInside(folder, job))) ?? "/";
}

/** A series for each agent, model and skill, in which each job with the skill is an iteration. */
export function harborSeries(repo: Repo, jobFiles: readonly string[]): Series[] {
  const jobs = jobFiles.map((file) => ({ file, ...sidesOf(repo, file) }));
  const all = jobs.flatMap(({ sides }) => sides).sort((a, b) => a.startedAt - b.startedAt || compareText(a.job, b.job));
  const tested = all.filter(({ skill }) => skill !== undefined);
  const histories = groupBy(tested, ({ agent, skill, others }) => JSON.stringify(["harbor", agent, skill, others]));
  const series = [...histories].map(([agent, sides]) => ({
    path: folderOver(sides.map(({ job }) => job)),
    agent,
    iterations: sides.map((side, at) => {
      const iteration = iterationOf(side, baselineOf(side, sides[at + 1], all));
      return { path: side.job, read: () => iteration };
    }),
  }));
  const unread = jobs
    .filter(({ sides, problems }) => sides.length === 0 && problems.length > 0)
    .map(({ file, problems }): Series => {
      const [path, label] = [dirname(file), basename(dirname(file))];
      const read = (): Iteration => ({ format: "harbor", runs: [], notes: [], label, file, problems });
      return { path, iterations: [{ path, read }] };
    });
  return [...series, ...unread];
}
