import type { CaseInput, TaskCase } from "../../analysis/suites/runnable/types.ts";
import type { Project } from "../../engine/project.ts";
import type { Skill } from "../../skill/skill.ts";
import type { RunContext } from "../evals-run/context.ts";
import { type Experiment, type Variant, withExperiment } from "../evals-run/experiment.ts";
import type { SkillPlan } from "../evals-run/plan/plan.ts";
import { placesIn } from "../evals-run/skill-use.ts";
import { SkillCopy } from "../evals-run/workspace/skill-copy.ts";
import { type Revision, revised } from "../revision/revise.ts";
import type { Lab, Observed, Request, Sides } from "./lab.ts";

export const KIND = "ablate";
/** Of one file or answer. A long one holds every word, and would seem to exercise anything. */
const MOST_READ = 20_000;

interface Bench {
  readonly plan: SkillPlan;
  readonly experiment: Experiment;
}

export function revisionOf(project: Project, skill: Skill, text: string): Revision {
  return revised(project, skill, new Map([[skill.location.entryName, text]]));
}

function inputText({ repo }: Skill, input: CaseInput): string {
  if ("content" in input) return input.content;
  const file = repo.stat(input.from)?.kind === "file" ? repo.open(input.from) : undefined;
  return file && !file.problem && file.encoding !== "binary" ? file.text : "";
}

function asksOf(skill: Skill, { prompts, checks, inputs, expectedOutput = "" }: TaskCase): string {
  return [
    ...prompts,
    expectedOutput,
    // The text of a code check is our own wording, but for what it looks for.
    ...checks.flatMap(({ text, test, aboutSkill }) =>
      aboutSkill ? [] : "value" in test ? test.value : "pattern" in test ? test.pattern : text,
    ),
    ...inputs.flatMap((input) => [input.to, inputText(skill, input).slice(0, MOST_READ)]),
  ].join("\n");
}

function observe(
  { plan, experiment }: Bench,
  variant: Variant,
  task: TaskCase,
  name: string,
  trials: number,
): Observed[] {
  return experiment.runsOf(variant, task, trials).flatMap((trial): Observed | [] => {
    const { score, passed, doubt, verdicts, error } = experiment.gradeOf(task, trial);
    if (error !== undefined || score === undefined) return [];
    const { answers = [], events = [] } = trial.trace ?? {};
    const marks = new Map<string, number>();
    for (const [at, { text, aboutSkill, weight }] of task.checks.entries()) {
      const verdict = verdicts[at];
      if (verdict && "score" in verdict && !aboutSkill && weight > 0) marks.set(text, verdict.score);
    }
    const written = experiment.outputsOf(variant, trial).flatMap(({ path, text = "" }) => [path, text]);
    return {
      ...{ case: name, arm: "with", score, passed, doubt, checks: marks.size, assertions: [], marks },
      loaded: trial.loaded,
      traced: plan.agent.id !== "command" || events.length > 0,
      said: [...answers, ...written].map((text) => text.slice(0, MOST_READ)).join("\n"),
      did: events.map((event) => placesIn(event).slice(0, MOST_READ)).join("\n"),
    };
  });
}

function labOf(project: Project, skill: Skill, benches: readonly Bench[]): Lab {
  const copyOf = (text: string): SkillCopy => {
    const revision = revisionOf(project, skill, text);
    return new SkillCopy(revision.skill, revision.project.tree);
  };
  const whyStopped = (): string | undefined => benches.map(({ experiment }) => experiment.halt?.why).find(Boolean);
  const run = async ({ stage, text, trials, cases }: Request): Promise<Sides[]> => {
    const cut = { stage, copy: text === undefined ? undefined : copyOf(text) };
    const sides: Sides[] = [];
    for (const bench of benches) {
      const { agent, copy } = bench.plan;
      const nameOf = ({ id }: TaskCase): string =>
        benches.length > 1 ? `${id} (${[agent.id, agent.model].filter(Boolean).join(", ")})` : id;
      const tasks = bench.experiment.cases.tasks.filter((task) => cases?.includes(nameOf(task)) ?? true);
      const whole = { stage, copy };
      if (!whyStopped()) await bench.experiment.run([whole, cut], tasks, trials);
      for (const task of tasks) {
        const [ours = [], theirs = []] = [cut, whole].map((one) => observe(bench, one, task, nameOf(task), trials));
        sides.push({ case: nameOf(task), asks: asksOf(skill, task), ours, theirs });
      }
    }
    return sides;
  };
  return { run, whyStopped };
}

/** `plans` are one skill's, one for each agent. A case counts once for each of them. */
export function withLab<Result>(
  project: Project,
  context: RunContext,
  plans: readonly SkillPlan[],
  work: (lab: Lab, notes: readonly string[]) => Promise<Result>,
  benches: readonly Bench[] = [],
): Promise<Result> {
  const plan = plans[benches.length];
  if (plan) {
    return withExperiment(context, plan, KIND, (experiment) =>
      withLab(project, context, plans, work, [...benches, { plan, experiment }]),
    );
  }
  const notes = benches.flatMap(({ experiment: { notes, cases } }) => [
    ...notes,
    ...cases.notRun.map((one) => `Not run: ${one.check ? "a check of " : ""}case ${one.case}, as ${one.reason}.`),
  ]);
  return work(labOf(project, (plans[0] as SkillPlan).skill, benches), [...new Set(notes)]);
}
