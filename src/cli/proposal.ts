import { UsageError } from "../base/errors.ts";
import { listOf } from "../base/text/wording.ts";
import type { FileChange } from "../engine/fix/converge.ts";
import { unifiedDiff } from "../engine/fix/diff.ts";
import { writeFix } from "../engine/fix/write.ts";
import type { Project } from "../engine/project.ts";
import { whyUnreadable } from "../skill/text-file.ts";
import { outputColor, print, tell } from "./terminal.ts";

export interface OfferFlags {
  readonly apply?: boolean | undefined;
  readonly format?: string | undefined;
}

export function diffOf(project: Project, changes: readonly FileChange[]): string[] {
  return changes.flatMap((change) => unifiedDiff(project.show(change.before.path), change));
}

export function printDiff(lines: readonly string[]): void {
  const color = outputColor();
  const paints = new Map([
    ["+", color.green],
    ["-", color.red],
    ["@", color.cyan],
  ]);
  print(lines.map((line) => `${paints.get(line[0] ?? "")?.(line) ?? line}\n`));
}

/**
 * Shows a proposed change, and makes it only under `--apply`. Standard output is the report's under `--format json`, which
 * should hold `diffOf` the changes. `toApply` says how to have it made later.
 */
export function offer(project: Project, changes: readonly FileChange[], flags: OfferFlags, toApply: string): void {
  if (changes.length === 0) return;
  const lines = diffOf(project, changes);
  if (flags.format === "json") tell(lines.join("\n"));
  else if (flags.format === "markdown") print(lines.map((line) => `    ${line}\n`));
  else printDiff(lines);
  if (!flags.apply) {
    tell(`Nothing was changed. ${toApply}`);
    return;
  }
  const written: string[] = [];
  for (const change of changes) {
    const path = project.show(change.before.path);
    try {
      writeFix(change);
    } catch (error) {
      const partly = written.length > 0 ? ` The change to ${listOf(written)} was made.` : "";
      throw new UsageError(`${path} was not changed: ${whyUnreadable(error)}.${partly}`);
    }
    written.push(path);
  }
  tell(`Changed ${listOf(written)}.`);
}
