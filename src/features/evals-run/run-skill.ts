import { nextRound } from "../../analysis/results/stopping.ts";
import { suiteHash } from "../../analysis/suites/runnable/hashes.ts";
import type { RunnableCases } from "../../analysis/suites/runnable/types.ts";
import { RUN_MARK } from "../../base/process/run.ts";
import { onInterrupt } from "../../base/runtime/interrupt.ts";
import type { RunContext } from "./context.ts";
import { isJudged } from "./grading/score.ts";
import { type SkillPlan, trialRange } from "./plan/plan.ts";
import { newIteration } from "./record/iterations.ts";
import { type Heading, Recording } from "./record/recording.ts";
import { Store } from "./record/store.ts";
import { begunSlots, recheckOf, roundOf } from "./schedule.ts";
import { TRIGGER_TRIALS } from "./settings.ts";
import { spentSince } from "./spending.ts";
import { type Halt, Trials } from "./trials.ts";
import { clearAfter } from "./workspace/leftovers.ts";

const SUMMARY_EVERY_MS = 2000;
const INTERRUPTED = "it was interrupted";

export interface Tested {
  readonly cases: RunnableCases;
  readonly notes: readonly string[];
  readonly agentVersion: string | undefined;
}

export function needsJudge({ tasks }: RunnableCases): boolean {
  return tasks.some(({ checks }) => checks.some(isJudged));
}

/** Runs more rounds while the answer is unclear and the caps can pay for a whole one. Says why it stopped short. */
async function runUntilClear(
  { spending }: RunContext,
  recording: Recording,
  trials: Trials,
): Promise<string | undefined> {
  const decide = (): ReturnType<typeof nextRound> => nextRound({ ...recording.summary(), unfinished: undefined });
  for (let next = decide(); next && !trials.halt; next = decide()) {
    const slots = trials.owed(
      "trials" in next ? roundOf(recording, next.trials, 0) : recheckOf(recording, next.recheck, next.pairs),
    );
    if (slots.length === 0) break;
    const refusal = spending.whyNot(slots.length);
    if (refusal) return `The next round of ${slots.length} runs was not begun, as ${refusal}.`;
    await trials.run(slots);
  }
  return undefined;
}

/** Runs one skill through one agent, into a new iteration or the one that it resumes. */
export async function runSkill(
  context: RunContext,
  plan: SkillPlan,
  tested: Tested,
): Promise<{ folder: string; halt: Halt | undefined }> {
  const { skill, agent, copy } = plan;
  const { cases } = tested;
  const earlier = plan.resumes ? plan.earlier : undefined;
  const crashed = earlier?.state?.owner?.mark;
  if (crashed) clearAfter(crashed, context.site.parent);
  const siblings = cases.triggers.length > 0 ? plan.siblings() : undefined;
  const judge = context.judgeFor(agent, needsJudge(cases));
  const hasSteps = cases.tasks.some(({ steps }) => steps.length > 0);
  const notes = [
    ...plan.notes,
    ...tested.notes,
    siblings?.note,
    hasSteps && !judge ? "Steps were not scored, as that needs a judge. Pass --llm." : undefined,
  ].filter((note) => note !== undefined);
  const heading: Heading = {
    skill: { name: copy.name, hash: copy.hash, suiteHash: suiteHash(skill) },
    agent: { id: agent.id, version: tested.agentVersion, model: agent.model, command: agent.command },
    judge: needsJudge(cases) || hasSteps ? judge?.model.name : undefined,
    baseline: plan.baseline.recorded,
    startedAt: earlier?.summary.startedAt ?? new Date().toISOString(),
    adaptive: plan.adaptive,
    partial: plan.state.cases && true,
    forced: plan.state.forceLoad || undefined,
    unfinished: INTERRUPTED,
    spent: earlier?.summary.spent ?? { runs: 0 },
    files: copy.paths.filter((path) => path !== skill.location.entryName),
    notes,
  };
  const folder = earlier?.folder ?? newIteration(skill);
  const recording = new Recording(new Store(folder, context.redact), skill, cases, heading);
  const spent = spentSince(context.spending, heading.spent);
  let writtenAt = 0;
  const checkpoint = (): void => {
    if (Date.now() - writtenAt < SUMMARY_EVERY_MS) return;
    recording.heading = { ...heading, spent: spent() };
    recording.writeSummary();
    writtenAt = Date.now();
  };
  const end = (unfinished: string | undefined, note?: string): void => {
    recording.heading = { ...heading, spent: spent(), unfinished, notes: note ? [...notes, note] : notes };
    recording.end(plan.state);
  };

  recording.begin({ ...plan.state, owner: { pid: process.pid, mark: RUN_MARK } });
  checkpoint();
  // The suite's checks may have changed since, and with them what each saved verdict adds up to.
  for (const task of cases.tasks) {
    for (const trial of recording.trialsOf(task)) recording.saveGraded(task, recording.withSettled(task, trial));
  }
  const trials = new Trials(
    context,
    plan,
    { skill, skillsFolder: agent.skillsFolder, judge, redact: context.redact },
    siblings?.copies ?? [],
    checkpoint,
  );
  return onInterrupt(
    () => end(INTERRUPTED),
    async () => {
      const fixed = plan.state.trials;
      await trials.run([...roundOf(recording, trialRange(plan)[0], fixed ?? TRIGGER_TRIALS), ...begunSlots(recording)]);
      const note = fixed === undefined ? await runUntilClear(context, recording, trials) : undefined;
      end(trials.halt?.why, note);
      return { folder, halt: trials.halt };
    },
  );
}
