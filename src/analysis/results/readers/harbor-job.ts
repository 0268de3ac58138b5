import { keyedFact } from "../../../base/fact.ts";
import { basename, child, dirname } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";

export const JOB_FILE = "result.json";

const isJobFolder = keyedFact((repo: Repo, folder): boolean => {
  const holds = (name: string, key: string): boolean =>
    repo.stat(child(folder, name))?.kind === "file" && repo.open(child(folder, name)).text.includes(`"${key}"`);
  // By its config too, so that a job whose result is broken is still reported.
  return holds(JOB_FILE, "n_total_trials") || holds("config.json", "n_concurrent_trials");
});

/** Whether it is the result of a Harbor job. It stands for its whole folder, which holds the agents' own files too. */
export function isHarborJob(repo: Repo, path: string): boolean {
  return basename(path) === JOB_FILE && isJobFolder(repo, dirname(path));
}
