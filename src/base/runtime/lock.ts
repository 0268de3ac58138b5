import fs from "node:fs";
import { sleepSync } from "./sleep.ts";

/** A lock is held for one read and one write. One that is this old was left by a run that was killed. */
const STALE_MS = 15_000;
const GIVE_UP_MS = 4 * STALE_MS;

function claim(lock: string): boolean {
  try {
    fs.closeSync(fs.openSync(lock, "wx"));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

function isStale(lock: string): boolean {
  const found = fs.lstatSync(lock, { throwIfNoEntry: false });
  return found !== undefined && Math.abs(Date.now() - found.mtimeMs) > STALE_MS;
}

/** One waiter at a time, or the second would remove the lock that the first has just taken. */
function removeIfStale(lock: string): void {
  if (!isStale(lock)) return;
  const turn = `${lock}-stale`;
  if (isStale(turn)) fs.rmSync(turn, { force: true });
  if (!claim(turn)) return;
  try {
    if (isStale(lock)) fs.rmSync(lock, { force: true });
  } finally {
    fs.rmSync(turn, { force: true });
  }
}

/** Runs `work` while no other process does so for `file`. It must be short, and read the file afresh. */
export function withLock<Result>(file: string, work: () => Result): Result {
  const lock = `${file}.lock`;
  const deadline = Date.now() + GIVE_UP_MS;
  while (!claim(lock)) {
    if (Date.now() > deadline) throw new Error(`another run holds ${lock}`);
    removeIfStale(lock);
    sleepSync(5 + Math.random() * 20);
  }
  try {
    return work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}
