import { isInside } from "../../../skill/paths.ts";
import { promptsOf } from "./places.ts";
import { isOccasion, type Pointer } from "./pointers.ts";
import { byTask, type Seen, type SeenRun } from "./seen.ts";

export function hasRead({ reads }: SeenRun, path: string): boolean {
  return reads?.includes(path) ?? false;
}

/** A search or a wildcard may have shown the agent a file that it never opened. */
export function mayHaveRead(run: SeenRun, path: string): boolean {
  return hasRead(run, path) || (run.searched ?? []).some((place) => place === "." || isInside(place, path));
}

/** Whether the run's case has a check that the file is read. */
export function isCheckedFor({ cases }: Seen, { task }: SeenRun, path: string): boolean {
  const checks = cases.get(task.hash)?.checks ?? [];
  return checks.some(({ test, negated }) => !negated && test.type === "skill-used" && test.path === path);
}

/** The runs of each case whose prompt is on the occasion that a pointer gives. */
export function onOccasion(seen: Seen, pointers: readonly Pointer[]): SeenRun[][] {
  const { skill, loaded } = seen;
  return byTask(loaded).filter(([run]) =>
    pointers.some((pointer) => skill && run && isOccasion(skill, pointer, promptsOf(seen, run))),
  );
}
