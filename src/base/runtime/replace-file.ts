import fs from "node:fs";
import path from "node:path";
import { sleepSync } from "./sleep.ts";

type Content = string | Uint8Array;

/** What Windows says while an editor, an indexer or a virus scanner has either file open. */
const IN_USE = new Set(["EPERM", "EACCES", "EBUSY"]);
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

function rename(draft: string, file: string): void {
  for (const wait of process.platform === "win32" ? WAITS_MS : []) {
    try {
      fs.renameSync(draft, file);
      return;
    } catch (error) {
      if (!IN_USE.has((error as NodeJS.ErrnoException).code ?? "")) throw error;
      sleepSync(wait);
    }
  }
  fs.renameSync(draft, file);
}

/** Writes `content` beside `file`, lets `place` put it there, and leaves no draft behind. */
function withDraft(file: string, content: Content, mode: number, place: (draft: string) => void): void {
  // A process id alone repeats: in containers, and after a run that was killed.
  const name = `.skill-doctor-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const draft = path.join(path.dirname(file), name);
  try {
    fs.writeFileSync(draft, content, { flag: "wx", flush: true, mode });
    place(draft);
  } catch (error) {
    // The user knows the file, not its draft.
    if (error instanceof Error) error.message = error.message.replace(`'${draft}' -> `, "").replace(draft, () => file);
    throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/**
 * Writes through a rename, so that a reader or a crash sees all of the old content or all of the new, and a link
 * in the file's place is not followed. `prepare` gets the finished draft, and may throw to keep the old file.
 */
export function replaceFile(file: string, content: Content, prepare?: (draft: string) => void): void {
  // Private until it is prepared, as the file that it replaces may be.
  withDraft(file, content, prepare ? 0o600 : 0o666, (draft) => {
    prepare?.(draft);
    rename(draft, file);
  });
}

/** Makes a new file, whole or not at all. Throws `EEXIST` if anything is in its place, even a dangling link. */
export function createFile(file: string, content: Content, mode = 0o666): void {
  withDraft(file, content, mode, (draft) => {
    try {
      fs.linkSync(draft, file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") throw error;
      // Some file systems have no hard links. There the name is claimed first, and then filled.
      fs.closeSync(fs.openSync(file, "wx", mode));
      try {
        rename(draft, file);
      } catch (failure) {
        fs.rmSync(file, { force: true });
        throw failure;
      }
    }
  });
}
