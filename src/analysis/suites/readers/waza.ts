import type { Datum } from "../../../skill/facts/datum.ts";
import { absolute, dirname } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import { wazaExpected, wazaGrader } from "../checks/waza.ts";
import { type CaseDetails, withDetails } from "../details.ts";
import { wazaRejections } from "../rejections/waza.ts";
import { type EvalCase, textAt } from "../types.ts";
import { assertionsOf, readCase } from "./case.ts";
import { inherited } from "./case-details.ts";
import { inputAt, mappedInput } from "./case-inputs.ts";
import type { Includes } from "./includes.ts";
import { type SuiteContent, withDefaults } from "./reader.ts";

/** The scaffold carries no marker, and this prompt of it is also a fair negative in a suite that someone wrote. */
const SCAFFOLD_NEGATIVE = "What is the weather today?";

function detailsOf(skill: Skill, root: Datum, task: Datum, details: CaseDetails): Partial<CaseDetails> {
  const base = dirname(root.file.path);
  const fixtures = [absolute(base, task.scalar("context_dir")?.text ?? "fixtures")];
  const expected = task.get("expected");
  return {
    ...inherited(details, root.get("config")),
    checks: [
      ...(expected?.isMap ? wazaExpected(skill, expected) : []),
      ...[...task.all("graders"), ...root.all("graders")].flatMap((grader) => wazaGrader(skill, grader)),
    ],
    inputs: task
      .get("inputs")
      ?.all("files")
      .map((entry) =>
        entry.isMap ? mappedInput(skill, entry, fixtures) : inputAt(skill, entry, entry.text, fixtures),
      ),
  };
}

function readTask(root: Datum, task: Datum, includes: Includes): EvalCase[] {
  const page = task.get("inputs")?.scalar("prompt_file");
  const prompt = page && includes.existing(page);
  const one = readCase(task, prompt && textAt(prompt));
  return one ? [withDetails(one, (details, skill) => detailsOf(skill, root, task, details))] : [];
}

export function readWaza(root: Datum, includes: Includes): SuiteContent | undefined {
  const sources = root.all("tasks", "tasks_from");
  const isWaza = root.get("skill") || sources.some(({ text }) => /\.ya?ml$/.test(text));
  if (!isWaza || !root.get("tasks", "tasks_from") || sources.some(({ isMap }) => isMap)) return undefined;
  const tasks = sources.flatMap((source) => includes.follow(source)).flatMap(({ items }) => items);
  const cases = tasks
    .flatMap((task) => readTask(root, task, includes))
    .map((one): EvalCase => (one.prompt.text === SCAFFOLD_NEGATIVE ? { ...one, stock: true } : one));
  const assertions = root.all("graders").flatMap(assertionsOf);
  return {
    format: "waza",
    cases: withDefaults(cases, { assertions, trials: root.get("config")?.count("trials_per_task") }),
    rejections: () => wazaRejections(root, tasks),
  };
}
