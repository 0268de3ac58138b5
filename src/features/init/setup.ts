import fs from "node:fs";
import { findNodeAtLocation, type ParseError, parse, parseTree } from "jsonc-parser";
import { UsageError } from "../../base/errors.ts";
import { createFile } from "../../base/runtime/replace-file.ts";
import { isRecord } from "../../base/text/collections.ts";
import { isEditable } from "../../engine/fix/apply.ts";
import { writeChange } from "../../engine/fix/write.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { encode } from "../../skill/encoding.ts";
import { staysInside } from "../../skill/links.ts";
import { ancestors, basename, dirname } from "../../skill/paths.ts";
import { readTextFile, TextFile } from "../../skill/text-file.ts";

/** One file that `init` looks after. */
export interface Setup {
  readonly path: string;
  readonly executable?: boolean;
  /** The folder that it belongs in, if that is not the project's. */
  readonly home?: string;
  /** What the user still has to do or know. */
  readonly note?: string | undefined;
  /** The text with our part added. `existing` is undefined for a new file. Throws a `UsageError` rather than guess. */
  merge(existing: string | undefined): string;
}

/** What the file holds before `init` changes it. */
export function presentText(path: string): string | undefined {
  return diskTree.stat(path) ? readTextFile(diskTree, path).text : undefined;
}

export function applySetup({ path, executable, home, merge }: Setup, project: string): "Created" | "Updated" | "Kept" {
  const found = diskTree.stat(path);
  const refuseLinkOut = (): void => {
    if (!staysInside(diskTree, home ?? project, path)) throw new UsageError("a link leads out of the project");
  };
  if (!found) {
    refuseLinkOut();
    const obstacle = [...ancestors(dirname(path))].find((folder) => diskTree.stat(folder)?.kind === "file");
    if (obstacle) throw new UsageError(`${basename(obstacle)} is a file, where a folder is needed`);
    fs.mkdirSync(dirname(path), { recursive: true });
    createFile(path, merge(undefined), executable ? 0o755 : 0o666);
    return "Created";
  }
  const before = readTextFile(diskTree, path);
  if (!isEditable(before)) throw new UsageError(before.problem ?? "it is not Unicode text");
  // Making it executable would also switch on whatever else it holds.
  if (executable && found.executable === false) throw new UsageError("it is not executable, so git would not run it");
  const text = merge(before.text);
  if (text === before.text) return "Kept";
  refuseLinkOut();
  writeChange({ before, after: new TextFile(path, encode(text, before.encoding)) });
  return "Updated";
}

/** The list at `path` in a JSON file that may hold comments, and that file's text, or `blank` for an empty one. */
export function jsonList(
  existing: string | undefined,
  blank: object,
  path: readonly string[],
): { text: string; list: unknown[] } {
  const text = existing?.trim() ? existing : `${JSON.stringify(blank, null, 2)}\n`;
  const errors: ParseError[] = [];
  let value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new UsageError("it is not valid JSON");
  const tree = parseTree(text, [], { allowTrailingComma: true });
  for (const [depth, key] of path.entries()) {
    if (value !== undefined && !isRecord(value)) throw new UsageError(`it has no object to hold \`${key}\``);
    // An edit would go to the first, and hosts read the last.
    const members = (tree && findNodeAtLocation(tree, path.slice(0, depth))?.children) ?? [];
    if (members.filter(({ children }) => children?.[0]?.value === key).length > 1) {
      throw new UsageError(`it has \`${key}\` twice, and only the last counts. Merge them`);
    }
    value = value?.[key];
  }
  if (value !== undefined && !Array.isArray(value)) throw new UsageError(`its \`${path.join(".")}\` is not a list`);
  return { text, list: value ?? [] };
}
