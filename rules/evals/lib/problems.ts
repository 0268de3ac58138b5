import { caseKey } from "../../../src/analysis/suites/cases.ts";
import { evalSuites } from "../../../src/analysis/suites/suites.ts";
import type { EvalProblem } from "../../../src/analysis/suites/types.ts";
import { groupBy } from "../../../src/base/text/collections.ts";
import { type EvalCase, type EvalText, excerpt, fact, type Skill } from "../../../src/kit.ts";

export interface SuiteProblem extends EvalProblem {
  /** The case that it contradicts. */
  readonly other?: EvalText;
  readonly repeats?: readonly EvalText[];
}

/** A set-up can change the right answer, so only cases without one are compared. */
function* contradictions(skill: Skill): Generator<SuiteProblem> {
  const labelled = new Map<string, EvalCase>();
  for (const one of evalSuites(skill).flatMap(({ cases }) => cases)) {
    if (one.placeholder || one.hasContext || one.trigger === "unknown") continue;
    const key = caseKey(one);
    const first = labelled.get(key) ?? one;
    labelled.set(key, first);
    if (first.trigger === one.trigger) continue;
    yield {
      at: one.prompt,
      other: first.prompt,
      message: `"${excerpt(one.prompt.text)}" is labelled both as a prompt that should trigger the skill and as one that should not, so one of the two cases always fails`,
      help: "Decide which label is right, and remove the other case.",
    };
  }
}

/** A slip that was copied from task to task is one fault. */
function rejections(skill: Skill): SuiteProblem[] {
  const all = evalSuites(skill).flatMap((suite) => suite.rejections?.() ?? []);
  return [...groupBy(all, ({ message }) => message).values()].map(([first, ...rest]) => ({
    ...(first as EvalProblem),
    repeats: rest.map(({ at }) => at),
  }));
}

/** Everything that keeps a skill's suites from running as written. */
export const evalProblems = fact((skill: Skill): readonly SuiteProblem[] => [
  ...evalSuites(skill).flatMap(({ problems }) => problems),
  ...rejections(skill),
  ...contradictions(skill),
]);
