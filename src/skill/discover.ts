import { UsageError } from "../base/errors.ts";
import { compareText } from "../base/text/wording.ts";
import { NEVER_ENTERED } from "./bundle.ts";
import { entryNameIn, headOf, isRepository, isSampleFolder, nameIn, owningSkillDir } from "./entry-file.ts";
import { flattenedFolder, mayStandForFolder } from "./flattened-links.ts";
import { gitRootOf } from "./git/root.ts";
import { TrackedSkills } from "./git/tracked.ts";
import { enterFolder, type IgnoreStack, isGitIgnored } from "./gitignore.ts";
import { LIMITS } from "./limits.ts";
import { absolute, ancestors, basename, child, dirname, isInside, relative } from "./paths.ts";
import { hasPluginManifest } from "./plugins/manifests.ts";
import { shippedFrom } from "./plugins/shipped.ts";
import { projectRootOf } from "./project-root.ts";
import { Repo } from "./repo.ts";
import type { SkillLocation } from "./skill.ts";
import { whyUnreadable } from "./text-file.ts";
import { type Entry, listOrEmpty, type Tree } from "./tree.ts";
import { type PassedOver, passedOverNotices, setAsideUnshipped } from "./unshipped.ts";

/** A place that may hold a skill, and was not searched. */
export interface Unseen {
  readonly path: string;
  /** A folder that cannot be listed, a link out of the tree or to nowhere, or what git ignores and may yet track. */
  readonly kind: "folder" | "link" | "dangling" | "ignored";
  /** A clause. */
  readonly why: string;
}

export interface Discovery {
  locations: SkillLocation[];
  /** What was passed over, and why. */
  notices: string[];
  unseen: Unseen[];
  passedOver: PassedOver[];
}

interface Visit {
  folder: string;
  real: string;
  root: string;
  reach: string;
  depth: number;
  ignores: IgnoreStack;
  inSkill: boolean;
  /** The skills and plugins that manifests above it name. One of them is searched even among a skill's samples. */
  listed: readonly string[];
  /** Git ignores the folder, so only what is tracked or named counts. */
  trackedOnly: boolean;
  /** The name of the skill whose eval workspace holds the folder. */
  workspaceOf?: string | undefined;
}

const RUN_FOLDER = /^(?:iteration-\d|skill-snapshot)/;

/** Eval runs leave snapshots of a skill, and skills that they wrote, in a folder such as `tide-table-workspace`. */
function isEvalWorkspace(folder: string, entries: readonly Entry[]): boolean {
  return folder.endsWith("-workspace") && entries.some(({ name }) => RUN_FOLDER.test(name));
}

class Search {
  readonly locations: SkillLocation[] = [];
  readonly notices: string[] = [];
  readonly unseen: Unseen[] = [];
  /** Each link that was followed, and the real path that it leads to. */
  readonly links: [path: string, real: string][] = [];
  private readonly tracked: TrackedSkills;
  private readonly listings = new Map<string, readonly string[]>();
  private readonly repos = new Map<string, Repo>();
  private readonly visited = new Set<string>();
  private readonly entryFiles = new Set<string>();
  /** Links wait until every real folder is seen, so that a mirrored skill is reported at its real path. */
  private readonly linkedFolders: Visit[] = [];
  private readonly linkedEntries: SkillLocation[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly cwd: string,
    private readonly isIgnored: (path: string) => boolean,
    /** The files that the user named, and the folders above them. */
    private readonly named: ReadonlySet<string>,
  ) {
    this.tracked = new TrackedSkills(tree);
  }

  /** With `alone`, takes only the skill in `folder` itself. */
  start(folder: string, alone: boolean): void {
    const visit = this.visitTo(folder, alone);
    if (alone) this.take(visit, listOrEmpty(this.tree, folder));
    else this.walk(visit);
  }

  /** Takes a named file if it is a flattened link to skills. */
  startAtFile(path: string): void {
    if (mayStandForFolder(dirname(path), basename(path)))
      this.takeFlattened(this.visitTo(dirname(path), true), basename(path));
  }

  private visitTo(folder: string, alone: boolean): Visit {
    const { tree, cwd } = this;
    const gitRoot = gitRootOf(tree, folder);
    const real = tree.realPath(folder) ?? folder;
    const guessed = gitRoot ?? projectRootOf(tree, folder);
    const surrounding = !gitRoot && isInside(cwd, guessed) ? cwd : guessed;
    // A path that the user names is checked even if it is a link that leads elsewhere.
    const stays = isInside(tree.realPath(surrounding) ?? surrounding, real);
    const reach = (stays && gitRoot && tree.realPath(gitRoot)) || real;
    const root = stays ? surrounding : folder;
    const above = alone ? [] : [...ancestors(dirname(folder))].filter((one) => isInside(root, one));
    const listed = above.flatMap((one) => this.listedIn(one));
    return { folder, real, root, reach, depth: 0, ignores: [], listed, inSkill: false, trackedOnly: false };
  }

  private listedIn(folder: string): readonly string[] {
    let listed = this.listings.get(folder);
    if (!listed) {
      const shipped = hasPluginManifest(listOrEmpty(this.tree, folder)) ? shippedFrom(this.tree, folder) : undefined;
      listed = shipped ? [...shipped.skills, ...shipped.plugins] : [];
      this.listings.set(folder, listed);
    }
    return listed;
  }

  finish(): void {
    for (const visit of this.linkedFolders) {
      this.links.push([visit.folder, visit.real]);
      this.walk(visit);
    }
    for (const location of this.linkedEntries) {
      const entry = child(location.dir, location.entryName);
      const real = this.tree.realPath(entry) ?? entry;
      this.links.push([location.dir, dirname(real)]);
      this.record(location, real);
    }
  }

  private record(location: SkillLocation, realEntry: string): void {
    if (!this.entryFiles.has(realEntry)) this.locations.push(location);
    this.entryFiles.add(realEntry);
  }

  /** Whether `name`, which git ignores, is searched all the same. `shown` is the folder that this decides on. */
  private isKept({ real }: Visit, name: string, shown: string): boolean {
    if (this.named.has(shown) || this.tracked.leadsTo(child(real, name))) return true;
    const problem = this.tracked.problem(child(real, name));
    const why = `it is ignored, and git cannot say whether it is tracked (${problem})`;
    if (problem) this.unseen.push({ path: shown, kind: "ignored", why });
    return false;
  }

  private take(visit: Visit, entries: readonly Entry[]): boolean {
    const { folder, real, root, reach, workspaceOf } = visit;
    const entryName = entryNameIn(this.tree, folder, entries);
    if (entryName === undefined) return false;
    const entry = child(folder, entryName);
    if (this.isIgnored(entry)) return true;
    const isHidden = visit.depth > 0 && (visit.trackedOnly || isGitIgnored(visit.ignores, entry, false));
    if (isHidden && !this.isKept(visit, entryName, folder)) return true;
    const isCopy = workspaceOf !== undefined && nameIn(headOf(this.tree, folder, entryName))?.startsWith(workspaceOf);
    if (isCopy) return true;
    const location = { dir: folder, entryName, root, reach };
    if (entries.some(({ name, kind }) => name === entryName && kind === "link")) this.linkedEntries.push(location);
    else this.record(location, child(real, entryName));
    return true;
  }

  /** A link to a skill or to a folder of them, which git wrote as a file, counts as a skill that cannot be read. */
  private takeFlattened(visit: Visit, name: string): void {
    const { folder, real, root, reach, trackedOnly, ignores } = visit;
    const dir = child(folder, name);
    const repo = this.repos.get(root) ?? new Repo(this.tree, root);
    this.repos.set(root, repo);
    if (!flattenedFolder(repo, dir) || this.isIgnored(dir) || this.isIgnored(child(dir, "SKILL.md"))) return;
    if ((trackedOnly || isGitIgnored(ignores, dir, false)) && !repo.local.isTracked(dir)) return;
    this.record({ dir, entryName: "SKILL.md", root, reach }, child(real, name));
  }

  private walk(from: Visit): void {
    const { tree } = this;
    const { folder } = from;
    if (this.visited.has(from.real)) return;
    this.visited.add(from.real);
    let entries: readonly Entry[];
    try {
      if (from.depth > LIMITS.folderDepth) throw new Error(`it is more than ${LIMITS.folderDepth} folders deep`);
      entries = tree.list(folder);
    } catch (error) {
      if (!from.inSkill) this.skip({ path: folder, kind: "folder", why: whyUnreadable(error) });
      return;
    }
    const root = isRepository(tree, folder, entries) ? folder : from.root;
    const listed = hasPluginManifest(entries) ? [...from.listed, ...this.listedIn(folder)] : from.listed;
    const here = { ...from, root, listed, ignores: enterFolder(from.ignores, tree, folder, entries) };
    const inSkill = this.take(here, entries) || from.inSkill;
    const isWorkspace = from.depth > 0 && isEvalWorkspace(folder, entries);
    // Anyone can give a folder that name, so a tracked skill in it counts unless it is a run's or a copy.
    if (isWorkspace) here.workspaceOf = basename(folder).slice(0, -"-workspace".length) || undefined;

    for (const { name, kind } of entries) {
      if (kind === "file" && !inSkill && mayStandForFolder(folder, name)) this.takeFlattened(here, name);
      if ((kind !== "folder" && kind !== "link") || NEVER_ENTERED.has(name)) continue;
      // A link in a skill is one of its files, unless it stands in a catalog, as where a repository is a skill itself.
      if (inSkill && kind === "link" && basename(folder) !== "skills") continue;
      const path = child(folder, name);
      if (inSkill && isSampleFolder(name) && !here.listed.some((one) => isInside(path, one))) continue;
      if (this.isIgnored(path) || (isWorkspace && RUN_FOLDER.test(name))) continue;
      const trackedOnly = from.trackedOnly || isWorkspace || isGitIgnored(here.ignores, path, true);
      if (trackedOnly && !this.isKept(here, name, path)) continue;
      const next = { ...here, folder: path, real: child(from.real, name), depth: from.depth + 1, inSkill, trackedOnly };
      if (kind === "folder") this.walk(next);
      // It is the link that git tracks, whatever it leads to.
      else this.followLater({ ...next, trackedOnly: false });
    }
  }

  private followLater(visit: Visit): void {
    const path = visit.folder;
    const real = this.tree.realPath(path);
    if (real === undefined && basename(dirname(path)) === "skills" && !/^\.|\.[a-z]+$/i.test(basename(path))) {
      const why = `it is a link to ${this.tree.readLink(path)}, which cannot be reached`;
      this.unseen.push({ path, kind: "dangling", why });
    }
    if (real === undefined || this.tree.stat(real)?.kind !== "folder") return;
    if (isInside(visit.reach, real)) this.linkedFolders.push({ ...visit, real });
    else
      this.skip(
        { path, kind: "link", why: "it is a link out of the tree being checked" },
        "; name it as a path to check it",
      );
  }

  private skip(unseen: Unseen, advice = ""): void {
    this.unseen.push(unseen);
    this.notices.push(`Skipped ${relative(this.cwd, unseen.path)}: ${unseen.why}${advice}.`);
  }
}

/**
 * Finds the skills that `paths` mean. Finding none is no error here; a path that does not exist is. `.gitignore` hides
 * no skill that git tracks, or that holds one of the `named` files.
 */
export function discover(
  tree: Tree,
  cwd: string,
  paths: readonly string[],
  isIgnored: (path: string) => boolean = () => false,
  named: readonly string[] = [],
): Discovery {
  const search = new Search(
    tree,
    cwd,
    isIgnored,
    new Set(named.flatMap((file) => [...ancestors(absolute(cwd, file))])),
  );
  const starts = paths.map((given) => {
    const path = absolute(cwd, given);
    const kind = tree.stat(path)?.kind;
    if (kind === undefined && tree.readLink(path) === undefined) throw new UsageError(`${given} does not exist.`);
    const before = search.locations.length;
    if (kind === "folder") search.start(path, false);
    else if (owningSkillDir(tree, path) === undefined) search.startAtFile(path);
    if (search.locations.length > before || (kind === "folder" && entryNameIn(tree, path))) return path;
    const owner = owningSkillDir(tree, path);
    if (owner !== undefined) search.start(owner, true);
    return owner ?? path;
  });
  search.finish();
  const { notices, unseen, links } = search;
  const found = search.locations.sort((a, b) => compareText(a.dir, b.dir));
  const { locations, passedOver } = setAsideUnshipped(tree, found, starts, links);
  notices.push(...passedOverNotices(cwd, passedOver));
  return { locations, notices, unseen, passedOver };
}
