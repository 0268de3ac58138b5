import { fact } from "../../base/fact.ts";
import type { Datum } from "../facts/datum.ts";
import { frontmatterOf } from "../facts/frontmatter.ts";
import { filesAt } from "../facts/package.ts";
import { basename, child, dirname, relative } from "../paths.ts";
import type { Repo } from "../repo.ts";
import { type Hook, hooksIn } from "./hooks.ts";
import { type JsonFile, jsonAt } from "./manifests.ts";
import { declarationsOf, declaredPaths, type PartKey, type Plugin } from "./plugin.ts";

/** An agent or a command. Its text is not kept: `repo.open(path)` reads it. */
export interface Part {
  readonly path: string;
  /** What follows the plugin's prefix. Folders count, as in `git:commit`. */
  readonly name: string;
}

export interface Server {
  readonly kind: "mcp" | "lsp";
  readonly name: string;
  /** Its `command`, `args`, `env`, `url` and so on. */
  readonly data: Datum;
}

const MOST_PARTS = 5000;

/** Hosts differ on whether a listed path replaces the usual one, so all of them count. */
function pathsFor(plugin: Plugin, key: PartKey, usual: readonly string[]): string[] {
  const listed = declaredPaths(plugin).filter((one) => one.key === key && one.found !== "outside");
  return [...new Set([...usual.map((path) => child(plugin.root, path)), ...listed.map(({ path }) => path)])];
}

/** The agents or commands in `from`, which may be one file. An agent goes by its `name`, and a command by its file's. */
export function partsAt(repo: Repo, from: string, kind: "agents" | "commands"): Part[] {
  return filesAt(repo, from, MOST_PARTS)
    .filter((path) => /\.(?:md|toml)$/.test(path))
    .map((path) => {
      const folders = path === from ? [] : relative(from, path).split("/").slice(0, -1);
      const declared = kind === "agents" ? frontmatterOf(repo.open(path)).fields.get("name")?.text.trim() : undefined;
      const stem = basename(path).replace(/(?:\.agent)?\.\w+$/, "");
      if (stem === "SKILL") return { path, name: folders.join(":") || basename(dirname(path)) };
      return { path, name: [...folders, declared || stem].join(":") };
    });
}

function partsOf(plugin: Plugin, kind: "agents" | "commands"): Part[] {
  const all = pathsFor(plugin, kind, [kind]).flatMap((path) => partsAt(plugin.repo, path, kind));
  return [...new Map(all.map((part) => [`${part.path}\n${part.name}`, part])).values()];
}

export const agentsOf = fact((plugin: Plugin): Part[] => partsOf(plugin, "agents"));
export const commandsOf = fact((plugin: Plugin): Part[] => partsOf(plugin, "commands"));

const USUAL_FILES = {
  hooks: ["hooks/hooks.json", "hooks.json"],
  mcpServers: [".mcp.json", "mcp.json", ".github/mcp.json"],
  lspServers: [".lsp.json"],
} as const;

/** The files of hooks or servers, those that do not parse included. */
export function settingsFilesOf(plugin: Plugin, key: keyof typeof USUAL_FILES): JsonFile[] {
  return pathsFor(plugin, key, USUAL_FILES[key]).flatMap((path) => jsonAt(plugin.repo, path) ?? []);
}

/** What those files hold, and what the manifests give in place. */
function settingsOf(plugin: Plugin, key: keyof typeof USUAL_FILES): Datum[] {
  const inline = declarationsOf(plugin).flatMap(({ data }) => data.all(key).filter(({ isMap }) => isMap));
  return [...settingsFilesOf(plugin, key).map(({ data }) => data), ...inline];
}

export const hooksOf = fact((plugin: Plugin): Hook[] => settingsOf(plugin, "hooks").flatMap(hooksIn));

/** Reads a map of servers, or a file with one under the usual key. */
export function serversIn(value: Datum, kind: Server["kind"] = "mcp"): Server[] {
  const servers = value.get(`${kind}Servers`, `${kind}_servers`, "servers") ?? value;
  return servers.keys.flatMap((name) => {
    const data = servers.get(name);
    return data?.isMap ? { kind, name, data } : [];
  });
}

export const serversOf = fact((plugin: Plugin): Server[] => [
  ...settingsOf(plugin, "mcpServers").flatMap((value) => serversIn(value, "mcp")),
  ...settingsOf(plugin, "lspServers").flatMap((value) => serversIn(value, "lsp")),
]);
