import { excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { pathMatcher } from "../../../skill/globs.ts";
import { absolute, child, dirname, isInside } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import type { TextFile } from "../../../skill/text-file.ts";
import { parseData, syntaxOf } from "../data/parse.ts";
import { type EvalProblem, type EvalText, textAt } from "../types.ts";

const MOST_WILDCARDS = 5;
const MOST_GLOBS = 200;
const MOST_FOLDERS = 500;
/** References can lead to references, so a small suite could stand for a vast one. */
const MOST_REFERENCES = 20_000;

function filesMatching(repo: Repo, glob: string): string[] {
  if (glob.split("*").length > MOST_WILDCARDS + 1) return [];
  const base = dirname(`${glob.slice(0, glob.indexOf("*"))}x`);
  const pattern = glob.slice(base.length);
  const matches = pathMatcher(base, [pattern]);
  const files: string[] = [];
  const folders = [base];
  for (const folder of folders) {
    for (const { name, kind } of repo.list(folder)) {
      const path = child(folder, name);
      if (kind !== "folder" && matches(path)) files.push(path);
      else if (kind === "folder" && pattern.lastIndexOf("/") > 0 && folders.length < MOST_FOLDERS) folders.push(path);
    }
  }
  return files;
}

function triedFor({ file, text }: EvalText, bases: readonly string[]): string[] {
  return bases.map((base) => absolute(dirname(file.path), base, text.replace(/^file:\/\//, "")));
}

/** Opens the other files that a suite is made of, and keeps their paths and faults. */
export class Includes {
  readonly problems: EvalProblem[] = [];
  private readonly opened = new Map<string, TextFile>();
  private readonly parsed = new Map<string, Datum | undefined>();
  private readonly globbed = new Map<string, string[]>();
  private referencesLeft = MOST_REFERENCES;

  constructor(readonly repo: Repo) {}

  get paths(): string[] {
    return [...this.opened.keys()];
  }

  /** The data of the other files. */
  get included(): Datum[] {
    return [...this.parsed.values()].filter((one) => one !== undefined);
  }

  /** The file that the suite starts from. */
  get first(): string | undefined {
    return this.opened.keys().next().value;
  }

  open(path: string): TextFile {
    const file = this.opened.get(path) ?? this.repo.open(path);
    this.opened.set(path, file);
    return file;
  }

  data(path: string): Datum | undefined {
    if (!this.parsed.has(path)) this.parsed.set(path, parseData(this.open(path), this.problems));
    return this.parsed.get(path);
  }

  /** Counts references. False once there have been too many. */
  mayFollow(count = 1): boolean {
    this.referencesLeft -= count;
    return this.referencesLeft >= 0;
  }

  /** The page that a value names, for fields that take either text or a path. */
  pageOrText(value: EvalText, fallback?: string): EvalText {
    const { text, file } = value;
    if (!/^\S{1,200}\.(?:md|txt)$/.test(text)) return value;
    const path = [dirname(file.path), ...(fallback === undefined ? [] : [fallback])]
      .map((base) => absolute(base, text.replace(/^file:\/\//, "")))
      .find((one) => this.repo.stat(one)?.kind === "file");
    return path === undefined ? value : textAt(this.open(path));
  }

  private isThere(path: string, reference: EvalText): boolean {
    if (this.repo.stat(path)) return true;
    const message = `The suite takes cases from "${excerpt(reference.text)}", which does not exist`;
    const isNew = !this.problems.some((one) => one.message === message);
    if (isNew && isInside(this.repo.root, path))
      this.problems.push({ at: reference, message, help: "Add the file, or correct the path." });
    return false;
  }

  /** The file that a path names, whatever is in it. */
  existing(reference: EvalText, bases: readonly string[] = ["."]): TextFile | undefined {
    const path = this.firstThere(triedFor(reference, bases));
    return this.isThere(path, reference) ? this.open(path) : undefined;
  }

  private firstThere(tried: readonly string[]): string {
    return tried.find((one) => this.repo.stat(one)) ?? (tried[0] as string);
  }

  private matching(glob: string): string[] {
    if (!this.globbed.has(glob) && this.globbed.size < MOST_GLOBS)
      this.globbed.set(glob, filesMatching(this.repo, glob).filter(syntaxOf));
    return this.globbed.get(glob) ?? [];
  }

  private pathsOf(reference: EvalText, bases: readonly string[]): string[] {
    const tried = triedFor(reference, bases);
    const path = this.firstThere(tried);
    if (path.includes("*")) return this.matching(tried.find((one) => this.matching(one).length > 0) ?? path);
    const isLocal = !/^(?:https?:|\w+:\/\/)|[{$]/.test(reference.text.replace(/^file:\/\//, ""));
    return syntaxOf(path) && isLocal && this.isThere(path, reference) ? [path] : [];
  }

  /** Like `follow`, for what several cases may share, and so is given each time. */
  load(reference: EvalText, bases: readonly string[] = ["."]): Datum[] {
    return this.pathsOf(reference, bases).flatMap(
      (path) => (path !== reference.file.path && this.mayFollow() && this.data(path)) || [],
    );
  }

  /** The data in the files that a path or a glob names. Each file is given once. */
  follow(reference: EvalText, bases: readonly string[] = ["."]): Datum[] {
    return this.pathsOf(reference, bases).flatMap((one) => (this.opened.has(one) ? [] : (this.data(one) ?? [])));
  }
}
