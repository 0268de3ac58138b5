import type { Command } from "commander";
import { lazily } from "../options.ts";
import { addRunnerOptions } from "./evals-run.ts";

export function addEvalsAblate(evals: Command): void {
  const command = evals
    .command("ablate")
    .description("find which sections of a skill its evals show to be needed, and which can go")
    .argument("[paths...]", "the skill (default: .)");
  addRunnerOptions(command).action(lazily(() => import("../run/evals-ablate.ts")));
}
