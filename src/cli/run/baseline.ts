import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import { entryFor, withDigests } from "../../engine/baseline-digests.ts";
import { baselinePath, readBaseline } from "../../engine/baseline-file.ts";
import { saveBaseline } from "../../engine/baseline-write.ts";
import { check, select } from "../../engine/run.ts";
import { updatedBaseline } from "../../features/gate/baseline-update.ts";
import { cacheFor } from "../cache.ts";
import type { BaselineFlags } from "../commands/baseline.ts";
import { print, tell, withProgress } from "../terminal.ts";

export async function run(paths: readonly string[], flags: BaselineFlags): Promise<number> {
  const prune = flags.prune === true;
  const { project, selection } = await select({ ...flags, baseline: false, allowNone: prune }, paths);
  const shown = project.show(baselinePath(project));
  const old = readBaseline(project);
  if (prune && !old) throw new UsageError(`There is no ${shown} to prune.`);

  const report = await withProgress("Checking skills", (onProgress) =>
    check(project, selection, { onProgress, cache: cacheFor(flags) }),
  );
  for (const notice of report.notices) tell(notice);
  if (report.failures.length > 0) throw new UsageError([...report.failures, `${shown} was not written.`].join("\n"));
  // Pruning must not take a new secret for the one that stood in its place.
  const found = report.findings.filter((finding) => !(prune && finding.digest) || entryFor(old, finding));
  const before = old ?? new Map();
  const updated = updatedBaseline(project, selection, { ...report, findings: found }, { old: before, prune });
  const entries = [...saveBaseline(project, before, withDigests(updated, found)).values()];

  const added = [...updated.keys()].filter((key) => !old?.has(key)).length;
  const dropped = (old?.size ?? 0) + added - updated.size;
  const findings = plural(entries.filter(({ fingerprint }) => fingerprint).length, "finding");
  const untested = plural(entries.filter(({ rule }) => rule === "gate/evals").length, "skill");
  print(`${printable(shown)} holds ${findings}, and ${untested} without evals.\n`);
  print(`Entries: ${formatCount(added)} added, ${formatCount(dropped)} dropped. Commit the file.\n`);
  const sized = entries.filter(({ fingerprint, size }) => fingerprint && size !== undefined).length;
  if (sized > 0)
    tell(`It records the size of ${plural(sized, "finding")}, which may not grow until you run this again.`);
  const unsafe = entries.filter(({ rule }) => rule.startsWith("safety/")).length;
  if (unsafe > 0)
    tell(`It hides ${plural(unsafe, "safety finding")}. Read them first: skill-doctor gate --no-baseline`);
  return 0;
}
