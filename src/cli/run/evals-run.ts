import { Chalk } from "chalk";
import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import { plural } from "../../base/text/wording.ts";
import { select } from "../../engine/run.ts";
import { reportIterations } from "../../features/evals-report/report.ts";
import type { Agent } from "../../features/evals-run/agents/agent.ts";
import type { RunContext, RunProgress } from "../../features/evals-run/context.ts";
import { agentAsModel } from "../../features/evals-run/grading/agent-judge.ts";
import { hasCases } from "../../features/evals-run/plan/cases.ts";
import { installedLines } from "../../features/evals-run/plan/inventory.ts";
import { outlinePlans, type PlanOutline } from "../../features/evals-run/plan/outline.ts";
import { planLines } from "../../features/evals-run/plan/print.ts";
import { planSkills } from "../../features/evals-run/plan/skills.ts";
import { runPlans } from "../../features/evals-run/run.ts";
import { describeSpent, Spending } from "../../features/evals-run/spending.ts";
import type { Model } from "../../llm/client.ts";
import { redactor } from "../../llm/redact.ts";
import { toJson } from "../../report/json.ts";
import { agentsNamed, confirm, NAME_AN_AGENT, withTrialSite } from "../agents.ts";
import type { EvalsRunFlags } from "../commands/evals-run.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { conclude } from "../results.ts";
import { isTerminal, outputStyle, print, progress, tell } from "../terminal.ts";

const GO_ON = "Finished runs are saved. The same command with --resume goes on from them.";
/** Off a terminal, progress is a line so often. */
const LOG_EVERY_MS = 15_000;

function judgeName(model: Model | undefined, agent: Agent): string {
  if (model) return `${model.name}, ${model.where}; only --llm-max-tokens caps what it spends`;
  return agent.id === "command"
    ? "the same command, in an empty folder; --llm names another"
    : "the same agent, with its tools off";
}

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

function progressOf(spending: Spending): { update(state: RunProgress): void; end(): void } {
  const line = progress("Running");
  let loggedAt = Date.now();
  return {
    end: line.end,
    update({ subject, done, total, errors }) {
      const detail = `of ${printable(subject)}${errors > 0 ? `, ${plural(errors, "error")}` : ""}; spent ${describeSpent(spending)}`;
      line.update(done, total, detail);
      if (isTerminal(2) || Date.now() - loggedAt < LOG_EVERY_MS) return;
      loggedAt = Date.now();
      tell(`Running ${done}/${total} ${detail}`);
    },
  };
}

export async function run(paths: readonly string[], flags: EvalsRunFlags): Promise<number> {
  const agents = agentsNamed(flags);
  if (agents.length === 0) throw new UsageError(`Name the agent to run. ${NAME_AN_AGENT}.`);
  const costless = agents.find(({ reportsCost }) => !reportsCost);
  if (flags.maxCost !== undefined && !flags.price && costless) {
    throw new UsageError(`${costless.label} reports no cost, so --max-cost needs --price. Or use --max-runs.`);
  }
  const settings = { ...flags, wrapper: flags.wrap, cases: flags.case?.split(",").map((id) => id.trim()) };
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
  const { update, end } = progressOf(spending);
  const outcome = await withTrialSite(
    runnable.map(({ skill }) => skill),
    flags,
    `Interrupted. ${GO_ON}`,
    async (site) => {
      const probed = await confirm(flags, site, agents);
      const context: RunContext = {
        settings,
        site,
        spending,
        redact: redactor(
          process.env,
          [...probed.values()].flatMap(({ keys = [] }) => keys),
        ),
        pausedUntil: 0,
        onProgress: update,
        // A command's tools cannot be switched off, so it judges only where the suite cannot do without a judge.
        judgeFor: (agent, isNeeded) =>
          model || isNeeded || agent.id !== "command"
            ? { model: model ?? agentAsModel(agent, site, spending, project.config.llm), votes: flags.votes }
            : undefined,
      };
      return runPlans(project, context, runnable, probed);
    },
  ).finally(end);

  const code = conclude(reportIterations(project, outcome.iterations), [...failures, ...outcome.failures], flags);
  tell(`Spent ${describeSpent(spending)}.`);
  if (model) tellUsage(model);
  if (code === 2 && outcome.iterations.length > 0) tell(GO_ON);
  return code;
}
