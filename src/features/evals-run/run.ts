import { messageOf } from "../../base/errors.ts";
import { listOf } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Skill } from "../../skill/skill.ts";
import { skillTitle } from "../evals-report/skill-title.ts";
import type { Agent, Probed } from "./agents/agent.ts";
import { testCanary } from "./canary.ts";
import type { RunContext } from "./context.ts";
import { testedCases } from "./harness.ts";
import { hasCases } from "./plan/cases.ts";
import type { SkillPlan } from "./plan/plan.ts";
import { runSkill } from "./run-skill.ts";

export interface RunOutcome {
  readonly iterations: { readonly skill: Skill; readonly folder: string }[];
  /** What could not be done, in sentences. */
  readonly failures: string[];
}

/** Runs each plan in turn. One that fails does not stop the others, unless they would fail in the same way. */
export async function runPlans(
  project: Project,
  context: RunContext,
  plans: readonly SkillPlan[],
  probed: ReadonlyMap<Agent, Probed>,
): Promise<RunOutcome> {
  const outcome: RunOutcome = { iterations: [], failures: [] };
  const proven = new Set<Agent>();
  const stopped = new Map<Agent, string[]>();
  for (const plan of plans) {
    const { skill, agent } = plan;
    const shown = skillTitle(project, skill);
    if (stopped.get(agent)?.push(shown)) continue;
    try {
      const tested = await testedCases(context, skill, plan.cases);
      if (!hasCases(tested)) {
        const reasons = tested.cases.notRun
          .slice(plan.cases.notRun.length)
          .map((one) => `\n  ${one.case}: ${one.reason}.`);
        outcome.failures.push(
          `No case of ${shown} passed the test of the harness, so none was run.${context.redact(reasons.join(""))}`,
        );
        continue;
      }
      if (context.settings.canary && agent.id !== "command" && !proven.has(agent)) {
        stopped.set(agent, []);
        await testCanary(context, agent);
        stopped.delete(agent);
        proven.add(agent);
      }
      const { version: agentVersion, caveats = [] } = probed.get(agent) ?? {};
      const notes = [...tested.notes, ...caveats];
      const { folder, halt } = await runSkill(context, plan, { cases: tested.cases, notes, agentVersion });
      outcome.iterations.push({ skill, folder });
      if (!halt) continue;
      outcome.failures.push(`The run of ${shown} stopped: ${context.redact(halt.why)}.`);
      if (halt.isGeneral) stopped.set(agent, []);
    } catch (error) {
      outcome.failures.push(stopped.has(agent) ? messageOf(error) : `${shown} could not be run: ${messageOf(error)}`);
    }
  }
  for (const [{ label }, skills] of stopped) {
    if (skills.length > 0) outcome.failures.push(`Not run with ${label}: ${listOf(skills, "and", 5)}.`);
  }
  return outcome;
}
