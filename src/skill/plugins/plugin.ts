import { fact, keyedFact } from "../../base/fact.ts";
import type { Datum } from "../facts/datum.ts";
import { absolute, ancestors, basename, child, dirname, isInside } from "../paths.ts";
import type { Repo } from "../repo.ts";
import type { Skill } from "../skill.ts";
import type { TargetId } from "../targets.ts";
import { MANIFEST_FILES, type Manifest, pluginManifestsIn } from "./manifests.ts";
import { entriesFor, type MarketplaceEntry } from "./marketplace.ts";

/** A plugin or an extension. `skills.ts` and `parts.ts` read what it holds. */
export interface Plugin {
  readonly repo: Repo;
  readonly root: string;
  /** What its skills, agents and servers are prefixed with. A manifest's name beats a marketplace's. */
  readonly name: string;
  /** Every name that it goes by, `name` first. A marketplace may offer one folder as several plugins. */
  readonly names: readonly string[];
  /** Its own, Claude Code's first. It needs none if a marketplace offers it. */
  readonly manifests: readonly Manifest[];
  readonly entries: readonly MarketplaceEntry[];
}

export const PART_KEYS = ["skills", "agents", "commands", "hooks", "mcpServers", "lspServers", "outputStyles"] as const;
export type PartKey = (typeof PART_KEYS)[number];

/** A manifest or a marketplace's entry: either may say what the plugin holds. */
export interface Declaration {
  readonly host: TargetId;
  readonly data: Datum;
  readonly entry?: MarketplaceEntry;
}

export interface DeclaredPath extends Declaration {
  readonly key: PartKey;
  /** The path as written, and where. */
  readonly at: Datum;
  readonly path: string;
  /** What is there. Nothing outside the plugin is looked up. */
  readonly found: "folder" | "file" | "other" | "absent" | "outside";
}

/** For a copy that is installed apart from its marketplace, whose `entries` the caller knows. */
export function pluginWith(repo: Repo, root: string, entries: readonly MarketplaceEntry[]): Plugin {
  const manifests = pluginManifestsIn(repo, root);
  const declared = [...manifests, ...entries].flatMap(({ data }) => data.scalar("name")?.text ?? []);
  const names = declared.length > 0 ? [...new Set(declared)] : [basename(root)];
  return { repo, root, name: names[0] as string, names, manifests, entries };
}

/** Undefined unless `root` has a manifest, or a marketplace in the repo offers it. */
export const pluginAt = keyedFact((repo: Repo, root: string): Plugin | undefined => {
  const plugin = pluginWith(repo, root, entriesFor(repo, root));
  return plugin.manifests.length + plugin.entries.length > 0 ? plugin : undefined;
});

export const declarationsOf = fact(({ manifests, entries }: Plugin): Declaration[] => [
  ...manifests.map(({ host, data }) => ({ host, data })),
  ...entries.map((entry) => ({ host: entry.marketplace.host, data: entry.data, entry })),
]);

/** Every path that its manifests and entries name. They all start at the plugin's root. */
export const declaredPaths = fact((plugin: Plugin): DeclaredPath[] =>
  declarationsOf(plugin).flatMap((declaration) =>
    PART_KEYS.flatMap((key) =>
      declaration.data.all(key).flatMap((item): DeclaredPath[] => {
        const at = item.get("path") ?? item;
        if (typeof at.value !== "string" || at.text === "") return [];
        const path = absolute(plugin.root, `./${at.text.replace(/^\$\{\w*(?:PLUGIN_ROOT|extensionPath)\}/, "")}`);
        const found = isInside(plugin.root, path) ? (plugin.repo.stat(path)?.kind ?? "absent") : "outside";
        return [{ ...declaration, key, at, path, found }];
      }),
    ),
  ),
);

/** The folders that any host may take its skills from. Each is a skill, or holds some. */
export const skillFoldersOf = fact((plugin: Plugin): string[] => {
  const listed = declaredPaths(plugin).filter(({ key, found }) => key === "skills" && found === "folder");
  return [...new Set([child(plugin.root, "skills"), ...listed.map(({ path }) => path)])];
});

const pluginsAbove = keyedFact((repo: Repo, folder: string): Plugin[] =>
  [...ancestors(folder)].flatMap((one) => (isInside(repo.root, one) && pluginAt(repo, one)) || []),
);

/** The plugins in whose folders the skill lies, nearest first, whether or not they ship it. */
export const pluginsAround = fact(({ repo, dir, bundle }: Skill): Plugin[] => {
  // Asked first, so that nothing is kept for each of many plain skills.
  const mayBeOne =
    MANIFEST_FILES.some((path) => bundle.files.has(path)) || entriesFor(repo, dir, dirname(dir)).length > 0;
  const own = mayBeOne ? pluginAt(repo, dir) : undefined;
  return [...(own ? [own] : []), ...pluginsAbove(repo, dirname(dir))];
});

/** The plugin that ships the skill. One in the `.claude/skills` of a plugin's repository has none. */
export const pluginOf = fact((skill: Skill): Plugin | undefined => {
  const { dir } = skill;
  return pluginsAround(skill).find((plugin) => {
    const holds = (folder: string): boolean =>
      folder === plugin.root ? dirname(dir) === folder : isInside(folder, dir);
    return plugin.root === dir || skillFoldersOf(plugin).some(holds);
  });
});
