import { setImmediate } from "node:timers/promises";
import type { SkillLocation } from "../../skill/skill.ts";
import { checker } from "../cache/record.ts";
import type { SkillResult } from "../check-skill.ts";
import type { Project, ProjectInput } from "../project.ts";
import { steadyFor } from "./threads.ts";

/** What a worker starts with. `next` is shared: the index of the first skill that nobody has taken. */
export interface Job {
  input: Omit<ProjectInput, "tree" | "rules">;
  locations: readonly SkillLocation[];
  /** Whether each result comes with its entry for the cache. */
  records: boolean;
  next: Int32Array;
}

export interface Batch {
  start: number;
  results: SkillResult[];
}

/** Small, since the other threads wait while one finishes the last batch. */
const BATCH_SIZE = 4;

/** Takes batches until none is left. Every thread runs this, the main one too. */
export async function work(project: Project, job: Job, deliver: (batch: Batch) => void): Promise<void> {
  const { locations, next } = job;
  const check = checker(steadyFor(project, locations.length), job.records);
  for (
    let start = Atomics.add(next, 0, BATCH_SIZE);
    start < locations.length;
    start = Atomics.add(next, 0, BATCH_SIZE)
  ) {
    const batch = locations.slice(start, start + BATCH_SIZE);
    deliver({ start, results: batch.map((location) => check(location)) });
    // Lets the native parser free its memory, and other threads' batches arrive.
    await setImmediate();
  }
}
