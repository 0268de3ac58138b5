import type { Position } from "../../analysis/catalog/layouts.ts";
import type { Machine, Root } from "../../analysis/hosts/machine.ts";
import { formatCount } from "../../base/text/wording.ts";
import { frontmatterOf } from "../../skill/facts/frontmatter.ts";
import { LIMITS } from "../../skill/limits.ts";
import { ancestors, child, isInside } from "../../skill/paths.ts";
import { readTextFile, whyUnreadable } from "../../skill/text-file.ts";
import type { Entry } from "../../skill/tree.ts";

/** Something in a skills folder that is a skill, or was meant for one. */
export interface Find extends Position {
  readonly kind: "skill" | "misnamed" | "loose-file" | "archive" | "broken-link";
  /** The skill's folder, or else the file. */
  readonly path: string;
  readonly file: string;
  /** Two finds with one real file are one skill. */
  readonly real: string;
  readonly root: Root;
}

interface Visit extends Position {
  readonly folder: string;
}

const MOST_FOLDERS = 100_000;
const NEAR_SPELLING = /^skills?(?:\.(?:md|mdx|markdown|txt))+$/i;
const ABOUT_THE_FOLDER = /^(?:readme|agents|claude|gemini|licen[cs]e|changelog|contributing|index|notice)\b/i;
/** Git's, and those that Codex keeps its own skills in. */
const NOT_THE_USERS = new Set([".git", ".system"]);

function isDescribed({ tree }: Machine, file: string): boolean {
  return /\.md$/i.test(file) && frontmatterOf(readTextFile(tree, file)).fields.has("description");
}

function strayFileKind(machine: Machine, folder: string, name: string): Find["kind"] | undefined {
  if (/\.(?:skill|zip)$/i.test(name)) return "archive";
  // A plain `skills` folder may hold anything, so there a page needs frontmatter to be taken for a skill.
  const isPage = folder.includes("/.") && /\.md$/i.test(name) && !ABOUT_THE_FOLDER.test(name);
  return isPage || isDescribed(machine, child(folder, name)) ? "loose-file" : undefined;
}

/** The file that was meant for a folder's SKILL.md. Below the top, only a near spelling is evidence enough. */
function misnamedEntry(machine: Machine, { folder, segments }: Visit, files: readonly Entry[]): Entry | undefined {
  const near = files.find(({ name }) => NEAR_SPELLING.test(name));
  return (
    near ?? (segments.length === 1 ? files.find(({ name }) => isDescribed(machine, child(folder, name))) : undefined)
  );
}

/** A skill that is known to be in `dir`, and so needs no search. */
export function skillAt({ tree }: Machine, dir: string, root: Root): Find {
  const file = child(dir, "SKILL.md");
  return { kind: "skill", root, path: dir, file, real: tree.realPath(file) ?? file, segments: [], inSkill: false };
}

/** All that lies in a skills folder, the shallowest first. It goes wherever any host would, and a little further. */
export function survey(machine: Machine, root: Root): Find[] {
  const { tree } = machine;
  if (root.isSkill) return [skillAt(machine, root.path, root)];
  const realRoot = tree.realPath(root.path) ?? root.path;
  const finds: Find[] = [];
  // A link back up would lead through the whole project or disk.
  const seen = new Set([...ancestors(realRoot)].slice(1));
  const queue: Visit[] = [{ folder: root.path, segments: [], inSkill: false }];
  const add = (kind: Find["kind"], visit: Visit, { name, kind: type }: Entry): void => {
    const file = child(visit.folder, name);
    const real = tree.realPath(file) ?? file;
    const path = kind === "skill" || kind === "misnamed" ? visit.folder : file;
    finds.push({
      ...visit,
      kind,
      root,
      path,
      file,
      real,
      linkedFile: type === "link",
      leavesRoot: !isInside(realRoot, real),
    });
  };

  if (!tree.stat(root.path) && tree.readLink(root.path) !== undefined) {
    machine.notices.add(`${machine.show(root.path)} is a link that leads nowhere.`);
  }
  for (const visit of machine.isFolder(root.path) ? queue : []) {
    const { folder, segments } = visit;
    const real = tree.realPath(folder) ?? folder;
    if (seen.has(real) || segments.length > LIMITS.folderDepth) continue;
    if (seen.add(real).size > MOST_FOLDERS) {
      machine.notices.add(
        `Only the first ${formatCount(MOST_FOLDERS)} folders of ${machine.show(root.path)} were read.`,
      );
      break;
    }
    let entries: Entry[];
    try {
      entries = [...tree.list(folder)].sort((a, b) => Number(a.kind === "link") - Number(b.kind === "link"));
    } catch (error) {
      machine.notices.add(`Skipped ${machine.show(folder)}: ${whyUnreadable(error)}.`);
      continue;
    }
    const kinds = entries.map(({ name, kind }) => (kind === "link" ? tree.stat(child(folder, name))?.kind : kind));
    const files = entries.filter((_, at) => kinds[at] === "file");
    const entry = segments.length > 0 ? files.find(({ name }) => name === "SKILL.md") : undefined;
    const misnamed = entry || visit.inSkill || segments.length === 0 ? undefined : misnamedEntry(machine, visit, files);
    if (entry) add("skill", visit, entry);
    else if (misnamed) add("misnamed", visit, misnamed);

    const inSkill = visit.inSkill || entry !== undefined;
    for (const [at, one] of entries.entries()) {
      const { name, kind } = one;
      const stray = segments.length === 0 && kinds[at] === "file" && strayFileKind(machine, folder, name);
      if (stray) add(stray, visit, one);
      else if (kinds[at] === undefined && !inSkill) add("broken-link", visit, one);
      else if (kinds[at] === "folder" && !NOT_THE_USERS.has(name)) {
        const linkedFolder = visit.linkedFolder || kind === "link";
        queue.push({ folder: child(folder, name), segments: [...segments, name], inSkill, linkedFolder });
      }
    }
  }
  return finds;
}
