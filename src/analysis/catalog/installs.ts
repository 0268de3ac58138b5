import { fact, keyedFact } from "../../base/fact.ts";
import { groupBy } from "../../base/text/collections.ts";
import { ancestors, child, dirname, isInside } from "../../skill/paths.ts";
import type { Repo } from "../../skill/repo.ts";
import type { Skill } from "../../skill/skill.ts";
import { targetsFor } from "../../skill/targets.ts";
import { type HostId, LAYOUTS, type Position, READERS_OF } from "./layouts.ts";

/** One way that a skill lies in a host's folder: at its own path, or through a link. */
export interface Install extends Position {
  /** The project or home folder. */
  readonly base: string;
  /** The host's folder from there, such as `.claude/skills`. */
  readonly folder: string;
  readonly readers: readonly HostId[];
  /** The skill's folder by this way. */
  readonly path: string;
}

interface Link {
  readonly folder: string;
  readonly name: string;
  /** The real path of the folder that it leads to, or of the folder of the SKILL.md that it leads to. */
  readonly to: string;
  readonly isOfFile: boolean;
}

/** The links in the hosts' folders of one project, by where they lead. A whole host's folder may be one. */
const linksIn = keyedFact((repo: Repo, base: string): Map<string, Link[]> => {
  const names = new Set(repo.list(base).map(({ name }) => name));
  const present = [...READERS_OF.keys()].filter((folder) => names.has(folder.split("/", 1)[0] as string));
  const links = present.flatMap((folder): Link[] => {
    const root = child(base, folder);
    const realRoot = repo.realPath(root);
    if (realRoot === undefined) return [];
    const isLinked = realRoot !== child(repo.realPath(base) ?? base, folder);
    const inner = repo.list(root).flatMap(({ name, kind }) => {
      const isOfFile = kind === "folder";
      const real = kind === "file" ? undefined : repo.realPath(child(root, isOfFile ? `${name}/SKILL.md` : name));
      const to = real && isOfFile ? dirname(real) : real;
      return to === undefined || to === child(realRoot, name) ? [] : { folder, name, to, isOfFile };
    });
    return isLinked ? [{ folder, name: "", to: realRoot, isOfFile: false }, ...inner] : inner;
  });
  return groupBy(links, ({ to }) => to);
});

/** The projects around `folder` that have any such link. */
const linkedProjects = keyedFact((repo: Repo, folder: string): string[] =>
  [...ancestors(folder)].filter((base) => isInside(repo.root, base) && linksIn(repo, base).size > 0),
);

function install(repo: Repo, base: string, folder: string, below: string, how?: Partial<Position>): Install {
  const root = child(base, folder);
  const segments = below.split("/").filter(Boolean);
  const at = (depth: number): string => [root, ...segments.slice(0, depth)].join("/");
  const inSkill = segments.some((_, depth) => depth > 0 && repo.stat(`${at(depth)}/SKILL.md`) !== undefined);
  return { ...how, base, folder, readers: READERS_OF.get(folder) ?? [], path: at(segments.length), segments, inSkill };
}

function ownInstall({ repo, dir }: Skill): Install[] {
  if (!dir.includes("/.")) return [];
  const starts = [...READERS_OF.keys()].map((folder) => ({ folder, at: `${dir}/`.lastIndexOf(`/${folder}/`) }));
  const { folder, at } = starts.reduce((nearest, one) => (one.at > nearest.at ? one : nearest));
  return at < 0 ? [] : [install(repo, dir.slice(0, at) || "/", folder, dir.slice(at + folder.length + 1))];
}

function linkedInstalls({ repo, dir }: Skill): Install[] {
  const bases = linkedProjects(repo, dir === repo.root ? dir : dirname(dir));
  const real = bases.length > 0 ? repo.realPath(dir) : undefined;
  if (real === undefined) return [];
  return bases.flatMap((base) =>
    [...ancestors(real)]
      .flatMap((above) => linksIn(repo, base).get(above) ?? [])
      .filter(({ to, isOfFile }) => !isOfFile || to === real)
      .map(({ folder, name, to, isOfFile }) =>
        install(repo, base, folder, name + real.slice(to.length), {
          linkedFile: isOfFile,
          linkedFolder: !isOfFile && name !== "",
          leavesRoot: !isInside(repo.realPath(child(base, folder)) ?? base, real),
        }),
      ),
  );
}

/** Discovery gives a skill once, at its real path, so the links that install it are looked up here. */
export const installsOf = fact((skill: Skill): Install[] =>
  skill.location.archive === undefined ? [...ownInstall(skill), ...linkedInstalls(skill)] : [],
);

/** The hosts that this install is meant for: the chosen ones, or else the folder's owner, or else all that read it. */
export function meantHosts({ settings: { targets } }: Skill, { base, folder, readers }: Install): readonly HostId[] {
  const { ids } = targets.portable ? targetsFor(child(base, `${folder}/`), undefined) : targets;
  // An installer has no folder of its own in the home folder, and runs no skill.
  return readers.filter((id) => ids.includes(id) && (LAYOUTS[id].user.length > 0 || ids.length === 1));
}

/** Whether the host is surely one that the install is for: it was chosen, owns the folder, or is set up in the project. */
export function isUsedWith({ repo, settings }: Skill, { base, folder }: Install, id: HostId): boolean {
  if (!settings.targets.portable || !targetsFor(child(base, `${folder}/`), undefined).portable) return true;
  return LAYOUTS[id].signs.some((sign) => repo.stat(child(base, sign)));
}
