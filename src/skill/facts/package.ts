import { fact, keyedFact } from "../../base/fact.ts";
import { NEVER_ENTERED } from "../bundle.ts";
import { ancestors, basename, child, dirname, isInside } from "../paths.ts";
import { PLUGIN_FILES } from "../plugins/manifests.ts";
import type { Repo } from "../repo.ts";
import type { Skill } from "../skill.ts";

/** What a skill is shipped with: its plugin or extension, or else the folder that holds its `skills/`. */
export interface Package {
  readonly repo: Repo;
  readonly root: string;
  /** The folders and files, present or not, that a host reads beside the skills: agents, commands, hooks, context. */
  readonly parts: readonly string[];
  /** The folder of each of its skills. */
  readonly skills: readonly string[];
}

const PARTS = [...PLUGIN_FILES, ".claude-plugin", ".mcp.json", "settings.json", "agents", "commands", "hooks"];
export const CONTEXT_FILES = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"];
/** As in `skills/<group>/<topic>/<name>`. */
const SKILL_DEPTH = 3;

/** Links are not entered, so that no folder is met twice. */
function foldersIn(repo: Repo, folder: string): string[] {
  const entries = repo.list(folder).filter(({ name, kind }) => kind === "folder" && !NEVER_ENTERED.has(name));
  return entries.map(({ name }) => child(folder, name));
}

function skillsIn(repo: Repo, folder: string, depth: number): string[] {
  return foldersIn(repo, folder).flatMap((one) =>
    repo.stat(child(one, "SKILL.md")) ? one : depth > 1 ? skillsIn(repo, one, depth - 1) : [],
  );
}

/** The package of the skills in `folder`. */
const packageAround = keyedFact((repo: Repo, folder: string): Package => {
  const above = [...ancestors(folder)].filter((one) => isInside(repo.root, one));
  const plugin = above.find((one) => PLUGIN_FILES.some((name) => repo.stat(child(one, name))));
  const isNamed = basename(folder) === "skills";
  const root = plugin ?? (isNamed ? above[1] : undefined) ?? folder;
  return {
    repo,
    root,
    parts: [
      ...PARTS.map((name) => child(root, name)),
      ...above.flatMap((one) => CONTEXT_FILES.map((name) => child(one, name))),
    ],
    skills: skillsIn(repo, folder, isNamed ? SKILL_DEPTH : 1),
  };
});

/** Undefined for a skill that is the whole tree. The skills of one package get the same object. */
export const packageOf = fact(({ repo, dir }: Skill): Package | undefined => {
  if (dir === repo.root) return undefined;
  const above = [...ancestors(dirname(dir))].slice(0, SKILL_DEPTH).filter((folder) => isInside(repo.root, folder));
  return packageAround(repo, above.find((folder) => basename(folder) === "skills") ?? dirname(dir));
});

/** `path` if it is a file, or else the files below it, nearest first, up to `most`. */
export function filesAt(repo: Repo, path: string, most: number): string[] {
  if (repo.stat(path)?.kind === "file") return [path];
  const files: string[] = [];
  const pending = [path];
  for (const [visited, folder] of pending.entries()) {
    if (files.length >= most || visited >= most) break;
    for (const { name, kind } of repo.list(folder)) {
      if (!NEVER_ENTERED.has(name)) (kind === "folder" ? pending : files).push(child(folder, name));
    }
  }
  return files.slice(0, most);
}
