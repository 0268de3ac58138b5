import { keyedFact } from "../../../src/base/fact.ts";
import { absolute, ancestors, basename, child, dirname, isInside } from "../../../src/skill/paths.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { skillsWithin } from "./left-out.ts";
import { nearName } from "./near-name.ts";

const submodulesOf = keyedFact((repo: Repo, root: string): string[] => {
  const { text } = repo.open(child(root, ".gitmodules"));
  return [...text.matchAll(/^[ \t]*path[ \t]*=[ \t]*(\S.*)$/gm)].map(([, path = ""]) =>
    absolute(root, `./${path.trim()}`),
  );
});

/** Whether a build or a submodule may yet put something at this absent path, or a link leads where we cannot look. */
export function isFilledLater(repo: Repo, path: string): boolean {
  if (submodulesOf(repo, repo.root).some((one) => isInside(one, path) && repo.list(one).length === 0)) return true;
  const firstAbsent = [...ancestors(path)].findLast((one) => isInside(repo.root, one) && !repo.stat(one)) ?? path;
  const link = repo
    .list(dirname(firstAbsent))
    .some(({ name, kind }) => kind === "link" && name === basename(firstAbsent));
  return link || repo.local.wouldIgnore(child(path, "SKILL.md"));
}

/** What a dead path below `root` was moved to, or is a misspelling of. */
export function likelyMeant(repo: Repo, root: string, path: string, isSkill: boolean): string | undefined {
  const name = basename(path) === "SKILL.md" ? basename(dirname(path)) : basename(path);
  const moved = isSkill ? skillsWithin(repo, root).filter((dir) => basename(dir) === name) : [];
  if (moved.length === 1) return moved[0];
  const beside = repo.list(dirname(path)).map((entry) => entry.name);
  const near = beside.find((one) => one === `${basename(path)}.md`) ?? nearName(basename(path), beside);
  return near === undefined ? undefined : child(dirname(path), near);
}
