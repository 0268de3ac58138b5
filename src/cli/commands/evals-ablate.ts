import type { Command } from "commander";
import { between, lazily } from "../options.ts";
import { addRunnerOptions, type EvalsRunFlags } from "./evals-run.ts";

export interface EvalsAblateFlags extends EvalsRunFlags {
  top?: number;
  apply?: boolean;
}

export function addEvalsAblate(evals: Command): void {
  const command = evals
    .command("ablate")
    .description("find which sections of a skill its evals show to be needed, and which can go")
    .argument("[paths...]", "skills or trees (default: .)")
    .option("--top <n>", "try only so many parts, the most suspect and costly", between([0, 10_000]))
    .option("--apply", "remove the parts that are shown to be removable, after showing the diff");
  addRunnerOptions(command).action(lazily(() => import("../run/evals-ablate.ts")));
  // These are taken, as every command that runs cases takes them, and have nothing to offer here.
  for (const option of command.options)
    if (["--against", "--only", "--min-score"].includes(option.long ?? "")) option.hideHelp();
}
