import type { Command } from "commander";
import { lazily } from "../options.ts";

export interface InitFlags {
  vscode?: boolean;
  agentHook?: string;
  gitHook?: boolean;
  workflow?: boolean;
  agent?: string;
  action?: string;
  command?: string;
}

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write the config and, on request, hooks and a workflow, merging with what is there")
    .option("--vscode", "add a VS Code task")
    .option(
      "--agent-hook <hosts>",
      "add the after-edit hook of claude-code, codex, copilot-cli, cursor, gemini-cli or opencode (a comma list)",
    )
    .option("--git-hook", "add a pre-commit hook that gates changed skills")
    .option("--workflow", "add a GitHub workflow that gates pull requests")
    .option("--agent <name>", "have the workflow run the changed skills' evals with this agent first")
    .option("--action <owner/repo@ref>", "have the workflow use this copy of the GitHub Action")
    .option("--command <command>", "how hooks should start skill-doctor (default: as it is installed)")
    .action(lazily(() => import("../run/init.ts")));
}
