import type { Datum } from "../../../skill/facts/datum.ts";
import { basename, dirname } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import { keyedChecks } from "../checks/written.ts";
import { type CaseDetails, withDetails } from "../details.ts";
import { dotnetRejections } from "../rejections/dotnet.ts";
import type { EvalCase } from "../types.ts";
import { inputsOf, readCase } from "./case.ts";
import { caseChecks } from "./case-checks.ts";
import { contentsOf, mappedInput } from "./case-inputs.ts";
import type { SuiteContent } from "./reader.ts";

function detailsOf(skill: Skill, scenario: Datum): Partial<CaseDetails> {
  const setup = scenario.get("setup");
  const { path } = scenario.file;
  const beside =
    setup?.get("copy_test_files")?.value === true
      ? contentsOf(skill.repo, dirname(path), (name) => name === basename(path))
      : [];
  const dialect = { skill, ignoreCase: true, anyCasePaths: true };
  return {
    checks: [...caseChecks(scenario, dialect), ...keyedChecks(scenario, ["max_tokens"], dialect)],
    inputs: [...beside, ...(setup?.all("files").map((entry) => mappedInput(skill, entry, [skill.dir])) ?? [])],
    setup: setup?.texts("commands").map((command) => ({ command, inputs: [], mayFail: true })),
    taskObstacle: undefined,
  };
}

export function readDotnet(root: Datum): SuiteContent | undefined {
  const scenarios = root.all("scenarios");
  if (!scenarios.some((one) => one.get("prompt") && one.get("setup", "assertions", "rubric"))) return undefined;
  const cases = scenarios.flatMap((scenario): EvalCase[] => {
    const one = readCase(scenario);
    const sources = (scenario.get("setup")?.all("files") ?? []).filter(({ isMap }) => isMap);
    if (!one) return [];
    const files = [...one.files, ...inputsOf(sources)];
    return [withDetails({ ...one, files }, (_, skill) => detailsOf(skill, scenario))];
  });
  return { format: "dotnet", cases, rejections: () => dotnetRejections(root) };
}
