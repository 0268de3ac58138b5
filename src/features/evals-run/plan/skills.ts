import { whyNoEvals } from "../../../analysis/suites/missing.ts";
import { runnableCases } from "../../../analysis/suites/runnable/cases.ts";
import { evalSuites } from "../../../analysis/suites/suites.ts";
import { UsageError } from "../../../base/errors.ts";
import { listOf } from "../../../base/text/wording.ts";
import type { Past } from "../../../engine/former.ts";
import type { Project } from "../../../engine/project.ts";
import type { Skill } from "../../../skill/skill.ts";
import { type NamedSkill, namedSkill, skillTitle } from "../../evals-report/skill-title.ts";
import type { Agent } from "../agents/agent.ts";
import type { RunSettings } from "../settings.ts";
import { hasNothingNew } from "./branch.ts";
import { hasCases } from "./cases.ts";
import { planner, type SkillPlan } from "./plan.ts";

export interface Planned {
  readonly plans: SkillPlan[];
  /** Skills with nothing to run, and why. */
  readonly skipped: (NamedSkill & { readonly reason: string })[];
  /** Bad input, in sentences. */
  readonly failures: string[];
}

function whyUnusable(project: Project, skill: Skill): string | undefined {
  const shown = skillTitle(project, skill);
  if (skill.location.archive !== undefined) return `${shown} is an archive. Run the evals on its source.`;
  if (skill.entry.problem) return `${shown} cannot be read: ${skill.entry.problem}.`;
  const [problem] = evalSuites(skill).flatMap(({ problems }) => problems);
  return problem && `${project.show(problem.at.file.path)}: ${problem.message}. \`skill-doctor lint\` shows where.`;
}

function refuseUnknownCases(skills: readonly Skill[], wanted: readonly string[]): void {
  const known = skills
    .map(runnableCases)
    .flatMap(({ tasks, triggers, notRun }) => [
      ...[...tasks, ...triggers].map(({ id }) => id),
      ...notRun.map((one) => one.case),
    ]);
  const unknown = wanted.find((id) => !known.includes(id));
  if (unknown !== undefined && known.length > 0) {
    throw new UsageError(`No case has the id \`${unknown}\`. The ids are ${listOf([...new Set(known)], "and", 40)}.`);
  }
}

/**
 * A plan for each skill and agent. A skill that is broken is named, and the others are still planned. `base` is the
 * merge base, where a branch is compared with the ref that it left.
 */
export function planSkills(
  project: Project,
  skills: readonly Skill[],
  agents: readonly Agent[],
  settings: RunSettings,
  base?: Past,
): Planned {
  if (settings.cases) refuseUnknownCases(skills, settings.cases);
  const planFor = planner(project, settings, base);
  const planned: Planned = { plans: [], skipped: [], failures: [] };
  for (const skill of skills) {
    const failure = whyUnusable(project, skill);
    if (failure) planned.failures.push(failure);
    if (skill.entry.problem || skill.location.archive !== undefined) continue;
    if (base && !failure && !whyNoEvals(skill) && hasNothingNew(project, base, skill)) {
      planned.skipped.push({ ...namedSkill(project, skill), reason: "the same text and cases as at the merge base" });
      continue;
    }
    const plans = agents
      .map((agent) => planFor(skill, agent))
      .filter((plan) => hasCases(plan) || plan.cases.notRun.length > 0);
    planned.plans.push(...plans);
    if (plans.length > 0 || failure) continue;
    const reason = whyNoEvals(skill)
      ? "no usable evals (`skill-doctor evals init` drafts some)"
      : "none of the cases that were asked for";
    planned.skipped.push({ ...namedSkill(project, skill), reason });
  }
  return planned;
}
