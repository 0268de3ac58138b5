import { UsageError } from "../../base/errors.ts";
import { listOf } from "../../base/text/wording.ts";
import { openProject } from "../../engine/open.ts";
import { RESULTS_FORMATS } from "../../features/evals-report/print.ts";
import { reportResults } from "../../features/evals-report/report.ts";
import type { EvalsReportFlags } from "../commands/evals-report.ts";
import { outputStyle, print, tell } from "../terminal.ts";

export async function run(paths: readonly string[], flags: EvalsReportFlags): Promise<number> {
  if (flags.k === 0) throw new UsageError("-k must be at least 1.");
  const report = reportResults(await openProject(flags), paths.length > 0 ? paths : ["."], flags.k);
  for (const { file, message } of report.problems) tell(`${file} cannot be read, and is left out: ${message}.`);
  if (report.results.length === 0) {
    throw new UsageError(
      `No complete, graded results found for ${listOf(paths, "or", 3) || "this folder"}. Name the folder that holds them: a workspace with summary.json, benchmark.json or grading.json files, or the output of Harbor, skillgrade or \`claude plugin eval\`.`,
    );
  }
  const look = { ...outputStyle(), verbose: flags.verbose === true };
  print(RESULTS_FORMATS[flags.format](report, look));
  return 0;
}
