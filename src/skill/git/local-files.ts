import { attempt } from "../../base/errors.ts";
import { keyedFact } from "../../base/fact.ts";
import { enterFolder, type IgnoreStack, isGitIgnored } from "../gitignore.ts";
import { ancestors, basename, child, dirname } from "../paths.ts";
import { listOrEmpty, type Tree } from "../tree.ts";
import { gitRootOf, isGitRoot } from "./root.ts";

interface Folder {
  readonly ignores: IgnoreStack;
  readonly isIgnored: boolean;
}

/** Knows what a working tree has and a fresh clone would not. Git is asked once, and only if need be. */
export class LocalFiles {
  private readonly folders = keyedFact((_: LocalFiles, path) => this.folderAt(path));
  /** By repository: each tracked path and the folders above it. Undefined where git gave no answer. */
  private readonly tracked = keyedFact((_: LocalFiles, root) => this.ask(root));

  constructor(
    private readonly tree: Tree,
    /** Where `.gitignore` files start to count, if there is no repository. */
    private readonly root: string,
  ) {}

  /** If git cannot say, it may be. */
  isTracked(path: string): boolean {
    const real = this.inRealFolder(path);
    const root = gitRootOf(this.tree, dirname(real));
    if (root === undefined) return false;
    // macOS may spell an accent one way on disk and another way in git.
    return this.tracked(this, root)?.has(real.normalize()) ?? true;
  }

  /** Whether git ignores the file, and does not track it. */
  isIgnored(path: string): boolean {
    // What is ignored today shows through a past commit's tree, whatever that commit ignored.
    return (this.tree.isPast || this.wouldIgnore(path)) && !this.isTracked(path);
  }

  /** Whether a `.gitignore` covers a file at this path, which need not exist. */
  wouldIgnore(path: string): boolean {
    const real = this.inRealFolder(path);
    const { ignores, isIgnored } = this.folders(this, dirname(real));
    return isIgnored || isGitIgnored(ignores, real, false);
  }

  private inRealFolder(path: string): string {
    return child(this.tree.realPath(dirname(path)) ?? dirname(path), basename(path));
  }

  private folderAt(path: string): Folder {
    const isTop = path === this.root || dirname(path) === path || isGitRoot(this.tree, path);
    const above = isTop ? { ignores: [], isIgnored: false } : this.folders(this, dirname(path));
    return {
      ignores: enterFolder(above.ignores, this.tree, path, listOrEmpty(this.tree, path)),
      isIgnored: above.isIgnored || isGitIgnored(above.ignores, path, true),
    };
  }

  private ask(root: string): ReadonlySet<string> | undefined {
    const files = attempt(() => this.tree.tracked?.(root) ?? []);
    return files && new Set(files.flatMap(({ name }) => [...ancestors(child(root, name).normalize())]));
  }
}
