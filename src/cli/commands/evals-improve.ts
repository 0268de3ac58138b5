import { Command } from "commander";
import { addConnectionOptions } from "../model.ts";
import { addConfigOptions, lazily, wholeNumber } from "../options.ts";
import { addRunnerOptions, type EvalsRunFlags } from "./evals-run.ts";

export interface EvalsImproveFlags extends EvalsRunFlags {
  apply?: boolean;
}

/** The runner's flags that mean the same where no case is run. */
const BORROWED = ["model", "no-sandbox", "max-cost", "price", "dry-run", "yes", "format"];

export function addEvalsImprove(evals: Command): void {
  const command = evals
    .command("improve")
    .description("have a model propose one revision from the failures, the feedback and the traces")
    .argument("[paths...]", "skills or trees (default: .)")
    .option("--apply", "make the change, and keep the old version as the next run's baseline")
    .option("--resume", "take the saved proposal instead of asking again")
    .option("--agent <name>", "have this agent revise, with its tools off; NAME:MODEL picks its model")
    .option("--agent-command <command>", "have any other agent revise: prompt on its input, answer on its output")
    .option("--wrap <command>", "run the agent inside this command, such as a sandbox")
    .option("--max-runs <n>", "ask at most so often", wholeNumber);
  for (const option of addRunnerOptions(new Command()).options) {
    if (BORROWED.includes(option.name())) command.addOption(option);
  }
  addConnectionOptions(addConfigOptions(command), "have this model revise").action(
    lazily(() => import("../run/evals-improve.ts")),
  );
}
