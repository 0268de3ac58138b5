import type { Command } from "commander";
import { addConnectionOptions } from "../model.ts";
import { addConfigOptions, between, formatOption, lazily, wholeNumber } from "../options.ts";
import { addRunnerOptions, type EvalsRunFlags } from "./evals-run.ts";

export interface EvalsReviewFlags extends EvalsRunFlags {
  iteration?: number;
  port?: number;
  open: boolean;
  blind?: boolean;
}

/** The runner's flags that a judge needs too. */
const SHARED = ["model", "wrap", "no-sandbox", "jobs", "max-runs", "max-cost", "price", "resume", "dry-run", "yes"];

export function addEvalsReview(evals: Command): void {
  const command = evals
    .command("review")
    .description("open a page to compare the outputs, overrule grades and leave feedback")
    .argument("[paths...]", "the skill (default: .)")
    .option("--iteration <n>", "the iteration to review (default: the latest that ran tasks)", wholeNumber)
    .option("--port <n>", "the port on 127.0.0.1 (default: a free one)", between([0, 65_535]))
    .option("--no-open", "print the address, and open no browser")
    .option("--blind", "hide which side is which, until you have chosen the better")
    .option("--agent <name>", "have this agent compare the sides blind, in place of the page")
    .option("--agent-command <command>", "have this command compare them");
  const { options } = addRunnerOptions(evals.createCommand());
  for (const option of options) if (SHARED.includes(option.name())) command.addOption(option);
  command.addOption(formatOption(["pretty", "json"]));
  addConnectionOptions(addConfigOptions(command), "have a model compare the sides blind, in place of the page");
  command.action(lazily(() => import("../run/evals-review.ts")));
}
