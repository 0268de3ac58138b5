import { UsageError } from "../../base/errors.ts";
import type { Project } from "../../engine/project.ts";
import { select } from "../../engine/run.ts";
import type { Subject } from "../../features/evals-ablate/ablate.ts";
import { outlineAblation, subjectOf } from "../../features/evals-ablate/plan.ts";
import { markdown, pretty } from "../../features/evals-ablate/print.ts";
import { ablateAll, type Outcome } from "../../features/evals-ablate/report.ts";
import { planExperiments } from "../../features/evals-run/experiment.ts";
import { hasCases } from "../../features/evals-run/plan/cases.ts";
import { outlinePlans } from "../../features/evals-run/plan/outline.ts";
import { describeSpent, Spending } from "../../features/evals-run/spending.ts";
import { redactor } from "../../llm/redact.ts";
import { toJson } from "../../report/json.ts";
import type { EvalsAblateFlags } from "../commands/evals-ablate.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { diffOf, offer } from "../proposal.ts";
import { GO_ON, judgeName, runnerAgents, settingsOf, withRunner } from "../runner.ts";
import { showPlan } from "../show-plan.ts";
import { outputStyle, print, tell } from "../terminal.ts";

function refuseIdleFlags({ against = "no-skill", only, minScore }: EvalsAblateFlags): void {
  if (only === "triggers") throw new UsageError("Ablation runs tasks only, as the body has no say in triggering.");
  if (against !== "no-skill" && against !== "none")
    throw new UsageError("Ablation compares with the skill as it is, so --against cannot name a git ref.");
  if (minScore !== undefined) throw new UsageError("--min-score is for `evals run`.");
}

function printOutcome(project: Project, outcome: Outcome, { format }: EvalsAblateFlags): void {
  const { parts, skills, changes } = outcome;
  if (format !== "json") print(format === "markdown" ? markdown(outcome) : pretty(outcome, outputStyle()));
  else {
    const diff = changes.length > 0 ? redactor(process.env)(`${diffOf(project, changes).join("\n")}\n`) : undefined;
    print(`${toJson({ schemaVersion: 1, parts, skills, diff }, 2)}\n`);
  }
}

export async function run(paths: readonly string[], flags: EvalsAblateFlags): Promise<number> {
  refuseIdleFlags(flags);
  const agents = runnerAgents(flags);
  const settings = { ...settingsOf(flags), only: "tasks" as const };
  const { project, selection } = await select(flags, paths);
  for (const notice of selection.notices ?? []) tell(notice);
  const model = wantsModel(flags) ? await openModel(flags, project.config.llm) : undefined;

  const opened = selection.locations.map((location) => project.open(location));
  const { plans, skipped, failures } = planExperiments(project, opened, agents, settings);
  const subjects = new Map(
    [...new Set(plans.map(({ skill }) => skill))].map((skill) => [skill, subjectOf(project, skill, flags.top)]),
  );
  const outline = outlinePlans(
    project,
    plans,
    skipped,
    settings,
    (agent) => judgeName(model, agent),
    (alone, plan) => outlineAblation(project, subjects.get(plan.skill) as Subject, plan, alone, flags.resume === true),
  );
  showPlan(project, plans, outline, flags);
  const runnable = plans.filter(hasCases);
  if (runnable.length === 0 && failures.length === 0) failures.push("There is no task that can run.");
  if (flags.dryRun || runnable.length === 0) {
    for (const failure of failures) tell(`error: ${failure}`);
    return failures.length > 0 ? 2 : 0;
  }

  const spending = new Spending(flags, flags.votes);
  const skills = [...new Set(runnable.map(({ skill }) => skill))];
  const chosen = skills.map((skill) => subjects.get(skill) as Subject);
  const outcome = await withRunner({ project, skills, agents, model, spending }, flags, (context) =>
    ablateAll(project, context, chosen, runnable),
  );
  printOutcome(project, outcome, flags);
  tell(`Spent ${describeSpent(spending)}.`);
  if (model) tellUsage(model);
  for (const failure of [...failures, ...outcome.failures]) tell(`error: ${failure}`);
  if (outcome.failures.length > 0 && outcome.skills.length > 0) tell(GO_ON);
  offer(
    project,
    outcome.changes,
    flags,
    "The same command with --resume --apply makes this change, from the saved runs.",
  );
  return failures.length + outcome.failures.length > 0 ? 2 : 0;
}
