import type { Command } from "commander";
import { lazily } from "../options.ts";

export function addEvalsReview(evals: Command): void {
  const command = evals
    .command("review")
    .description("open a page to compare the outputs, overrule grades and leave feedback")
    .argument("[paths...]", "the skill (default: .)");
  command.action(lazily(() => import("../run/evals-review.ts")));
}
