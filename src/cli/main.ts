import { Command, CommanderError } from "commander";
import { UsageError } from "../base/errors.ts";
import { version } from "../base/runtime/package.ts";
import { addAssess } from "./commands/assess.ts";
import { addAudit } from "./commands/audit.ts";
import { addBaseline } from "./commands/baseline.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addEvalsAblate } from "./commands/evals-ablate.ts";
import { addEvalsAdd } from "./commands/evals-add.ts";
import { addEvalsExport } from "./commands/evals-export.ts";
import { addEvalsImprove } from "./commands/evals-improve.ts";
import { addEvalsInit } from "./commands/evals-init.ts";
import { addEvalsReport } from "./commands/evals-report.ts";
import { addEvalsReview } from "./commands/evals-review.ts";
import { addEvalsRun } from "./commands/evals-run.ts";
import { addEvalsTune } from "./commands/evals-tune.ts";
import { addExplain } from "./commands/explain.ts";
import { addGate } from "./commands/gate.ts";
import { addHook } from "./commands/hook.ts";
import { addInit } from "./commands/init.ts";
import { addLint } from "./commands/lint.ts";
import { addLsp } from "./commands/lsp.ts";
import { addRoute } from "./commands/route.ts";
import { addRules } from "./commands/rules.ts";
import { addSplit } from "./commands/split.ts";
import { print, tell } from "./terminal.ts";

function addEvals(program: Command): void {
  const evals = program
    .command("evals")
    .description("draft evals, run them through an agent that you name, judge the results, and act on them");
  addEvalsInit(evals);
  addEvalsAdd(evals);
  addEvalsRun(evals);
  addEvalsReport(evals);
  addEvalsReview(evals);
  addEvalsImprove(evals);
  addEvalsAblate(evals);
  addEvalsTune(evals);
  addEvalsExport(evals);
}

// A command's file holds its flags alone, and imports its work when it runs, so that each pays only for itself.
const COMMANDS = new Map<string | undefined, (program: Command) => void>([
  ["lint", addLint],
  ["gate", addGate],
  ["baseline", addBaseline],
  ["assess", addAssess],
  ["evals", addEvals],
  ["audit", addAudit],
  ["split", addSplit],
  ["doctor", addDoctor],
  ["route", addRoute],
  ["rules", addRules],
  ["explain", addExplain],
  ["init", addInit],
  ["hook", addHook],
  ["lsp", addLsp],
]);

function createProgram(name: string | undefined): Command {
  const program = new Command("skill-doctor")
    .description(
      "The linter and doctor for agent skills. Only `evals` commands start an agent, and only one that you name; lint, gate, audit, doctor, lsp, hook and the rest are static, and never run a skill.",
    )
    .version(version)
    .configureOutput({ writeOut: print, writeErr: (text) => tell(text.replace(/\n$/, "")) })
    .exitOverride();
  const named = COMMANDS.get(name);
  for (const add of named ? [named] : COMMANDS.values()) add(program);
  return program;
}

export async function serveAsWorker(): Promise<void> {
  await (await import("../engine/parallel/worker.ts")).serve();
}

export async function main(args: readonly string[]): Promise<void> {
  try {
    await createProgram(args[0]).parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
    if (error instanceof UsageError) tell(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) tell(`skill-doctor crashed: ${(error as Error).stack ?? error}`);
  }
}
