import type { Project } from "../../engine/project.ts";
import { isGitRoot } from "../../skill/git/root.ts";
import { ancestors, child, dirname, isInside } from "../../skill/paths.ts";
import type { SkillLocation } from "../../skill/skill.ts";
import { mayBeSample } from "../../skill/unshipped.ts";

/**
 * Whether `lint` leaves the skill out, as a fixture, a template or an eval run's copy. Those may be broken on purpose.
 * It takes a search of their surroundings to tell, so only a telling path gets one.
 */
export function isPassedOver(project: Project, location: SkillLocation): boolean {
  const { tree } = project;
  const { dir, root, entryName } = location;
  const workspace = [...ancestors(dirname(dir))].find(
    (one) => one.endsWith("-workspace") && isInside(root, dirname(one)),
  );
  // Outside a repository, the surroundings could be a whole home folder.
  const around = isGitRoot(tree, root) && mayBeSample(location) ? root : workspace && dirname(workspace);
  if (around === undefined) return false;
  const entry = child(dir, entryName);
  const real = tree.realPath(entry);
  const { locations } = project.discover([around], [entry]);
  return !locations.some((one) => tree.realPath(child(one.dir, one.entryName)) === real);
}
