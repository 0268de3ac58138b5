import type { NotRun } from "../../../analysis/suites/runnable/types.ts";
import { sum } from "../../../base/text/collections.ts";
import { excerpt } from "../../../base/text/wording.ts";
import type { Project } from "../../../engine/project.ts";
import { child } from "../../../skill/paths.ts";
import { type NamedSkill, namedSkill } from "../../evals-report/skill-title.ts";
import type { Agent } from "../agents/agent.ts";
import { scriptsOf } from "../grading/code/grade.ts";
import { isJudged } from "../grading/score.ts";
import { resultsHome } from "../record/iterations.ts";
import { armsOf, Recording } from "../record/recording.ts";
import { Store } from "../record/store.ts";
import { DEFAULT_SECONDS, type RunSettings, TRIGGER_TRIALS } from "../settings.ts";
import { type SkillPlan, trialRange } from "./plan.ts";

// What the user is shown before anything starts, as data.

export interface Range {
  readonly least: number;
  readonly most: number;
}

export interface SkillOutline extends NamedSkill {
  readonly agent: string;
  readonly model: string | undefined;
  /** `no-skill`, `none`, a git ref, or the iteration whose snapshot is the baseline. */
  readonly against: string;
  /** What each task is run with, where `against` does not say it. */
  readonly sides?: string;
  /** The folder that gets a new iteration, or the iteration that is resumed. */
  readonly results: string;
  readonly resumes: boolean;
  readonly tasks: number;
  readonly triggers: number;
  /** A trigger label counts as a check. */
  readonly checks: { readonly byCode: number; readonly byJudge: number; readonly notRun: number };
  readonly trials: Range;
  /** Less those that a resumed iteration has. */
  readonly runs: Range;
  readonly judgings: Range;
  readonly usd: Range & { readonly basis: "earlier runs" | "assumed" };
  readonly scripts: readonly string[];
  readonly notRun: readonly NotRun[];
  readonly notes: readonly string[];
}

export interface AgentOutline extends Pick<Agent, "id" | "label" | "model" | "caveats"> {
  /** Null if nothing of its own confines it. */
  readonly confinement: string | null;
  readonly judge: string | undefined;
}

export interface PlanOutline {
  readonly skills: readonly SkillOutline[];
  /** Skills that have no evals, and why. */
  readonly skipped: readonly (NamedSkill & { readonly reason: string })[];
  readonly agents: readonly AgentOutline[];
  readonly checks: SkillOutline["checks"];
  readonly runs: Range;
  readonly judgings: Range;
  readonly usd: Range;
  readonly limits: Pick<RunSettings, "jobs" | "maxRuns" | "maxCost" | "wrapper"> & { readonly timeout: number };
}

/** What one run of a hosted agent may cost, its judging included, where no earlier run tells. */
export const ASSUMED_USD: Range = { least: 0.03, most: 0.5 };

function keptRuns({ skill, cases, earlier, resumes }: SkillPlan): number {
  if (!resumes || !earlier) return 0;
  const recording = new Recording(new Store(earlier.folder, String), skill, cases, earlier.summary);
  return [...cases.tasks, ...cases.triggers]
    .flatMap((one) => recording.trialsOf(one))
    .filter(({ error }) => error === undefined).length;
}

function outlineSkill(project: Project, plan: SkillPlan, { votes }: RunSettings): SkillOutline {
  const { tasks, triggers, notRun } = plan.cases;
  const { recorded } = plan.baseline;
  const [least, most] = trialRange(plan);
  const sides = armsOf(recorded).length;
  const kept = keptRuns(plan);
  const range = (of: (trials: number) => number): Range => ({ least: of(least), most: of(most) });
  const allRuns = (trials: number): number =>
    tasks.length * sides * trials + triggers.length * (plan.state.trials ?? TRIGGER_TRIALS);
  const runs = range((trials) => Math.max(0, allRuns(trials) - kept));
  const asked = (aboutSkill: boolean): number =>
    tasks.filter(({ checks }) => checks.some((check) => isJudged(check) && check.aboutSkill === aboutSkill)).length;
  const judged = asked(false) * sides + asked(true) * (recorded.kind === "ref" ? 2 : 1);
  const checks = tasks.flatMap((task) => task.checks);
  const byJudge = checks.filter(isJudged).length;
  const spent = plan.earlier?.summary.spent;
  const each = spent?.usd && spent.runs ? { least: spent.usd / spent.runs, most: spent.usd / spent.runs } : undefined;
  const price = each ?? ASSUMED_USD;
  return {
    ...namedSkill(project, plan.skill),
    agent: plan.agent.id,
    model: plan.agent.model,
    against: recorded.kind === "ref" ? recorded.ref : recorded.kind,
    results: project.show((plan.resumes && plan.earlier?.folder) || resultsHome(plan.skill)),
    resumes: plan.resumes,
    tasks: tasks.length,
    triggers: triggers.length,
    checks: {
      byCode: checks.length - byJudge + triggers.length,
      byJudge,
      notRun: sum(notRun.map((one) => one.checks)),
    },
    trials: { least, most },
    runs,
    judgings: range((trials) => Math.round(judged * votes * trials * Math.max(0, 1 - kept / (allRuns(trials) || 1)))),
    usd: { least: runs.least * price.least, most: runs.most * price.most, basis: each ? "earlier runs" : "assumed" },
    // Never shortened: what is cut from a command could be anything.
    scripts: [...new Set([...tasks, ...triggers].flatMap(scriptsOf))].map((line) =>
      line.replaceAll(child(project.cwd, ""), ""),
    ),
    notRun: notRun.map((one) => ({
      ...one,
      check: one.check && excerpt(one.check, 160),
      reason: excerpt(one.reason, 300),
    })),
    notes: plan.notes,
  };
}

export function outlinePlans(
  project: Project,
  plans: readonly SkillPlan[],
  skipped: PlanOutline["skipped"],
  settings: RunSettings,
  judgeOf: (agent: Agent) => string,
  /** For a command that runs the cases in another way than `evals run`. */
  adjust: (outline: SkillOutline, plan: SkillPlan) => SkillOutline = (outline) => outline,
): PlanOutline {
  const skills = plans.map((plan) => adjust(outlineSkill(project, plan, settings), plan));
  const total = (of: (one: SkillOutline) => Range): Range => ({
    least: sum(skills.map((one) => of(one).least)),
    most: sum(skills.map((one) => of(one).most)),
  });
  const checks = (kind: keyof SkillOutline["checks"]): number => sum(skills.map((one) => one.checks[kind]));
  const { jobs, maxRuns, maxCost, wrapper, timeout = DEFAULT_SECONDS } = settings;
  return {
    skills,
    skipped,
    agents: [...new Set(plans.map(({ agent }) => agent))].map((agent) => {
      const { id, label, model, caveats, confinement = null } = agent;
      return { id, label, model, caveats, confinement, judge: checks("byJudge") > 0 ? judgeOf(agent) : undefined };
    }),
    checks: { byCode: checks("byCode"), byJudge: checks("byJudge"), notRun: checks("notRun") },
    runs: total(({ runs }) => runs),
    judgings: total(({ judgings }) => judgings),
    usd: total(({ usd }) => usd),
    limits: { jobs, maxRuns, maxCost, wrapper, timeout },
  };
}
