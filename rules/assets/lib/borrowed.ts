import type { Skill } from "../../../src/kit.ts";
import { basename, child, dirname } from "../../../src/skill/paths.ts";
import type { Mention } from "./mentions.ts";

/**
 * Whether SKILL.md links to a loose file, beside which the target is absent too. An original that is itself a SKILL.md
 * gets the finding in its own skill.
 */
export function isAbsentBesideOriginal({ repo, entry, bundle }: Skill, { target }: Mention): boolean {
  const original = repo.realPath(entry.path);
  if (original === undefined || /^skill\.md$/i.test(basename(original)) || bundle.problems.length > 0) return false;
  return repo.stat(child(dirname(original), target)) === undefined;
}
