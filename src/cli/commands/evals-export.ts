import type { Command } from "commander";
import { lazily } from "../options.ts";

export function addEvalsExport(evals: Command): void {
  const command = evals
    .command("export")
    .description("write a skill's evals for another runner")
    .argument("[paths...]", "the skill (default: .)");
  command.action(lazily(() => import("../run/evals-export.ts")));
}
