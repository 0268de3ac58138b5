import type { Command } from "commander";
import { formatOption, lazily } from "../options.ts";

export interface DoctorFlags {
  target?: string;
  prompt?: string;
  format: "pretty" | "json";
  verbose?: boolean;
}

export function addDoctor(parent: Command): void {
  parent
    .command("doctor")
    .description("say what each host makes of the skills installed for this project and user")
    .argument("[skill]", "the name or path of one skill to focus on, or a project folder to look from")
    .option("--target <hosts>", "a comma list of hosts to look at, or all")
    .option("--prompt <text>", "rank the skills that each host lists for this prompt, and say what lost the named one")
    .addOption(formatOption(["pretty", "json"]))
    .option("--verbose", "name every skill, and every folder that is searched")
    .action(lazily(() => import("../run/doctor.ts")));
}
