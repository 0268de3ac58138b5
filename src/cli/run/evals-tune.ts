import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import { select } from "../../engine/run.ts";
import type { Agent } from "../../features/evals-run/agents/agent.ts";
import { agentAsModel } from "../../features/evals-run/grading/agent-judge.ts";
import { describeSpent, Spending } from "../../features/evals-run/spending.ts";
import { runTuning } from "../../features/evals-tune/bench.ts";
import { outlineTuning } from "../../features/evals-tune/outline.ts";
import { planTuning, type TunePlan } from "../../features/evals-tune/plan.ts";
import { TUNE_FORMATS } from "../../features/evals-tune/print.ts";
import { reportOf } from "../../features/evals-tune/report.ts";
import { withDescription } from "../../features/evals-tune/rewrite.ts";
import type { Model } from "../../llm/client.ts";
import type { EvalsTuneFlags } from "../commands/evals-tune.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { diffOf, offer } from "../proposal.ts";
import { GO_ON, judgeName, runnerAgents, settingsOf, withRunner } from "../runner.ts";
import { redacted, showPlan } from "../show-plan.ts";
import { outputStyle, print, tell } from "../terminal.ts";

/** A flag that would be ignored must not seem to have had its way. */
function refuseIdleFlags({ only, against = "none", forceLoad, minScore }: EvalsTuneFlags): void {
  const idle = [
    only === "tasks" && "--only tasks",
    against !== "none" && against !== "no-skill" && "--against",
    forceLoad && "--force-load",
    minScore !== undefined && "--min-score",
  ].find(Boolean);
  if (idle)
    throw new UsageError(
      `${idle} does not apply: \`evals tune\` runs trigger prompts against the present description.`,
    );
}

function showTuning(plan: TunePlan, flags: EvalsTuneFlags, model: Model | undefined, agent: Agent): void {
  const [choose, confirm] = [plan.split.choose, plan.split.confirm].map((cases) => cases.map(({ id }) => id));
  const outline = { ...outlineTuning(plan, settingsOf(flags), judgeName(model, agent)), choose, confirm };
  showPlan(plan.setting.project, [plan.run], outline, flags);
}

export async function run(paths: readonly string[], flags: EvalsTuneFlags): Promise<number> {
  refuseIdleFlags(flags);
  const [agent, ...others] = runnerAgents(flags);
  if (!agent || others.length > 0)
    throw new UsageError("Name one agent to tune for. `evals run` can then try the others.");
  const { project, selection } = await select(flags, paths);
  for (const notice of selection.notices ?? []) tell(notice);
  const named = wantsModel(flags) ? await openModel(flags, project.config.llm) : undefined;
  const settings = settingsOf(flags);
  const skills = selection.locations.map((location) => project.open(location));
  const plan = planTuning(project, skills, agent, settings);
  showTuning(plan, flags, named, agent);
  if (flags.dryRun) return 0;

  const { skill } = plan.setting;
  const spending = new Spending(flags);
  const runner = { project, skills: [skill], agents: [agent], model: named, spending };
  // A finished search spends nothing, so there is nothing to consent to.
  const yes = flags.yes === true || plan.state.finished === true;
  const { report, changes } = await withRunner(runner, { ...flags, yes }, async (context) => {
    const model = named ?? agentAsModel(agent, context.site, spending, project.config.llm);
    const outcome = await runTuning(context, plan, model, settings);
    const winner = outcome.decision && outcome.decision !== "no-better" ? outcome.chosen : undefined;
    const changes = (winner && withDescription(project, skill, winner.description)?.changes) ?? [];
    return {
      changes,
      report: redacted(reportOf(plan, outcome, model.credit, diffOf(project, changes)), context.redact),
    };
  });

  print(TUNE_FORMATS[flags.format](report, { ...outputStyle(), verbose: flags.verbose === true }));
  tell(`Spent ${describeSpent(spending)}.`);
  if (named) tellUsage(named);
  if (report.withheld) {
    tell(`error: ${printable(report.withheld)}`);
    if (!report.withheld.includes("without --resume")) tell(GO_ON);
    return 2;
  }
  const isConfirmed = report.decision === "better";
  const toApply = isConfirmed
    ? "Add --resume --apply to write it, which runs nothing again."
    : "The gain is not confirmed. To write it all the same, add --resume --apply --allow-unconfirmed.";
  offer(project, changes, { ...flags, apply: flags.apply && (isConfirmed || flags.allowUnconfirmed) }, toApply);
  if (flags.apply && changes.length === 0) tell("Nothing was changed.");
  return 0;
}
