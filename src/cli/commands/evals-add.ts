import type { Command } from "commander";
import { UsageError } from "../../base/errors.ts";
import { addConfigOptions, collect, lazily, type ProjectFlags } from "../options.ts";

export interface EvalsAddFlags extends ProjectFlags {
  expect?: string[];
  trigger?: boolean;
  file?: string[];
}

export function addEvalsAdd(evals: Command): void {
  const add = evals
    .command("add")
    .description("put a real prompt into a skill's evals/evals.json, such as one on which it has just misfired")
    .argument("<skill>", "the skill's path or name")
    .argument("<prompt>", "what the user typed, or - for standard input")
    .option("--expect <text>", "what a good result holds (repeatable)", collect)
    .option("--trigger", "the prompt should reach the skill")
    .option("--no-trigger", "the prompt should not reach the skill")
    .option("--file <path>", "an input file, which is copied to evals/files (repeatable)", collect);
  // The two flags set one value, so the later would win unseen.
  const labels = new Set<string>();
  for (const flag of ["trigger", "no-trigger"]) {
    add.on(`option:${flag}`, () => {
      if (labels.add(flag).size > 1) throw new UsageError("Give --trigger or --no-trigger, not both.");
    });
  }
  addConfigOptions(add).action(lazily(() => import("../run/evals-add.ts")));
}
