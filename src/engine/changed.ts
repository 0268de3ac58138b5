import { resultFolders } from "../analysis/results/locate.ts";
import { evalSuites } from "../analysis/suites/suites.ts";
import { UsageError } from "../base/errors.ts";
import { type Change, changesSince, stagedChanges } from "../skill/git/changes.ts";
import { commitOf, mergeBase } from "../skill/git/merge-base.ts";
import { gitRootOf } from "../skill/git/root.ts";
import { TrackedSkills } from "../skill/git/tracked.ts";
import { treeBefore } from "../skill/git/tree-before.ts";
import { absolute, ancestors, child } from "../skill/paths.ts";
import type { Skill, SkillLocation } from "../skill/skill.ts";
import { mayBeSample, passedOverNotices } from "../skill/unshipped.ts";
import { mapSkills } from "./map-skills.ts";
import type { Project } from "./project.ts";
import { retiredNames } from "./retired.ts";
import type { Selection } from "./selection.ts";

/** Tests whether a path has changed, holds a change, or lies in a changed submodule. */
function touchedBy(changes: readonly Change[]): (path: string) => boolean {
  // macOS may spell an accent one way on disk and another way in git.
  const exact = new Set(changes.map(({ path }) => path.normalize()));
  const holders = new Set([...exact].flatMap((path) => [...ancestors(path)]));
  return (path) => holders.has(path.normalize()) || [...ancestors(path.normalize())].some((one) => exact.has(one));
}

function evalPaths(skill: Skill): string[] {
  return [...evalSuites(skill).flatMap(({ paths }) => paths), ...resultFolders(skill)];
}

/** The folders that were checked before the changes. It is looked up only where a sample may have begun or ceased to ship. */
function checkedBefore(before: Project, { locations, passedOver = [], scope }: Selection): Set<string> | undefined {
  if (passedOver.length === 0 && !locations.some(mayBeSample)) return undefined;
  const searched = scope.filter((path) => before.tree.stat(path));
  return new Set(before.discover(searched).locations.map(({ dir }) => dir));
}

async function narrow(project: Project, all: Selection, changes: readonly Change[]): Promise<Selection> {
  const before = project.with({ tree: treeBefore(project.tree, changes) });
  const touched = touchedBy(changes);
  const isChanged = (path: string): boolean => touched(path) || touched(project.tree.realPath(path) ?? path);
  // A suite that was deleted, or given to another skill, is known only from how things were.
  const versions = changes.some((change) => change.before) ? [project, before] : [project];
  const wasChecked = changes.length > 0 ? checkedBefore(before, all) : undefined;
  const hasChanged = (location: SkillLocation): boolean => {
    const { archive, dir, entryName } = location;
    if (archive !== undefined) return isChanged(archive);
    if (isChanged(dir) || isChanged(child(dir, entryName))) return true;
    if (wasChecked?.has(dir) === false && mayBeSample(location)) return true;
    return versions.some((version) => evalPaths(version.open(location)).some(isChanged));
  };
  const verdicts = changes.length > 0 ? await mapSkills(all.locations, hasChanged) : [];
  // A skill cannot get out of the check by turning into a sample in the same change.
  const dropped = (all.passedOver ?? []).filter(({ dir }) => wasChecked?.has(dir));
  const locations = all.locations.filter((_, index) => verdicts[index]).concat(dropped.filter(hasChanged));
  const bystanders = all.locations.filter((_, index) => !verdicts[index]);
  const past = { project: before, changes };
  // Git can tell that a link is as it was, but not what is in a folder that nobody can list.
  const unseen = (all.unseen ?? []).filter(({ path, kind }) => kind === "folder" || touched(path));
  // A commit that leaves the fixtures alone need not hear of them.
  const [ofAll] = passedOverNotices(project.cwd, all.passedOver ?? []);
  const passedOver = (all.passedOver ?? []).filter(({ dir }) => isChanged(dir) && !wasChecked?.has(dir));
  const notices = (all.notices ?? []).filter((one) => one !== ofAll).concat(passedOverNotices(project.cwd, passedOver));
  return {
    ...all,
    notices,
    passedOver,
    dropped,
    locations,
    neighbours: locations.length > 0 ? bystanders : [],
    bystanders,
    retired: retiredNames(project, past, locations),
    unseen,
    scope: locations.map(({ dir }) => dir),
    past,
  };
}

/** Git lists no ignored file as new, yet such a skill is here only because the user named it. */
function untrackedEntries({ tree }: Project, { locations }: Selection): Change[] {
  const tracked = new TrackedSkills(tree);
  return locations
    .filter(({ archive }) => archive === undefined)
    .map(({ dir, entryName }): Change => ({ path: child(tree.realPath(dir) ?? dir, entryName), kind: "added" }))
    .filter(({ path }) => !tracked.leadsTo(path));
}

/** The skills whose files or evals differ from the merge base of `ref` and HEAD. */
export function changedSince(project: Project, all: Selection, ref: string): Promise<Selection> {
  const roots = all.scope.map((path) => {
    const root = gitRootOf(project.tree, project.tree.realPath(path) ?? path);
    if (root !== undefined) return root;
    throw new UsageError(`--since needs a git repository, and ${path} is not in one.`);
  });
  const changes = [...new Set(roots)].flatMap((root) => changesSince(root, mergeBase(root, ref)));
  return narrow(project, all, [...untrackedEntries(project, all), ...changes]);
}

/** The skills that own any of `files`, as a commit hook names them. Hooks leave out deletions, so git is asked. */
export function changedWith(project: Project, all: Selection, files: readonly string[]): Promise<Selection> {
  const named = new Set(files.map((file) => absolute(project.cwd, file)));
  const root = gitRootOf(project.tree, project.cwd);
  const head = root && commitOf(root, "HEAD");
  const known = root && head ? changesSince(root, head) : [];
  return narrow(project, all, [
    ...[...named].map((path): Change => ({ path, kind: "modified" })),
    ...known.filter(({ path, kind }) => kind === "deleted" || named.has(path)),
  ]);
}

/** The skills that the next commit changes, and those that own any of `files`. The project's tree is the index. */
export function changedInIndex(project: Project, all: Selection, files: readonly string[]): Promise<Selection> {
  const named = files.map((file): Change => ({ path: absolute(project.cwd, file), kind: "modified" }));
  return narrow(project, all, [...named, ...stagedChanges(gitRootOf(project.tree, project.cwd) ?? project.cwd)]);
}
