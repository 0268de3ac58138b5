import type { RecordedTaskRun } from "../../../analysis/results/summary.ts";
import type { TaskCase } from "../../../analysis/suites/runnable/types.ts";
import { isScript } from "../../../skill/file-kinds.ts";
import { basename } from "../../../skill/paths.ts";
import { type Helper, helpersIn, sharedHelpers } from "./helpers.ts";
import { readingIn } from "./reading.ts";
import type { NumberedTrial, Store } from "./store.ts";

type Habit = Pick<RecordedTaskRun, "late" | "redone" | "searched" | "helpers">;

interface Subject {
  readonly name: string;
  readonly files: readonly string[];
  readonly showsWrites: boolean;
}

/** The summary is written many times in a run, and a trace never changes. */
const known = new WeakMap<object, { reading: Habit; helpers: Helper[] }>();

/** What the summary keeps of the traces of the runs with the skill, so that a fresh clone can read them too. */
export function habitsOf(
  store: Store,
  subject: Subject,
  runs: readonly { task: TaskCase; trial: NumberedTrial }[],
): Map<NumberedTrial, Habit> {
  const each = runs.flatMap(({ task, trial }) => {
    const { trace, key, error, reads } = trial;
    if (!trace || key.arm !== "with" || error !== undefined) return [];
    let own = known.get(trace);
    if (!own) {
      const scripts = store.outputsOf({ ...trial, outputs: trial.outputs.filter(({ path }) => isScript(path)) });
      const left = new Map(scripts.map(({ path, text }) => [basename(path), text]));
      const { events } = trace;
      own = { reading: readingIn(events, reads, subject), helpers: helpersIn({ ...subject, events, task, left }) };
      known.set(trace, own);
    }
    return { trial, ...own };
  });
  const shared = sharedHelpers(new Map(each.map(({ trial, helpers }) => [trial, helpers])));
  return new Map(each.map(({ trial, reading }) => [trial, { ...reading, helpers: shared.get(trial) }]));
}
