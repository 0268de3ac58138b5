import type { Command } from "commander";
import { formatOption, lazily } from "../options.ts";

export interface AuditFlags {
  format: "pretty" | "json";
  verbose?: boolean;
}

export function addAudit(parent: Command): void {
  parent
    .command("audit")
    .description("list what a skill or plugin would run, reach and be allowed, before you install it")
    .argument("[paths...]", "skills, plugins, marketplaces, trees, or .skill or .zip archives (default: .)")
    .addOption(formatOption(["pretty", "json"]))
    .option("--verbose", "show every line in full, with links and comments")
    .action(lazily(() => import("../run/audit.ts")));
}
