import type { Command } from "commander";
import { addModelOptions, type ModelFlags } from "../model.ts";
import {
  addProjectOptions,
  addToList,
  type CacheFlags,
  cacheOption,
  formatOption,
  lazily,
  type ReportFlags,
  wholeNumber,
} from "../options.ts";

export interface LintFlags extends ReportFlags, ModelFlags, CacheFlags {
  maxWarnings?: number;
  quiet?: boolean;
  baseline?: boolean;
  fix?: boolean;
  unsafeFixes?: boolean;
  diff?: boolean;
  watch?: boolean;
  stdinFilename?: string;
  jobs?: number;
  changed?: boolean;
  staged?: boolean;
}

export function addLint(program: Command): void {
  const command = program
    .command("lint")
    .description("report what is wrong with each skill, and what to do")
    .argument("[paths...]", "trees, skills, files inside skills, or .skill and .zip archives (default: .)")
    .addOption(formatOption())
    .option("--fix", "apply the fixes that keep the meaning")
    .option("--unsafe-fixes", "also apply those that delete or reword; implies --fix unless --diff is given")
    .option("--diff", "print the fixes as a diff, and change nothing")
    .option("--watch", "keep running, and recheck each skill as it changes")
    .option("--stdin-filename <file>", "check the skill that owns this file, with standard input as its content")
    .option("--changed", "the paths are changed files: check their skills, and pass if they have none")
    .option("--staged", "check the skills that the next commit changes, as they are staged")
    .addOption(cacheOption())
    .option("--no-baseline", "report what the baseline holds too")
    .option("--jobs <n>", "threads to use (default: as many as pay)", wholeNumber)
    .option("--max-warnings <n>", "exit 1 if there are more warnings than this", wholeNumber)
    .option("--rule <ids>", "report only these rules or families, such as body/no-op,assets", addToList)
    .option("--quiet", "report errors only")
    .option("--info", "show info on a tree too, where it is otherwise only counted")
    .option("--verbose", "show every finding in full instead of grouping repeats");
  addModelOptions(addProjectOptions(command)).action(lazily(() => import("../run/lint.ts")));
}
