import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import { absolute, child } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import type { Tree } from "../../skill/tree.ts";
import { listBelow, remove } from "../evals-run/workspace/files.ts";
import { SkillCopy } from "../evals-run/workspace/skill-copy.ts";
import type { Files } from "./files.ts";
import { checksumOf } from "./write.ts";

/** The skill exactly as the runner would install it: without its evals, graders, solutions or results. */
export function strippedSkill(skill: Skill, tree: Tree): Files {
  const scratch = absolute(fs.mkdtempSync(child(absolute(os.tmpdir()), "skill-doctor-export-")));
  try {
    const folder = child(scratch, new SkillCopy(skill, tree).install(scratch, "skills"));
    return new Map(
      [...listBelow(folder, () => false, []).files].map(([path, { mode }]) => [
        path,
        { content: fs.readFileSync(child(folder, path)), executable: (mode & 0o100) !== 0 },
      ]),
    );
  } finally {
    remove(scratch);
  }
}

/** What Harbor records of a skill in a trial's lock. Python orders paths by their parts, and those by code point. */
export function harborDigest(files: Files): string {
  const keyOf = (path: string): Buffer => Buffer.from(path.replaceAll("/", "\0"));
  const hash = createHash("sha256");
  for (const [path, file] of [...files].sort(([a], [b]) => Buffer.compare(keyOf(a), keyOf(b))))
    hash.update(`${path}\0${checksumOf(file)}\0`);
  return `sha256:${hash.digest("hex")}`;
}
