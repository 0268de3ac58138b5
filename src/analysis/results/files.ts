import { JsonDocument } from "../../base/text/json.ts";
import { NEVER_ENTERED } from "../../skill/bundle.ts";
import { LIMITS } from "../../skill/limits.ts";
import { ancestors, basename, child, dirname } from "../../skill/paths.ts";
import type { Repo } from "../../skill/repo.ts";
import { isLeftoverRun } from "./leftovers.ts";
import { isHarborJob, JOB_FILE } from "./readers/harbor-job.ts";
import { SUMMARY_FILE } from "./summary.ts";
import { summaryAt } from "./summary-file.ts";
import { type Fields, fields } from "./values.ts";

/** These hold what a run made or was given, and samples, which may look like results. */
const NOT_RESULTS = /^(?:outputs?|inputs?|files|fixtures?|testdata|assets|templates?|skill-snapshots?)$/;

export function isSearched(folderName: string): boolean {
  return !NOT_RESULTS.test(folderName) && !NEVER_ENTERED.has(folderName);
}

/** Whether a file's name says that it holds results. Others in a `results` folder are told by their content. */
export function isNamedAsResult(path: string): boolean {
  return /^(?:benchmark|grading|aggregate-result)\.json$|_\d{4}-\d\d-\d\dT[\d-]+Z\.json$/.test(basename(path));
}

function mayHoldResults(path: string): boolean {
  return path.endsWith(".json") && (isNamedAsResult(path) || basename(dirname(path)) === "results");
}

export function isResultFile(repo: Repo, path: string): boolean {
  if (!mayHoldResults(path)) return summaryAt(repo, path) !== undefined || isHarborJob(repo, path);
  return ![...ancestors(dirname(path))].some((folder) => isLeftoverRun(repo, folder));
}

/** The files below `folder` that may hold results. Links are not followed. */
export function resultFilesIn(repo: Repo, folder: string, depth: number = LIMITS.folderDepth): string[] {
  if (isLeftoverRun(repo, folder)) return [];
  const entries = repo.list(folder);
  const summary = child(folder, SUMMARY_FILE);
  // It stands for its whole folder, which can hold thousands of files.
  if (entries.some(({ name }) => name === SUMMARY_FILE) && summaryAt(repo, summary) !== undefined) return [summary];
  const job = child(folder, JOB_FILE);
  if (entries.some(({ name }) => name === JOB_FILE) && isHarborJob(repo, job)) return [job];
  return entries.flatMap(({ name, kind }) => {
    const path = child(folder, name);
    if (kind === "folder") return depth > 0 && isSearched(name) ? resultFilesIn(repo, path, depth - 1) : [];
    return kind === "file" && mayHoldResults(path) ? path : [];
  });
}

/** Reads one iteration's JSON files, and remembers those that are broken. */
export class ResultFiles {
  readonly problems: { file: string; message: string }[] = [];

  constructor(readonly repo: Repo) {}

  /** Undefined for a file that is not JSON. */
  value(path: string): unknown {
    const file = this.repo.open(path);
    const { value, fault } = new JsonDocument(file.text);
    if (!fault) return value;
    const message = file.problem ?? `on line ${file.lines.lineAt(fault.at.start)}, ${fault.message}`;
    this.problems.push({ file: path, message });
    return undefined;
  }

  read(path: string): Fields | undefined {
    const value = this.value(path);
    return value === undefined ? undefined : fields(value);
  }

  /** Notes the first of a file's faults, and gives the rest of what was read from it. */
  accept<Read extends { readonly faults: readonly string[] }>(
    file: string,
    { faults, ...rest }: Read,
  ): Omit<Read, "faults"> {
    if (faults[0] !== undefined) this.problems.push({ file, message: faults[0] });
    return rest;
  }

  readIfAny(path: string): Fields {
    return (this.repo.stat(path) && this.read(path)) || {};
  }
}
