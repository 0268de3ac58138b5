import { ancestors, child, dirname } from "../../skill/paths.ts";
import type { Tree } from "../../skill/tree.ts";
import type { DiskWatcher } from "./watcher.ts";

export interface WatchedTree extends Tree {
  /** Whether a change at `path` could alter an answer that this tree has given. */
  dependsOn(path: string): boolean;
}

/** `base`, with a watch on all that is read or looked for through it, and so on nothing else. */
export function watchedTree(base: Tree, watcher: DiskWatcher): WatchedTree {
  const asked = new Set<string>();
  const listed = new Set<string>();
  const noted = (path: string): string => {
    for (const one of ancestors(path)) {
      if (asked.has(one)) break;
      asked.add(one);
    }
    watcher.note(path);
    return path;
  };
  return {
    list(folder) {
      listed.add(noted(folder));
      watcher.noteListing(folder);
      return base.list(folder);
    },
    stat: (path) => base.stat(noted(path)),
    realPath: (path) => base.realPath(noted(path)),
    readLink: (path) => base.readLink(noted(path)),
    read: (path) => base.read(noted(path)),
    tracked(root) {
      noted(child(root, ".git/index"));
      return base.tracked?.(root) ?? [];
    },
    dependsOn: (path) => asked.has(path) || listed.has(dirname(path)),
  };
}
