import type { SkillLocation } from "../skill/skill.ts";
import type { FindingsCache } from "./cache/cache.ts";
import { checker } from "./cache/record.ts";
import type { SkillResult } from "./check-skill.ts";
import { mapSkills } from "./map-skills.ts";
import { steadyFor, threadsFor } from "./parallel/threads.ts";
import type { Project } from "./project.ts";
import type { CheckOptions } from "./run.ts";

/** Each skill's result, in order: from the cache where it still holds, and else checked, on threads where they pay. */
export async function resultsOf(
  project: Project,
  locations: readonly SkillLocation[],
  { jobs, onProgress, describe }: CheckOptions,
  cache: FindingsCache | undefined,
): Promise<SkillResult[]> {
  const known = locations.map((location) => cache?.recall(location));
  const due = locations.filter((_, index) => !known[index]);
  const records = cache !== undefined;
  const threads = describe ? 0 : await threadsFor(project, due.length, jobs);
  const checked =
    threads > 0
      ? await (await import("./parallel/pool.ts")).checkOnThreads(project, due, threads - 1, onProgress, records)
      : await mapSkills(
          due,
          checker(cache ? project.with({ tree: cache.tree }) : steadyFor(project, due.length), records, describe),
          onProgress,
        );
  if (!cache) return checked;
  let next = 0;
  return known.map((result) => result ?? cache.keep(checked[next++] as SkillResult));
}
