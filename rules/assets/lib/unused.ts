import ignore from "ignore";
import { belongsToEvals, evalSuites } from "../../../src/analysis/suites/suites.ts";
import { groupBy } from "../../../src/base/text/collections.ts";
import type { Skill } from "../../../src/kit.ts";
import { innerSkills } from "../../../src/skill/facts/text-files.ts";
import { isMedia, isScript, isTestMaterial } from "../../../src/skill/file-kinds.ts";
import { isGitIgnored } from "../../../src/skill/gitignore.ts";
import { absolute, ancestors, basename, child } from "../../../src/skill/paths.ts";
import { foldersAbove, RESOURCE_FOLDERS, topFolderOf } from "./conventions.ts";
import { fileGraph } from "./graph.ts";
import { mentionsIn } from "./mentions.ts";

export interface Unused {
  /** A file, or a folder in which nothing is used. */
  readonly path: string;
  readonly files: readonly string[];
  /** The nearest folder above it that holds something in use, with its slash. Empty for the skill's own. */
  readonly holder: string;
}

const MOST_OUTER_SCRIPTS = 10;
/** A whole value in JSON or YAML. A name of several words is no accident. */
const NAME_AS_VALUE = /: ?["']?([a-z\d]{1,40}(?:[-_][a-z\d]{1,40}){1,8})(?=["']|\r?$)/gim;

/** Such a skill shares its folder with the repository's own code, documents and tooling. */
function isWholeRepository({ repo, dir, bundle }: Skill): boolean {
  return bundle.folders.has(".github") || (dir === repo.root && repo.stat(child(dir, ".git")) !== undefined);
}

/** What git ignores is never shipped. */
function withoutIgnored(skill: Skill, paths: readonly string[]): readonly string[] {
  const { repo, dir } = skill;
  const stack = [...ancestors(dir)]
    .filter((folder) => repo.stat(child(folder, ".gitignore")))
    .reverse()
    .map((folder) => ({
      folder,
      patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(
        repo.open(child(folder, ".gitignore")).text,
      ),
    }));
  const isIgnored = (path: string): boolean =>
    [path, ...foldersAbove(path)].some((one) => isGitIgnored(stack, skill.pathOf(one), one !== path));
  // A skill that is ignored as a whole was named on purpose.
  return isIgnored(skill.location.entryName) ? paths : paths.filter((path) => !isIgnored(path));
}

function picturesOfReadme(skill: Skill): Set<string> {
  const readmes = [...skill.bundle.files.keys()].filter((path) => /(?:^|\/)readme[^/]*$/i.test(path));
  const mentions = readmes.flatMap((path) => {
    const file = skill.open(path);
    return file ? mentionsIn(skill, path, file) : [];
  });
  return new Set(mentions.map(({ target }) => target).filter(isMedia));
}

/** The scripts outside the skill that SKILL.md names, such as its plugin's. They may open the skill's files. */
function outerScripts(skill: Skill): string[] {
  const { repo, dir } = skill;
  const named = fileGraph(skill).documents[0]?.mentions.filter(
    ({ status, path }) => status === "outside" && isScript(path),
  );
  return [...new Set(named?.map(({ target }) => absolute(dir, target)))]
    .filter((path) => repo.stat(path))
    .slice(0, MOST_OUTER_SCRIPTS)
    .map((path) => repo.open(path).text);
}

/** A runner may take a case's starter project by its name, under a key of its own: `"scaffold": "small-shop"`. */
function withoutStarters(skill: Skill, paths: readonly string[]): string[] {
  const texts = evalSuites(skill).flatMap(({ cases }) => cases.map(({ prompt }) => prompt.file.text));
  const values = [...new Set(texts)].flatMap((text) => [...text.matchAll(NAME_AS_VALUE)].map(([, name]) => name));
  const names = new Set(values.filter((name) => name !== skill.folder));
  return paths.filter((path) => ![...foldersAbove(path)].some((folder) => names.has(basename(folder))));
}

function unusedFiles(skill: Skill): readonly string[] {
  let paths = [...fileGraph(skill).unreached];
  // What could not be read may name any of them.
  if (paths.length === 0 || skill.entry.text === "" || skill.bundle.problems.length > 0) return [];
  if (isWholeRepository(skill)) paths = paths.filter((path) => RESOURCE_FOLDERS.has(topFolderOf(path)));
  const pictures = paths.some(isMedia) ? picturesOfReadme(skill) : undefined;
  paths = paths.filter(
    (path) => !pictures?.has(path) && !belongsToEvals(skill, path) && !skill.bundle.files.get(path)?.link,
  );
  // A file such as `evals.yaml` is the same in any folder.
  paths = paths.filter((path) => !isTestMaterial(basename(path)));
  const scripts = outerScripts(skill);
  paths = paths.filter((path) => !scripts.some((text) => text.includes(`/${path}`)));
  return paths.length > 0 ? withoutIgnored(skill, withoutStarters(skill, paths)) : [];
}

/** Unused files, each under the outermost folder that holds nothing in use. */
export function unusedPaths(skill: Skill): Unused[] {
  const files = unusedFiles(skill);
  if (files.length === 0) return [];
  const used = [...fileGraph(skill).reached.keys(), ...innerSkills(skill)];
  const busy = new Set(used.flatMap((path) => [...foldersAbove(path)]));
  const groups = groupBy(files, (path) => [...foldersAbove(path)].findLast((folder) => !busy.has(folder)) ?? path);
  return [...groups].map(([path, inside]) => ({
    path: inside.length > 1 ? path : (inside[0] as string),
    files: inside,
    holder: path.replace(/[^/]*$/, ""),
  }));
}
