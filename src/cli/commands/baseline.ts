import type { Command } from "commander";
import { addProjectOptions, type CacheFlags, cacheOption, lazily, type ProjectFlags } from "../options.ts";

export interface BaselineFlags extends ProjectFlags, CacheFlags {
  prune?: boolean;
}

export function addBaseline(program: Command): void {
  const command = program
    .command("baseline")
    .description("record today's findings and missing evals, so that only new ones fail")
    .argument("[paths...]", "trees or skills; other skills keep their entries (default: .)")
    .addOption(cacheOption())
    .option("--prune", "drop what is mended and tighten what has improved, adding nothing");
  addProjectOptions(command).action(lazily(() => import("../run/baseline.ts")));
}
