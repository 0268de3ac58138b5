import fs from "node:fs";
import { attempt, UsageError } from "../../base/errors.ts";
import { createFile } from "../../base/runtime/replace-file.ts";
import { listOf } from "../../base/text/wording.ts";
import { writeChange, writeFix } from "../../engine/fix/write.ts";
import { dirname, relative } from "../../skill/paths.ts";
import { whyUnreadable } from "../../skill/text-file.ts";
import type { Draft } from "./draft.ts";

/**
 * Writes all of a split, or takes back what it wrote and throws. SKILL.md comes last, so that even a crash
 * leaves every word on the disk.
 */
export function writeSplit({ skill, created, changes }: Draft): void {
  const done: { path: string; undo: () => void }[] = [];
  const step = (path: string, work: () => void, undo: () => void): void => {
    try {
      work();
      done.unshift({ path: relative(skill.dir, path), undo });
    } catch (error) {
      // Once one step cannot be taken back, the files before it may be what it links to.
      const stuck = done.findIndex((one) => !attempt(() => one.undo() ?? true));
      const left =
        stuck < 0 ? "" : `. The changes to ${listOf(done.slice(stuck).map((one) => one.path))} could not be taken back`;
      throw new UsageError(`${relative(skill.dir, path)} could not be written, as ${whyUnreadable(error)}${left}`);
    }
  };

  // The text is as private in its new place as it was.
  const mode = fs.statSync(skill.entry.path).mode & 0o666;
  for (const { path, bytes } of created) {
    const folder = dirname(path);
    if (!attempt(() => fs.lstatSync(folder))?.isDirectory())
      step(
        folder,
        () => fs.mkdirSync(folder),
        () => fs.rmdirSync(folder),
      );
    step(
      path,
      () => createFile(path, bytes, mode),
      () => fs.rmSync(path),
    );
  }
  for (const change of changes) {
    step(
      change.before.path,
      () => writeFix(change),
      () => writeChange({ before: change.after, after: change.before }),
    );
  }
}
