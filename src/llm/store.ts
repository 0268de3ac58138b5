import fs from "node:fs";
import { withLock } from "../base/runtime/lock.ts";
import { replaceFile } from "../base/runtime/replace-file.ts";
import { type CacheContent, formatCache, type Shelf } from "../engine/verdict-cache/format.ts";
import { type CachePlace, outsideProblem, readCache } from "../engine/verdict-cache/read.ts";
import { diskTree } from "../skill/disk-tree.ts";
import { dirname, relative } from "../skill/paths.ts";
import { whyUnreadable } from "../skill/text-file.ts";

/** A large cache is saved less often, so that saving takes at most about one part in this many of a run. */
const SAVE_SHARE = 20;
const CHEAP_SAVE_MS = 50;

/** Changes the file as it is now, so that another run's verdicts survive. Returns a message if it cannot. */
export function updateCache(place: CachePlace, change: (content: CacheContent) => void): string | undefined {
  const misplaced = outsideProblem(diskTree, place);
  if (misplaced) return misplaced;
  try {
    fs.mkdirSync(dirname(place.path), { recursive: true });
    const file = diskTree.realPath(place.path) ?? place.path;
    return withLock(file, () => {
      const content = readCache(diskTree, place);
      if (typeof content === "string") return content;
      change(content);
      replaceFile(file, formatCache(content));
      return undefined;
    });
  } catch (error) {
    return `The verdict cache ${relative(place.root, place.path)} cannot be written: ${whyUnreadable(error)}.`;
  }
}

/** One model's verdicts of one kind during a run, saved as they come. */
export class VerdictStore<Entry> {
  /** Why the last save failed. */
  problem: string | undefined;
  private readonly unsaved = new Map<string, Entry>();
  private nextSave = 0;

  constructor(
    private readonly place: CachePlace,
    private readonly model: string,
    readonly entries: Map<string, Entry>,
    private readonly shelfOf: (content: CacheContent) => Shelf<Entry>,
  ) {}

  /** Makes these the verdicts that count when no model is asked, though none was added. */
  choose(): void {
    if (this.entries.size === 0) return;
    this.problem = updateCache(this.place, (content) => Object.assign(this.shelfOf(content), { latest: this.model }));
  }

  /** An entry names the model that gave it only where that is not the one that it is kept under. */
  signed(entry: Entry, by: string): Entry {
    return by === this.model ? entry : { ...entry, by };
  }

  add(entries: ReadonlyMap<string, Entry>): void {
    for (const [key, entry] of entries) {
      this.entries.set(key, entry);
      this.unsaved.set(key, entry);
    }
    if (Date.now() >= this.nextSave) this.save();
  }

  save(): void {
    if (this.unsaved.size === 0) return;
    const started = Date.now();
    this.problem = updateCache(this.place, (content) => {
      const shelf = this.shelfOf(content);
      shelf.latest = this.model;
      shelf.models.set(this.model, new Map([...(shelf.models.get(this.model) ?? []), ...this.unsaved]));
    });
    if (!this.problem) this.unsaved.clear();
    const took = Date.now() - started;
    this.nextSave = took < CHEAP_SAVE_MS ? 0 : started + took * SAVE_SHARE;
  }
}
