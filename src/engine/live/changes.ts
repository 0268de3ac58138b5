import { SUMMARY_FILE } from "../../analysis/results/summary.ts";
import { loadChunk } from "../../base/runtime/chunks.ts";
import { NEVER_ENTERED } from "../../skill/bundle.ts";
import { absolute, basename, child, dirname, isInside, relative } from "../../skill/paths.ts";
import { BASELINE_FILE } from "../baseline-file.ts";
import { CONFIG_FILE } from "../config/config.ts";
import type { Project } from "../project.ts";
import { cachePlace } from "../verdict-cache/read.ts";

/** Saving often takes several steps, such as a write and a rename. They are taken as one change. */
const SETTLE_MS = 40;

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

/** An iteration's folder or its summary, and none of the many files of its runs. */
function leadsToSummary(workspace: string, path: string): boolean {
  const [iteration = "", ...rest] = relative(workspace, path).split("/");
  return /^iteration-\d+$/.test(iteration) && ["", SUMMARY_FILE].includes(rest.join("/"));
}

/**
 * Calls `onChange` with what is created, changed or deleted below `folders` or at `files`, and with the summaries in
 * `workspaces`. Links are not followed.
 */
export function watchPaths(
  folders: readonly string[],
  files: readonly string[],
  onChange: (changed: string[]) => void,
  workspaces: readonly string[] = [],
): Promise<Watcher> {
  // A file that does not exist yet can be noticed only through its folder.
  const parents = [...files, ...workspaces].map(dirname);
  const isWanted = (path: string): boolean =>
    files.includes(path) ||
    workspaces.some((workspace) => path === workspace || leadsToSummary(workspace, path)) ||
    (!NEVER_ENTERED.has(basename(path)) && folders.some((folder) => isInside(folder, path))) ||
    [...parents, ...folders].some((inner) => isInside(path, inner));
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    const batch = [...changed];
    changed.clear();
    onChange(batch);
  };
  const { watch } = loadChunk<typeof import("./chokidar.chunk.ts")>("chokidar");
  const watcher = watch([...new Set([...folders, ...parents])], {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (path) => !isWanted(absolute(path)),
  });
  watcher.on("all", (_, path) => {
    changed.add(absolute(path));
    clearTimeout(timer);
    timer = setTimeout(flush, SETTLE_MS);
  });
  return new Promise((resolve, reject) => {
    watcher.on("error", reject).on("ready", () => resolve(watcher));
  });
}
