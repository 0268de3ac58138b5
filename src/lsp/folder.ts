import os from "node:os";
import { setTimeout as pause, setImmediate } from "node:timers/promises";
import { messageOf, UsageError } from "../base/errors.ts";
import { mayBeEvals, projectFiles } from "../engine/live/changes.ts";
import { editedSkillDir } from "../engine/live/owner.ts";
import { Session } from "../engine/live/session.ts";
import { openProject, type ProjectOptions } from "../engine/open.ts";
import type { Project } from "../engine/project.ts";
import type { Finding } from "../engine/report.ts";
import { absolute, dirname, isInside } from "../skill/paths.ts";
import type { SkillLocation } from "../skill/skill.ts";
import type { Buffers } from "./buffers.ts";
import type { Summary } from "./protocol.ts";

export interface FolderEvents {
  /** The findings of the skills that are being edited have changed. */
  publish(): void;
  tell(message: string, isError: boolean): void;
}

/** How long typing must pause before other skills are read or compared. */
const IDLE_MS = 250;

/** One workspace folder. Skills with an open file are checked at once; the others in the background, to compare with. */
export class Folder {
  private readonly options: ProjectOptions;
  /** Why the config or the baseline is not in use. */
  faults: string[] = [];
  private session!: Session;
  /** The skills of each open file. */
  private readonly owners = new Map<string, SkillLocation[]>();
  private readonly findings = new Map<string, readonly Finding[]>();
  private indexing: object | undefined;
  private lastEdit = Number.NEGATIVE_INFINITY;
  private idle: NodeJS.Timeout | undefined;

  private constructor(
    readonly root: string,
    private readonly buffers: Buffers,
    options: ProjectOptions,
    private readonly events: FolderEvents,
  ) {
    this.options = { ...options, cwd: root, tree: buffers.tree };
  }

  static async open(root: string, buffers: Buffers, options: ProjectOptions, events: FolderEvents): Promise<Folder> {
    const folder = new Folder(root, buffers, options, events);
    await folder.loadProject();
    return folder;
  }

  get project(): Project {
    return this.session.project;
  }

  get activeDirs(): Set<string> {
    return new Set([...this.owners.values()].flat().map(({ dir }) => dir));
  }

  get allFindings(): Finding[] {
    return [...this.findings.values()].flat();
  }

  ownerOf(path: string): SkillLocation | undefined {
    return this.owners.get(path)?.[0];
  }

  summaryOf(path: string): Summary | undefined {
    const dir = this.ownerOf(path)?.dir;
    const summary = dir && this.session.report([dir], [dir]).skills[0];
    return summary ? { ...summary, dir } : undefined;
  }

  opened(path: string): void {
    this.owners.set(path, []);
    this.recheckOpenFiles();
    if (!this.indexing && (this.activeDirs.size > 0 || mayBeEvals(this.root, path))) void this.index();
  }

  /** The fast path: only the skills of this file, and nothing that looks at the others. */
  edited(path: string): void {
    const locations = this.owners.get(path) ?? [];
    if (locations.length === 0) return;
    this.lastEdit = performance.now();
    const isOwnText = locations.every(({ dir }) => isInside(dir, path) && !mayBeEvals(dir, path));
    if (!isOwnText) this.session.refresh();
    for (const location of locations) this.session.check(location);
    this.collect(locations.map(({ dir }) => dir));
    if (this.session.needsComparing) this.compareWhenIdle();
  }

  closed(path: string): Promise<void> {
    this.owners.delete(path);
    // What was not saved is gone, so the disk counts again.
    return this.changedOnDisk([path]);
  }

  async changedOnDisk(paths: readonly string[]): Promise<void> {
    if (paths.some((path) => projectFiles(this.project).includes(path))) {
      await this.loadProject();
      if (this.indexing) void this.index();
    }
    const { session } = this;
    session.refresh();
    const touched = paths
      .filter((path) => isInside(this.root, path))
      .flatMap((path) => {
        const isFolder = this.buffers.tree.stat(path)?.kind === "folder";
        const inside = isFolder ? this.project.discover([path]).locations : [];
        return [...session.touchedBy(path), ...inside]
          .map(({ dir }) => dir)
          .concat(editedSkillDir(this.buffers.tree, path) ?? []);
      });
    for (const dir of new Set(touched)) {
      const [location] = this.project.discoverOne(dir);
      if (location) session.check(location);
      else session.forget(dir);
    }
    this.recheckOpenFiles();
  }

  dispose(): void {
    clearTimeout(this.idle);
    this.indexing = undefined;
  }

  /** A broken config or baseline must not leave the author without any findings. */
  private async loadProject(): Promise<void> {
    let project: Project;
    this.faults = [];
    try {
      project = await openProject(this.options);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.faults.push(error.message);
      this.events.tell(`${error.message}\nThe default settings are used until this is mended.`, true);
      project = await openProject({ ...this.options, config: false });
    }
    try {
      project.input.baseline?.();
    } catch (error) {
      this.faults.push(messageOf(error));
      this.events.tell(messageOf(error), true);
      project = project.with({ baseline: undefined });
    }
    for (const notice of project.input.notices ?? []) this.events.tell(notice, false);
    this.session = new Session(project);
  }

  private recheckOpenFiles(): void {
    for (const path of this.owners.keys()) {
      const dir = editedSkillDir(this.buffers.tree, path);
      this.owners.set(path, dir === undefined ? this.session.touchedBy(path) : this.project.discoverOne(dir));
    }
    const active = new Map([...this.owners.values()].flat().map((location) => [location.dir, location]));
    for (const location of active.values()) this.session.check(location);
    this.compare();
  }

  private compareWhenIdle(): void {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.compare(), IDLE_MS);
  }

  private compare(): void {
    const dirs = this.activeDirs;
    if (dirs.size > 0) this.session.compare(dirs);
    this.findings.clear();
    this.collect(dirs);
  }

  private collect(dirs: Iterable<string>): void {
    for (const dir of dirs) {
      const report = this.session.report([dir], [dir]);
      for (const failure of report.failures) this.events.tell(failure, true);
      this.findings.set(dir, report.findings);
    }
    this.events.publish();
  }

  /** Checks every other skill, giving way to the editor after each, and to typing. A later call takes over from an earlier one. */
  private async index(): Promise<void> {
    const run = {};
    this.indexing = run;
    await setImmediate();
    // Searching a whole home folder or disk could take minutes.
    const holdsHome = isInside(this.root, absolute(os.homedir()));
    const searched = holdsHome ? [...this.activeDirs].map(dirname) : [this.root];
    for (const location of this.project.discover(searched.filter((path) => this.buffers.tree.stat(path))).locations) {
      while (performance.now() - this.lastEdit < IDLE_MS) await pause(IDLE_MS);
      if (this.indexing !== run) return;
      if (!this.session.locationOf(location.dir)) this.session.check(location);
      await setImmediate();
    }
    if (this.indexing === run) this.recheckOpenFiles();
  }
}
