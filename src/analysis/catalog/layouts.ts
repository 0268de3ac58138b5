import { HOSTS } from "../../generated/hosts.ts";
import { HOST_IDS, type HostId, type TargetId } from "../../generated/targets.ts";

export { HOST_IDS, type HostId };

/** Where a host looks for skills, and which it keeps. */
export interface Layout {
  /** Skill folders from the project's root, the winner first. */
  readonly project: readonly string[];
  /** Those of them that it also reads in each folder between the working folder and the root. */
  readonly inParents: readonly string[];
  /** Skill folders from the home folder, the winner first. */
  readonly user: readonly string[];
  /** A variable that moves one of those, or a folder above it. An empty folder is the home folder itself. */
  readonly movedBy?: readonly [variable: string, folder: string];
  /** Folders in the home folder or the project whose presence shows that it is used. */
  readonly signs: readonly string[];
  /** 1 means `<root>/<skill>/SKILL.md`. */
  readonly depth: number;
  /** Which links it follows; `inside` means those that stay in the root. */
  readonly links: "all" | "folders" | "files" | "inside";
  readonly enters: readonly ("dot-folders" | "node_modules" | "skills")[];
  readonly identity: "name" | "folder";
  /** Of two skills with one identity, which it keeps. */
  readonly keeps: "project" | "user" | "both" | "either" | "unknown";
  /** It reads a project folder below the working folder once a file beside it is touched. */
  readonly loadsOnTouch?: true;
  /** A Markdown file straight in one of its own folders is a skill. */
  readonly looseFiles?: true;
  /** What to know before trusting the rest. */
  readonly caveat?: string;
}

export const LAYOUTS = Object.fromEntries(
  HOST_IDS.map((id): [HostId, Layout] => {
    const { project, inParents = project, user = project, ...rest } = HOSTS[id].layout;
    return [id, { project, inParents, user, depth: 12, links: "all", enters: [], identity: "name", ...rest }];
  }),
) as Readonly<Record<HostId, Layout>>;

const rootsOf = (id: HostId): string[] => [...LAYOUTS[id].project, ...LAYOUTS[id].user];

/** Each host folder with its readers. A plain `skills` is anyone's, so it is not among them. */
export const READERS_OF: ReadonlyMap<string, readonly HostId[]> = new Map(
  [...new Set(HOST_IDS.flatMap(rootsOf))]
    .filter((folder) => folder.startsWith("."))
    .map((folder) => [folder, HOST_IDS.filter((id) => rootsOf(id).includes(folder))]),
);

export function isHost(id: TargetId): id is HostId {
  return id in LAYOUTS;
}

/** How a skill lies below a skills folder. */
export interface Position {
  /** The folders from the root down to the skill's own. */
  readonly segments: readonly string[];
  readonly inSkill: boolean;
  readonly linkedFolder?: boolean;
  readonly linkedFile?: boolean;
  /** A link takes it out of the root. */
  readonly leavesRoot?: boolean;
}

export type Obstacle =
  "too-deep" | "in-skill" | "dot-folder" | "node-modules" | "linked-folder" | "linked-file" | "link-out";

/** What keeps a host that reads the root from reaching the skill. */
export function obstacleTo({ depth, enters, links }: Layout, position: Position): Obstacle | undefined {
  const { segments } = position;
  if (position.inSkill && !enters.includes("skills")) return "in-skill";
  if (segments.length > depth) return "too-deep";
  if (!enters.includes("dot-folders") && segments.some((name) => name.startsWith("."))) return "dot-folder";
  if (!enters.includes("node_modules") && segments.includes("node_modules")) return "node-modules";
  if (links === "files" && position.linkedFolder) return "linked-folder";
  if (links === "folders" && position.linkedFile) return "linked-file";
  return links === "inside" && position.leavesRoot ? "link-out" : undefined;
}
