import { whatChanged } from "../../analysis/results/freshness.ts";
import { withheldReason } from "../../analysis/results/outages.ts";
import { runsOfSummary } from "../../analysis/results/readers/summary-runs.ts";
import { UsageError } from "../../base/errors.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { type SavedIteration, savedIterations } from "../evals-run/record/iterations.ts";

function whyUnfit(skill: Skill, { folder, summary }: SavedIteration): string | undefined {
  const name = basename(folder);
  const changed = whatChanged(skill, summary);
  if (changed === "skill")
    return `the results are stale, as the skill has changed since ${name}. Run \`skill-doctor evals run\` first.`;
  if (changed === "suite")
    return `the results are stale, as the suite has changed since ${name}. Run \`skill-doctor evals run\` first, or \`evals grade\` if only checks changed.`;
  const withheld = withheldReason(runsOfSummary(summary));
  if (withheld) return `${name} has no result, as ${withheld}. Run \`skill-doctor evals run --resume\` first.`;
  return summary.tasks.length > 0
    ? undefined
    : `${name} ran only triggers, which are for \`skill-doctor evals tune\`. Run the tasks with \`skill-doctor evals run\` first.`;
}

/** The latest iteration that scored the skill and its suite as they are now. Throws if there is none. */
export function latestFresh(skill: Skill): SavedIteration {
  const all = [...savedIterations(skill)];
  const latest = all.find((one) => whyUnfit(skill, one) === undefined);
  if (latest) return latest;
  throw new UsageError(
    (all[0] && whyUnfit(skill, all[0])) ?? "there are no results to learn from. Run `skill-doctor evals run` first.",
  );
}

export function hasRunTasks(skill: Skill): boolean {
  return [...savedIterations(skill)].some(({ summary }) => summary.tasks.length > 0);
}
