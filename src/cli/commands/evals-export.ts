import { type Command, Option } from "commander";
import { RANGES } from "../../engine/config/llm-settings.ts";
import { addConfigOptions, between, formatOption, lazily, type ProjectFlags } from "../options.ts";

const FORMATS = ["pretty", "json"] as const;

export interface EvalsExportFlags extends ProjectFlags {
  out?: string;
  image?: string;
  votes?: number;
  format: (typeof FORMATS)[number];
}

export function addEvalsExport(evals: Command): void {
  const command = evals
    .command("export")
    .description("write a skill's evals as Harbor tasks, for containers and cloud sandboxes")
    .argument("[paths...]", "skills, or trees of them (default: .)")
    .addOption(new Option("--to <runner>", "the runner to write them for").choices(["harbor"]).makeOptionMandatory())
    .option("--out <dir>", "where to write (default: NAME-workspace/harbor beside the skill)")
    .option("--image <name>", "the container image for cases that name none")
    .option("--votes <n>", "ask the judge this often; any disagreement is uncertain", between(RANGES.votes))
    .addOption(formatOption(FORMATS));
  addConfigOptions(command).action(lazily(() => import("../run/evals-export.ts")));
}
