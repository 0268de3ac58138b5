import { frontmatterOf } from "../skill/facts/frontmatter.ts";
import { basename, child, dirname, relative } from "../skill/paths.ts";
import { Repo } from "../skill/repo.ts";
import type { Project } from "./project.ts";

const MOST_NAMED = 5;

/** The files that `path` is or holds, directly or in a `skills` folder such as a host's. */
function filesNear(repo: Repo, path: string): string[] {
  if (repo.stat(path)?.kind === "file") return [path];
  const inside = (folder: string): string[] => repo.list(folder).map(({ name }) => child(folder, name));
  const bases = [path, ...inside(path).filter((one) => basename(one).startsWith("."))];
  return [path, ...bases.map((base) => child(base, "skills"))].flatMap(inside);
}

function isLooseSkill(repo: Repo, file: string): boolean {
  if (!/\.md$/i.test(file) || /^(?:skill|readme|index)\.md$/i.test(basename(file))) return false;
  if (repo.stat(file)?.kind !== "file") return false;
  const holder = dirname(file);
  if (basename(holder) !== "skills") return false;
  // Outside a host's folder, `skills` may as well hold pages about them.
  return basename(dirname(holder)).startsWith(".") || frontmatterOf(repo.open(file)).fields.has("description");
}

/** Where no skill was found: what to do about each that was saved as a file of its own. */
export function looseFileAdvice({ tree, cwd, isIgnored }: Project, scope: readonly string[]): string[] {
  const files = scope.flatMap((path) => {
    const repo = new Repo(tree, tree.stat(path)?.kind === "file" ? dirname(path) : path);
    return filesNear(repo, path).filter((file) => !isIgnored(file) && isLooseSkill(repo, file));
  });
  return [...new Set(files)].slice(0, MOST_NAMED).map((file) => {
    const shown = relative(cwd, file);
    return `${shown} has no folder of its own. Move it to ${shown.slice(0, -".md".length)}/SKILL.md.`;
  });
}
