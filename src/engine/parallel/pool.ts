import { Worker } from "node:worker_threads";
import { packageFile } from "../../base/runtime/package.ts";
import type { SkillLocation } from "../../skill/skill.ts";
import type { SkillResult } from "../check-skill.ts";
import type { OnProgress } from "../map-skills.ts";
import type { Project } from "../project.ts";
import { stringSharer } from "./share-strings.ts";
import { MOST_HELD_AS_IS } from "./threads.ts";
import { type Batch, type Job, work } from "./work.ts";

/** On Node 24 a thread would otherwise take 128 MB for new objects alone. This allows it 32. */
const LIMITS = { maxYoungGenerationSizeMb: 48 };

/** Checks the skills on this thread and `workers` more. The results are in the order of `locations`. */
export async function checkOnThreads(
  project: Project,
  locations: readonly SkillLocation[],
  workers: number,
  onProgress: OnProgress | undefined,
  records = false,
): Promise<SkillResult[]> {
  const { cwd, config, target, verdicts } = project.input;
  const job: Job = {
    input: { cwd, config, target, verdicts },
    locations,
    records,
    next: new Int32Array(new SharedArrayBuffer(4)),
  };
  const results = new Array<SkillResult>(locations.length);
  const threads = Array.from(
    { length: workers },
    () => new Worker(packageFile("dist/launch-worker.cjs"), { workerData: job, resourceLimits: LIMITS }),
  );
  const savesMemory = locations.length > MOST_HELD_AS_IS;
  const shareStrings = stringSharer();
  let done = 0;
  try {
    await new Promise<void>((resolve, reject) => {
      const receive = (batch: Batch): void => {
        batch.results.forEach((result, index) => {
          if (savesMemory) shareStrings(result);
          results[batch.start + index] = result;
        });
        done += batch.results.length;
        onProgress?.(done, locations.length);
        if (done === locations.length) resolve();
      };
      for (const thread of threads) thread.on("message", receive).on("error", reject);
      // A slice of a string keeps the whole file's text alive; a clone does not.
      work(project, job, (batch) => receive(savesMemory ? structuredClone(batch) : batch)).catch(reject);
    });
  } finally {
    for (const thread of threads) void thread.terminate();
  }
  return results;
}
