import { UsageError } from "../base/errors.ts";
import { printable } from "../base/text/printable.ts";
import { plural } from "../base/text/wording.ts";
import type { Project } from "../engine/project.ts";
import type { Agent, Probed } from "../features/evals-run/agents/agent.ts";
import type { RunContext, RunProgress } from "../features/evals-run/context.ts";
import { agentAsModel } from "../features/evals-run/grading/agent-judge.ts";
import type { RunSettings } from "../features/evals-run/settings.ts";
import { describeSpent, type Spending } from "../features/evals-run/spending.ts";
import type { Model } from "../llm/client.ts";
import { redactor } from "../llm/redact.ts";
import type { Skill } from "../skill/skill.ts";
import { agentsNamed, confirm, NAME_AN_AGENT, withTrialSite } from "./agents.ts";
import type { EvalsRunFlags } from "./commands/evals-run.ts";
import { isTerminal, progress, tell } from "./terminal.ts";

// What the commands that run cases share.

export const GO_ON = "Finished runs are saved. The same command with --resume goes on from them.";
/** Off a terminal, progress is a line so often. */
const LOG_EVERY_MS = 15_000;

export interface Runner {
  readonly project: Project;
  readonly skills: readonly Skill[];
  readonly agents: readonly Agent[];
  /** The judge that `--llm` names, if any. */
  readonly model: Model | undefined;
  readonly spending: Spending;
}

/** The agents that the flags name. Throws if there is none, or if a cap could not be kept. */
export function runnerAgents(flags: EvalsRunFlags): Agent[] {
  const agents = agentsNamed(flags);
  if (agents.length === 0) throw new UsageError(`Name the agent to run. ${NAME_AN_AGENT}.`);
  const costless = agents.find(({ reportsCost }) => !reportsCost);
  if (flags.maxCost !== undefined && !flags.price && costless) {
    throw new UsageError(`${costless.label} reports no cost, so --max-cost needs --price. Or use --max-runs.`);
  }
  return agents;
}

export function settingsOf(flags: EvalsRunFlags): RunSettings {
  return { ...flags, wrapper: flags.wrap, cases: flags.case?.split(",").map((id) => id.trim()) };
}

export function judgeName(model: Model | undefined, agent: Agent): string {
  if (model) return `${model.name}, ${model.where}; only --llm-max-tokens caps what it spends`;
  return agent.id === "command"
    ? "the same command, in an empty folder; --llm names another"
    : "the same agent, with its tools off";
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

/** Asks whether to start, and then gives `work` all that trials need. Show the plan first. */
export function withRunner<Result>(
  { project, skills, agents, model, spending }: Runner,
  flags: EvalsRunFlags,
  work: (context: RunContext, probed: ReadonlyMap<Agent, Probed>) => Promise<Result>,
): Promise<Result> {
  const { update, end } = progressOf(spending);
  return withTrialSite(skills, flags, `Interrupted. ${GO_ON}`, async (site) => {
    const probed = await confirm(flags, site, agents);
    const keys = [...probed.values()].flatMap((one) => one.keys ?? []);
    const context: RunContext = {
      settings: settingsOf(flags),
      site,
      spending,
      redact: redactor(process.env, keys),
      pausedUntil: 0,
      onProgress: update,
      // A command's tools cannot be switched off, so it judges only where the suite cannot do without a judge.
      judgeFor: (agent, isNeeded) =>
        model || isNeeded || agent.id !== "command"
          ? { model: model ?? agentAsModel(agent, site, spending, project.config.llm), votes: flags.votes }
          : undefined,
    };
    return work(context, probed);
  }).finally(end);
}
