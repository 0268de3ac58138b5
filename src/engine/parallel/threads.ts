import { builtInRules } from "../../generated/rules.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { steadyTree } from "../../skill/steady-tree.ts";
import type { Project } from "../project.ts";

/** A thread must warm up its own compiled code, which pays only if it then gets about this many skills. */
const SKILLS_PER_THREAD = 150;
const MOST_THREADS = 8;

/** Up to this many skills, making their results smaller costs more time than the memory is worth. */
export const MOST_HELD_AS_IS = 3000;

/** The project for a run over so many skills. One skill repeats few questions, and very many would keep too many answers. */
export function steadyFor(project: Project, skills: number): Project {
  return skills > 1 && skills <= MOST_HELD_AS_IS ? project.with({ tree: steadyTree(project.tree) }) : project;
}

/** How many threads the pool should have, this one included. Zero if it is not worth loading. */
export async function threadsFor(project: Project, skills: number, jobs: number | undefined): Promise<number> {
  const fewest = skills > MOST_HELD_AS_IS ? 1 : 0;
  // A worker has only the disk and the built-in rules.
  if (project.tree !== diskTree || project.rules !== builtInRules) return fewest;
  let threads = Math.min(jobs || Math.min(Math.floor(skills / SKILLS_PER_THREAD), MOST_THREADS), skills);
  if (!jobs && threads > 1) threads = Math.min(threads, (await import("node:os")).availableParallelism());
  return threads > 1 ? threads : fewest;
}
