import type { Datum } from "../../../skill/facts/datum.ts";
import { withDetails } from "../details.ts";
import type { EvalCase } from "../types.ts";
import { assertionsOf, readCase } from "./case.ts";
import { type SuiteContent, withDefaults } from "./reader.ts";
import { vallyDetails } from "./vally-details.ts";

function isInvocation(grader: Datum): boolean {
  return grader.get("type")?.text === "skill-invocation";
}

export function readVally(root: Datum): SuiteContent | undefined {
  if (!root.get("stimuli")?.isList) return undefined;
  const cases = root.all("stimuli").flatMap((stimulus): EvalCase[] => {
    const one = readCase(stimulus);
    if (!one) return [];
    const graders = stimulus.all("graders");
    const named = (key: string, constraint: string): string[] => [
      ...graders.filter(isInvocation).flatMap((grader) => grader.get("config")?.texts(key) ?? []),
      ...(stimulus.get("constraints")?.texts(constraint) ?? []),
    ];
    const checks = [...graders.filter((grader) => !isInvocation(grader)), ...stimulus.all("rubric")];
    const reaches = named("required", "expect_skills");
    const avoids = named("disallowed", "reject_skills");
    const graded = { ...one, assertions: checks.flatMap(assertionsOf), reaches, avoids };
    return [withDetails(graded, (details, skill) => vallyDetails(skill, root, stimulus, details))];
  });
  const trials = root.get("config")?.count("runs") ?? root.get("defaults")?.count("runs");
  return {
    format: "vally",
    cases: withDefaults(cases, { assertions: root.all("graders").flatMap(assertionsOf), trials }),
  };
}
