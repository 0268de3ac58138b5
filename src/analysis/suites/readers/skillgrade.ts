import type { Datum } from "../../../skill/facts/datum.ts";
import { dirname } from "../../../skill/paths.ts";
import { withDetails } from "../details.ts";
import { skillgradeRejections } from "../rejections/skillgrade.ts";
import type { EvalAssertion, EvalCase } from "../types.ts";
import { code, inputsOf, prose, readCase } from "./case.ts";
import type { Includes } from "./includes.ts";
import { type SuiteContent, withDefaults } from "./reader.ts";
import { skillgradeDetails } from "./skillgrade-details.ts";
import { imported, importedRoot } from "./skillgrade-imports.ts";

/** A grader of skillgrade or of skill-eval, its forerunner. */
export function graderOf(grader: Datum, includes: Includes, base?: string): EvalAssertion[] {
  const rubric = grader.scalar("rubric");
  if (rubric) return [prose(includes.pageOrText(rubric, base))];
  const command = grader.scalar("run", "command");
  return command && command.text !== "true" ? [code(command)] : [];
}

export function readSkillgrade(written: Datum, includes: Includes): SuiteContent | undefined {
  const root = importedRoot(written, includes);
  if (!root.all("tasks").some((task) => task.get("instruction", "$import"))) return undefined;
  // An imported task's paths start from its own folder, or else from the suite's.
  const base = dirname(written.file.path);
  const [defaults] = imported(root.get("defaults"), includes);
  const tasks = imported(root.get("tasks"), includes).map((task) => ({
    task,
    graders: imported(task.get("graders"), includes),
    workspace: imported(task.get("workspace"), includes),
  }));
  const cases = tasks.flatMap(({ task, graders, workspace }): EvalCase[] => {
    const instruction = task.get("instruction");
    const one = readCase(task, instruction && includes.pageOrText(instruction, base));
    if (!one) return [];
    const assertions = graders.flatMap((grader) => graderOf(grader, includes, base));
    const parts = { base, task, defaults, graders, workspace };
    return [
      withDetails({ ...one, assertions, files: inputsOf(workspace) }, (details, skill) =>
        skillgradeDetails(skill, parts, details),
      ),
    ];
  });
  return {
    format: "skillgrade",
    cases: withDefaults(cases, { trials: defaults?.count("trials") }),
    rejections: () => skillgradeRejections(written, defaults, tasks),
  };
}
