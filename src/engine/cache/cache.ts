import type { SkillLocation } from "../../skill/skill.ts";
import { steadyTree } from "../../skill/steady-tree.ts";
import type { Tree } from "../../skill/tree.ts";
import type { CatalogResult } from "../catalog.ts";
import type { SkillResult } from "../check-skill.ts";
import type { Project } from "../project.ts";
import type { Selection } from "../selection.ts";
import { trustedFolder } from "./folder.ts";
import { reachable } from "./groups.ts";
import { buildStamp, runKey } from "./key.ts";
import { hashOf } from "./observe.ts";
import type { Describe, Recorded } from "./record.ts";
import { storable } from "./storable.ts";
import { fileFor, readRows, writeRows } from "./store.ts";
import { verifier } from "./verify.ts";

/** More would not fit in a file, and their traces would crowd the run's memory. */
const MOST_SKILLS = 10_000;

const nameOf = (location: SkillLocation): string => hashOf(JSON.stringify(location));

/** One run's file of the cache. A skill's row is the name of the group that its check saw, a space and its result. */
export class FindingsCache {
  /** For checking the other skills, with all that testing these has learnt. */
  readonly tree: Tree;
  private readonly rows: Map<string, string>;
  private readonly holds: (group: string) => boolean;
  /** The rows that this run used or made, each with its group. No others are written back. */
  private readonly live = new Map<string, string | undefined>();
  private isChanged = false;

  constructor(
    project: Project,
    private readonly file: string,
    private readonly key: string,
    private readonly build: string,
  ) {
    this.rows = readRows(file, key);
    this.tree = steadyTree(project.tree);
    this.holds = verifier(this.tree, this.rows);
  }

  /** The skill's last result, if all that its check saw is still so. */
  recall(location: SkillLocation): SkillResult | undefined {
    const name = nameOf(location);
    const row = this.rows.get(name);
    const seen = row?.slice(0, row.indexOf(" "));
    if (!row || !seen || !this.holds(seen)) return undefined;
    this.live.set(name, seen);
    return { ...JSON.parse(row.slice(seen.length)), location };
  }

  keep({ record, ...result }: Recorded): SkillResult {
    for (const [name, text] of record?.groups ?? []) this.rows.set(name, text);
    if (record?.entry) this.add(nameOf(result.location), record.entry.join(" "), record.entry[0]);
    return result;
  }

  /** What the catalog rules find, which with no neighbours depends on the digests alone. */
  catalog(results: readonly SkillResult[], compute: () => CatalogResult): CatalogResult {
    // Digests that are not stored may hold what JSON cannot tell apart, or a credential for a finding to quote.
    if (!results.every(({ location, digests }) => this.live.has(nameOf(location)) || storable(digests)))
      return compute();
    const name = hashOf(
      results.map(({ location, targets, digests }) => hashOf(JSON.stringify([location, targets, digests]))).join(),
    );
    const row = this.rows.get(name);
    if (row !== undefined) {
      this.live.set(name, undefined);
      return JSON.parse(row);
    }
    const found = compute();
    const text = found.failures.length === 0 ? storable(found) : undefined;
    if (text !== undefined) this.add(name, text);
    return found;
  }

  save(): void {
    if (!this.isChanged || buildStamp() !== this.build) return;
    const groups = reachable(
      this.rows,
      [...this.live.values()].flatMap((seen) => seen ?? []),
    );
    const entries = [...this.live.keys()].map((name) => [name, this.rows.get(name) as string] as const);
    writeRows(this.file, this.key, [...entries, ...groups]);
  }

  private add(name: string, text: string, seen?: string): void {
    this.rows.set(name, text);
    this.live.set(name, seen);
    this.isChanged = true;
  }
}

/** The cache in `folder` for this run, unless it cannot be trusted there or cannot hold the run. */
export function openCache(
  folder: string,
  project: Project,
  selection: Selection,
  describe?: Describe,
): FindingsCache | undefined {
  const { locations, scope } = selection;
  const build = locations.length <= MOST_SKILLS ? buildStamp() : undefined;
  const key = build && runKey(project, selection, build, describe);
  const trusted = key && trustedFolder(folder, scope);
  return build && key && trusted ? new FindingsCache(project, fileFor(trusted, key), key, build) : undefined;
}
