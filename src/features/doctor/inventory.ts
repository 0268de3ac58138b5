import { HOST_IDS, LAYOUTS } from "../../analysis/catalog/layouts.ts";
import type { Machine, Root } from "../../analysis/hosts/machine.ts";
import type { Project } from "../../engine/project.ts";
import { MemoryTree } from "../../skill/memory-tree.ts";
import { ancestors, basename, child, dirname, isInside, relative } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { readTextFile } from "../../skill/text-file.ts";
import { type Find, skillAt, survey } from "./survey.ts";

/** Folders that are easily taken for a host's, in the project or the home folder. */
const LOOKALIKES = [
  ...[".claude", ".agents", ".codex", ".gemini", ".github", ".cursor"].flatMap((folder) => [
    `${folder}/skill`,
    `${folder}/Skills`,
  ]),
  ...[".agent", ".config/claude", ".config/agents", "claude", ".claude-code"].map((folder) => `${folder}/skills`),
  ".skills",
  ...new Set(HOST_IDS.flatMap((id) => [...LAYOUTS[id].project, ...LAYOUTS[id].user])),
];
/** A skill may be put in these by mistake, but all else in them is the host's own. */
const HOST_FOLDERS = [
  ".claude",
  ".claude/commands",
  ".claude/agents",
  ".claude/plugins",
  ".agents",
  ".codex",
  ".gemini",
];
const SAMPLES = /(?:^|\/)(?:tests?|fixtures?|testdata|examples?|templates?|vendor|worktrees)\//;

/** Everything on the machine that might be a skill. Each folder is read once, for all the hosts. */
export class Inventory {
  private readonly surveys = new Map<string, Find[]>();
  private readonly skills = new Map<string, Skill>();
  /** What lies in any host's usual folders, in their lookalikes, or elsewhere in the project. */
  readonly everywhere: readonly Find[];

  constructor(
    private readonly machine: Machine,
    private readonly project: Project,
  ) {
    const under = (folders: readonly string[]): Root[] =>
      [...machine.projectFolders, machine.home].flatMap((base) =>
        folders.map((folder) => ({ path: child(base, folder), scope: base === machine.home ? "user" : "project" })),
      );
    const searched = HOST_IDS.flatMap((id) => machine.rootsOf(id));
    const roots = [...searched, ...under(LOOKALIKES)];
    const inRoots = [...new Map(roots.map((root) => [root.path, root])).values()].flatMap((root) => this.in(root));
    const beside = under(HOST_FOLDERS).flatMap((root) =>
      machine
        .foldersIn(root.path)
        .filter((dir) => basename(dir) !== "skills" && machine.tree.stat(child(dir, "SKILL.md")))
        .map((dir) => skillAt(machine, dir, root)),
    );
    const elsewhere = this.discovered()
      .filter((dir) => !roots.some(({ path }) => isInside(path, dir)))
      .map((dir) => skillAt(machine, dir, { path: dirname(dir), scope: "project" }));
    // A stray file in a host's own folder is for that host to report.
    const isMeant = ({ kind, root }: Find): boolean =>
      kind === "skill" || kind === "misnamed" || !searched.some(({ path }) => path === root.path);
    this.everywhere = [...inRoots.filter(isMeant), ...beside, ...elsewhere];
  }

  in(root: Root): Find[] {
    if (root.isSkill) return survey(this.machine, root);
    const finds = this.surveys.get(root.path) ?? survey(this.machine, root);
    this.surveys.set(root.path, finds);
    return finds.map((find) => ({ ...find, root }));
  }

  /** A loose file is opened as if it were a SKILL.md in a folder of its name. */
  open({ kind, path, file, real }: Pick<Find, "kind" | "path" | "file" | "real">): Skill {
    const dir = kind === "skill" ? path : path.replace(/\.md$/i, "");
    const reach = [...ancestors(real)].at(-1) ?? real;
    let skill = this.skills.get(file);
    if (!skill) {
      const { project } = this;
      const files = kind === "skill" ? undefined : { "SKILL.md": readTextFile(project.tree, file).bytes };
      const source = files ? project.with({ tree: new MemoryTree(dir, files) }) : project;
      skill = source.open({ dir, entryName: "SKILL.md", root: dir, reach });
      this.skills.set(file, skill);
    }
    return skill;
  }

  /** The home folder is too large to search, and too much in it is no skill of the user's. */
  private discovered(): string[] {
    const { projectRoot, home } = this.machine;
    if (isInside(projectRoot, home) || dirname(projectRoot) === projectRoot) return [];
    return this.project
      .discover([projectRoot])
      .locations.filter(({ dir, entryName }) => entryName === "SKILL.md" && !SAMPLES.test(relative(projectRoot, dir)))
      .map(({ dir }) => dir);
  }
}
