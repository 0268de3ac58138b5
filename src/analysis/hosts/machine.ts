import { parse as jsonc } from "jsonc-parser";
import { parse as toml } from "smol-toml";
import { isRecord } from "../../base/text/collections.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { absolute, ancestors, child, dirname, isInside, relative } from "../../skill/paths.ts";
import { Repo } from "../../skill/repo.ts";
import { readTextFile } from "../../skill/text-file.ts";
import { listOrEmpty, type Tree } from "../../skill/tree.ts";
import { type HostId, LAYOUTS } from "../catalog/layouts.ts";

export type Scope = "project" | "user" | "plugin" | "built-in";

/** Why a skill does not reach the model, as a lower-case clause, and what to do about it, as a sentence. */
export interface Cause {
  readonly reason: string;
  readonly fix: string;
}

/** A folder that a host reads skills from. */
export interface Root {
  readonly path: string;
  readonly scope: Scope;
  /** The plugin whose name goes before each skill's. */
  readonly plugin?: string;
  /** The folder is itself a skill. */
  readonly isSkill?: boolean;
  /** Why the user's settings keep it from loading. */
  readonly off?: Cause | undefined;
  /** Why the host refuses the plugin that holds it. */
  readonly refused?: Cause | undefined;
  /** Why the host does not look here, though the plugin holds it. */
  readonly unread?: Cause | undefined;
}

export interface Layer {
  readonly file: string;
  readonly values: Record<string, unknown>;
}

/** Hosts name a parser and do not import it, so that a lint never loads one. */
const PARSERS = { json: JSON.parse, jsonc, toml };

type Environment = Readonly<Record<string, string | undefined>>;

/** The places that a host started in `cwd` would know of. */
export class Machine {
  readonly cwd: string;
  readonly home: string;
  readonly projectRoot: string;
  /** The working folder, then its parents up to the repository's root. The home folder is never among them. */
  readonly projectFolders: readonly string[];
  readonly notices = new Set<string>();
  private readonly repos = new Map<string, Repo>();

  constructor(
    readonly tree: Tree,
    cwd: string,
    home: string,
    readonly env: Environment,
  ) {
    this.cwd = tree.realPath(cwd) ?? cwd;
    this.home = tree.realPath(home) ?? home;
    const above = [...ancestors(this.cwd)].filter(
      (folder) => !isInside(folder, this.home) && dirname(folder) !== folder,
    );
    const gitRoot = gitRootOf(tree, this.cwd);
    const inRepo = gitRoot !== undefined && above.includes(gitRoot);
    this.projectRoot = inRepo ? gitRoot : this.cwd;
    // A project may hold the home folder, as a container's often does.
    const folders = inRepo ? above.slice(0, above.indexOf(gitRoot) + 1) : above;
    this.projectFolders = folders.length > 0 || this.cwd === this.home ? folders : [this.cwd];
  }

  /** A path below the home folder, wherever the host's variable has moved it. */
  userPath(id: HostId, path: string): string {
    const [variable = "", folder = ""] = LAYOUTS[id].movedBy ?? [];
    const moved = this.env[variable];
    if (!moved || (folder !== "" && !isInside(folder, path))) return absolute(this.home, path);
    return absolute(this.resolve(moved), `./${path.slice(folder.length)}`);
  }

  /** A path as a setting or a variable gives it, which may start with `~`. */
  resolve(path: string, from = this.cwd): string {
    return absolute(
      from,
      path.replace(/^~(?=\/|$)/, () => this.home),
    );
  }

  /** The winner first. */
  rootsOf(id: HostId): Root[] {
    const { project, inParents, user, keeps } = LAYOUTS[id];
    const near = this.projectFolders.flatMap((folder) =>
      (folder === this.cwd ? project : inParents).map(
        (root): Root => ({ path: child(folder, root), scope: "project" }),
      ),
    );
    const own = user.map((root): Root => ({ path: this.userPath(id, root), scope: "user" }));
    return keeps === "user" ? [...own, ...near] : [...near, ...own];
  }

  showsSignsOf(id: HostId): boolean {
    return LAYOUTS[id].signs
      .flatMap((sign) => [this.userPath(id, sign), ...this.projectFolders.map((folder) => child(folder, sign))])
      .some((path) => this.isFolder(path));
  }

  /** A host follows a plugin's links wherever they lead, so this is the whole disk. */
  repoAround(path: string): Repo {
    const top = [...ancestors(path)].at(-1) ?? path;
    const repo = this.repos.get(top) ?? new Repo(this.tree, top);
    this.repos.set(top, repo);
    return repo;
  }

  isFolder(path: string): boolean {
    return this.tree.stat(path)?.kind === "folder";
  }

  foldersIn(folder: string): string[] {
    return listOrEmpty(this.tree, folder)
      .map(({ name }) => child(folder, name))
      .filter((path) => this.isFolder(path));
  }

  show(path: string): string {
    const isNear = this.projectFolders.some((folder) => isInside(folder, path));
    const atHome = isInside(this.home, path) && (!isNear || isInside(this.cwd, this.home));
    if (atHome) return path === this.home ? "~" : `~/${relative(this.home, path)}`;
    return isNear ? relative(this.cwd, path) : path;
  }

  /** Empty if the file is absent. One that does not parse gets a notice that quotes none of it, as it may hold keys. */
  settings(path: string, format: keyof typeof PARSERS = "json"): Record<string, unknown> {
    if (!this.tree.stat(path)) return {};
    try {
      const file = readTextFile(this.tree, path);
      const value = file.problem === undefined ? PARSERS[format](file.text) : undefined;
      if (isRecord(value)) return value;
    } catch {
      // Reported below, like any other file that holds no settings.
    }
    this.notices.add(`${this.show(path)} could not be read, so its settings are ignored.`);
    return {};
  }

  /** Each file's settings, with its path as a report shows it. */
  layers(paths: readonly string[], format: keyof typeof PARSERS = "json"): Layer[] {
    return [...new Set(paths)].map((path) => ({ file: this.show(path), values: this.settings(path, format) }));
  }
}
