import { SUMMARY_FILE } from "../../analysis/results/summary.ts";
import { NEVER_ENTERED } from "../../skill/bundle.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { child, isInside, relative } from "../../skill/paths.ts";
import { listOrEmpty, type Tree } from "../../skill/tree.ts";
import { BASELINE_FILE } from "../baseline-file.ts";
import { CONFIG_FILE } from "../config/config.ts";
import type { Project } from "../project.ts";
import { cachePlace } from "../verdict-cache/read.ts";
import { watchedTree } from "./watched-tree.ts";
import { DiskWatcher } from "./watcher.ts";

/** The files whose change affects every skill, whether or not they exist yet. */
export function projectFiles({ cwd, tree, config, anchor }: Project): string[] {
  const configs = [child(cwd, CONFIG_FILE), ...(config.file ? [config.file] : [])];
  return [...new Set([...configs, child(anchor, BASELINE_FILE), cachePlace(tree, config).path])];
}

/** Whether a file outside every known suite could be the start of a new one. */
export function mayBeEvals(root: string, path: string): boolean {
  return /eval|test|task|scenario|benchmark|workspace|promptfoo/i.test(relative(root, path));
}

export interface Watcher {
  close(): Promise<void>;
}

/** Watches all below `folder`. A link to a folder is entered only if it stays in the skill or its repository. */
function watchBelow(tree: Tree, folder: string): void {
  const bounds = [folder, gitRootOf(diskTree, folder) ?? folder].flatMap((one) => diskTree.realPath(one) ?? []);
  const entered = new Set<string>();
  const pending = [folder];
  for (const path of pending) {
    const real = tree.stat(path)?.kind === "folder" ? tree.realPath(path) : undefined;
    if (real === undefined || entered.has(real) || !bounds.some((bound) => isInside(bound, real))) continue;
    entered.add(real);
    for (const { name } of listOrEmpty(tree, path)) if (!NEVER_ENTERED.has(name)) pending.push(child(path, name));
  }
}

/**
 * Calls `onChange` with what is created, changed or deleted below `folders` or at `files`, and with the summaries in
 * `workspaces`, but none of the many files of their runs.
 */
export async function watchPaths(
  folders: readonly string[],
  files: readonly string[],
  onChange: (changed: string[]) => void,
  workspaces: readonly string[] = [],
): Promise<Watcher> {
  const errors: unknown[] = [];
  const watcher = new DiskWatcher(
    (changed) => {
      survey();
      onChange(changed);
    },
    (error) => errors.push(error),
  );
  const tree = watchedTree(diskTree, watcher);
  const survey = (): void => {
    for (const file of files) watcher.note(file);
    for (const folder of folders) watchBelow(tree, folder);
    for (const workspace of workspaces) {
      const iterations = listOrEmpty(tree, workspace).filter(({ name }) => /^iteration-\d+$/.test(name));
      for (const { name } of iterations) watcher.note(child(workspace, `${name}/${SUMMARY_FILE}`));
    }
  };
  survey();
  if (errors.length === 0) return { close: async () => watcher.close() };
  watcher.close();
  throw errors[0];
}
