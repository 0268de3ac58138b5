import { setImmediate } from "node:timers/promises";
import { onInterrupt } from "../../base/runtime/interrupt.ts";
import { sum } from "../../base/text/collections.ts";
import { plural } from "../../base/text/wording.ts";
import { type FileChange, type FixChoice, fixSkill, isFixable } from "../../engine/fix/converge.ts";
import { writeFix } from "../../engine/fix/write.ts";
import type { Project } from "../../engine/project.ts";
import type { Finding, Report } from "../../engine/report.ts";
import type { Selection } from "../../engine/selection.ts";
import { whyUnreadable } from "../../skill/text-file.ts";
import { diffOf, printDiff } from "../proposal.ts";
import { tell } from "../terminal.ts";

export interface FixOutcome {
  fixes: number;
  failures: string[];
}

/** Hands each file's change to `take`, a skill at a time. A failure costs that skill or file alone. */
async function forEachChange(
  project: Project,
  { locations }: Selection,
  report: Report,
  choice: FixChoice,
  take: (change: FileChange) => void,
): Promise<FixOutcome & { files: number }> {
  const fixable = new Set(report.findings.filter((finding) => isFixable(finding, choice)).map(({ skill }) => skill));
  const counts: number[] = [];
  const failures: string[] = [];
  const attempt = (path: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      failures.push(`${project.show(path)} was not fixed: ${whyUnreadable(error)}.`);
    }
  };
  const onRefused = ({ rule, file }: Finding, caused: Finding): void =>
    tell(`A fix for ${rule} in ${file} was left out, as it would cause ${caused.rule}.`);
  for (const location of locations.filter(({ dir }) => fixable.has(project.show(dir)))) {
    attempt(location.dir, () => {
      if (location.archive) throw new Error("it is in an archive; fix its source and pack it again");
      for (const change of fixSkill(project, location, { ...choice, onRefused })) {
        attempt(change.before.path, () => {
          take(change);
          counts.push(change.fixes);
        });
      }
    });
    await setImmediate();
  }
  return { fixes: sum(counts), files: counts.length, failures };
}

export async function writeFixes(
  project: Project,
  selection: Selection,
  report: Report,
  choice: FixChoice,
): Promise<FixOutcome> {
  // With a listener, a signal waits for the event loop, and so can never fall between a write and its rename.
  const outcome = await onInterrupt(
    () => tell("Interrupted. Each file is either fixed or as it was."),
    () => forEachChange(project, selection, report, choice, writeFix),
  );
  tell(
    outcome.fixes > 0
      ? `Applied ${plural(outcome.fixes, "fix", "fixes")} to ${plural(outcome.files, "file")}.`
      : "Fixed nothing.",
  );
  return outcome;
}

export async function previewFixes(
  project: Project,
  selection: Selection,
  report: Report,
  choice: FixChoice,
): Promise<FixOutcome> {
  const outcome = await forEachChange(project, selection, report, choice, (change) =>
    printDiff(diffOf(project, [change])),
  );
  tell(`Would apply ${plural(outcome.fixes, "fix", "fixes")} to ${plural(outcome.files, "file")}.`);
  return outcome;
}
