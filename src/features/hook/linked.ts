import { READERS_OF } from "../../analysis/catalog/layouts.ts";
import { attempt } from "../../base/errors.ts";
import { editedSkillDir } from "../../engine/live/owner.ts";
import { LINK_MODE } from "../../skill/git/diff.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { child, isInside } from "../../skill/paths.ts";
import { listOrEmpty, type Tree } from "../../skill/tree.ts";

/** The links that git tracks, and those at the top of a skill in a usual folder, which may be new or ignored. */
function linksIn(tree: Tree, root: string, isRepository: boolean): string[] {
  const tracked = (isRepository && attempt(() => tree.tracked?.(root))) || [];
  const inside = (folder: string) =>
    listOrEmpty(tree, folder).map(({ name, kind }) => ({ path: child(folder, name), kind }));
  const usual = ["skills", ...READERS_OF.keys()]
    .flatMap((folder) => inside(child(root, folder)))
    .flatMap(({ path }) => inside(path));
  return [
    ...tracked.filter(({ mode }) => mode === LINK_MODE).map(({ name }) => child(root, name)),
    ...usual.filter(({ kind }) => kind === "link").map(({ path }) => path),
  ];
}

/** The skills that hold one of `paths` through a link, such as a `SKILL.md` that is kept elsewhere. */
export function skillsLinkingTo(tree: Tree, cwd: string, paths: readonly string[]): string[] {
  const edited = paths.flatMap((path) => tree.realPath(path) ?? []);
  const top = gitRootOf(tree, cwd);
  return linksIn(tree, top ?? cwd, top !== undefined).flatMap((link) => {
    const target = tree.realPath(link);
    return (target !== undefined && edited.some((path) => isInside(target, path)) && editedSkillDir(tree, link)) || [];
  });
}
