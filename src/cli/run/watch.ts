import { messageOf, UsageError } from "../../base/errors.ts";
import { listOf } from "../../base/text/wording.ts";
import { CONFIG_FILE } from "../../engine/config/config.ts";
import { projectFiles } from "../../engine/live/changes.ts";
import { Session } from "../../engine/live/session.ts";
import { watchedTree } from "../../engine/live/watched-tree.ts";
import { DiskWatcher } from "../../engine/live/watcher.ts";
import { mapSkills } from "../../engine/map-skills.ts";
import { openProject } from "../../engine/open.ts";
import { select } from "../../engine/run.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { basename, isInside } from "../../skill/paths.ts";
import type { SkillLocation } from "../../skill/skill.ts";
import type { LintFlags } from "../commands/lint.ts";
import { wantsModel } from "../model.ts";
import { tell } from "../terminal.ts";
import { conclude, narrow } from "./lint.ts";

/** Git's own files are no part of a skill, even of one that is a whole repository. */
function touchedBy(session: Session, path: string): SkillLocation[] {
  return path.includes("/.git/") ? [] : session.touchedBy(path);
}

/** The skills that need checking again after `changed`, given those that exist now. */
function affected(session: Session, now: readonly SkillLocation[], changed: readonly string[]): SkillLocation[] {
  const dirs = new Set(changed.flatMap((path) => touchedBy(session, path).map(({ dir }) => dir)));
  return now.filter(({ dir }) => dirs.has(dir) || session.locationOf(dir) === undefined);
}

/** A save leaves a trail of temporary names, so what is gone is named only if nothing else changed. */
function worthNaming(changed: readonly string[]): readonly string[] {
  const present = changed.filter((path) => !path.includes("/.git/") && diskTree.stat(path));
  return present.length > 0 ? present : changed;
}

class Watch {
  private readonly watcher = new DiskWatcher(
    (changed) => this.queue(changed),
    (error) => this.cannotWatch(error),
  );
  /** A change to what the search for skills saw calls only for another search. One to what the checks saw may alter a result. */
  private readonly searched = watchedTree(diskTree, this.watcher);
  private readonly checked = watchedTree(diskTree, this.watcher);
  private session: Session | undefined;
  private running = Promise.resolve();
  private hasWarned = false;

  constructor(
    private readonly paths: readonly string[],
    private readonly flags: LintFlags,
  ) {}

  queue(changed: readonly string[]): void {
    this.running = this.running.then(() => this.recheck(changed)).catch((error) => tell(`error: ${messageOf(error)}`));
  }

  private cannotWatch(error: unknown): void {
    if (!this.hasWarned) tell(`warning: Some changes will be missed. ${messageOf(error)}`);
    this.hasWarned = true;
  }

  /** A new one if the config, the baseline or the verdicts have changed. */
  private async sessionAfter(changed: readonly string[]): Promise<Session> {
    const files = this.session ? projectFiles(this.session.project) : [];
    const isSetting = (path: string): boolean =>
      files.some((file) => isInside(path, file)) || (basename(path) === CONFIG_FILE && this.checked.dependsOn(path));
    if (this.session && !changed.some(isSetting)) return this.session;
    // If the settings are broken, each change must say so, and none be judged by the old ones.
    this.session = undefined;
    const project = await openProject({ ...this.flags, tree: this.checked });
    for (const file of projectFiles(project)) this.watcher.note(file);
    this.session = new Session(project);
    return this.session;
  }

  private async recheck(changed: readonly string[]): Promise<void> {
    const session = await this.sessionAfter(changed);
    session.refresh();
    const { locations } = session.project.with({ tree: this.searched }).discover(this.paths);
    const due = new Set(affected(session, locations, changed));
    // Skills share what they learn of their surroundings, so all are checked and those that differ are shown.
    const isAround = changed.some((path) => this.checked.dependsOn(path) && touchedBy(session, path).length === 0);
    const existing = new Set(locations.map(({ dir }) => dir));
    for (const { dir } of session.locations.filter((one) => !existing.has(one.dir))) {
      session.forget(dir);
      tell(`${session.project.show(dir)} is no longer a skill.`);
    }

    const dirs = new Set<string>();
    await mapSkills(isAround ? locations : [...due], (location) => {
      if (session.check(location) || due.has(location)) dirs.add(location.dir);
    });
    if (dirs.size === 0) return;
    const names = worthNaming(changed).map((path) => session.project.show(path));
    if (names.length > 0) tell(`\nChanged: ${listOf(names, "and", 3)}`);
    session.compare(dirs);
    const selected = { project: session.project, selection: { locations, scope: [] } };
    await conclude(selected, narrow(session.project, session.report(dirs, [...dirs]), this.flags), this.flags);
    tell("Watching for changes. Press Ctrl-C to stop.");
  }
}

/** Resolves once it is watching; the watcher then keeps the process running. */
export async function watch(given: readonly string[], flags: LintFlags): Promise<number> {
  if (flags.fix || flags.unsafeFixes || flags.diff || flags.stdinFilename || wantsModel(flags)) {
    throw new UsageError(
      "--watch only reports: it takes no --fix, --diff, --stdin-filename or --llm. Cached verdicts are shown.",
    );
  }
  const { selection } = await select({ ...flags, changed: false }, given);
  const { locations, scope } = selection;
  if (locations.some(({ archive }) => archive)) throw new UsageError("--watch takes folders and files, not archives.");

  // A path inside a skill means the skill, which outlives that path.
  const folders = scope.map((path) => locations.findLast(({ dir }) => isInside(dir, path))?.dir ?? path);
  new Watch(folders, flags).queue([]);
  return 0;
}
