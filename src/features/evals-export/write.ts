import { createHash } from "node:crypto";
import fs from "node:fs";
import * as z from "zod/mini";
import { attempt, UsageError } from "../../base/errors.ts";
import { excerpt, listOf } from "../../base/text/wording.ts";
import { ancestors, child, dirname, isInside } from "../../skill/paths.ts";
import { readJson } from "../evals-run/record/iterations.ts";
import { lstat, readInside, vacate, writeInside } from "../evals-run/workspace/files.ts";
import type { ExportFile, Files } from "./files.ts";

export const MANIFEST = ".skill-doctor-export.json";

/** What the last export wrote, with a checksum for each file. Nothing else in the folder is ours to change. */
const manifest = z.object({ version: z.literal(1), skill: z.string(), files: z.record(z.string(), z.string()) });

const checksums = new WeakMap<ExportFile, string>();

export function checksumOf(file: ExportFile): string {
  const checksum = checksums.get(file) ?? createHash("sha256").update(file.content).digest("hex");
  checksums.set(file, checksum);
  return checksum;
}

function writtenBefore(folder: string, skill: string): Map<string, string> {
  if (!lstat(child(folder, MANIFEST))) return new Map();
  const { data } = manifest.safeParse(readJson(folder, MANIFEST));
  if (!data) throw new UsageError(`its ${MANIFEST} is broken, or is of a later version`);
  if (data.skill !== skill) throw new UsageError(`it holds the export of another skill, ${excerpt(data.skill)}`);
  return new Map(Object.entries(data.files));
}

function foldersOver(folder: string, path: string): string[] {
  return [...ancestors(dirname(child(folder, path)))].filter((one) => isInside(folder, one));
}

/** Replaces the last export in `folder`. Throws a `UsageError`, a clause, before it would change anyone else's file. */
export function writeExport(folder: string, skill: string, files: Files): void {
  const before = writtenBefore(folder, skill);
  const paths = [...new Set([...before.keys(), ...files.keys()])];
  const isOurs = (path: string): boolean => {
    if (foldersOver(folder, path).some((one) => lstat(one)?.isDirectory() === false)) return false;
    if (!lstat(child(folder, path))) return true;
    const [content, next] = [readInside(folder, path), files.get(path)];
    // One that is already as it is to be was left by an export that was cut short.
    return content !== undefined && [before.get(path), next && checksumOf(next)].includes(checksumOf({ content }));
  };
  const foreign = paths.filter((path) => !isOurs(path)).map((path) => excerpt(path, 120));
  if (foreign.length > 0)
    throw new UsageError(
      `it would replace what it did not write, or what was edited since: ${listOf(foreign, "and", 3)}`,
    );

  fs.mkdirSync(folder, { recursive: true });
  for (const path of paths.filter((one) => !files.has(one) && readInside(folder, one))) {
    vacate(folder, path);
    for (const one of foldersOver(folder, path).slice(0, -1)) attempt(() => fs.rmdirSync(one));
  }
  // Each task needs its own copy of the grader, which is megabytes with a judge.
  const firstCopies = new Map<ExportFile, string>();
  for (const [path, file] of files) {
    const first = firstCopies.get(file);
    if (first !== undefined) attempt(() => fs.linkSync(first, vacate(folder, path)));
    if (first === undefined || !lstat(child(folder, path))) writeInside(folder, path, file.content, file.executable);
    firstCopies.set(file, child(folder, path));
  }
  const written = Object.fromEntries([...files].map(([path, file]) => [path, checksumOf(file)]));
  writeInside(folder, MANIFEST, `${JSON.stringify({ version: 1, skill, files: written }, undefined, 2)}\n`);
}
