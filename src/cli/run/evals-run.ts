import { select } from "../../engine/run.ts";
import { reportIterations } from "../../features/evals-report/report.ts";
import { hasCases } from "../../features/evals-run/plan/cases.ts";
import { outlinePlans } from "../../features/evals-run/plan/outline.ts";
import { planSkills } from "../../features/evals-run/plan/skills.ts";
import { runPlans } from "../../features/evals-run/run.ts";
import { describeSpent, Spending } from "../../features/evals-run/spending.ts";
import type { EvalsRunFlags } from "../commands/evals-run.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { conclude } from "../results.ts";
import { GO_ON, judgeName, runnerAgents, settingsOf, withRunner } from "../runner.ts";
import { showPlan } from "../show-plan.ts";
import { tell } from "../terminal.ts";

export async function run(paths: readonly string[], flags: EvalsRunFlags): Promise<number> {
  const agents = runnerAgents(flags);
  const settings = settingsOf(flags);
  const { project, selection } = await select(flags, paths);
  for (const notice of selection.notices ?? []) tell(notice);
  const model = wantsModel(flags) ? await openModel(flags, project.config.llm) : undefined;

  const skills = selection.locations.map((location) => project.open(location));
  const base = flags.against === flags.since ? selection.past : undefined;
  const { plans, skipped, failures } = planSkills(project, skills, agents, settings, base);
  if (selection.locations.length === 0) tell(`No skill has changed since ${flags.since}.`);
  if (plans.length + skipped.length > 0 || (flags.dryRun && flags.format === "json")) {
    const outline = outlinePlans(project, plans, skipped, settings, (agent) => judgeName(model, agent));
    showPlan(project, plans, outline, flags);
  }
  const runnable = plans.filter(hasCases);
  // Whether a changed skill may go without evals is for the gate to say.
  if (runnable.length === 0 && flags.since === undefined && failures.length === 0)
    failures.push("There is no case that can run.");
  if (flags.dryRun) {
    for (const failure of failures) tell(`error: ${failure}`);
    return failures.length > 0 ? 2 : 0;
  }
  if (runnable.length === 0) return conclude(reportIterations(project, []), failures, flags);

  const spending = new Spending(flags, flags.votes);
  const runner = { project, skills: runnable.map(({ skill }) => skill), agents, model, spending };
  const outcome = await withRunner(runner, flags, (context, probed) => runPlans(project, context, runnable, probed));

  const code = conclude(reportIterations(project, outcome.iterations), [...failures, ...outcome.failures], flags);
  tell(`Spent ${describeSpent(spending)}.`);
  if (model) tellUsage(model);
  if (code === 2 && outcome.iterations.length > 0) tell(GO_ON);
  return code;
}
