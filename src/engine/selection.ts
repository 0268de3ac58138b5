import { hostFoldersAround } from "../analysis/catalog/catalogs.ts";
import { isArchive, mountArchive } from "../skill/archive/mount.ts";
import type { Unseen } from "../skill/discover.ts";
import { entryNameIn } from "../skill/entry-file.ts";
import { TrackedSkills } from "../skill/git/tracked.ts";
import { enterFolder, ignoresAt, isGitIgnored } from "../skill/gitignore.ts";
import { absolute, ancestors, basename, child, dirname, isInside } from "../skill/paths.ts";
import type { RetiredName, SkillLocation } from "../skill/skill.ts";
import { asListed, listOrEmpty } from "../skill/tree.ts";
import type { PassedOver } from "../skill/unshipped.ts";
import type { Past } from "./former.ts";
import { nestedConfigNotices } from "./nested-configs.ts";
import type { Project } from "./project.ts";

/** The skills of one run. */
export interface Selection {
  readonly locations: readonly SkillLocation[];
  /** The engine paths that were searched whole. Only inside them can a suppression be called unused. */
  readonly scope: readonly string[];
  readonly notices?: readonly string[];
  /** Places that may hold a skill and were not searched. The gate does not pass them. */
  readonly unseen?: readonly Unseen[];
  /** Fixtures, templates and copies, which were found and are not checked. */
  readonly passedOver?: readonly PassedOver[];
  /** Where only changes are checked, the skills that they turn into samples. */
  readonly dropped?: readonly PassedOver[];
  /** Skills that the catalog rules compare with, and that get no findings themselves. */
  readonly neighbours?: readonly SkillLocation[];
  /** The project before the changes, if only changed skills were chosen. */
  readonly past?: Past;
  /** The skills that those changes leave alone, and may yet break. */
  readonly bystanders?: readonly SkillLocation[];
  /** The names that they take from skills. */
  readonly retired?: readonly RetiredName[];
}

export interface Selected {
  readonly project: Project;
  readonly selection: Selection;
}

/** As typed, for messages, unless the disk spells it in another case. */
function respelled({ tree, cwd }: Project, given: string): string {
  const typed = absolute(cwd, given);
  const listed = asListed(tree, typed);
  return listed === typed ? given : listed;
}

/** The skills that `paths` mean, and the project to check them in, which also holds any archives among them. */
export function skillsAt(project: Project, given: readonly string[], named: readonly string[] = []): Selected {
  const paths = (given.length > 0 ? given : ["."]).map((path) => respelled(project, path));
  const scope = paths.map((path) => absolute(project.cwd, path));
  let { tree } = project;
  const archived = new Map<string, SkillLocation[]>();
  for (const path of new Set(scope.filter((one) => isArchive(project.tree, one)))) {
    const mounted = mountArchive(tree, path);
    if (mounted.locations.length === 0) continue;
    archived.set(path, mounted.locations);
    tree = mounted.tree;
  }
  const unpacked = paths.filter((_, index) => !archived.has(scope[index] as string));
  const { locations, notices, unseen, passedOver } = project.discover(unpacked, named);
  notices.push(...nestedConfigNotices(project, locations));
  return {
    project: tree === project.tree ? project : project.with({ tree }),
    selection: { locations: locations.concat(...archived.values()), notices, unseen, passedOver, scope },
  };
}

/** The skills beside the chosen ones, which compete with them even though nobody named them. */
export function siblingsOf({ tree, isIgnored }: Project, chosen: readonly SkillLocation[]): SkillLocation[] {
  const known = new Set(chosen.map(({ dir }) => dir));
  const tracked = new TrackedSkills(tree);
  const isTracked = (dir: string, name: string): boolean => tracked.leadsTo(child(tree.realPath(dir) ?? dir, name));
  // Beside a skill that is a whole repository lie unrelated projects.
  const inCatalog = chosen.filter(({ dir, root }) => dir !== root || basename(dirname(dir)) === "skills");
  return [...new Map(inCatalog.map((location) => [dirname(location.dir), location]))].flatMap(([parent, like]) => {
    const ignores = ignoresAt(tree, like.root, parent);
    // In a catalog that git ignores whole, a tracked skill has only tracked rivals, and a private one has all.
    const above = [...ancestors(parent)].filter((one) => one !== like.root && isInside(like.root, one));
    const isCovered = above.some((one) =>
      isGitIgnored(
        ignores.filter(({ folder }) => !isInside(one, folder)),
        one,
        true,
      ),
    );
    const trackedOnly = isCovered && isTracked(like.dir, like.entryName);
    return listOrEmpty(tree, parent).flatMap(({ name, kind }) => {
      const dir = child(parent, name);
      const entries = kind === "folder" && !known.has(dir) ? listOrEmpty(tree, dir) : [];
      const entryName = entryNameIn(tree, dir, entries);
      if (entryName === undefined || isIgnored(child(dir, entryName))) return [];
      const inside = enterFolder(ignores, tree, dir, entries);
      const isHidden =
        trackedOnly || isGitIgnored(ignores, dir, true) || isGitIgnored(inside, child(dir, entryName), false);
      return isHidden && !isTracked(dir, entryName) ? [] : { ...like, dir, entryName };
    });
  });
}

/** The skill in `dir` alone, with those that a host would load beside it as its neighbours. */
export function withNeighbours(project: Project, dir: string): Selection {
  const { tree } = project;
  const locations = project.discoverOne(dir);
  const installed = project.discover(hostFoldersAround(dir).filter((folder) => tree.stat(folder))).locations;
  // A skill that is also reached through a link is no rival of its own.
  const realEntry = (one: SkillLocation): string | undefined => tree.realPath(child(one.dir, one.entryName));
  const distinct = new Map([...siblingsOf(project, locations), ...installed].map((one) => [realEntry(one), one]));
  for (const location of locations) distinct.delete(realEntry(location));
  return { locations, neighbours: locations.length > 0 ? [...distinct.values()] : [], scope: [dir] };
}
