import { groupBy } from "../base/text/collections.ts";
import { listOf, plural } from "../base/text/wording.ts";
import { headOf, isSampleFolder } from "./entry-file.ts";
import { isGitRoot } from "./git/root.ts";
import { ancestors, basename, child, dirname, isInside, relative } from "./paths.ts";
import { type Shipped, shippedFrom } from "./plugins/shipped.ts";
import { type Evidence, type SampleKind, SIGNS } from "./sample-signs.ts";
import type { SkillLocation } from "./skill.ts";
import { readTextFile } from "./text-file.ts";
import type { Tree } from "./tree.ts";

/** A SKILL.md that nobody installs. */
export interface PassedOver extends SkillLocation {
  readonly reason: SampleKind | "index";
  /** The folder whose name says so. */
  readonly within: string;
}

const LABELS: Record<PassedOver["reason"], [one: string, many?: string]> = {
  fixture: ["test fixture"],
  template: ["template"],
  example: ["copy in docs or examples", "copies in docs or examples"],
  translation: ["translation"],
  retired: ["retired skill"],
  index: ["index page"],
};

/** A name or a description that is still to be filled in. */
const SLOT =
  /^name:(?:.*(?:[<{[]|\$\w|__[A-Z]|TODO)|\W*(?:[Yy]our.)?[Ss]kill.[Nn]ame\b)|^description:\s*["']?(?:<|\{\{|\[|\$\{|__[A-Z]|TODO\W*(?:[:—-]|$))/m;
/** Each folder in one of these is a product, whatever it is called. */
const PRODUCTS = /^(?:packages|plugins|extensions|apps|crates|libs)$/;

const plainName = (folder: string): string => /^[._]*(.*?)_{0,2}$/s.exec(basename(folder).toLowerCase())?.[1] ?? "";
const holdsSkills = (folder: string): boolean => /^skills?$/.test(basename(folder));

/** Hosts and installers load all that lies below a `skills` folder. A repository of that name is none. */
function isBelowSkillsFolder(tree: Tree, folder: string, root: string): boolean {
  return [...ancestors(dirname(folder))].some((above) => {
    if (!holdsSkills(above)) return false;
    if (above === root || isInside(root, above)) return !isGitRoot(tree, above) || /\/\.[^/]+\/skills?$/.test(above);
    return /\/\.[^/]+\/(?:agent\/|opencode\/)?skills?$/.test(above);
  });
}

class Survey {
  private readonly manifests = new Map<string, Shipped | undefined>();
  private byName: Map<string, SkillLocation[]> | undefined;
  private readonly categories = new Map<string, boolean>();

  constructor(
    private readonly tree: Tree,
    private readonly found: readonly SkillLocation[],
    private readonly starts: ReadonlySet<string>,
  ) {}

  /** Why the skill is passed over, if it is, when it is reached by the path `dir`. */
  judge(location: SkillLocation, dir: string): PassedOver | undefined {
    const upwards = [...ancestors(dir)];
    const start = upwards.findIndex((one) => this.starts.has(one));
    const folders = upwards.slice(0, Math.max(start, 0)).map((path) => ({ path, name: plainName(path) }));
    for (const sign of SIGNS) {
      const within = folders.findLast(({ path, name }) => (path === dir ? sign.own : sign.parent)?.test(name))?.path;
      const evidence = within === undefined ? undefined : this.evidenceOn(location, dir, within);
      if (within && evidence && sign.holds(evidence)) return { ...location, reason: sign.reason, within };
    }
    return this.isIndex(location, dir) ? { ...location, reason: "index", within: dir } : undefined;
  }

  /** A page with no frontmatter at the top of a repository, which names most of its skills. */
  private isIndex({ root, entryName }: SkillLocation, dir: string): boolean {
    if (dir !== root || isBelowSkillsFolder(this.tree, dir, root)) return false;
    const below = this.found.filter((other) => other.dir !== dir && isInside(dir, other.dir));
    const text = below.length > 1 ? readTextFile(this.tree, child(dir, entryName)).text : "";
    const named = below.filter((other) => text.includes(basename(other.dir)));
    return text.startsWith("#") && named.length > below.length / 2;
  }

  /** Undefined if the skill ships. Manifests inside `within` are samples themselves, and do not count. */
  private evidenceOn({ root, dir: own, entryName }: SkillLocation, dir: string, within: string): Evidence | undefined {
    if (isBelowSkillsFolder(this.tree, within, root)) return undefined;
    const above = [...ancestors(dirname(within))].filter((one) => isInside(root, one));
    const manifests = above.flatMap((one) => this.manifestIn(one) ?? []);
    const ships = ({ skills, plugins }: Shipped): boolean =>
      skills.some((path) => isInside(path, dir)) ||
      plugins.some((path) => isInside(within, path) && isInside(path, dir));
    if (manifests.some(ships)) return undefined;
    return {
      isLeftOut: manifests.length > 0,
      isCategory: () => this.isCategory(within, dir),
      // `_template` and `TEMPLATE` are no names for a skill.
      isUnfinished: () =>
        dir.includes("{{") ||
        (SIGNS.some(({ own }) => own?.test(plainName(dir))) && /^[._]|[A-Z]/.test(basename(dir))) ||
        SLOT.test(headOf(this.tree, own, entryName)),
      hasOriginal: () => this.hasOriginal(dir, within, manifests),
    };
  }

  private manifestIn(folder: string): Shipped | undefined {
    if (!this.manifests.has(folder)) this.manifests.set(folder, shippedFrom(this.tree, folder));
    return this.manifests.get(folder);
  }

  private isCategory(within: string, dir: string): boolean {
    if (/^\.[^/]+\/skills?\//.test(relative(within, dir))) return true;
    if (within !== dir && (this.manifestIn(within) || PRODUCTS.test(basename(dirname(within))))) return true;
    const top = dirname(within);
    const depthOf = (path: string): number => path.split("/").length;
    const isPeer = ({ dir: other }: SkillLocation): boolean => {
      if (!isInside(top, other) || depthOf(other) !== depthOf(dir)) return false;
      const [name = ""] = relative(top, other).split("/");
      return !/^\.|^skills?$/.test(name) && !SIGNS.some(({ parent, own }) => (own ?? parent).test(plainName(name)));
    };
    const key = `${depthOf(dir)} ${top}`;
    if (!this.categories.has(key)) this.categories.set(key, this.found.some(isPeer));
    return this.categories.get(key) === true;
  }

  private hasOriginal(dir: string, within: string, manifests: readonly Shipped[]): boolean {
    this.byName ??= groupBy(this.found, (one) => basename(one.dir));
    const listed = manifests.flatMap(({ skills }) => skills);
    return (this.byName.get(basename(dir)) ?? []).some(
      ({ dir: other }) =>
        !isInside(within, other) && (holdsSkills(dirname(other)) || listed.some((path) => isInside(path, other))),
    );
  }
}

/**
 * Parts the skills from the fixtures, templates and copies beside them. Only folders below a given path count, so
 * naming one checks what it holds. So does a link from a place that ships, and having nothing else to check.
 */
export function setAsideUnshipped(
  tree: Tree,
  found: readonly SkillLocation[],
  starts: readonly string[],
  links: readonly (readonly [path: string, real: string])[],
): { locations: SkillLocation[]; passedOver: PassedOver[] } {
  const survey = new Survey(tree, found, new Set(starts));
  const doubted = found.flatMap((location) => {
    const verdict = survey.judge(location, location.dir);
    return verdict ? { location, verdict } : [];
  });
  if (doubted.length === 0) return { locations: [...found], passedOver: [] };

  const ways = [...links, ...starts.map((start) => [start, tree.realPath(start) ?? start] as const)];
  const isLinkedIn = (location: SkillLocation): boolean => {
    const real = tree.realPath(location.dir) ?? location.dir;
    return ways.some(([path, to]) => isInside(to, real) && !survey.judge(location, path + real.slice(to.length)));
  };
  const unshipped = doubted.filter(({ location }) => !isLinkedIn(location));
  const without = (some: typeof doubted): SkillLocation[] => {
    const gone = new Set(some.map(({ location }) => location));
    return found.filter((location) => !gone.has(location));
  };
  const fruitful = new Set(without(unshipped).flatMap(({ dir }) => [...ancestors(dir)]));
  const barren = starts.filter((start) => !fruitful.has(start));
  const left = unshipped.filter(({ location }) => !barren.some((start) => isInside(start, location.dir)));
  return { locations: without(left), passedOver: left.map(({ verdict }) => verdict) };
}

/** Whether the skill is one that a manifest, a link or a neighbour could make a sample, or stop from being one. */
export function mayBeSample({ root, dir }: SkillLocation): boolean {
  const isTelling = (name: string): boolean =>
    isSampleFolder(name) || SIGNS.some(({ parent, own }) => parent.test(plainName(name)) || own?.test(plainName(name)));
  return relative(root, dir).split("/").some(isTelling);
}

export function passedOverNotices(cwd: string, passedOver: readonly PassedOver[]): string[] {
  const parts = [...groupBy(passedOver, ({ reason }) => reason)].map(([reason, group]) => {
    const folders = [...new Set(group.map(({ within }) => relative(cwd, within)))];
    return `${plural(group.length, ...LABELS[reason])} (${listOf(folders, "and", 3)})`;
  });
  return parts.length > 0 ? [`Passed over, as not shipped: ${parts.join("; ")}. Name a folder to check it.`] : [];
}
