import { keyedFact } from "../../base/fact.ts";
import { JsonDocument, type JsonFault } from "../../base/text/json.ts";
import { Datum } from "../facts/datum.ts";
import { child } from "../paths.ts";
import type { Repo } from "../repo.ts";
import type { TargetId } from "../targets.ts";
import type { Entry } from "../tree.ts";

/** A JSON file of a package. One that does not parse has a `fault`, and data that holds nothing. */
export interface JsonFile {
  readonly data: Datum;
  readonly fault: JsonFault | undefined;
}

export interface Manifest extends JsonFile {
  /** The host whose format it is in. Others may read it too. */
  readonly host: TargetId;
  /** The folder that it describes. */
  readonly folder: string;
}

type Places = readonly (readonly [path: string, host: TargetId])[];

const FOLDERS: Places = [
  [".claude-plugin", "claude-code"],
  [".codex-plugin", "codex"],
  [".cursor-plugin", "cursor"],
  [".plugin", "copilot-cli"],
  [".github/plugin", "copilot-cli"],
];
const inFolders = (name: string): Places => FOLDERS.map(([folder, host]) => [`${folder}/${name}`, host]);
const PLUGINS: Places = [...inFolders("plugin.json"), ["gemini-extension.json", "gemini-cli"]];
const MARKETPLACES: Places = [...inFolders("marketplace.json"), [".agents/plugins/marketplace.json", "codex"]];

/** From the folder that they describe. */
export const PLUGIN_FILES = PLUGINS.map(([path]) => path);
export const MANIFEST_FILES = [...PLUGIN_FILES, ...MARKETPLACES.map(([path]) => path), "plugin.json"];

/** Whether a folder with these entries may be a plugin or a marketplace, told without reading anything. */
export function hasPluginManifest(entries: readonly Entry[]): boolean {
  return entries.some(({ name }) => FOLDERS.some(([folder]) => folder === name));
}

/** Undefined where no file is. It is read once, however many skills and rules ask. */
export const jsonAt = keyedFact((repo: Repo, path: string): JsonFile | undefined => {
  if (repo.stat(path)?.kind !== "file") return undefined;
  const file = repo.open(path);
  const document = new JsonDocument(file.text);
  const fault = file.problem === undefined ? document.fault : { at: { start: 0, end: 0 }, message: file.problem };
  return { data: new Datum(file, document, document.value ?? null), fault };
});

const namesIn = keyedFact((repo: Repo, folder: string) => new Set(repo.list(folder).map(({ name }) => name)));

function manifestsAmong(repo: Repo, folder: string, places: Places): Manifest[] {
  const names = namesIn(repo, folder);
  return places.flatMap(([path, host]) => {
    const found = names.has(path.split("/", 1)[0] as string) ? jsonAt(repo, child(folder, path)) : undefined;
    return found ? { ...found, host, folder } : [];
  });
}

/** The manifests that make `folder` a plugin or an extension. */
export function pluginManifestsIn(repo: Repo, folder: string): Manifest[] {
  if (FOLDERS.some(([name]) => folder.endsWith(`/${name}`))) return [];
  // That name has other uses, so it needs skills to go with it.
  const bare = manifestsAmong(repo, folder, [["plugin.json", "copilot-cli"]]).filter(
    ({ data }) => data.scalar("name") && (data.get("skills") || namesIn(repo, folder).has("skills")),
  );
  return [...manifestsAmong(repo, folder, PLUGINS), ...bare];
}

export function marketplacesIn(repo: Repo, folder: string): Manifest[] {
  return manifestsAmong(repo, folder, MARKETPLACES);
}
