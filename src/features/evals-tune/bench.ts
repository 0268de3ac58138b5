import type { TriggerCase } from "../../analysis/suites/runnable/types.ts";
import { UsageError } from "../../base/errors.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Model } from "../../llm/client.ts";
import { CanaryUnseen, testCanary } from "../evals-run/canary.ts";
import type { RunContext } from "../evals-run/context.ts";
import { type Experiment, type Variant, withExperiment } from "../evals-run/experiment.ts";
import type { NumberedTrial } from "../evals-run/record/store.ts";
import { SkillCopy } from "../evals-run/workspace/skill-copy.ts";
import { oneLine } from "./answer.ts";
import { requireEnough, type TunePlan, type TuneSettings } from "./plan.ts";
import { questionFor } from "./prompt.ts";
import { withDescription } from "./rewrite.ts";
import type { Tally } from "./scores.ts";
import { type Bench, type Evidence, type Tuning, tune } from "./search.ts";
import { type Sets, textOf } from "./split.ts";
import { KIND, STATE_FILE, type TuneState } from "./state.ts";
import { descriptionOf, whyRefused } from "./vet.ts";

const UNTRACED =
  "The command reported no step in any run, so the skill could not be seen to load. Have it write to SKILL_DOCTOR_TRACE, and start again without --resume.";

function tallyOf(one: TriggerCase, trials: readonly NumberedTrial[], wanted: number): Tally {
  const ran = trials.filter(({ error }) => error === undefined);
  const takers = ran.flatMap(({ loaded, otherSkill }) => (one.shouldFire && !loaded && otherSkill) || []);
  return {
    prompt: textOf(one),
    shouldFire: one.shouldFire,
    runs: ran.length,
    fired: ran.filter(({ loaded }) => loaded).length,
    lost: wanted - ran.length,
    takenBy: [...new Set(takers.map((name) => excerpt(name, 80)))],
  };
}

/** A real agent and a real model. Each answer and each run is saved as it comes, and is never asked for again. */
class AgentBench implements Bench {
  /** Whether any run has shown a step. */
  isTraced = false;
  lastError: string | undefined;
  state: TuneState;

  constructor(
    private readonly plan: TunePlan,
    private readonly sets: Sets,
    private readonly experiment: Experiment,
    private readonly model: Model,
    private readonly context: RunContext,
  ) {
    this.state = plan.state;
    this.save({});
  }

  save(changes: Partial<TuneState>): void {
    this.state = { ...this.state, ...changes };
    this.experiment.store.writeJson(STATE_FILE, this.state);
  }

  /** Runs with no step may be those of a description that never loads. A canary tells that from a silent command. */
  private async requireTrace(): Promise<void> {
    const { agent } = this.plan.run;
    if (agent.id !== "command" || this.isTraced || !this.context.settings.canary) return;
    try {
      await testCanary(this.context, agent);
    } catch (error) {
      if (!(error instanceof CanaryUnseen)) throw error;
      this.save({ untraced: true });
      throw new UsageError(`${UNTRACED} A canary skill showed none either; --no-canary skips that test.`);
    }
  }

  async propose(round: number, evidence: Evidence): ReturnType<Bench["propose"]> {
    const { setting, split } = this.plan;
    const { answers, proposals, chosen } = this.state;
    if (round > answers.length && chosen === undefined) {
      if (round === 1) await this.requireTrace();
      const answer = await this.model.ask(questionFor(setting, evidence, proposals, split.confirm.map(textOf)));
      const known = [evidence.best, ...evidence.others].map(({ description }) => oneLine(description));
      // Masked as it will be saved, so that a resumed search tries the same text.
      const fresh = answer.map((one) => this.experiment.store.redact(one)).filter((one) => !known.includes(one));
      this.save({ answers: [...answers, fresh.slice(0, proposals)] });
    }
    const shown = split.choose.map(textOf);
    return (this.state.answers[round - 1] ?? []).map((description) => ({
      description,
      refused: whyRefused(setting, description, shown),
    }));
  }

  private variantOf(description: string, stage: string): Variant {
    const { project, skill } = this.plan.setting;
    if (description === descriptionOf(skill)) return { copy: this.plan.run.copy, stage };
    const revision = withDescription(project, skill, description);
    if (!revision) throw new Error("a description that was accepted cannot be written");
    return { copy: new SkillCopy(revision.skill, revision.project.tree), stage };
  }

  async run(set: keyof Sets, descriptions: readonly string[]): Promise<Tally[][]> {
    const { experiment } = this;
    const { trials, chosen, finished } = this.state;
    const variants = descriptions.map((description) => this.variantOf(description, set));
    // Trying a lost run again could change what has been decided.
    const isClosed = finished || (set === "choose" && chosen !== undefined);
    if (!isClosed && variants.length > 0) await experiment.run(variants, this.sets[set], trials);
    if (experiment.halt) throw new UsageError(`The run stopped: ${experiment.halt.why}.`);
    return variants.map((variant) =>
      this.sets[set].map((one) => {
        const runs = experiment.runsOf(variant, one, trials);
        this.isTraced ||= runs.some(({ trace }) => trace?.events.length);
        this.lastError = runs.findLast(({ error }) => error)?.error ?? this.lastError;
        return tallyOf(one, runs, trials);
      }),
    );
  }

  commit(description: string): void {
    if ((this.state.chosen ?? description) !== description) {
      throw new UsageError("Another description has met the held-back prompts already. Start again without --resume.");
    }
    this.save({ chosen: description });
  }
}

export interface Outcome extends Tuning {
  readonly notes: readonly string[];
}

/** Runs the search, or what is left of it. */
export function runTuning(context: RunContext, plan: TunePlan, model: Model, given: TuneSettings): Promise<Outcome> {
  const { run, split, state } = plan;
  const settings = { ...context.settings, resume: plan.resumes, canary: context.settings.canary && !state.finished };
  return withExperiment({ ...context, settings }, run, KIND, async (experiment) => {
    const canRun = ({ id }: TriggerCase): boolean => experiment.cases.triggers.some((one) => one.id === id);
    const sets = { choose: split.choose.filter(canRun), confirm: split.confirm.filter(canRun) };
    const unfit = experiment.cases.notRun.map((one) => `Not run: ${one.case}, as ${excerpt(one.reason, 300)}.`);
    const tooFew = requireEnough(sets, given);
    const bench = new AgentBench(plan, sets, experiment, model, { ...context, settings });
    const tuning = await tune(bench, descriptionOf(run.skill), state.rounds);
    const lost =
      bench.lastError && `A run that ended in an error counts for nothing. One said: ${excerpt(bench.lastError, 240)}`;
    const notes = [...new Set([tooFew, ...plan.notes, ...experiment.notes, ...unfit, lost])].flatMap(
      (one) => one || [],
    );
    if (!tuning.stopped)
      bench.save(run.agent.id === "command" && !bench.isTraced ? { untraced: true } : { finished: true });
    if (bench.state.untraced) return { proposals: [], stopped: tuning.stopped ?? UNTRACED, notes };
    if (tuning.stopped) return { ...tuning, notes };
    // Without both labels, a description that always or never loads would look like a gain.
    const isAhead = tuning.decision === "better" || tuning.decision === "within-chance";
    return { ...tuning, decision: tooFew && isAhead ? "too-few" : tuning.decision, notes };
  });
}
