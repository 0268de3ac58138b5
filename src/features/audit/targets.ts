import { UsageError } from "../../base/errors.ts";
import { listOf } from "../../base/text/wording.ts";
import { zipEntries } from "../../skill/archive/directory.ts";
import { isArchive, unpack } from "../../skill/archive/mount.ts";
import { asBuffer } from "../../skill/encoding.ts";
import { owningSkillDir } from "../../skill/entry-file.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { MemoryTree } from "../../skill/memory-tree.ts";
import { absolute, ancestors, dirname, isInside } from "../../skill/paths.ts";
import { pluginAt } from "../../skill/plugins/plugin.ts";
import { projectRootOf } from "../../skill/project-root.ts";
import { Repo } from "../../skill/repo.ts";
import type { Tree } from "../../skill/tree.ts";
import type { Target } from "./scope.ts";

/** Unpacking for a check drops what macOS adds, and all but the last of one name. Another unpacker may not. */
function passedOver(tree: Tree, archive: string): string | undefined {
  const seen = new Set<string>();
  const lost = [...zipEntries(asBuffer(tree.read(archive)))].filter(({ name }) => {
    if (name.endsWith("/")) return false;
    return name.startsWith("__MACOSX/") ? !name.includes("/._") : seen.size === seen.add(absolute(archive, name)).size;
  });
  const names = lost.map(({ name }) => name);
  return names.length > 0 ? `it has a repeated or tucked-away entry: ${listOf(names, "and", 5)}` : undefined;
}

function archiveTarget(tree: Tree, root: string, given: string): Target {
  const { files, problem } = unpack(tree, root);
  if (files.size === 0) throw new UsageError(`${given} cannot be audited: ${problem ?? "it is empty"}.`);
  const problems = [problem, passedOver(tree, root)].filter(Boolean);
  return { tree: new MemoryTree(root, Object.fromEntries(files)), root, problem: problems.join("; ") || undefined };
}

/** A folder, an archive, or a file, which stands for the skill that holds it. */
export function targetAt(tree: Tree, cwd: string, given: string): Target {
  const path = absolute(cwd, given);
  const found = tree.stat(path);
  if (!found && /^(?:https?:\/\/|git@)/.test(given)) {
    throw new UsageError(`${given} is an address, and audit fetches nothing. Clone or download it, and name the copy.`);
  }
  if (!found) throw new UsageError(`${given} does not exist.`);
  if (isArchive(tree, path)) return archiveTarget(tree, path, given);
  const root = found.kind === "folder" ? path : owningSkillDir(tree, path);
  if (root === undefined) {
    const what = /\.(?:tar(?:\.\w+)?|tgz|7z|rar)$/i.test(path) ? "must be unpacked first" : "is not in a skill";
    throw new UsageError(`${given} ${what}. Name a folder, or a .skill or .zip archive.`);
  }
  return { tree, root, around: new Repo(tree, gitRootOf(tree, root) ?? projectRootOf(tree, root)) };
}

/** The plugin that the target is only a part of. Installing that brings more than was audited. */
export function pluginAbove({ root, around }: Target): string | undefined {
  if (!around || pluginAt(around, root)) return undefined;
  return [...ancestors(dirname(root))].find((folder) => isInside(around.root, folder) && pluginAt(around, folder));
}
