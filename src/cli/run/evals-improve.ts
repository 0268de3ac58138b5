import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import type { Project } from "../../engine/project.ts";
import { select } from "../../engine/run.ts";
import { forTuning, hasWork } from "../../features/evals-improve/evidence.ts";
import { hasRunTasks } from "../../features/evals-improve/fresh.ts";
import { planLines, planOf } from "../../features/evals-improve/plan.ts";
import {
  type Brief,
  briefFor,
  missesFeedback,
  type Outcome,
  propose,
  resumed,
} from "../../features/evals-improve/propose.ts";
import { type Result, resultLines, resultOf } from "../../features/evals-improve/result.ts";
import { Reviser } from "../../features/evals-improve/reviser.ts";
import { namedSkill, skillTitle } from "../../features/evals-report/skill-title.ts";
import type { Agent } from "../../features/evals-run/agents/agent.ts";
import { agentAsModel } from "../../features/evals-run/grading/agent-judge.ts";
import { saveSnapshot } from "../../features/evals-run/plan/snapshot.ts";
import { dollars, Spending } from "../../features/evals-run/spending.ts";
import { ModelError } from "../../llm/client.ts";
import { redactor } from "../../llm/redact.ts";
import { toJson } from "../../report/json.ts";
import type { Skill } from "../../skill/skill.ts";
import { confirm, NAME_AN_AGENT, withTrialSite } from "../agents.ts";
import type { EvalsImproveFlags } from "../commands/evals-improve.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { diffOf, offer } from "../proposal.ts";
import { runnerAgents } from "../runner.ts";
import { print, tell } from "../terminal.ts";

const GO_ON = "The same command with --resume goes on from any answer that was given.";

interface Run {
  readonly project: Project;
  readonly flags: EvalsImproveFlags;
  readonly results: Result[];
}

function agentOf(flags: EvalsImproveFlags): Agent | undefined {
  if (flags.agent === undefined && flags.agentCommand === undefined) {
    if ((flags.wrap ?? flags.model) !== undefined)
      throw new UsageError("--wrap and --model need --agent or --agent-command.");
    if (wantsModel(flags) && flags.maxCost !== undefined && !flags.price)
      throw new UsageError("A model reports no cost, so --max-cost needs --price. Or use --llm-max-tokens.");
    return undefined;
  }
  const [agent, ...others] = runnerAgents(flags);
  if (others.length > 0 || wantsModel(flags)) throw new UsageError("Name one agent or one model to revise the skill.");
  return agent;
}

function show({ format }: EvalsImproveFlags, lines: Iterable<string>): void {
  const text = [...lines].map(printable).join("\n");
  if (format === "json") tell(text);
  else print(`${text}\n`);
}

function conclude({ project, flags, results }: Run, skill: Skill, outcome: Outcome): void {
  const result = resultOf(project, skill, outcome);
  show(flags, resultLines(result));
  if (outcome.status !== "proposed") {
    results.push(result);
    return;
  }
  const { changes } = outcome.vetted.revision;
  const applied = Boolean(flags.apply && !flags.dryRun);
  if (applied) saveSnapshot(skill, outcome.proposal.iteration);
  const toApply = `\`skill-doctor evals improve ${result.skill} --resume --apply\` makes this very change, and asks no model.`;
  offer(project, changes, { ...flags, apply: applied }, toApply);
  if (applied) tell("The next `skill-doctor evals run` compares this revision with the old version.");
  results.push({ ...result, applied, diff: `${diffOf(project, changes).join("\n")}\n` });
}

/** One skill's trouble does not stop the others. */
function fail({ project, results }: Run, skill: Skill, error: unknown): void {
  if (!(error instanceof UsageError)) throw error;
  tell(`error: ${skillTitle(project, skill)}: ${error.message}`);
  results.push({ ...namedSkill(project, skill), status: "error", reasons: [error.message], applied: false });
}

/** Deals with a skill that needs no model, and gives the brief for one that does. */
function prepare(run: Run, skill: Skill): Brief | [] {
  const { project, flags } = run;
  try {
    const saved = flags.resume ? resumed(project, skill) : undefined;
    if (saved) {
      if (saved.status === "proposed" && missesFeedback(skill, saved.proposal))
        tell(
          `${skillTitle(project, skill)}: the feedback has changed since this proposal. Drop --resume to ask with it.`,
        );
      conclude(run, skill, saved);
      return [];
    }
    const brief = briefFor(skill, redactor(process.env), flags.resume === true);
    const tuning = forTuning(brief.evidence);
    if (tuning) tell(`${skillTitle(project, skill)}: ${tuning}`);
    if (hasWork(brief.evidence)) return brief;
    conclude(run, skill, { status: "nothing-to-improve" });
  } catch (error) {
    fail(run, skill, error);
  }
  return [];
}

async function askAll(run: Run, briefs: readonly Brief[], reviser: Reviser): Promise<void> {
  const onRefusal = (reasons: readonly string[]): void =>
    tell(["The first answer was refused, so the model is asked once more:", ...reasons].join("\n  "));
  for (const brief of briefs) {
    try {
      conclude(
        run,
        brief.skill,
        await propose(run.project, brief, (...question) => reviser.ask(...question), onRefusal),
      );
    } catch (error) {
      fail(run, brief.skill, error);
      // A model that is down or over its cap would fail every other skill too.
      if (!(error instanceof ModelError) || (error.kind !== "unavailable" && error.kind !== "cap")) continue;
      tell(GO_ON);
      break;
    }
  }
  tellUsage(reviser.model);
  if (reviser.usd) tell(`Spent ${dollars(reviser.usd)}.`);
}

export async function run(paths: readonly string[], flags: EvalsImproveFlags): Promise<number> {
  const agent = agentOf(flags);
  const { project, selection } = await select(flags, paths);
  for (const notice of selection.notices ?? []) tell(notice);
  const all = selection.locations.map((location) => project.open(location));
  const skills = all.length === 1 ? all : all.filter(hasRunTasks);
  if (skills.length === 0)
    throw new UsageError("There are no results to learn from. Run `skill-doctor evals run` first.");
  const state: Run = { project, flags, results: [] };
  const briefs = skills.flatMap((skill) => prepare(state, skill));

  const model = briefs.length > 0 && wantsModel(flags) ? await openModel(flags, project.config.llm) : undefined;
  const byAgent =
    agent && (agent.id === "command" ? "your command, in an empty folder" : `${agent.label}, with its tools off`);
  const plan = planOf(
    project,
    briefs,
    model ? `${model.name}, ${model.where}` : byAgent,
    flags,
    model && (flags.llmMaxTokens ?? project.config.llm.maxTokens),
  );
  if (briefs.length > 0 && flags.dryRun) show(flags, planLines(plan));
  else if (briefs.length > 0) {
    if (!model && !agent) {
      const none = flags.resume ? "There is no saved proposal for the skill as it is now. " : "";
      throw new UsageError(`${none}Name who revises: --llm or --llm-command for a model, or ${NAME_AN_AGENT}.`);
    }
    tell(`${[...planLines(plan)].join("\n")}\n`);
    const spending = new Spending({ price: flags.price });
    await withTrialSite(skills, flags, `Interrupted. ${GO_ON}`, async (site) => {
      await confirm(flags, site, agent ? [agent] : []);
      const asked = agent ? agentAsModel(agent, site, spending, project.config.llm) : model;
      if (asked) await askAll(state, briefs, new Reviser(asked, flags, spending));
    });
  }
  const { results } = state;
  if (flags.format === "json")
    print(`${toJson({ schemaVersion: 1, ...(flags.dryRun && { plan }), revisions: results }, 2)}\n`);
  if (results.some(({ status }) => status === "error" || status === "unusable")) return 2;
  return results.some(({ status }) => status === "refused") ? 1 : 0;
}
