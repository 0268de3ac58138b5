import { loadChunk } from "../../base/runtime/chunks.ts";
import { discover } from "../discover.ts";
import { frontmatterOf } from "../facts/frontmatter.ts";
import { LIMITS } from "../limits.ts";
import { MemoryTree } from "../memory-tree.ts";
import { basename, extname, isInside } from "../paths.ts";
import type { SkillLocation } from "../skill.ts";
import { TextFile, whyUnreadable } from "../text-file.ts";
import type { Tree } from "../tree.ts";
import type { PackedLocation } from "./packed.ts";
import type { Unpacked } from "./unzip.chunk.ts";

export function isArchive(tree: Tree, path: string): boolean {
  return /\.(?:skill|zip)$/i.test(path) && tree.stat(path)?.kind === "file";
}

export function unpack(tree: Tree, archive: string): Unpacked {
  try {
    if ((tree.stat(archive)?.size ?? 0) > LIMITS.archiveBytes)
      throw new Error(`it is over ${LIMITS.archiveBytes / 2 ** 20} MiB`);
    return loadChunk<typeof import("./unzip.chunk.ts")>("unzip").unzip(tree.read(archive));
  } catch (error) {
    return { files: new Map(), problem: whyUnreadable(error) };
  }
}

/** A skill zipped without its folder is installed under its name, so it is checked as if it had that folder. */
function folderPrefix(archive: string, files: Unpacked["files"]): string {
  const [, entry] = [...files].find(([name]) => /^skill\.md$/i.test(name)) ?? [];
  if (!(entry instanceof Uint8Array) || entry.length > LIMITS.fileBytes) return "";
  const name = frontmatterOf(new TextFile(archive, entry)).fields.get("name")?.text ?? "";
  return `${/^\w[\w.-]*$/.test(name) ? name : `${basename(archive, extname(archive)).replace(/^\.*$/, "skill")}`}/`;
}

/** Unpacks an archive in memory. In the tree that comes back, the archive's path is a folder. */
export function mountArchive(base: Tree, archive: string): { tree: Tree; locations: SkillLocation[] } {
  const { files, problem } = unpack(base, archive);
  const prefix = folderPrefix(archive, files);
  const inner = new MemoryTree(archive, Object.fromEntries([...files].map(([name, bytes]) => [prefix + name, bytes])));
  const found = discover(inner, archive, [archive]).locations;
  // An archive that could not be opened is still reported, as a skill whose entry file cannot be read.
  if (found.length === 0 && problem) found.push({ dir: archive, entryName: "SKILL.md", root: archive, reach: archive });

  const packed = [...files.keys()];
  const at = (path: string): Tree => (isInside(archive, path) ? inner : base);
  return {
    tree: {
      list: (folder) => at(folder).list(folder),
      stat: (path) => at(path).stat(path),
      realPath: (path) => at(path).realPath(path),
      readLink: (path) => at(path).readLink(path),
      read: (path) => at(path).read(path),
    },
    locations: found.map(
      (location, index): PackedLocation => ({
        ...location,
        packed,
        isFirst: index === 0,
        archive,
        archiveProblem: index === 0 ? problem : undefined,
      }),
    ),
  };
}
