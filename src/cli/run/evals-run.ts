import { Chalk } from "chalk";
import { printable } from "../../base/text/printable.ts";
import { select } from "../../engine/run.ts";
import { reportIterations } from "../../features/evals-report/report.ts";
import { hasCases } from "../../features/evals-run/plan/cases.ts";
import { installedLines } from "../../features/evals-run/plan/inventory.ts";
import { outlinePlans, type PlanOutline } from "../../features/evals-run/plan/outline.ts";
import { planLines } from "../../features/evals-run/plan/print.ts";
import { planSkills } from "../../features/evals-run/plan/skills.ts";
import { runPlans } from "../../features/evals-run/run.ts";
import { describeSpent, Spending } from "../../features/evals-run/spending.ts";
import { redactor } from "../../llm/redact.ts";
import { toJson } from "../../report/json.ts";
import type { EvalsRunFlags } from "../commands/evals-run.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { conclude } from "../results.ts";
import { GO_ON, judgeName, runnerAgents, settingsOf, withRunner } from "../runner.ts";
import { outputStyle, print, tell } from "../terminal.ts";

function showPlan(
  outline: PlanOutline,
  inventory: readonly string[],
  { dryRun, format, verbose = false }: EvalsRunFlags,
  redact: (text: string) => string,
): void {
  const shown = (some: Iterable<string>): string => [...some].map((line) => printable(redact(line))).join("\n");
  const installed = inventory.length > 0 ? `${shown(inventory)}\n` : "";
  const lines = `${installed && `${installed}\n`}${shown(planLines(outline, verbose))}`;
  if (!dryRun) tell(`${lines}\n`);
  else if (format !== "json") print(format === "markdown" ? `${lines.replace(/^/gm, "    ")}\n` : `${lines}\n`);
  else {
    if (installed) tell(installed);
    const plan = JSON.parse(JSON.stringify(outline, (_, value) => (typeof value === "string" ? redact(value) : value)));
    print(`${toJson({ schemaVersion: 1, plan }, 2)}\n`);
  }
}

export async function run(paths: readonly string[], flags: EvalsRunFlags): Promise<number> {
  const agents = runnerAgents(flags);
  const settings = settingsOf(flags);
  const { project, selection } = await select(flags, paths);
  for (const notice of selection.notices ?? []) tell(notice);
  const model = wantsModel(flags) ? await openModel(flags, project.config.llm) : undefined;
  const redact = redactor(process.env);

  const skills = selection.locations.map((location) => project.open(location));
  const base = flags.against === flags.since ? selection.past : undefined;
  const { plans, skipped, failures } = planSkills(project, skills, agents, settings, base);
  if (selection.locations.length === 0) tell(`No skill has changed since ${flags.since}.`);
  if (plans.length + skipped.length > 0 || (flags.dryRun && flags.format === "json")) {
    // The plan is plain text, wherever it goes.
    const style = { width: outputStyle().width, color: new Chalk({ level: 0 }), verbose: flags.verbose === true };
    showPlan(
      outlinePlans(project, plans, skipped, settings, (agent) => judgeName(model, agent)),
      [...installedLines(project, plans.filter(hasCases), style)],
      flags,
      redact,
    );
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
