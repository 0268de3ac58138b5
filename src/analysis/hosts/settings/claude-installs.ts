import { absolute, basename, child, isInside } from "../../../skill/paths.ts";
import { entriesIn, type MarketplaceEntry } from "../../../skill/plugins/marketplace.ts";
import { recordAt } from "../host.ts";
import type { Cause, Machine, Scope } from "../machine.ts";

/** A plugin that Claude Code knows of. */
export interface Install {
  /** `plugin@marketplace`. */
  readonly id: string;
  readonly path: string;
  /** It loads unless a setting or its manifest turns it off. Any other must be turned on. */
  readonly startsOn?: boolean;
  readonly entry?: MarketplaceEntry | undefined;
  readonly refused?: Cause | undefined;
  /** It is installed, but only for another project. */
  readonly away?: Cause | undefined;
  /** For one that lies in a skills folder, that folder's. */
  readonly scope?: Scope;
}

export function partsOfId(id: string): [plugin: string, marketplace: string] {
  const at = id.lastIndexOf("@");
  return at > 0 ? [id.slice(0, at), id.slice(at + 1)] : [id, ""];
}

/** A plugin has one record or several, some of them for other projects. */
function recorded(machine: Machine, folder: string, plugins: Record<string, unknown>): Install[] {
  const isHere = ({ projectPath: path }: Record<string, unknown>): boolean =>
    typeof path === "string" && isInside(machine.tree.realPath(path) ?? path, machine.cwd);
  return Object.entries(plugins).flatMap(([id, value]) => {
    const records = [value].flat().map(recordAt);
    const record = records.find(isHere) ?? records.find(({ scope }) => scope !== "project" && scope !== "local");
    const { installPath, projectPath } = record ?? records[0] ?? {};
    if (typeof installPath !== "string") return [];
    const path = absolute(folder, installPath);
    if (record) return { id, path };
    const reason = `the plugin ${id} is installed only for ${typeof projectPath === "string" ? machine.show(projectPath) : "another project"}`;
    const fix = `Run \`claude plugin install ${id}\` here.`;
    return machine.isFolder(path) ? { id, path, away: { reason, fix } } : [];
  });
}

function byVersion(a: string, b: string): number {
  const padded = (path: string): string => path.replace(/\d+/g, (digits) => digits.padStart(9, "0"));
  return padded(a) < padded(b) ? -1 : 1;
}

/** With no record of what is installed, the newest version of each plugin in `cache/<marketplace>/<plugin>`. */
function cached(machine: Machine, folder: string): Install[] {
  const installs = machine.foldersIn(child(folder, "cache")).flatMap((marketplace) =>
    machine.foldersIn(marketplace).map((plugin) => ({
      id: `${basename(plugin)}@${basename(marketplace)}`,
      startsOn: true,
      path: machine.isFolder(child(plugin, "skills"))
        ? plugin
        : (machine.foldersIn(plugin).sort(byVersion).at(-1) ?? plugin),
    })),
  );
  if (installs.length > 0) {
    machine.notices.add(
      `${machine.show(folder)} has no installed_plugins.json; every cached plugin is taken as installed.`,
    );
  }
  return installs;
}

function offered(machine: Machine, folder: string): MarketplaceEntry[] {
  return entriesIn(machine.repoAround(folder), folder).filter(({ marketplace }) => marketplace.host === "claude-code");
}

/** A plugin of a marketplace that is a folder on this machine is read from there, installed or not. */
function fromMarketplace(
  machine: Machine,
  folder: string,
  known: Record<string, unknown>,
  id: string,
  copy?: Install,
): Install | [] {
  const [name, market] = partsOfId(id);
  const { installLocation, source } = recordAt(known[market]);
  const isKnown = typeof installLocation === "string";
  const entries = offered(machine, absolute(folder, isKnown ? installLocation : `marketplaces/${market}`));
  const entry = (copy && entries.length === 0 ? offered(machine, copy.path) : entries).find((one) => one.name === name);
  const live = recordAt(source).source === "directory" ? entry?.root : undefined;
  const path = live ?? copy?.path;
  if (path === undefined) return [];
  if (!machine.isFolder(path)) {
    machine.notices.add(`Claude Code's plugin ${id} is recorded at ${machine.show(path)}, which does not exist.`);
    return [];
  }
  const refused = {
    reason: `the marketplace ${market} no longer offers the plugin ${name}`,
    fix: `Uninstall ${id}, and install what has taken its place.`,
  };
  return {
    ...copy,
    ...(live && { away: undefined }),
    id,
    path,
    entry,
    refused: isKnown && entries.length > 0 && !entry ? refused : undefined,
  };
}

/** The plugins from marketplaces, in the order that they load. `named` are the keys of `enabledPlugins`. */
export function installsIn(machine: Machine, folder: string, named: readonly string[]): Install[] {
  const record = child(folder, "installed_plugins.json");
  const copies = machine.tree.stat(record)
    ? recorded(machine, folder, recordAt(machine.settings(record).plugins))
    : cached(machine, folder);
  const byId = new Map(copies.map((copy) => [copy.id, copy]));
  const known = machine.settings(child(folder, "known_marketplaces.json"));
  return [...new Set([...named, ...byId.keys()])].flatMap((id) =>
    fromMarketplace(machine, folder, known, id, byId.get(id)),
  );
}
