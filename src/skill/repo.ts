import type { IndexFile } from "./git/index-files.ts";
import { LocalFiles } from "./git/local-files.ts";
import { extname, isInside } from "./paths.ts";
import { readTextFile, type TextFile, unreadable } from "./text-file.ts";
import { type Entry, listOrEmpty, type Stat, type Tree } from "./tree.ts";

/**
 * What surrounds a skill: its repository, or without one the folder being checked. Nothing outside `root`
 * can be reached through it. The skills of one run share it, so a fact keyed on it is computed once.
 */
export class Repo {
  readonly local: LocalFiles;
  private readonly realRoot: string;

  constructor(
    private readonly tree: Tree,
    readonly root: string,
  ) {
    this.realRoot = tree.realPath(root) ?? root;
    this.local = new LocalFiles(tree, this.realRoot);
  }

  list(folder: string): readonly Entry[] {
    return this.reaches(folder) ? listOrEmpty(this.tree, folder) : [];
  }

  stat(path: string): Stat | undefined {
    const found = isInside(this.root, path) ? this.tree.stat(path) : undefined;
    return found && this.reaches(path) ? found : undefined;
  }

  /** Reads afresh at each call, so that a large run does not hold every file. */
  open(path: string): TextFile {
    const real = this.realPath(path);
    if (real === undefined) return unreadable(path, "it does not exist inside the tree being checked");
    // Otherwise a link named `evals.json` could have `.env` shown in a report.
    if (extname(real).toLowerCase() !== extname(path).toLowerCase()) {
      return unreadable(path, "it links to another kind of file");
    }
    return readTextFile(this.tree, path);
  }

  /** What git tracks here. Throws if git cannot say. */
  tracked(): readonly IndexFile[] {
    return this.tree.tracked?.(this.root) ?? [];
  }

  private reaches(path: string): boolean {
    return this.realPath(path) !== undefined;
  }

  /** A path elsewhere is not even looked up: on Windows, looking up `//host/share` connects to that host. */
  realPath(path: string): string | undefined {
    const real = isInside(this.root, path) || isInside(this.realRoot, path) ? this.tree.realPath(path) : undefined;
    return real !== undefined && isInside(this.realRoot, real) ? real : undefined;
  }
}
