import fs from "node:fs";
import type { CaseInput } from "../../analysis/suites/runnable/types.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Repo } from "../../skill/repo.ts";

export interface ExportFile {
  readonly content: string | Uint8Array;
  readonly executable?: boolean | undefined;
}

/** By their paths, with `/`. */
export type Files = Map<string, ExportFile>;

export function under(folder: string, files: Iterable<readonly [string, ExportFile]>): [string, ExportFile][] {
  return [...files].map(([path, file]) => [`${folder}/${path}`, file]);
}

/** Asks `repo` first, so that no link brings in a file from outside it. */
export function fileAt(repo: Repo, path: string): ExportFile {
  const found = repo.stat(path);
  if (found?.kind !== "file") throw new Error(`"${excerpt(path, 160)}" is not a file in the repository`);
  return { content: fs.readFileSync(path), executable: found.executable };
}

export function inputFile(repo: Repo, input: CaseInput): ExportFile {
  return "content" in input ? { content: input.content } : fileAt(repo, input.from);
}

export function inputFiles(repo: Repo, inputs: readonly CaseInput[]): Files {
  return new Map(inputs.map((input) => [input.to, inputFile(repo, input)]));
}
