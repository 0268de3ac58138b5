import fs from "node:fs";
import { attempt } from "../../base/errors.ts";
import { absolute, ancestors, basename, child, dirname } from "../../skill/paths.ts";

/** Saving often takes several steps, such as a write and a rename. They are taken as one change. */
const SETTLE_MS = 40;
/** As many as Linux follows for one path. */
const MOST_LINKS = 40;
/** The folder is gone or closed to us, and the watch on its parent shows when that changes. */
const UNREACHABLE = new Set(["ENOENT", "ENOTDIR", "EACCES", "EPERM"]);

interface Folder {
  readonly watch: fs.FSWatcher | undefined;
  /** The noted paths that lead through each of its names. In lower case, as the disk may ignore case. */
  readonly names: Map<string, Set<string>>;
  /** The paths under which it was listed. */
  readonly listedAs: Set<string>;
}

function lstat(path: string): fs.Stats | undefined {
  return attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }));
}

/**
 * Watches the paths that it is told of, present or not, wherever their links lead. It takes one watch for each folder
 * on their way, and reports a change under the path that was noted.
 */
export class DiskWatcher {
  /** By real path. */
  private readonly folders = new Map<string, Folder>();
  private readonly realPaths = new Map<string, string | undefined>();
  private readonly listed = new Set<string>();
  private readonly changed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly onChange: (changed: string[]) => void,
    /** A folder cannot be watched, as when the system's limit is reached. */
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Call it before `path` is read, so that no change falls in between. Returns its real path. */
  note(path: string): string | undefined {
    if (dirname(path) === path) return path;
    if (!this.realPaths.has(path)) {
      const parent = this.note(dirname(path));
      this.realPaths.set(path, parent && this.step(parent, basename(path), path, { left: MOST_LINKS }));
    }
    return this.realPaths.get(path);
  }

  /** Also reports each entry that comes to `folder` or leaves it. */
  noteListing(folder: string): void {
    this.listed.add(folder);
    const real = this.note(folder);
    if (real !== undefined) this.folderAt(real).listedAs.add(folder);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const { watch } of this.folders.values()) watch?.close();
    this.folders.clear();
  }

  /** Where `name` in a real folder leads. Every name on the way there is watched for `noted`. */
  private step(folder: string, name: string, noted: string, links: { left: number }): string | undefined {
    const { names } = this.folderAt(folder);
    names.set(name.toLowerCase(), (names.get(name.toLowerCase()) ?? new Set<string>()).add(noted));
    const path = child(folder, name);
    const found = lstat(path);
    if (!found?.isSymbolicLink()) return found && path;
    const target = links.left-- > 0 ? attempt(() => absolute(folder, fs.readlinkSync(path))) : undefined;
    if (target === undefined) return undefined;
    let [at, ...below]: (string | undefined)[] = [...ancestors(target)].reverse();
    for (const next of below) at = at && this.step(at, basename(next as string), noted, links);
    return at;
  }

  private folderAt(real: string): Folder {
    const folder = this.folders.get(real) ?? { watch: this.start(real), names: new Map(), listedAs: new Set() };
    this.folders.set(real, folder);
    return folder;
  }

  private start(real: string): fs.FSWatcher | undefined {
    const fail = (error: unknown): undefined => {
      if (!UNREACHABLE.has((error as NodeJS.ErrnoException).code ?? "")) this.onError(error);
    };
    try {
      return fs.watch(real, (event, name) => this.heard(real, name ?? "", event === "rename")).on("error", fail);
    } catch (error) {
      return fail(error);
    }
  }

  private heard(real: string, name: string, cameOrWent: boolean): void {
    const folder = this.folders.get(real);
    const path = child(real, name);
    // Windows reports a folder for each change inside it.
    if (!folder || (!cameOrWent && lstat(path)?.isDirectory())) return;
    const listed = cameOrWent ? [...folder.listedAs].map((one) => child(one, name)) : [];
    const paths = [...(folder.names.get(name.toLowerCase()) ?? []), ...listed];
    if (paths.length === 0) return;
    for (const one of paths) this.changed.add(one);
    if (cameOrWent && this.folders.has(path)) this.drop(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), SETTLE_MS);
  }

  /** A watch stays with a folder that is moved or deleted, and would not see the one that takes its place. */
  private drop(real: string): void {
    for (const [path, { watch }] of this.folders) {
      if (path !== real && !path.startsWith(`${real}/`)) continue;
      watch?.close();
      this.folders.delete(path);
    }
  }

  private flush(): void {
    const batch = new Set(this.changed);
    this.changed.clear();
    const stale = [...this.realPaths.keys()].filter((path) => [...ancestors(path)].some((one) => batch.has(one)));
    for (const path of stale) this.realPaths.delete(path);
    for (const path of stale) {
      if (this.listed.has(path)) this.noteListing(path);
      else this.note(path);
    }
    this.onChange([...batch]);
  }
}
