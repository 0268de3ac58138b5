import type { Command } from "commander";
import { between, lazily, wholeNumber } from "../options.ts";
import { addRunnerOptions, type EvalsRunFlags } from "./evals-run.ts";

export interface EvalsTuneFlags extends EvalsRunFlags {
  rounds?: number;
  proposals?: number;
  seed?: number;
  apply?: boolean;
  allowUnconfirmed?: boolean;
}

/** The runner's flags that are about tasks. */
const IDLE = ["against", "only", "votes", "min-score", "force-load"];

export function addEvalsTune(evals: Command): void {
  const command = evals
    .command("tune")
    .description("try better descriptions through an agent, and confirm the best on prompts that did not choose it")
    .argument("[paths...]", "the skill (default: .)")
    .option("--apply", "write the new description, if its gain is confirmed")
    .option("--allow-unconfirmed", "run with too few prompts, and let --apply write a gain that is not confirmed")
    .option("--rounds <n>", "ask the model at most so often (default: 2)", between([1, 20]))
    .option("--proposals <n>", "the descriptions to try in each round (default: 3)", between([1, 10]))
    .option("--seed <n>", "how the prompts are dealt, where the suite has no split (default: 1)", wholeNumber);
  addRunnerOptions(command, "have this model propose descriptions, instead of the agent");
  for (const option of command.options) {
    if (IDLE.includes(option.name())) option.hideHelp();
    if (option.name() === "trials") option.description = "run each description so often on each prompt (default: 3)";
  }
  command.action(lazily(() => import("../run/evals-tune.ts")));
}
