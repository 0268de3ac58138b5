import { once } from "node:events";
import type { Command } from "commander";
import { UsageError } from "../../base/errors.ts";
import { listOf } from "../../base/text/wording.ts";
import { select } from "../../engine/run.ts";
import { openBrowser } from "../../features/evals-review/browser.ts";
import { findIteration, openReview, type Review } from "../../features/evals-review/review.ts";
import { serve } from "../../features/evals-review/server.ts";
import { site } from "../../features/evals-review/site.ts";
import { redactor } from "../../llm/redact.ts";
import type { EvalsReviewFlags } from "../commands/evals-review.ts";
import { wantsModel } from "../model.ts";
import { judgeBlind } from "../review-judge.ts";
import { isTerminal, print, tell } from "../terminal.ts";

const JUDGE_FLAGS = ["model", "wrap", "max-runs", "max-cost", "price", "resume", "dry-run"];

export async function run(paths: readonly string[], flags: EvalsReviewFlags, command: Command): Promise<number> {
  const hasJudge = wantsModel(flags) || flags.agent !== undefined || flags.agentCommand !== undefined;
  const idle = command.options.find(
    (option) =>
      (hasJudge ? ["port"] : JUDGE_FLAGS).includes(option.name()) &&
      command.getOptionValue(option.attributeName()) !== undefined,
  );
  if (idle && hasJudge)
    throw new UsageError(`${idle.long} is for the page, which is not served when a judge is named.`);
  if (idle) throw new UsageError(`${idle.long} needs a judge: --llm, --llm-command, --agent or --agent-command.`);

  const { project, selection } = await select(flags, paths);
  const found = selection.locations.flatMap((location) => {
    const skill = project.open(location);
    const saved = findIteration(skill, flags.iteration);
    return saved ? { skill, folder: saved.folder } : [];
  });
  const [first] = found;
  if (!first) {
    const what = flags.iteration === undefined ? "are no saved runs of tasks" : `is no iteration ${flags.iteration}`;
    throw new UsageError(`There ${what} to review. \`skill-doctor evals run\` records them. Triggers have no output.`);
  }
  if (found.length > 1) {
    const folders = found.map(({ skill }) => project.show(skill.dir));
    throw new UsageError(`Name one skill to review: ${listOf(folders, "or", 5)}.`);
  }
  const open = (): Review => openReview(first.skill, first.folder, redactor(process.env));
  if (hasJudge) return judgeBlind(project, open(), flags);

  const { url, close } = await serve(flags.port ?? 0, site(open, flags.blind === true));
  const stopped = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
  tell(`Reviewing ${project.show(first.folder)}. Each change is saved at once. Ctrl-C ends it.`);
  print(`${flags.format === "json" ? JSON.stringify({ schemaVersion: 1, url }) : url}\n`);
  if (flags.open && isTerminal(1)) openBrowser(url);
  await stopped;
  close();
  return 0;
}
