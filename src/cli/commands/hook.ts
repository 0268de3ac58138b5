import type { Command } from "commander";
import { addProjectOptions, lazily } from "../options.ts";

export function addHook(program: Command): void {
  const command = program
    .command("hook")
    .description("answer an agent's after-edit hook with the edited skill's findings");
  addProjectOptions(command).action(lazily(() => import("../run/hook.ts")));
}
