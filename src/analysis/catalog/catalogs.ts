import { ancestors, basename, dirname } from "../../skill/paths.ts";
import type { TargetId, Targets } from "../../skill/targets.ts";
import { isHost, LAYOUTS, obstacleTo, READERS_OF } from "./layouts.ts";

interface Placed {
  readonly dir: string;
  readonly targets: Targets;
}

export interface Member<Entry> {
  readonly entry: Entry;
  /** The skills folder that it is found in. */
  readonly root: string;
  /** The targets that would load it with the rest of its catalog. */
  readonly hosts: readonly TargetId[];
}

/** A folder named for a language, a host or a version holds an edition of a skill, to be installed instead of another. */
const EDITION =
  /(?:^|[-_.])((?:en|zh|cn|tw|ja|jp|ko|es|fr|de|pt|ru|tr|vi)(?:[-_](?:[a-z]{2}|han[st]))?)$|^(claude(?:-code)?|codex|gemini(?:-cli)?|opencode|copilot|cursor|openclaw|v?\d+(?:\.\d+)+|v\d+)$/i;

const READERS = [...READERS_OF].map(([folder, readers]) => [`/${folder}/`, readers] as const);

/** For a skill in a host's folder, every host's folder of the same project or user. */
export function hostFoldersAround(dir: string): string[] {
  const at = READERS.map(([folder]) => dir.lastIndexOf(folder)).find((index) => index >= 0);
  return at === undefined ? [] : READERS.map(([folder]) => dir.slice(0, at) + folder.slice(0, -1));
}

function inHostFolder<Entry extends Placed>(
  entry: Entry,
  dirs: ReadonlySet<string>,
): [string, Member<Entry>] | undefined {
  const { dir, targets } = entry;
  for (const [folder, readers] of READERS) {
    const at = dir.lastIndexOf(folder);
    if (at < 0) continue;
    const root = dir.slice(0, at + folder.length - 1);
    const segments = dir.slice(root.length + 1).split("/");
    const inSkill = [...ancestors(dirname(dir))].slice(0, segments.length - 1).some((above) => dirs.has(above));
    const hosts = readers.filter((id) => targets.ids.includes(id) && !obstacleTo(LAYOUTS[id], { segments, inSkill }));
    if (hosts.length > 0) return [`hosts of ${dir.slice(0, at)}`, { entry, root, hosts }];
  }
  return undefined;
}

const withoutValidators = new WeakMap<readonly TargetId[], readonly TargetId[]>();

function amongSiblings<Entry extends Placed>(entry: Entry, editions: boolean): [string, Member<Entry>] {
  const { ids } = entry.targets;
  const hosts = withoutValidators.get(ids) ?? (ids.some(isHost) ? ids.filter(isHost) : ids);
  withoutValidators.set(ids, hosts);
  const root = dirname(entry.dir);
  const [, language, other] = (editions && EDITION.exec(basename(entry.dir))) || [];
  return [`${root}\n${language ?? other ?? ""}`, { entry, root, hosts }];
}

/**
 * Sorts skills into the sets that could be loaded together: those in one project's host folders, or else siblings.
 * Two members meet only on a host that both have.
 */
export function catalogsOf<Entry extends Placed>(
  entries: readonly Entry[],
  nameOf: (entry: Entry) => string,
): Member<Entry>[][] {
  const dirs = new Set(entries.map(({ dir }) => dir));
  const catalogs = new Map<string, Member<Entry>[]>();
  for (const entry of entries) {
    const [key, member] = inHostFolder(entry, dirs) ?? amongSiblings(entry, nameOf(entry) !== basename(entry.dir));
    if (!catalogs.get(key)?.push(member)) catalogs.set(key, [member]);
  }
  return [...catalogs.values()];
}
