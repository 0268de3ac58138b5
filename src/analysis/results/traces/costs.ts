import type { Span } from "../../../base/text/span.ts";
import { excerpt, listOf, plural } from "../../../base/text/wording.ts";
import { countedRuns } from "../readers/summary-runs.ts";
import { median } from "../statistics.ts";
import type { RecordedTaskRun } from "../summary.ts";
import { hasRead } from "./file-use.ts";
import { pointersIn, promptsOf, sentenceOn } from "./places.ts";
import { byTask, evidence, quoted, type Seen, type SeenRun } from "./seen.ts";
import type { Observation } from "./types.ts";

// Time is left out, as it depends on the machine and on the provider's load.

const FEWEST_OTHER_CASES = 2;

/** The file that the dear runs read and the rest seldom did, which is where to look first. */
function leadFor(seen: Seen, dear: readonly SeenRun[], rest: readonly SeenRun[]): { help: string; at?: Span } {
  const [first] = dear as [SeenRun];
  const path = first.reads?.find(
    (one) => dear.every((run) => hasRead(run, one)) && rest.filter((run) => hasRead(run, one)).length < rest.length / 4,
  );
  const help = "Look in the trace for wasted steps, and cut or sharpen the instruction that leads to them.";
  if (!path) return { help, at: seen.skill && sentenceOn(seen.skill, promptsOf(seen, first)) };
  return {
    help: `${help} Start with ${quoted(path)}, which the cheaper runs seldom used.`,
    at: pointersIn(seen, path)[0],
  };
}

export function* costly(seen: Seen): Generator<Observation> {
  // A run that never loaded the skill is cheap for another reason.
  const { limits, loaded: compared } = seen;
  const measure = compared.some(({ tokens }) => tokens) ? "tokens" : "usd";
  const usualOf = (runs: readonly RecordedTaskRun[]): number => median(runs.flatMap((run) => run[measure] || []));
  const amount = (cost: number): string =>
    measure === "usd" ? `$${Number(cost.toPrecision(2))}` : plural(Math.round(cost), "token");
  const cases = byTask(compared.filter((run) => run[measure])).map((runs) => ({ runs, usual: usualOf(runs) }));

  for (const { runs, usual } of cases) {
    const { task } = runs[0] as SeenRun;
    if (runs.length < limits.minCaseRuns) continue;
    const name = excerpt(task.id, 80);
    const others = cases.filter((one) => one.runs !== runs);
    const elsewhere = median(others.map((one) => one.usual));
    const dear = runs.filter((run) => (run[measure] as number) >= limits.caseCost * elsewhere);
    if (others.length >= FEWEST_OTHER_CASES && dear.length >= Math.max(limits.minCaseRuns, runs.length / 2)) {
      const bare = usualOf(countedRuns(task).filter(({ arm }) => arm === "without"));
      // A large task is dear whatever the skill says.
      const isSkills = usual >= 2 * bare;
      const baseline = Number.isNaN(bare) ? "" : `, and ${amount(bare)} with no skill`;
      yield {
        kind: "costly",
        subject: task.id,
        message: `Case ${name} costs ${amount(usual)} a run, against ${amount(elsewhere)} for the other cases${baseline}`,
        ...evidence(dear, runs),
        ...leadFor(
          seen,
          dear,
          others.flatMap((one) => one.runs),
        ),
        reportOnly: !isSkills || undefined,
      };
      continue;
    }
    const spikes = runs.filter((run) => (run[measure] as number) >= limits.runCost * Math.max(usual, elsewhere || 0));
    if (spikes.length === 0) continue;
    const trials = listOf(
      spikes.map(({ trial }) => `run-${trial}`),
      "and",
      3,
    );
    yield {
      kind: "costly",
      subject: task.id,
      message: `In case ${name}, ${trials} cost ${amount(usualOf(spikes))}, against ${amount(usual)} for its usual run`,
      ...evidence(spikes, runs),
      ...leadFor(
        seen,
        spikes,
        runs.filter((run) => !spikes.includes(run)),
      ),
      reportOnly: spikes.length < 2 || undefined,
    };
  }
}
