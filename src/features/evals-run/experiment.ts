import type { RunnableCases, TaskCase, TriggerCase } from "../../analysis/suites/runnable/types.ts";
import { UsageError } from "../../base/errors.ts";
import type { Project } from "../../engine/project.ts";
import type { Skill } from "../../skill/skill.ts";
import type { Agent } from "./agents/agent.ts";
import { testCanary } from "./canary.ts";
import type { RunContext } from "./context.ts";
import { type GradedRun, gradedRun } from "./grading/graded-run.ts";
import { testedCases } from "./harness.ts";
import { hasCases } from "./plan/cases.ts";
import type { SkillPlan } from "./plan/plan.ts";
import { type Planned, planSkills } from "./plan/skills.ts";
import { claimFolder, plainLedger } from "./record/experiment-folder.ts";
import { type NumberedTrial, Store } from "./record/store.ts";
import { needsJudge } from "./run-skill.ts";
import type { Slot, Subject } from "./schedule.ts";
import type { RunSettings } from "./settings.ts";
import { type Halt, Trials } from "./trials.ts";
import { makeFolder } from "./workspace/files.ts";
import type { Output } from "./workspace/outputs.ts";
import type { SkillCopy } from "./workspace/skill-copy.ts";

// Runs cases against trial versions of a skill. What it records is no iteration, and says nothing of the skill itself.

/** A version of the skill. Two with the same text and stage share their runs, in this command or a resumed one. */
export interface Variant {
  /** Undefined for no skill at all. */
  readonly copy: SkillCopy | undefined;
  /** A plain word, such as `confirm`. Another stage gets fresh runs of the same text. */
  readonly stage: string;
}

/** Plans for `withExperiment`, which owe nothing to the skill's iterations. */
export function planExperiments(
  project: Project,
  skills: readonly Skill[],
  agents: readonly Agent[],
  settings: RunSettings,
): Planned {
  return planSkills(project, skills, agents, { ...settings, resume: false, against: "none" });
}

export class Experiment {
  /** Sentences that the report should carry. */
  readonly notes: readonly string[];
  private readonly trials: Trials;
  private readonly subjects = new Map<string, Subject>();

  constructor(
    context: RunContext,
    private readonly plan: SkillPlan,
    /** Its folder, where a command may keep what else it needs to resume. */
    readonly store: Store,
    /** Those of the plan that passed the test of the harness. Steps are not scored. */
    readonly cases: RunnableCases,
    notes: readonly string[],
  ) {
    const { skill, agent } = plan;
    const siblings = cases.triggers.length > 0 ? plan.siblings() : undefined;
    const judge = needsJudge(cases) ? context.judgeFor(agent, true) : undefined;
    const grader = { skill, skillsFolder: agent.skillsFolder, judge, redact: context.redact };
    this.trials = new Trials(context, plan, grader, siblings?.copies ?? [], () => {});
    this.notes = [...plan.notes, ...notes, ...(siblings?.note ? [siblings.note] : [])];
  }

  /** Set once a cap or an outage has stopped it. `run` then does nothing. */
  get halt(): Halt | undefined {
    return this.trials.halt;
  }

  private subjectOf({ copy, stage }: Variant): Subject {
    const path = `${stage}/${copy?.hash ?? "no-skill"}`;
    let subject = this.subjects.get(path);
    if (!subject) {
      const store = new Store(makeFolder(this.store.folder, path), this.store.redact);
      subject = { copy, ledger: plainLedger(store, this.plan.skill, copy ? "with" : "without") };
      this.subjects.set(path, subject);
    }
    return subject;
  }

  /**
   * Brings each case up to `trials` runs with each variant. The variants of a case run next to each other and take turns
   * to go first, so that drift over time falls on all. Trigger cases run among the skill's siblings.
   */
  async run(variants: readonly Variant[], cases: readonly (TaskCase | TriggerCase)[], trials: number): Promise<void> {
    const slots: Slot[] = [];
    for (let trial = 1; trial <= trials; trial++) {
      for (const [at, one] of cases.entries()) {
        const first = (trial + at) % variants.length;
        for (const variant of [...variants.slice(first), ...variants.slice(0, first)]) {
          const arm = "checks" in one ? (variant.copy ? "with" : "without") : undefined;
          slots.push({ subject: this.subjectOf(variant), case: one, key: { id: one.id, arm, trial } });
        }
      }
    }
    await this.trials.run(slots);
  }

  /** A case's first `trials` runs, as a resumed folder may hold more. One with an `error` counts for nothing. */
  runsOf(variant: Variant, one: TaskCase | TriggerCase, trials = Infinity): NumberedTrial[] {
    return this.subjectOf(variant)
      .ledger.trialsOf(one)
      .filter(({ key }) => key.trial <= trials);
  }

  outputsOf(variant: Variant, trial: NumberedTrial): Output[] {
    return this.subjectOf(variant).ledger.store.outputsOf(trial);
  }

  gradeOf(task: TaskCase, trial: NumberedTrial): GradedRun {
    return gradedRun(this.plan.skill, task, trial);
  }
}

/** The agents that each command has seen to load a skill. */
const proven = new WeakMap<RunContext, Set<Agent>>();

/** Tests the cases and the agent, and gives `work` the experiment. `kind` names its folder, such as `ablate`. */
export async function withExperiment<Result>(
  context: RunContext,
  plan: SkillPlan,
  kind: string,
  work: (experiment: Experiment) => Promise<Result>,
): Promise<Result> {
  const { skill, agent } = plan;
  const { cases, notes } = await testedCases(context, skill, plan.cases);
  if (!hasCases({ cases })) {
    const reasons = cases.notRun.slice(plan.cases.notRun.length).map((one) => `\n  ${one.case}: ${one.reason}.`);
    throw new UsageError(`No case passed the test of the harness, so none was run.${context.redact(reasons.join(""))}`);
  }
  const agents = proven.get(context) ?? new Set();
  if (context.settings.canary && agent.id !== "command" && !agents.has(agent)) await testCanary(context, agent);
  proven.set(context, agents.add(agent));

  const { store, release } = claimFolder(context, plan, kind);
  const tasks = cases.tasks.map((task) => ({ ...task, steps: [] }));
  try {
    return await work(new Experiment(context, plan, store, { ...cases, tasks }, notes));
  } finally {
    release();
  }
}
