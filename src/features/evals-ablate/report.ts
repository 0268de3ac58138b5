import { messageOf } from "../../base/errors.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { FileChange } from "../../engine/fix/converge.ts";
import type { Project } from "../../engine/project.ts";
import { bodyTokens } from "../../skill/facts/body.ts";
import { skillTitle } from "../evals-report/skill-title.ts";
import type { RunContext } from "../evals-run/context.ts";
import type { SkillPlan } from "../evals-run/plan/plan.ts";
import { newFindings } from "../revision/revise.ts";
import { ablate, type Subject } from "./ablate.ts";
import { revisionOf, withLab } from "./agent-lab.ts";
import { type Part, tokensSaved } from "./parts.ts";
import type { Verdict } from "./verdict.ts";

export interface PartReport extends Omit<Part, "spans">, Verdict {
  readonly skill: string;
}

/** Its verdict is on the whole skill. */
export interface SkillReport extends Verdict {
  readonly skill: string;
  readonly file: string;
  /** Of the body. */
  readonly tokens: number;
  /** By all the removable parts together. */
  readonly tokensSaved: number;
  readonly notes: readonly string[];
}

export interface AblationReport {
  readonly parts: PartReport[];
  readonly skills: SkillReport[];
}

export interface Outcome extends AblationReport {
  readonly changes: FileChange[];
  /** What could not be done, in sentences. */
  readonly failures: string[];
}

async function addSkill(
  outcome: Outcome,
  project: Project,
  context: RunContext,
  subject: Subject,
  plans: readonly SkillPlan[],
): Promise<void> {
  const { skill } = subject;
  const shown = project.show(skill.dir);
  const { verdicts, whole, text, notes, stopped } = await withLab(project, context, plans, async (lab, notes) => {
    const ablation = await ablate(lab, subject, context.settings.trials);
    return { ...ablation, notes, stopped: lab.whyStopped() };
  });
  const revision = text === undefined ? undefined : revisionOf(project, skill, text);
  const findings = revision ? newFindings(project, skill, revision) : [];
  const parts = subject.parts.map((part): PartReport => {
    const { spans: _, title, ...place } = part;
    return { skill: shown, title: excerpt(title, 200), ...place, ...(verdicts.get(part) as Verdict) };
  });
  outcome.parts.push(...parts);
  outcome.skills.push({
    skill: shown,
    file: project.show(skill.entry.path),
    tokens: bodyTokens(skill),
    tokensSaved: text === undefined ? 0 : tokensSaved(skill, text),
    ...whole,
    notes: [
      ...notes,
      ...findings.map(({ rule, message }) => `After the change, lint also reports ${rule}: ${message}.`),
    ].map(context.redact),
  });
  outcome.changes.push(...(revision?.changes ?? []));
  const title = skillTitle(project, skill);
  if (stopped) outcome.failures.push(`The ablation of ${title} stopped: ${context.redact(stopped)}.`);
  else if ([whole, ...parts].some(({ withheld }) => withheld))
    outcome.failures.push(`Errors of the agent or a grader withheld a decision on ${title}.`);
}

/** Ablates each skill in turn. One that fails does not stop the others. */
export async function ablateAll(
  project: Project,
  context: RunContext,
  subjects: readonly Subject[],
  plans: readonly SkillPlan[],
): Promise<Outcome> {
  const outcome: Outcome = { parts: [], skills: [], changes: [], failures: [] };
  for (const subject of subjects) {
    const own = plans.filter(({ skill }) => skill === subject.skill);
    await addSkill(outcome, project, context, subject, own).catch((error) => {
      outcome.failures.push(`${skillTitle(project, subject.skill)} could not be ablated: ${messageOf(error)}`);
    });
  }
  return outcome;
}
