import { fact, isMarkdownPath, type Skill, type Span, type TextFile } from "../../../src/kit.ts";
import { innerSkills } from "../../../src/skill/facts/text-files.ts";
import { canNameFiles, extensionOf, isCode, isScript, isTestMaterial } from "../../../src/skill/file-kinds.ts";
import { folderOf, isConventional, isProjectFileName, isSample, RESOURCE_FOLDERS, topFolderOf } from "./conventions.ts";
import { importedGroups } from "./imports.ts";
import { inventory, isOwnFile } from "./inventory.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { nameSearch } from "./names.ts";
import { patternTest } from "./patterns.ts";
import { joined, lookUp, namesakes } from "./resolve.ts";

/** SKILL.md, or Markdown that it leads to and that the agent reads as instructions. */
export interface Document {
  readonly path: string;
  readonly file: TextFile;
  readonly mentions: readonly Mention[];
}

/** The last step of the shortest way to a file. */
export interface Arrival {
  /** Undefined where a host starts. */
  readonly from: string | undefined;
  /** The path that names it, where one does. */
  readonly at?: Span | undefined;
}

export interface FileGraph {
  /** Files and whole folders. */
  readonly reached: ReadonlyMap<string, Arrival>;
  /** SKILL.md comes first. */
  readonly documents: readonly Document[];
  /** Files that need a mention and have none. */
  readonly unreached: ReadonlySet<string>;
}

/** Each pattern is tried on every file left. Past this many, one stands for its whole folder. */
const MOST_PATTERNS = 500;
/** Files that a host or a package manager reads unasked, and that can name others. */
const ROOTS =
  /^(?:agents\/[^/]+\.ya?ml|(?:hooks\/)?hooks\.json|\.claude-plugin\/plugin\.json|__init__\.py)$|(?:^|\/)(?:package\.json|pyproject\.toml|Makefile|Dockerfile)$/;

class GraphWalk implements FileGraph {
  readonly reached = new Map<string, Arrival>();
  readonly documents: Document[] = [];
  readonly unreached: Set<string>;
  private readonly queue: string[] = [];
  private readonly tried = new Set<string | readonly string[]>();
  private patterns = 0;
  private codeLeft: number;

  constructor(
    private readonly skill: Skill,
    otherRoots: readonly string[] = [],
  ) {
    const files = [...skill.bundle.files.keys()];
    const { entryName } = skill.location;
    this.unreached = new Set(
      files.filter((path) => path !== entryName && !isConventional(path) && isOwnFile(skill, path)),
    );
    this.codeLeft = [...this.unreached].filter(isCode).length;
    this.startAt([entryName]);
    if (this.unreached.size === 0) return;
    const roots = files.filter((path) => ROOTS.test(path) && !isTestMaterial(path));
    this.startAt([...roots, ...[...innerSkills(skill)].map((folder) => `${folder}/SKILL.md`), ...otherRoots]);
  }

  /** Looser ways of naming a file cost more, so they are tried only while some file is left. */
  private startAt(roots: readonly string[]): void {
    for (const root of roots) this.reach(root, { from: undefined });
    let search: ReturnType<typeof nameSearch> | undefined;
    // One step from the roots at a time, so that each file is reached by its shortest way.
    while (this.queue.length > 0) {
      const read = this.queue.splice(0).filter((path) => this.read(path));
      for (const from of read) {
        if (this.unreached.size === 0) break;
        const { text } = this.skill.open(from) as TextFile;
        search ??= nameSearch(this.skill, this.unreached);
        this.reachAll(search(text, isCode(from)), { from });
        if (this.codeLeft === 0) continue;
        for (const group of importedGroups(this.skill, from, text))
          if (this.isNew(group)) this.reachAll(group, { from });
      }
    }
  }

  private reachAll(paths: readonly string[], arrival: Arrival): void {
    for (const path of paths) if (!isProjectFileName(path)) this.reach(path, arrival);
  }

  private reach(path: string, arrival: Arrival): void {
    const { bundle } = this.skill;
    const pending = [path];
    for (const next of pending) {
      if (next === "" || this.reached.has(next)) continue;
      this.reached.set(next, arrival);
      if (this.unreached.delete(next) && isCode(next)) this.codeLeft--;
      const linked = bundle.files.get(next)?.link?.to;
      if (linked !== undefined) pending.push(linked);
      else if (!bundle.folders.has(next)) this.queue.push(next);
      else for (const inner of inventory(this.skill).children.get(next) ?? []) pending.push(inner);
    }
  }

  private isDocument(path: string): boolean {
    if (path === this.skill.location.entryName) return true;
    if (!isMarkdownPath(path) || isSample(path) || !isOwnFile(this.skill, path)) return false;
    // A folder such as `reports/` is named as a place, and what lies in it is not there to be followed.
    const isSweptUp = this.reached.get(path) === this.reached.get(folderOf(path));
    if (isSweptUp && !RESOURCE_FOLDERS.has(topFolderOf(path))) return false;
    return (path.includes("/") || !isProjectFileName(path)) && !path.startsWith(".");
  }

  /** Follows the paths in a file. False if it was not worth opening. */
  private read(path: string): boolean {
    const { skill, unreached } = this;
    const isDocument = this.isDocument(path);
    const file = isDocument || (unreached.size > 0 && canNameFiles(path)) ? skill.open(path) : undefined;
    if (!file) return false;
    // What could not be read may name any of them.
    if (file.problem) unreached.clear();
    const mentions = mentionsIn(skill, path, file, unreached.size > 0);
    if (isDocument) this.documents.push({ path, file, mentions });
    // Files first, so that one is not taken for the mere contents of a folder named above it.
    const { folders } = skill.bundle;
    for (const mention of mentions) if (!folders.has(mention.target)) this.follow(path, mention);
    for (const mention of mentions) if (folders.has(mention.target)) this.follow(path, mention);
    return true;
  }

  private follow(from: string, mention: Mention): void {
    const { path, status, target, base, isLink } = mention;
    const arrival = { from, at: mention };
    if (!isLink && base === "relative" && !path.includes("/") && isProjectFileName(path)) return;
    if (status === "found" || status === "miscased") this.reach(target, arrival);
    else if (this.unreached.size === 0 || status === "outside") return;
    else if (mention.isPattern) this.followPattern(path, arrival);
    else this.followLoosely(mention, arrival);
  }

  private followPattern(pattern: string, arrival: Arrival & { from: string }): void {
    const scriptFolder = isCode(arrival.from) ? folderOf(arrival.from) : undefined;
    if (!this.isNew(`${scriptFolder}\0${pattern}`)) return;
    if (++this.patterns > MOST_PATTERNS) {
      this.reach(lookUp(this.skill, folderOf(pattern))?.target ?? "", arrival);
      return;
    }
    const describes = patternTest(pattern, scriptFolder);
    for (const path of this.unreached) if (describes(path)) this.reach(path, arrival);
  }

  /** For a path from an unknown start, or with its folder or extension left out. */
  private followLoosely({ path, base }: Mention, arrival: Arrival & { from: string }): void {
    const { skill } = this;
    const named = namesakes(skill, path);
    if (named.length > 0) {
      if (this.isNew(named)) this.reachAll(named, arrival);
    } else if (extensionOf(path) === "" && this.isNew(`${arrival.from}\0${path}`)) {
      const tail = base === "elsewhere" ? path.slice(1) : path;
      const folder = lookUp(skill, joined(folderOf(arrival.from), tail)) ?? lookUp(skill, joined("", tail));
      const found = folder ?? lookUp(skill, joined("", `${tail}.md`));
      if (found && (base !== "elsewhere" || isCode(arrival.from) || tail.includes("/")))
        this.reach(found.target, arrival);
      else if (/\w\/$/.test(path)) this.followPattern(`${path}*`, arrival);
    }
  }

  private isNew(key: string | readonly string[]): boolean {
    return this.tried.size < this.tried.add(key).size;
  }
}

/** What SKILL.md reaches, directly or through other files. */
export const fileGraph = fact((skill: Skill): FileGraph => new GraphWalk(skill));

/** The same, where something outside the skill uses `roots`. */
export function fileGraphFrom(skill: Skill, roots: readonly string[]): FileGraph {
  return new GraphWalk(skill, roots);
}

/** The skill's own scripts that it leads to, by path. Templates are left out: they run somewhere else. */
export const reachedScripts = fact((skill: Skill): ReadonlyMap<string, TextFile> => {
  const scripts = new Map<string, TextFile>();
  for (const path of fileGraph(skill).reached.keys()) {
    const file = isScript(path) && !isSample(path) && isOwnFile(skill, path) && skill.open(path);
    if (file) scripts.set(path, file);
  }
  return scripts;
});

/** The bundled files that the documents name correctly, and their folders. */
export const namedCorrectly = fact((skill: Skill): Set<string> => {
  const found = fileGraph(skill).documents.flatMap(({ mentions }) =>
    mentions.filter(({ status }) => status === "found"),
  );
  return new Set(found.flatMap(({ target }) => [target, folderOf(target)]));
});
