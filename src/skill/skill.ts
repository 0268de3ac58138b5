import { type Bundle, listBundle } from "./bundle.ts";
import type { EvalSettings } from "./eval-settings.ts";
import { LIMITS, SKILL_TOO_LARGE } from "./limits.ts";
import { basename, child, isInside } from "./paths.ts";
import type { Repo } from "./repo.ts";
import type { Targets } from "./targets.ts";
import { readTextFile, type TextFile, unreadable } from "./text-file.ts";
import type { Stat, Tree } from "./tree.ts";
import type { Verdicts } from "./verdicts/lookup.ts";

/** Where discovery found a skill. Plain data, so that it can be sent to a worker. */
export interface SkillLocation {
  readonly dir: string;
  /** `SKILL.md`, or the misspelling that stands for it. */
  readonly entryName: string;
  /** The root of its `Repo`. */
  readonly root: string;
  /** The real path of the folder that an entry file's link may not leave. */
  readonly reach: string;
  /** The `.skill` or `.zip` file that holds it. */
  readonly archive?: string;
  /** Why some or all of that archive was not unpacked. */
  readonly archiveProblem?: string;
}

/** A name that a skill had before a change, and has no more. */
export interface RetiredName {
  readonly name: string;
  /** The skill's folder then. */
  readonly dir: string;
  /** Its name now, if it was renamed. */
  readonly successor: string | undefined;
}

/** What the user chose for this skill, where facts need it. */
export interface SkillSettings {
  readonly targets: Targets;
  /** The folder that paths in the config start from. */
  readonly configDir: string;
  readonly evals: EvalSettings;
  readonly verdicts: Verdicts | undefined;
  /** Where only changes are checked, the names that they take away. */
  readonly retired?: readonly RetiredName[] | undefined;
}

/** An immutable snapshot: each file is read at most once, on first use. */
export class Skill {
  readonly dir: string;
  /** The name of its folder. */
  readonly folder: string;
  readonly entry: TextFile;
  private readonly opened = new Map<string, TextFile>();
  private bytesRead = 0;
  private listed: Bundle | undefined;

  constructor(
    private readonly tree: Tree,
    readonly repo: Repo,
    readonly location: SkillLocation,
    readonly settings: SkillSettings,
  ) {
    this.dir = location.dir;
    this.folder = basename(location.dir);
    this.entry = this.readEntry();
    this.opened.set(location.entryName, this.entry);
  }

  get bundle(): Bundle {
    this.listed ??= listBundle(this.tree, this.dir);
    return this.listed;
  }

  /** Where the entry file points, if it is a link that leads nowhere. */
  get danglingTarget(): string | undefined {
    return this.tree.realPath(this.entry.path) === undefined ? this.tree.readLink(this.entry.path) : undefined;
  }

  /** The files read so far. */
  get openedFiles(): TextFile[] {
    return [...this.opened.values()];
  }

  /** The engine path of a bundled path. */
  pathOf(path: string): string {
    return path ? child(this.dir, path) : this.dir;
  }

  /** A bundled file, by its exact spelling even on a disk that ignores case. Links out of the skill are not read. */
  open(path: string): TextFile | undefined {
    let file = this.opened.get(path);
    if (!file && this.holds(path)) {
      const at = this.pathOf(path);
      file = this.bytesRead > LIMITS.skillBytes ? unreadable(at, SKILL_TOO_LARGE) : readTextFile(this.tree, at);
      this.bytesRead += file.bytes.length;
      this.opened.set(path, file);
    }
    return file;
  }

  stat(path: string): Stat | undefined {
    return this.holds(path) ? this.tree.stat(this.pathOf(path)) : undefined;
  }

  private holds(path: string): boolean {
    const file = this.bundle.files.get(path);
    return file !== undefined && (file.link === undefined || file.link.leads === "inside");
  }

  private readEntry(): TextFile {
    const path = this.pathOf(this.location.entryName);
    const real = this.tree.realPath(path);
    if (real === undefined) {
      if (this.location.archiveProblem) return unreadable(path, this.location.archiveProblem);
      const target = this.tree.readLink(path);
      if (target === undefined) return unreadable(path, "its folder cannot be entered");
      return unreadable(path, `it is a link to ${target}, which does not exist or leads round in a loop`);
    }
    if (real === path || isInside(this.tree.realPath(this.dir) ?? this.dir, real)) {
      return readTextFile(this.tree, path);
    }
    if (!isInside(this.location.reach, real)) return unreadable(path, "it is a link out of the tree being checked");
    // Otherwise a skill could have any file of the repository shown in a report.
    return /\.md$/i.test(real)
      ? readTextFile(this.tree, path)
      : unreadable(path, "it links to a file that is not Markdown");
  }
}
