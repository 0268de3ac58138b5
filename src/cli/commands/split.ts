import type { Command } from "commander";
import { addProjectOptions, collect, lazily, type ProjectFlags } from "../options.ts";

export interface SplitFlags extends ProjectFlags {
  section?: string[];
  diff?: boolean;
}

export function addSplit(parent: Command): void {
  const split = parent
    .command("split")
    .description("move sections of a long body into references/, with a pointer to each and every link kept working")
    .argument("<skill>", "the skill's path or name")
    .option(
      "--section <title>",
      "move this section, by its title or #anchor, instead of those that lint names (repeatable)",
      collect,
    )
    .option("--diff", "show the change, and write nothing");
  addProjectOptions(split).action(lazily(() => import("../run/split.ts")));
}
