import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Connection } from "vscode-languageserver";
import { messageOf } from "../base/errors.ts";
import { projectFiles, type Watcher, watchPaths } from "../engine/live/changes.ts";
import { editedSkillDir } from "../engine/live/owner.ts";
import type { ProjectOptions } from "../engine/open.ts";
import { gitRootOf } from "../skill/git/root.ts";
import { absolute, dirname, isInside } from "../skill/paths.ts";
import { Buffers } from "./buffers.ts";
import type { Buffered } from "./convert.ts";
import { Folder } from "./folder.ts";
import type { Summary } from "./protocol.ts";
import { Publisher } from "./publisher.ts";
import type { Target } from "./target.ts";

const MESSAGE_TYPE = { error: 1, warning: 2 } as const;

/** Everything that the editor has open. It sends each event to the folder that holds the file, one event at a time. */
export class Workspace {
  roots: string[] = [];
  /** Set for an editor that does not report changes on disk. */
  watchesDisk = false;
  allowsPluginsInRoots = false;
  private readonly buffers = new Buffers();
  private readonly publisher: Publisher;
  private readonly folders = new Map<string, Folder>();
  private readonly folderOfFile = new Map<string, Folder>();
  private readonly told = new Set<string>();
  private watched: { paths: string[][]; watcher: Watcher } | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  /** An edit that is not checked yet, and has nothing behind it. */
  private lastInQueue: { path: string; buffer: Buffered } | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly options: ProjectOptions,
    private readonly versionOf: (uri: string) => number | undefined,
  ) {
    this.publisher = new Publisher(connection, this.buffers);
  }

  /** The file was opened or edited. Edits that pile up during a check are checked as one. */
  changed(path: string, buffer: Buffered): void {
    if (this.lastInQueue?.path === path) {
      this.lastInQueue.buffer = buffer;
      return;
    }
    const edit = { path, buffer };
    void this.inTurn(async () => {
      // The messages that are already waiting come in meanwhile.
      await pause(1);
      if (this.lastInQueue === edit) this.lastInQueue = undefined;
      const wasGone = this.buffers.isGone(path);
      this.buffers.set(path, edit.buffer);
      const known = this.folderOfFile.get(path);
      if (known) return wasGone ? known.changedOnDisk([path]) : known.edited(path);
      const folder = await this.folderFor(path);
      this.folderOfFile.set(path, folder);
      folder.opened(path);
      await this.watchOpenSkills();
    });
    this.lastInQueue = edit;
  }

  closed(path: string): void {
    void this.inTurn(async () => {
      this.buffers.close(path);
      await this.folderOfFile.get(path)?.closed(path);
      this.folderOfFile.delete(path);
      await this.watchOpenSkills();
    });
  }

  changedOnDisk(paths: readonly string[]): void {
    void this.inTurn(async () => {
      for (const path of paths) this.buffers.reread(path);
      for (const folder of this.folders.values()) await folder.changedOnDisk(paths);
    });
  }

  /** Answers a request once the edits before it are checked. Undefined for a file outside any skill. */
  ask<Answer>(path: string | undefined, answer: (target: Target) => Answer): Promise<Answer | undefined> {
    return this.inTurn(() => {
      const folder = this.folderOfFile.get(path ?? "");
      const location = folder?.ownerOf(path ?? "");
      const buffer = this.buffers.get(path ?? "");
      if (!path || !folder || !location || !buffer || this.buffers.isGone(path)) return undefined;
      const findings = folder.allFindings.filter(({ file }) => absolute(folder.root, file) === path);
      return answer({ project: folder.project, location, path, buffer, findings });
    });
  }

  async summaryOf(path: string): Promise<Summary | null> {
    return (await this.inTurn(() => this.folderOfFile.get(path)?.summaryOf(path))) ?? null;
  }

  /** In its turn, or an edit before it could start a watcher or publish afterwards. */
  dispose(): Promise<void> {
    return this.inTurn(async () => {
      for (const folder of this.folders.values()) folder.dispose();
      this.folders.clear();
      await this.watched?.watcher.close();
    });
  }

  private inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    const done = this.queue.then(work).catch((error) => void this.tell(messageOf(error), true));
    this.queue = done;
    this.lastInQueue = undefined;
    return done;
  }

  /** Once each, as the cause comes back at every keystroke. */
  private tell(message: string, isError: boolean): void {
    if (this.told.has(message)) return;
    this.told.add(message);
    const type = isError ? MESSAGE_TYPE.error : MESSAGE_TYPE.warning;
    void this.connection.sendNotification("window/showMessage", { type, message: `skill-doctor: ${message}` });
  }

  private async folderFor(path: string): Promise<Folder> {
    const { tree } = this.buffers;
    const holding = this.roots.filter((root) => isInside(root, path)).sort();
    const root = holding.at(-1) ?? gitRootOf(tree, dirname(path)) ?? editedSkillDir(tree, path) ?? dirname(path);
    const allowPlugins = this.options.allowPlugins || (this.allowsPluginsInRoots && holding.length > 0);
    const options = { ...this.options, allowPlugins };
    const folder =
      this.folders.get(root) ??
      (await Folder.open(root, this.buffers, options, {
        publish: () => this.publisher.publish(this.folders.values(), this.versionOf),
        tell: (message, isError) => this.tell(message, isError),
      }));
    this.folders.set(root, folder);
    return folder;
  }

  /** An editor reports only the changes in its own folders, and none behind a link. */
  private needsWatching(path: string): boolean {
    const isLinked = (this.buffers.tree.realPath(path) ?? path) !== path;
    return this.watchesDisk || isLinked || !this.roots.some((root) => isInside(root, path));
  }

  private async watchOpenSkills(): Promise<void> {
    const active = [...this.folders.values()].filter(({ activeDirs }) => activeDirs.size > 0);
    const dirs = active.flatMap(({ activeDirs }) => [...activeDirs]).filter((dir) => this.needsWatching(dir));
    const files = active.flatMap(({ project }) => projectFiles(project)).filter((file) => this.needsWatching(file));
    if (isDeepStrictEqual(this.watched?.paths, [dirs, files])) return;
    await this.watched?.watcher.close();
    this.watched = undefined;
    if (dirs.length + files.length === 0) return;
    const results = dirs.map((dir) => `${dir}-workspace`);
    const watcher = await watchPaths(dirs, files, (paths) => this.changedOnDisk(paths), results);
    this.watched = { paths: [dirs, files], watcher };
    // Whatever changed before the watcher was ready would otherwise be missed.
    for (const folder of active) await folder.changedOnDisk([]);
  }
}
