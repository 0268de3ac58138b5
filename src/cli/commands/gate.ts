import type { Command } from "commander";
import { addProjectOptions, type CacheFlags, cacheOption, formatOption, lazily, type ReportFlags } from "../options.ts";

export interface GateFlags extends ReportFlags, CacheFlags {
  since?: string;
  changed?: boolean;
  staged?: boolean;
  strict?: boolean;
  approvePolicy?: boolean;
  baseline: boolean;
}

export function addGate(program: Command): void {
  const command = program
    .command("gate")
    .description("block skills that lack usable evals or have errors")
    .argument("[paths...]", "trees, skills or files inside skills (default: .)")
    .addOption(formatOption())
    .option("--strict", "also ask for three cases, a negative case and no warnings")
    .option("--since <ref>", "gate only skills whose files or evals changed since the merge base with this git ref")
    .option("--changed", "take the paths as a commit's files, and gate the skills that they or its deletions affect")
    .option(
      "--approve-policy",
      "with --since: accept the branch's config, baseline and suppressions, though the base locks them",
    )
    .option("--staged", "gate the skills that the next commit changes, as they are staged")
    .addOption(cacheOption())
    .option("--no-baseline", "pass over the baseline file")
    .option("--verbose", "show every skill in full");
  addProjectOptions(command).action(lazily(() => import("../run/gate.ts")));
}
