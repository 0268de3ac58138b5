import { type Command, InvalidArgumentError, Option } from "commander";
import { RANGES } from "../../engine/config/llm-settings.ts";
import { addConnectionOptions, type ConnectionFlags } from "../model.ts";
import {
  addConfigOptions,
  addToList,
  between,
  formatOption,
  lazily,
  type ProjectFlags,
  wholeNumber,
} from "../options.ts";
import { type EvalsReportFlags, REPORT_FORMATS } from "./evals-report.ts";

/** The flags of every command that can start an agent. */
export interface AgentFlags extends ProjectFlags, ConnectionFlags, Pick<EvalsReportFlags, "format" | "verbose"> {
  agent?: string;
  agentCommand?: string;
  model?: string;
  wrap?: string;
  sandbox: boolean;
  jobs: number;
  votes: number;
  minScore?: number;
  dryRun?: boolean;
  yes?: boolean;
}

export interface EvalsRunFlags extends AgentFlags {
  against?: string;
  only?: "tasks" | "triggers";
  case?: string;
  since?: string;
  trials?: number;
  timeout?: number;
  maxRuns?: number;
  maxCost?: number;
  price?: { input: number; output: number };
  resume?: boolean;
  canary: boolean;
  ignoreImages?: boolean;
  forceLoad?: boolean;
}

export interface EvalsGradeFlags extends AgentFlags {
  iteration?: number;
  afresh?: boolean;
}

function amount(value: string): number {
  if (!/^\$?(?:\d+\.?\d*|\.\d+)$/.test(value)) throw new InvalidArgumentError("It must be a number, such as 2.5.");
  return Number(value.replace("$", ""));
}

function seconds(value: string): number {
  if (amount(value) === 0) throw new InvalidArgumentError("It must be more than 0.");
  return amount(value);
}

/** 0.8, 80 and 80% are the same. */
function share(value: string): number {
  const number = amount(value.replace(/%$/, ""));
  if (number > 100) throw new InvalidArgumentError("It must be from 0 to 1, or a percentage.");
  return number > 1 || value.endsWith("%") ? number / 100 : number;
}

function price(value: string): EvalsRunFlags["price"] {
  const [input, output, ...more] = value.split(",").map(amount);
  if (input === undefined || output === undefined || more.length > 0)
    throw new InvalidArgumentError("Give two prices, such as 3,15.");
  return { input, output };
}

export function addSharedOptions(command: Command, modelJob = "have this model judge, instead of the agent"): Command {
  command
    .option("--model <name>", "the model that the agent uses (default: your own choice in that agent)")
    .option("--wrap <command>", "run the agent and the suite's scripts inside this command, such as a sandbox")
    .option("--no-sandbox", "do not use the agent's own sandbox")
    .option("--jobs <n>", "the most runs at a time", between([1, 256]), 4)
    .option("--votes <n>", "ask the judge this often; any disagreement is uncertain", between(RANGES.votes), 1)
    .option("--min-score <score>", "exit 1 if the score with the skill is under this, such as 0.8", share)
    .option("--dry-run", "show the plan, and start nothing")
    .option("-y, --yes", "start without asking")
    .addOption(formatOption(REPORT_FORMATS))
    .option("--verbose", "shorten no list");
  return addConnectionOptions(addConfigOptions(command), modelJob);
}

/** The flags of every command that runs cases: the agent, the trials and the caps. */
export function addRunnerOptions(command: Command, modelJob?: string): Command {
  command
    .option(
      "--agent <list>",
      "of claude-code, codex, gemini-cli, opencode, copilot-cli and pi, each with an optional :MODEL",
      addToList,
    )
    .option("--agent-command <command>", "any other agent: prompt on its input, answer on its output")
    .option(
      "--against <what>",
      "no-skill, none, a git ref or iteration-N (default: no-skill, or the version that `evals improve` replaced)",
    )
    .addOption(new Option("--only <kind>", "run one kind of case").choices(["tasks", "triggers"]))
    .option("--case <ids>", "run only these cases: a comma list of ids", addToList)
    .option(
      "--trials <n>",
      "run each case exactly so often on each side (default: until the answer is clear)",
      between([1, 1000]),
    )
    .option("--timeout <seconds>", "the deadline of one run (default: the case's own, or 600)", seconds)
    .option("--max-runs <n>", "start the agent at most so often", wholeNumber)
    .option("--max-cost <usd>", "spend at most so much through the agent", amount)
    .option("--price <in,out>", "dollars for a million tokens, for an agent that reports no cost", price)
    .option("--resume", "go on where this command stopped, and keep its finished runs")
    .option("--no-canary", "skip the test that the agent can be seen to load a skill")
    .option("--ignore-images", "run cases that declare a container image on this machine")
    .option("--force-load", "tell the agent to read the skill, which tests its body apart from its description");
  return addSharedOptions(command, modelJob);
}

export function addEvalsRun(evals: Command): void {
  const run = evals
    .command("run")
    .description("run each skill's evals through an agent that you name, with and without the skill")
    .argument("[paths...]", "skills or trees (default: .)")
    .option("--since <ref>", "only the skills that changed since the merge base with this git ref");
  addRunnerOptions(run).action(lazily(() => import("../run/evals-run.ts")));

  const grade = evals
    .command("grade")
    .description("grade saved runs by the suite's present checks, without running any case again")
    .argument("[paths...]", "skills or trees (default: .)")
    .option("--iteration <n>", "the iteration to grade (default: each agent's latest)", wholeNumber)
    .option("--afresh", "also ask the judge again about checks that have not changed")
    .option("--agent <name>", "have this agent judge, with its tools off")
    .option("--agent-command <command>", "have this command judge");
  addSharedOptions(grade).action(lazily(() => import("../run/evals-grade.ts")));
}
