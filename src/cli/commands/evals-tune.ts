import type { Command } from "commander";
import { lazily } from "../options.ts";
import { addRunnerOptions } from "./evals-run.ts";

export function addEvalsTune(evals: Command): void {
  const command = evals
    .command("tune")
    .description("try better descriptions through an agent, and confirm the best on prompts that did not choose it")
    .argument("[paths...]", "the skill (default: .)");
  addRunnerOptions(command).action(lazily(() => import("../run/evals-tune.ts")));
}
