import type { Command } from "commander";
import { lazily } from "../options.ts";
import { addSharedOptions } from "./evals-run.ts";

export function addEvalsImprove(evals: Command): void {
  const command = evals
    .command("improve")
    .description("have a model propose one revision from the failures, the feedback and the traces")
    .argument("[paths...]", "the skill (default: .)");
  addSharedOptions(command).action(lazily(() => import("../run/evals-improve.ts")));
}
