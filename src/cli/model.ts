import type { Command } from "commander";
import { UsageError } from "../base/errors.ts";
import { formatCount, plural } from "../base/text/wording.ts";
import { type LlmSettings, RANGES } from "../engine/config/llm-settings.ts";
import type { Project } from "../engine/project.ts";
import type { Model } from "../llm/client.ts";
import type { ConnectionFlags } from "../llm/connection.ts";
import type { SkillLocation } from "../skill/skill.ts";
import { between, wholeNumber } from "./options.ts";
import type { Bodies } from "./run/judge-bodies.ts";
import { tell } from "./terminal.ts";

export type { ConnectionFlags };

export interface ModelFlags extends ConnectionFlags {
  llmVotes?: number;
  llmConcurrency?: number;
  llmEstimate?: boolean;
  llmPrune?: boolean;
}

export interface Judged {
  /** It holds the verdicts. */
  project: Project;
  failures: string[];
  /** The run ends here, without a report. */
  stop?: boolean;
}

/** A flag that would be ignored must not let a run pass as if a model had looked. */
function refuseIdleFlags(command: Command): void {
  const flags = command.opts();
  if (wantsModel(flags)) return;
  const idle = command.options.find(
    (option) => /^llm-(?!prune)/.test(option.name()) && flags[option.attributeName()] !== undefined,
  );
  if (idle) throw new UsageError(`${idle.long} needs --llm.`);
}

/** The flags that `openModel` takes. `purpose` is the help of `--llm`. */
export function addConnectionOptions(command: Command, purpose: string): Command {
  return command
    .option("--llm", purpose)
    .option("--llm-command <command>", "ask this command: prompt on its input, answer on its output (implies --llm)")
    .option("--llm-provider <name>", "anthropic, gemini, or openai for any compatible server")
    .option("--llm-model <name>", "the model to ask")
    .option("--llm-base-url <url>", "the server to ask, such as http://localhost:11434/v1")
    .option("--llm-timeout <seconds>", "how long to wait for one answer", between(RANGES.timeout))
    .option("--llm-max-tokens <n>", "the most tokens to spend", wholeNumber)
    .hook("preAction", refuseIdleFlags);
}

/** The flags of a command that asks through the verdict cache. */
export function addJudgeOptions(command: Command, purpose: string): Command {
  return addConnectionOptions(command, purpose)
    .option("--llm-concurrency <n>", "the most requests at a time", between(RANGES.concurrency))
    .option("--llm-estimate", "say what --llm would spend, and stop");
}

export function addModelOptions(command: Command): Command {
  return addJudgeOptions(command, "have a model judge every sentence for no-ops and essays")
    .option("--llm-votes <n>", "ask this often; any disagreement is unsure", between(RANGES.votes))
    .option("--llm-context <tokens>", "the size that a request and its answer must fit in", between(RANGES.context))
    .option("--llm-prune", "drop cached verdicts on sentences and bodies that are gone");
}

export function wantsModel({ llm, llmCommand, llmEstimate }: ModelFlags): boolean {
  return llm === true || llmCommand !== undefined || llmEstimate === true;
}

/** The model that the flags and the environment name. Throws a `UsageError` if they name none. */
export async function openModel(flags: ConnectionFlags, settings: LlmSettings): Promise<Model> {
  return (await import("../llm/open.ts")).connect(flags, settings, process.env);
}

export function tellUsage({ name, credit, usage }: Model): void {
  if (usage.requests > 0) tell(`${name} used ${usage.describe()}.`);
  if (credit !== name) tell(`The answers came from ${credit}.`);
}

export function describeTokens({ input, output }: { input: number; output: number }): string {
  return `about ${plural(input + output, "token")} (${formatCount(input)} in, ${formatCount(output)} out)`;
}

/** The model, or why there is none. A missing key is the model's failure like any other. */
export type Connect = () => Model | string;

/** Lends `work` one connection, made on first use, so that the cap and an outage hold for all that it asks. */
async function withModel(
  project: Project,
  flags: ModelFlags,
  work: (connect: Connect) => Promise<Judged>,
): Promise<Judged> {
  const { connect } = await import("../llm/open.ts");
  let model: Model | undefined;
  const judged = await work(() => {
    try {
      model ??= connect(flags, project.config.llm, process.env);
      return model;
    } catch (error) {
      if (error instanceof UsageError) return error.message;
      throw error;
    }
  });
  if (model) tellUsage(model);
  return judged;
}

/** Asks about the sentences if the flags say so, and then about the bodies if the config does too. */
export async function judgeWithModel(
  project: Project,
  locations: readonly SkillLocation[],
  flags: ModelFlags,
): Promise<Judged> {
  if (wantsModel(flags) || flags.llmPrune) {
    return withModel(project, flags, async (connect) => {
      const judged = await (await import("./run/judge.ts")).runJudge(project, locations, flags, connect);
      if (!wantsModel(flags) || !project.config.llm.testability || judged.failures.length > 0) return judged;
      return (await import("./run/judge-bodies.ts")).runBodyJudge(judged.project, { locations }, flags, connect);
    });
  }
  const problem = project.input.verdicts?.problem;
  if (problem) tell(`warning: ${problem}`);
  return { project, failures: [] };
}

/** Asks about the bodies alone, if the flags say so. */
export async function judgeBodiesWithModel(project: Project, bodies: Bodies, flags: ModelFlags): Promise<Judged> {
  if (!wantsModel(flags)) return { project, failures: [] };
  const { runBodyJudge } = await import("./run/judge-bodies.ts");
  return withModel(project, flags, (connect) => runBodyJudge(project, bodies, flags, connect));
}
