import type { Datum } from "../../../skill/facts/datum.ts";
import { basename, child } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import { assertion, weighted } from "../checks/build.ts";
import type { CaseDetails, StatedCheck } from "../details.ts";
import { textAt } from "../types.ts";
import { assertionsOf, skillsNamedBy } from "./case.ts";
import { inputAt } from "./case-inputs.ts";
import { Includes } from "./includes.ts";
import { WORDING_KEYS } from "./keys.ts";
import { markOf, markOfPage } from "./marks.ts";
import type { SuiteContent } from "./reader.ts";

const INPUT_FOLDERS = ["inputs", "resources"];

function criterionOf(item: Datum): StatedCheck[] {
  const text = item.isMap ? [...new Set(item.texts(...WORDING_KEYS).reverse())].join(": ") : item.text;
  return weighted([assertion(text)], item.count("max_score", "weight"));
}

function detailsOf(
  skill: Skill,
  folder: string,
  prompt: string,
  criteria: Datum | undefined,
  items: readonly Datum[],
): CaseDetails {
  const { repo } = skill;
  const scenario = new Includes(repo).data(child(folder, "scenario.json"));
  const beside = INPUT_FOLDERS.map((to) => ({ to, from: child(folder, to) })).filter(({ from }) => repo.stat(from));
  const isHosted = scenario?.get("fixture", "fixtures", "setup") ?? repo.stat(child(folder, "setup.sh"));
  return {
    name: basename(folder),
    prompts: [prompt],
    checks: items.flatMap(criterionOf),
    expectedOutput: criteria?.scalar("context")?.text,
    inputs: [...beside, ...(scenario?.all("include").map((path) => inputAt(skill, path, path.text, [folder])) ?? [])],
    obstacle:
      items.length === 0 ? "it has no criteria" : isHosted && "it needs a fixture or a set-up that Tessl prepares",
  };
}

export function readTessl(folder: string, names: ReadonlySet<string>, includes: Includes): SuiteContent | undefined {
  if (!names.has("task.md") || !names.has("criteria.json")) return undefined;
  const criteria = includes.data(child(folder, "criteria.json"));
  const checks = criteria?.isList ? criteria.items : (criteria?.all("checklist", "criteria") ?? []);
  const prompt = textAt(includes.open(child(folder, "task.md")));
  const assertions = checks.flatMap(assertionsOf);
  return {
    format: "tessl",
    cases: [
      {
        prompt,
        assertions,
        placeholder: markOf(criteria) ?? markOfPage(prompt.file),
        files: [],
        trigger: "unknown",
        labels: basename(folder),
        details: (skill) => detailsOf(skill, folder, prompt.text, criteria, checks),
      },
    ],
    about: criteria && skillsNamedBy(criteria),
  };
}
