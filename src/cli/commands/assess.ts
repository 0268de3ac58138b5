import type { Command } from "commander";
import { addJudgeOptions } from "../model.ts";
import { addProjectOptions, cacheOption, formatOption, lazily } from "../options.ts";

export function addAssess(program: Command): void {
  const command = program
    .command("assess")
    .description("score how testable each skill is, list its steps, and say what to add")
    .argument("[paths...]", "skills or trees, .mdc or plain-text prompt files, or - for standard input (default: .)")
    .addOption(formatOption())
    .addOption(cacheOption())
    .option("--no-baseline", "report what the baseline holds too")
    .option("--verbose", "show every skill in full, however many there are");
  addJudgeOptions(addProjectOptions(command), "have a model judge the six checks and the steps").action(
    lazily(() => import("../run/assess.ts")),
  );
}
