import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline/promises";
import { UsageError } from "../base/errors.ts";
import { RUN_MARK } from "../base/process/run.ts";
import { onInterrupt } from "../base/runtime/interrupt.ts";
import { packageFile } from "../base/runtime/package.ts";
import { listOf } from "../base/text/wording.ts";
import type { Agent, Probed } from "../features/evals-run/agents/agent.ts";
import { AGENT_IDS, commandAgent, namedAgent } from "../features/evals-run/agents/open.ts";
import { clearAfter } from "../features/evals-run/workspace/leftovers.ts";
import { TrialFolder, type TrialSite, trialParent } from "../features/evals-run/workspace/trial-folder.ts";
import type { Skill } from "../skill/skill.ts";
import type { AgentFlags } from "./commands/evals-run.ts";
import { isTerminal, tell } from "./terminal.ts";

// What the commands that can start an agent share.

export const NAME_AN_AGENT = `--agent takes ${listOf([...AGENT_IDS], "or")}, and --agent-command any other`;

/** The agents that the flags name. Nothing else can name one. */
export function agentsNamed({ agent, agentCommand, model, wrap: wrapper, sandbox }: AgentFlags): Agent[] {
  if (agentCommand?.trim() === "") throw new UsageError("--agent-command is empty.");
  if (wrapper?.trim() === "") throw new UsageError("--wrap is empty.");
  const local = agentCommand
    ?.split(/[\s"']+/)
    .find((word) => /\w\.\w|\//.test(word) && !path.isAbsolute(word) && fs.existsSync(word));
  if (local) tell(`warning: The command runs in each trial's own folder, where ${local} is not. Give its full path.`);
  const entries = (agent?.split(",") ?? []).map((entry) => entry.trim()).filter(Boolean);
  const agents = entries.map((entry) => {
    const [id = "", ...own] = entry.split(":");
    return namedAgent(id, { model: own.join(":") || model, wrapper, sandbox });
  });
  const distinct = [...new Map(agents.map((one) => [`${one.id}:${one.model}`, one])).values()];
  return agentCommand === undefined ? distinct : [...distinct, commandAgent(agentCommand, { model, wrapper, sandbox })];
}

/** Finds each agent's program, and then asks. Throws a `UsageError` unless all are there and the user agrees. */
export async function confirm(
  { yes }: AgentFlags,
  site: TrialSite,
  agents: readonly Agent[],
): Promise<Map<Agent, Probed>> {
  // An editor's terminal may reach us through pipes, and says so.
  const canAsk = process.env.SKILL_DOCTOR_INTERACTIVE === "1" || (process.stdin.isTTY && isTerminal(2));
  if (!yes && !canAsk) {
    throw new UsageError(
      "Nothing was started, as there is no terminal to ask on. Pass --yes to start, or --dry-run for the plan alone.",
    );
  }
  const found = new Map<Agent, Probed>();
  for (const agent of agents) {
    const probed = await TrialFolder.use(site, (folder) =>
      agent.probe({ workspace: folder.workspace, env: folder.env, scratch: folder.scratch() }),
    );
    for (const caveat of probed.caveats ?? []) tell(`${agent.label}: ${caveat}`);
    found.set(agent, probed);
  }
  if (yes) return found;
  const terminal = readline.createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question("Start? [y/N] ").catch(() => ""), closed]);
  terminal.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new UsageError("Nothing was started.");
  return found;
}

/** Gives `work` a place for trials. On Ctrl-C every process ends, the folders go, and `farewell` is said. */
export function withTrialSite<Result>(
  skills: readonly Skill[],
  { wrap }: AgentFlags,
  farewell: string,
  work: (site: TrialSite) => Promise<Result>,
): Promise<Result> {
  const site = { parent: trialParent(skills), env: process.env, wrapper: wrap };
  const cleanUp = (): void => {
    clearAfter(RUN_MARK, site.parent);
    tell(`\n${farewell}`);
  };
  // Otherwise agents would go on spending after a `kill -9`.
  const sweeper = spawn(process.execPath, [packageFile("dist/sweeper.cjs"), RUN_MARK, site.parent], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  }).on("error", () => {});
  return onInterrupt(cleanUp, () => work(site)).finally(() => sweeper.kill());
}
