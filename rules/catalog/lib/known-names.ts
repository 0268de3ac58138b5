import { fact } from "../../../src/kit.ts";
import { NEVER_ENTERED } from "../../../src/skill/bundle.ts";
import { nameIn } from "../../../src/skill/entry-file.ts";
import { CONTEXT_FILES } from "../../../src/skill/facts/package.ts";
import { gist } from "../../../src/skill/gist.ts";
import { basename, child } from "../../../src/skill/paths.ts";
import { agentsOf, commandsOf } from "../../../src/skill/plugins/parts.ts";
import { type Plugin, skillFoldersOf } from "../../../src/skill/plugins/plugin.ts";
import { isSkillFolder } from "../../../src/skill/plugins/skills.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { skillsWithin } from "./left-out.ts";

const MOST_FOLDERS = 20_000;
const PART_FOLDER = /\/(?:\w*agents?|commands?|prompts|workflows|(?:sub-?)?skills?|output-styles)(?:\/|$)/;
const INSTRUCTIONS = /\/(?:agents|commands)\/(?!skills\/).*\.(?:md|toml)$/;
const HOST_RULES =
  /\/\.(?:claude|cursor|github)\/(?:(?:rules|instructions|prompts)\/.*\.mdc?|copilot-instructions\.md)$/;

const declaredName = gist("declared name", (repo, file) => nameIn(repo.open(file).text.slice(0, 2000)));

/** A skill answers to its folder's name and to its own. */
function namesOfSkill(repo: Repo, dir: string, entryName = "SKILL.md"): string[] {
  return [basename(dir), declaredName(repo, child(dir, entryName)) ?? []].flat();
}

/** What may follow the plugin's prefix. A skill's name leads to its folder; an agent's or a command's to nothing. */
export const namesInPlugin = fact((plugin: Plugin): ReadonlyMap<string, string | undefined> => {
  const { repo, root } = plugin;
  const below = skillFoldersOf(plugin).flatMap((one) => skillsWithin(repo, one));
  const dirs = isSkillFolder(repo, root) ? [root, ...below] : below;
  return new Map<string, string | undefined>([
    ...dirs.flatMap((dir) => namesOfSkill(repo, dir).map((name) => [name, dir] as const)),
    ...[...agentsOf(plugin), ...commandsOf(plugin)].map(({ name }) => [name, undefined] as const),
  ]);
});

export interface RepoNames {
  /** The skills' folders, and the agents, commands and plugins, by each name that they may go by. */
  readonly paths: ReadonlyMap<string, readonly string[]>;
  /** The names of skills alone. */
  readonly skills: ReadonlySet<string>;
  /** The entry file of each skill. */
  readonly entries: readonly string[];
  /** The files outside any skill that give a model orders: agents, commands, rules and context files. */
  readonly instructions: readonly string[];
}

/** Everything in the repository that a hand-off could mean. Undefined if it is too large to be sure. */
export const namesInRepo = fact((repo: Repo): RepoNames | undefined => {
  const paths = new Map<string, string[]>();
  const skills = new Set<string>();
  const entryFiles: string[] = [];
  const instructions: string[] = [];
  const add = (name: string, path: string): unknown => paths.get(name)?.push(path) ?? paths.set(name, [path]);
  const pending = [{ folder: repo.root, inSkill: false }];
  for (const { folder, inSkill: below } of pending) {
    if (pending.length > MOST_FOLDERS) return undefined;
    const entries = repo.list(folder);
    const entry = entries.find(({ name }) => /^skill\.md$/i.test(name));
    const inSkill = below || (entry !== undefined && folder !== repo.root);
    if (entry) entryFiles.push(child(folder, entry.name));
    for (const name of entry ? namesOfSkill(repo, folder, entry.name) : []) {
      skills.add(name);
      add(name, folder);
    }
    const holdsParts = PART_FOLDER.test(inSkill ? `/${basename(folder)}` : folder.slice(repo.root.length));
    for (const { name, kind } of entries) {
      const path = child(folder, name);
      if (kind === "folder") {
        if (name.endsWith("-plugin")) add(basename(folder), folder);
        if (!NEVER_ENTERED.has(name)) pending.push({ folder: path, inSkill });
        continue;
      }
      const isOrders = CONTEXT_FILES.includes(name) || INSTRUCTIONS.test(path.slice(repo.root.length));
      if ((isOrders || HOST_RULES.test(path)) && !inSkill && kind === "file") instructions.push(path);
      if (holdsParts) add(name.replace(/(?:\.agent|\.prompt)?\.\w+$/, ""), path);
      const declared = isOrders && name.endsWith(".md") ? declaredName(repo, path) : undefined;
      if (declared) add(declared, path);
    }
  }
  return { paths, skills, entries: entryFiles, instructions };
});
