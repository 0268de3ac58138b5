import fs from "node:fs";
import { attempt } from "../../base/errors.ts";
import { child, dirname } from "../../skill/paths.ts";
import { isPrivate } from "./folder.ts";
import { hashOf } from "./observe.ts";

// A file is a line with the format's version and a checksum, then a line for each row: its name, a space and its text.

const FORMAT = "skill-doctor findings 1";
const OURS = /^[0-9a-f]{32}(?:\.\w+\.tmp)?$/;
const DAY_MS = 86_400_000;

export const BOUNDS = { fileBytes: 128 * 2 ** 20, folderBytes: 256 * 2 ** 20, files: 200, days: 30 };

/** The key is in the checksum, so that one file cannot stand in for another. */
function headerOf(key: string, body: Uint8Array): string {
  return `${FORMAT} ${hashOf(key + hashOf(body))}\n`;
}

/** In hex, as a disk may ignore case. */
export function fileFor(folder: string, key: string): string {
  return child(folder, Buffer.from(hashOf(key), "base64url").toString("hex"));
}

function readPrivate(file: string): Buffer | undefined {
  const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = fs.constants;
  const handle = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const found = fs.fstatSync(handle);
    if (!found.isFile() || !isPrivate(found) || found.size > BOUNDS.fileBytes) return undefined;
    // Eviction goes by this time.
    if (Date.now() - found.mtimeMs > DAY_MS / 24) attempt(() => fs.utimesSync(file, new Date(), new Date()));
    return fs.readFileSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}

/** None if the file is absent, damaged, of another version or another user's. */
export function readRows(file: string, key: string): Map<string, string> {
  const rows = new Map<string, string>();
  const bytes = attempt(() => readPrivate(file));
  if (!bytes) return rows;
  let start = bytes.indexOf("\n") + 1;
  if (bytes.toString("latin1", 0, start) !== headerOf(key, bytes.subarray(start))) return rows;
  // Line by line, as one wide character would make a single text twice as large and slow.
  for (let end = bytes.indexOf(10, start); end >= 0; start = end + 1, end = bytes.indexOf(10, start)) {
    const gap = bytes.indexOf(32, start);
    rows.set(bytes.toString("latin1", start, gap), bytes.toString("utf8", gap + 1, end));
  }
  return rows;
}

/** Replaces the file in one step, so that another run sees all of the old or all of the new. Failing is no error. */
export function writeRows(file: string, key: string, rows: readonly (readonly [string, string])[]): void {
  const size = rows.reduce((sum, [name, text]) => sum + name.length + Buffer.byteLength(text) + 2, 0);
  if (size >= BOUNDS.fileBytes) return;
  const body = Buffer.alloc(size);
  let at = 0;
  for (const [name, text] of rows) at += body.write(`${name} ${text}\n`, at);
  const partial = `${file}.${process.pid}${Math.random().toString(36).slice(2)}.tmp`;
  try {
    fs.writeFileSync(partial, headerOf(key, body), { flag: "wx", mode: 0o600 });
    fs.appendFileSync(partial, body);
    fs.renameSync(partial, file);
  } catch {
    attempt(() => fs.unlinkSync(partial));
  }
  attempt(() => evict(dirname(file)));
}

/** Removes the files that were used longest ago, until the rest are within bounds. */
export function evict(folder: string, bounds = BOUNDS): void {
  const files = fs
    .readdirSync(folder)
    .filter((name) => OURS.test(name))
    .flatMap((name) => attempt(() => ({ name, found: fs.lstatSync(child(folder, name)) })) ?? [])
    .sort((a, b) => b.found.mtimeMs - a.found.mtimeMs);
  let bytes = 0;
  for (const [index, { name, found }] of files.entries()) {
    bytes += found.size;
    const isOld = Date.now() - found.mtimeMs > bounds.days * DAY_MS;
    if (isOld || bytes > bounds.folderBytes || index >= bounds.files) attempt(() => fs.unlinkSync(child(folder, name)));
  }
}
