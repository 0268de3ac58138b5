import { Chalk } from "chalk";
import { printable } from "../base/text/printable.ts";
import type { Project } from "../engine/project.ts";
import { hasCases } from "../features/evals-run/plan/cases.ts";
import { installedLines } from "../features/evals-run/plan/inventory.ts";
import type { PlanOutline } from "../features/evals-run/plan/outline.ts";
import type { SkillPlan } from "../features/evals-run/plan/plan.ts";
import { planLines } from "../features/evals-run/plan/print.ts";
import { redactor } from "../llm/redact.ts";
import { toJson } from "../report/json.ts";
import type { AgentFlags } from "./commands/evals-run.ts";
import { outputStyle, print, tell } from "./terminal.ts";

export function redacted<Value>(value: Value, redact: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value, (_, one) => (typeof one === "string" ? redact(one) : one)));
}

/** What would be installed, and what would be run. It is the output of `--dry-run`, and otherwise goes to standard error. */
export function showPlan(
  project: Project,
  plans: readonly SkillPlan[],
  outline: PlanOutline,
  { dryRun, format, verbose = false }: AgentFlags,
): void {
  const redact = redactor(process.env);
  const shown = (some: Iterable<string>): string => [...some].map((line) => printable(redact(line))).join("\n");
  // The plan is plain text, wherever it goes.
  const style = { width: outputStyle().width, color: new Chalk({ level: 0 }), verbose };
  const installed = shown(installedLines(project, plans.filter(hasCases), style));
  const lines = `${installed && `${installed}\n\n`}${shown(planLines(outline, verbose))}`;
  if (!dryRun) tell(`${lines}\n`);
  else if (format !== "json") print(format === "markdown" ? `${lines.replace(/^/gm, "    ")}\n` : `${lines}\n`);
  else {
    if (installed) tell(`${installed}\n`);
    print(`${toJson({ schemaVersion: 1, plan: redacted(outline, redact) }, 2)}\n`);
  }
}
