import { runnableCases } from "../../analysis/suites/runnable/cases.ts";
import type { Check, RunnableCases, TaskCase } from "../../analysis/suites/runnable/types.ts";
import { excerpt } from "../../base/text/wording.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { withoutCases, withoutChecks } from "../evals-run/plan/cases.ts";
import { DEFAULT_IMAGE, isImageName } from "./environment.ts";
import { testsOf } from "./graders.ts";

/** Undefined for a case that declares something other than an image's name, unless the user has chosen one. */
export function imageFor({ image }: TaskCase, chosen: string | undefined): string | undefined {
  if (image === undefined) return chosen ?? DEFAULT_IMAGE;
  return isImageName(image) ? image : chosen;
}

function whyNotCase(task: TaskCase, image: string | undefined): string | undefined {
  if (imageFor(task, image) === undefined)
    return `it declares "${excerpt(task.image ?? "")}", which is not the name of an image (--image gives one instead)`;
  const inputs = [task, ...task.setup, ...(task.solution ? [task.solution] : [])].flatMap((one) => one.inputs);
  const isFilter = inputs.some(({ to }) => basename(to) === ".harborignore");
  return isFilter ? "Harbor would take its input .harborignore for its own" : undefined;
}

function whyNotCheck(check: Check): string | undefined {
  const tests = testsOf(check);
  if (check.aboutSkill || tests.some(({ type }) => type === "skill-used"))
    return "it asks whether the skill was used, which no baseline can pass";
  const isTimed = tests.some((test) => test.type === "at-most" && test.measure === "seconds");
  return isTimed ? "a verifier is not told how long the agent took" : undefined;
}

/** The cases that Harbor can run and the checks that its verifier can decide. The rest are in `notRun`. */
export function exportableCases(skill: Skill, image: string | undefined): RunnableCases {
  const cases = withoutCases(runnableCases(skill), (one) =>
    "checks" in one ? whyNotCase(one, image) : "it tests triggering, which only `evals run` does",
  );
  return withoutChecks(cases, (_, check) => whyNotCheck(check));
}
