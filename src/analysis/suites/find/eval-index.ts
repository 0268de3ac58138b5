import { keyedFact, once } from "../../../base/fact.ts";
import { ancestors, basename, child, dirname, extname, relative } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import { namesInSuite } from "../attribute.ts";
import { readEach, readSuite } from "../read.ts";
import { isHarborTask } from "../readers/harbor.ts";
import type { EvalSuite } from "../types.ts";
import { movedEvalsOf } from "./moved.ts";
import {
  EVAL_FOLDER,
  GROUP_FOLDER,
  normalName,
  SHARED_EVAL_FOLDER,
  SUITE_FILE,
  stemOf,
  TEST_FOLDER,
  TOOL_FOLDER,
  TRIGGER_FOLDER,
  withoutEvalAffix,
} from "./names.ts";
import { neighboursIn } from "./scope.ts";
import { type EvalLocation, locationOf, type PossibleSuite, walk } from "./walk.ts";

/** An index of the evals that a folder keeps for the skills below it. It is built once, for all of them. */
export interface EvalIndex {
  /** Files and folders, by the skill or plugin that they are named after. They have not been read. */
  readonly named: ReadonlyMap<string, readonly EvalLocation[]>;
  /** Suites, by the skills that their content names. */
  readonly naming: ReadonlyMap<string, readonly (EvalSuite | PossibleSuite)[]>;
  /** Suites that name no skill. */
  readonly unnamed: readonly PossibleSuite[];
  /** The first of those that is not named after something else, nor in a folder that is. */
  readonly shared: string | undefined;
  /** A script among the evals, where no suite could be read. */
  readonly harness: string | undefined;
}

function add<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** The skills or plugins that a location may be named after. */
function namesakesOf({ name, isFolder }: EvalLocation, isHome: boolean, neighbours: ReadonlySet<string>): string[] {
  const stem = isFolder ? normalName(name) : stemOf(name);
  const bare = withoutEvalAffix(stem);
  if (isFolder ? GROUP_FOLDER.test(stem) : /^evals?$/.test(stem)) return [];
  // `tests` is among its own neighbours, so only a home such as `tide-table-evals` is named after anything.
  if (isHome && isFolder) return bare === stem ? [] : [bare];
  return bare === stem || neighbours.has(stem) ? [stem] : [stem, bare];
}

/** A project's own tests and plans can also pair a task with its criteria. Away from any skill, they do not count. */
function isPlainlyEvals({ forEvals }: PossibleSuite, { format, cases }: EvalSuite): boolean {
  if (forEvals || !["markdown", "case-list"].includes(format)) return true;
  return (
    format === "case-list" &&
    cases.some(({ prompt, trigger }) => trigger !== "unknown" || /\bprompt"?:/.test(prompt.file.text.slice(0, 2000)))
  );
}

function buildIndex(repo: Repo, owner: string, starts: readonly EvalLocation[]): EvalIndex {
  const named = new Map<string, EvalLocation[]>();
  const neighbours = neighboursIn(repo, owner);
  const { candidates, others } = walk(repo, starts, (location, depth) => {
    const names = namesakesOf(location, depth === 0, neighbours);
    for (const name of names) add(named, name, location);
    // What is named after a skill is read only when that skill is checked.
    const isAside = depth === 0 && location.isFolder && names.length > 0 && !SHARED_EVAL_FOLDER.test(location.name);
    return isAside || names.some((name) => neighbours.has(name) && !GROUP_FOLDER.test(name));
  });

  const naming = new Map<string, (EvalSuite | PossibleSuite)[]>();
  const unnamed: PossibleSuite[] = [];
  for (const [candidate, suite] of readEach(repo, candidates)) {
    if (!suite) continue;
    const parts = namesInSuite(suite);
    if (parts.size === 0 && isPlainlyEvals(candidate, suite)) unnamed.push(candidate);
    // A suite of one skill is read again, so that a large run does not hold them all.
    for (const [name, part] of parts) add(naming, name, parts.size === 1 ? candidate : part);
  }
  const namesakes = new Set([...named.values()].flatMap((locations) => locations.map(({ path }) => path)));
  // A case's folder is named after the case, and `trigger-evals.json` after its kind.
  const shared = unnamed.find(
    ({ path, name, isFolder }) =>
      (isFolder || (SUITE_FILE.test(name) && name.split(".").length === 2)) &&
      ![...ancestors(dirname(path))].some((folder) => namesakes.has(folder) && !EVAL_FOLDER.test(basename(folder))),
  )?.path;
  return { named, naming, unnamed, shared, harness: unnamed.length + naming.size === 0 ? others[0] : undefined };
}

/** The suites whose content names a skill, cut down to the cases that concern it. */
export function suitesNaming(repo: Repo, { naming }: EvalIndex, name: string): EvalSuite[] {
  return (naming.get(name) ?? []).flatMap((kept) => {
    if ("cases" in kept) return kept;
    const suite = readSuite(repo, kept);
    return (suite && namesInSuite(suite).get(name)) ?? [];
  });
}

function homesIn(repo: Repo, folder: string, depth = 0): EvalLocation[] {
  const entries = repo.list(folder);
  const names = new Set(entries.length < 100 ? entries.map(({ name }) => name) : []);
  if (depth > 0 && (names.has("SKILL.md") || names.has(".claude-plugin"))) return [];
  if (isHarborTask(names)) return [{ path: folder, name: "tasks", isFolder: true, forEvals: true }];
  return entries.flatMap((entry): EvalLocation[] => {
    const { name, kind } = entry;
    if (kind === "file") return depth === 0 && SUITE_FILE.test(name) ? [locationOf(repo, folder, entry)] : [];
    if (EVAL_FOLDER.test(name) || (depth === 0 && TEST_FOLDER.test(name))) return [locationOf(repo, folder, entry)];
    if (depth > 0) return triggerTestsIn(repo, child(folder, name));
    if (name === ".claude-plugin") return movedEvals(repo, folder);
    return TOOL_FOLDER.test(name) ? homesIn(repo, child(folder, name), 1) : [];
  });
}

/** Such as `scripts/audit/trigger-cases`. */
function triggerTestsIn(repo: Repo, folder: string): EvalLocation[] {
  return repo
    .list(folder)
    .flatMap((entry) => (TRIGGER_FOLDER.test(entry.name) ? [locationOf(repo, folder, entry)] : []));
}

/** A plugin's manifest can move its evals. */
function movedEvals(repo: Repo, plugin: string): EvalLocation[] {
  const path = movedEvalsOf(repo, plugin);
  if (path === undefined || EVAL_FOLDER.test(relative(plugin, path).split("/", 1).join(""))) return [];
  return [{ path, name: "evals", isFolder: true, forEvals: true }];
}

/** Undefined for a folder that keeps no evals, as most do not. */
export const evalIndexOf = keyedFact((repo: Repo, folder): EvalIndex | undefined => {
  // `tools/evals` serves the folder above, even if a skill happens to lie in `tools` as well.
  if (folder !== repo.root && TOOL_FOLDER.test(basename(folder)) && !repo.stat(child(folder, "skills")))
    return undefined;
  const homes = homesIn(repo, folder);
  return homes.length > 0 ? buildIndex(repo, folder, homes) : undefined;
});

const innerIndexes = keyedFact((_repo: Repo, _owner) => new Map<string, () => EvalIndex>());

/** The evals in `tests/<plugin>/` or `evals/<plugin>.yaml`, whose skills are in the folder `owner`. */
export function innerIndex(repo: Repo, owner: string, location: EvalLocation): EvalIndex {
  const indexes = innerIndexes(repo, owner);
  const index =
    indexes.get(location.path) ??
    once(() =>
      buildIndex(repo, owner, [{ ...location, name: `evals${location.isFolder ? "" : extname(location.name)}` }]),
    );
  indexes.set(location.path, index);
  return index();
}
