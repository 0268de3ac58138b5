import { attempt } from "../base/errors.ts";
import { fact } from "../base/fact.ts";
import { isOwnFile } from "./facts/text-files.ts";
import { LINK_MODE } from "./git/diff.ts";
import { absolute, basename, child, dirname, extname } from "./paths.ts";
import type { Repo } from "./repo.ts";
import type { Skill } from "./skill.ts";

// Without `core.symlinks`, git checks a link out as a file that holds the link's target. It may then be committed so.

export interface FlattenedLink {
  readonly path: string;
  /** As written. */
  readonly target: string;
  /** Git's index has it as a link, so only this checkout is at fault. */
  readonly isLinkInGit: boolean;
}

/** A file that holds nothing but what may be a path. */
interface Suspect {
  readonly name: string;
  readonly target: string;
  /** Git writes none, but an editor or a formatter may have added one since. */
  readonly hasLineEnd: boolean;
  readonly leadsTo: "file" | "folder" | "other" | undefined;
  /** The target has this file's name, in another folder. */
  readonly isNamesake: boolean;
  /** It starts with `../`, as few things but a link's target do. */
  readonly climbs: boolean;
}

const LONGEST_TARGET = 512;
const LONE_PATH = /^([^\s\0"'`<>|*?#@!${}[\]]+(?: [^\s\0"'`<>|*?#]+)*)(\r?\n)?$/;
/** A path is a sound thing for these to hold: it is their data, or a command. */
const MAY_HOLD_A_PATH = /^\.[^.]*$|\.(?:txt|lst|list|path|pth|csv|in|out|sh|bash|zsh|bat|cmd|ps1)$/i;
const BUNDLED_FOLDER = /^(?:scripts|references?|assets|templates|data|docs|lib|shared)$/;
/** Some installers make links with a whole path. */
const ROOTED = /^(?:[A-Z]:)?\/[^/]/;
const SKILLS_FOLDER = /^skills?$/;

const linksInIndex = fact((repo: Repo): ReadonlySet<string> => {
  const tracked = (repo.stat(child(repo.root, ".git")) && attempt(() => repo.tracked())) || [];
  return new Set(
    tracked.filter(({ mode }) => mode === LINK_MODE).map(({ name }) => child(repo.root, name).normalize()),
  );
});

/** `isLink` judges where git's index gives no proof. */
function flattenedAt(repo: Repo, path: string, isLink: (suspect: Suspect) => boolean): FlattenedLink | undefined {
  const found = repo.stat(path);
  if (found?.kind !== "file" || found.size > LONGEST_TARGET) return undefined;
  const [, target, lineEnd] = LONE_PATH.exec(repo.open(path).text) ?? [];
  if (target === undefined) return undefined;
  const slashed = target.replaceAll("\\", "/");
  const to = absolute(dirname(path), slashed);
  const name = basename(path);
  const leadsTo = to === path ? undefined : repo.stat(to)?.kind;
  // Git is not asked about a lone word, such as a version.
  if (leadsTo === undefined && !slashed.includes("/")) return undefined;
  const isLinkInGit = lineEnd === undefined && linksInIndex(repo).has(path.normalize());
  const suspect = {
    name,
    target: slashed,
    hasLineEnd: lineEnd !== undefined,
    leadsTo,
    isNamesake: to !== path && basename(to) === name && !slashed.includes("://"),
    climbs: slashed.startsWith("../"),
  };
  return isLinkInGit || isLink(suspect) ? { path, target, isLinkInGit } : undefined;
}

function isEntryLink({ target, leadsTo, isNamesake, climbs }: Suspect): boolean {
  if (!/\.md$/i.test(target)) return false;
  if (leadsTo === "file") return true;
  // With a space it may be a sentence, unless it both starts and ends as a link's target does.
  return target.includes(" ") ? isNamesake && (climbs || ROOTED.test(target)) : isNamesake || climbs;
}

function isFolderLink({ name, target, leadsTo, isNamesake, climbs }: Suspect): boolean {
  if (leadsTo === undefined) return isNamesake && (climbs || ROOTED.test(target));
  // A note may name one of the skills beside it.
  return leadsTo === "folder" && (target.includes("/") || name.startsWith(".") || SKILLS_FOLDER.test(name));
}

function isBundledLink({ name, target, hasLineEnd, leadsTo, isNamesake, climbs }: Suspect): boolean {
  if (MAY_HOLD_A_PATH.test(name)) return !hasLineEnd && isNamesake && climbs;
  if (isNamesake)
    return climbs || leadsTo !== undefined || (!hasLineEnd && ROOTED.test(target) && BUNDLED_FOLDER.test(name));
  if (hasLineEnd) return false;
  if (leadsTo === "folder" || (leadsTo === undefined && climbs)) return BUNDLED_FOLDER.test(name);
  return leadsTo === "file" && extname(name) !== "" && extname(name) === extname(target);
}

/** Whether a file of this name in `folder` stands where a skill, a folder of skills or a host's folder would. */
export function mayStandForFolder(folder: string, name: string): boolean {
  if (name.startsWith(".")) return /^\.(?:claude|agents|codex|gemini|opencode|cursor)$/.test(name);
  return SKILLS_FOLDER.test(name) || (SKILLS_FOLDER.test(basename(folder)) && !/\.[a-z]{2,4}$/.test(name));
}

function holdsSkill(repo: Repo, folder: string, depth: number): boolean {
  return repo.list(folder).some(({ name, kind }) => {
    return kind === "folder" ? depth > 0 && holdsSkill(repo, child(folder, name), depth - 1) : name === "SKILL.md";
  });
}

/** The link that the file at `path` once was, to a skill or a folder of them. */
export function flattenedFolder(repo: Repo, path: string): FlattenedLink | undefined {
  const link = mayStandForFolder(dirname(path), basename(path)) ? flattenedAt(repo, path, isFolderLink) : undefined;
  if (!link) return undefined;
  const to = absolute(dirname(path), link.target.replaceAll("\\", "/"));
  // Other things are called skills too. Where the target is absent, only a host's folder tells what was meant.
  const isOfSkills = repo.stat(to) ? holdsSkill(repo, to, 2) : /\/\.[^/]+\/skills?(?:\/[^/]+)?$/.test(path);
  return isOfSkills ? link : undefined;
}

/** The link that stands in place of the skill itself: of its entry file, or of a folder that discovery took for one. */
export const flattenedSkill = fact(({ repo, dir, entry }: Skill): FlattenedLink | undefined => {
  if (entry.problem) return flattenedFolder(repo, dir);
  return LONE_PATH.test(entry.text.slice(0, LONGEST_TARGET + 1))
    ? flattenedAt(repo, entry.path, isEntryLink)
    : undefined;
});

/** Those among its bundled files. */
export const flattenedFiles = fact((skill: Skill): FlattenedLink[] =>
  [...skill.bundle.files.values()].flatMap(({ path, kind }) => {
    const mayBeOne = kind === "file" && path !== skill.location.entryName && isOwnFile(skill, path);
    const size = mayBeOne ? skill.stat(path)?.size : undefined;
    return (size && size <= LONGEST_TARGET && flattenedAt(skill.repo, skill.pathOf(path), isBundledLink)) || [];
  }),
);
