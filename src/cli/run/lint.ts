import { UsageError } from "../../base/errors.ts";
import { saveCodeCache } from "../../base/runtime/code-cache.ts";
import { didYouMean } from "../../base/text/wording.ts";
import { openProject } from "../../engine/open.ts";
import type { Project } from "../../engine/project.ts";
import type { Report } from "../../engine/report.ts";
import { check, select } from "../../engine/run.ts";
import type { Selected, Selection } from "../../engine/selection.ts";
import { absolute, child } from "../../skill/paths.ts";
import { cacheFor } from "../cache.ts";
import type { LintFlags } from "../commands/lint.ts";
import { exitCodeOf } from "../exit-code.ts";
import { judgeWithModel } from "../model.ts";
import { printReport } from "../output.ts";
import { readStandardInput, tell, withProgress } from "../terminal.ts";

/** The ids that `--rule` names. */
function chosenRules({ rules }: Project, list: string | undefined): Set<string> | undefined {
  if (list === undefined) return undefined;
  const ids = Object.keys(rules);
  return new Set(
    list.split(",").flatMap((name) => {
      const family = `${name.replace(/\/\*?$/, "")}/`;
      const matching = ids.filter((id) => id === name || id.startsWith(family));
      if (matching.length === 0) throw new UsageError(`Unknown rule \`${name}\`.${didYouMean(name, ids)}`);
      return matching;
    }),
  );
}

/** Applies `--rule`. */
export function narrow(project: Project, report: Report, flags: LintFlags): Report {
  const only = chosenRules(project, flags.rule);
  return only ? { ...report, findings: report.findings.filter(({ rule }) => only.has(rule)) } : report;
}

/** Prints the report as the flags ask, and returns the exit code. */
export async function conclude(selected: Selected, report: Report, flags: LintFlags): Promise<number> {
  const findings = flags.quiet ? report.findings.filter(({ severity }) => severity === "error") : report.findings;
  const quieted = report.findings.length - findings.length;
  const hidden = { ...report.hidden, ...(quieted > 0 && { quieted }) };
  await printReport(selected, { ...report, findings, hidden }, "lint", flags);
  return exitCodeOf(report, flags);
}

async function checkChosen(project: Project, selection: Selection, flags: LintFlags): Promise<Report> {
  const options = { jobs: flags.jobs, cache: cacheFor(flags) };
  const report = await withProgress("Checking skills", (onProgress) =>
    check(project, selection, { ...options, onProgress }),
  );
  return narrow(project, report, flags);
}

function writesFixes({ fix, unsafeFixes, diff }: LintFlags): boolean {
  return (fix === true || unsafeFixes === true) && !diff;
}

/** The staged skills as the working tree has them. A fix made from the index's text would undo unstaged work. */
async function workingCopies({ locations }: Selection, flags: LintFlags): Promise<Selected> {
  const project = await openProject(flags);
  const present = locations.filter(({ dir, entryName }) => project.tree.stat(child(dir, entryName)));
  return { project, selection: { locations: present, scope: present.map(({ dir }) => dir) } };
}

/** Standard input takes the place of a file, if so asked. */
async function selectWithInput(paths: readonly string[], flags: LintFlags): Promise<Selected> {
  const { stdinFilename } = flags;
  // In a commit hook, `--changed --fix` goes on judging the files that it mends.
  const staged = flags.staged ?? (writesFixes(flags) ? false : undefined);
  if (stdinFilename === undefined) return select({ ...flags, staged }, paths);
  if (paths.some((path) => path !== "-")) {
    throw new UsageError("--stdin-filename names the file to check, so give no paths with it.");
  }
  if (writesFixes(flags)) {
    throw new UsageError("Standard input cannot be fixed in place. Use --diff to see the fixes.");
  }
  const unsaved = new Map([[absolute(stdinFilename), await readStandardInput()]]);
  return select({ ...flags, unsaved, staged: false }, [stdinFilename]);
}

export async function run(paths: readonly string[], flags: LintFlags): Promise<number> {
  if (flags.staged && (flags.watch || flags.llmPrune || flags.stdinFilename !== undefined)) {
    throw new UsageError("--staged does not go with --watch, --llm-prune or --stdin-filename.");
  }
  if (flags.watch) return (await import("./watch.ts")).watch(paths, flags);
  const { project: opened, selection } = await selectWithInput(paths, flags);
  const choice = { unsafe: flags.unsafeFixes === true, rules: chosenRules(opened, flags.rule) };
  const { project, failures, stop } = await judgeWithModel(opened, selection.locations, flags);
  if (stop) return 0;

  let report = await checkChosen(project, selection, flags);
  if (flags.diff) {
    const preview = await (await import("./fix.ts")).previewFixes(project, selection, report, choice);
    const failed = [...report.failures, ...failures, ...preview.failures];
    for (const failure of failed) tell(`error: ${failure}`);
    return exitCodeOf({ ...report, failures: failed }, flags);
  }
  if (flags.staged && writesFixes(flags)) {
    const working = await workingCopies(selection, flags);
    const found = await checkChosen(working.project, working.selection, flags);
    const written = await (await import("./fix.ts")).writeFixes(working.project, working.selection, found, choice);
    failures.push(...written.failures);
    if (written.fixes > 0) tell("The fixes are in the working tree, and this report is on the index. Stage them.");
  } else if (writesFixes(flags)) {
    const written = await (await import("./fix.ts")).writeFixes(project, selection, report, choice);
    failures.push(...written.failures);
    if (written.fixes > 0) report = await checkChosen(project.with({}), selection, flags);
  }
  // `judgeWithModel` has told of a broken cache already.
  const notices = report.notices.filter((notice) => notice !== opened.input.verdicts?.problem);
  const code = await conclude(
    { project, selection },
    { ...report, notices, failures: [...report.failures, ...failures] },
    flags,
  );
  saveCodeCache();
  return code;
}
