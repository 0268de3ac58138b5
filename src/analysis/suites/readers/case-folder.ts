import { Datum } from "../../../skill/facts/datum.ts";
import { basename, child } from "../../../skill/paths.ts";
import { assertion, cannotRun } from "../checks/build.ts";
import { syntaxOf } from "../data/parse.ts";
import type { ReadDetails, StatedCheck } from "../details.ts";
import { type EvalText, textAt } from "../types.ts";
import { code, leavesOf, promptOf } from "./case.ts";
import { NEEDS_MCP } from "./case-details.ts";
import { contentsOf } from "./case-inputs.ts";
import type { Includes } from "./includes.ts";
import { markOf, markOfPage } from "./marks.ts";
import type { SuiteContent } from "./reader.ts";

const PROMPT_FILE = /^(?:(?:prompt|task|query|input|report)\.(?:md|txt)|input\.(?:ya?ml|json))$/;
const EXPECTED_FILE = /^(?:expected(?:[-_]\w+)?|expectations?|annotations|scenario|rubric|criteria|assertions)\.\w+$/;

export function isCaseFolder(names: ReadonlySet<string>): boolean {
  const all = [...names];
  return all.some((name) => PROMPT_FILE.test(name)) && all.some((name) => EXPECTED_FILE.test(name));
}

function promptIn(path: string, includes: Includes): EvalText {
  const data = syntaxOf(path) && includes.data(path);
  return (data && promptOf(data)) || textAt(includes.open(path));
}

/** A page says what is expected in words. Data is for a harness that knows what its keys mean. */
function checkOf({ text, file }: EvalText): StatedCheck {
  return syntaxOf(file.path)
    ? cannotRun(basename(file.path), "it is data for the author's own harness")
    : assertion(text);
}

/** A home-grown layout: one file holds the input and another what is expected of it. */
export function readCaseFolder(
  folder: string,
  names: ReadonlySet<string>,
  includes: Includes,
): SuiteContent | undefined {
  const inputs = [...names].filter((name) => PROMPT_FILE.test(name));
  const input = inputs.find((name) => !/^(?:input|report)/.test(name)) ?? inputs[0];
  if (input === undefined) return undefined;
  const assertions = [...names]
    .filter((name) => EXPECTED_FILE.test(name))
    .map((name) => child(folder, name))
    .filter(
      (path) =>
        !syntaxOf(path) || includes.data(path)?.items.some((one) => one.keys.length > 0 || leavesOf(one).length > 0),
    )
    .map((path) => code(textAt(includes.open(path))));
  const sets = names.has("skill-sets.yaml") ? includes.data(child(folder, "skill-sets.yaml")) : undefined;
  const prompt = promptIn(child(folder, input), includes);
  const placeholder = prompt instanceof Datum ? markOf(prompt.root) : markOfPage(prompt.file);
  const details: ReadDetails = ({ repo }) => ({
    name: basename(folder),
    prompts: [prompt.text],
    checks: assertions.map(({ wording }) => checkOf(wording)),
    inputs: contentsOf(repo, child(folder, "context")),
    obstacle:
      input.startsWith("report") || (syntaxOf(input) && !(prompt instanceof Datum))
        ? "its prompt is put together by the author's own harness"
        : undefined,
    taskObstacle: sets?.all("sets").every((set) => set.get("mcp_servers")) ? NEEDS_MCP : undefined,
  });
  return {
    format: "case-folder",
    cases: [
      {
        prompt,
        assertions,
        files: [],
        hasContext: true,
        trigger: "unknown",
        labels: basename(folder),
        placeholder,
        details,
      },
    ],
    about: sets?.all("sets").flatMap((set) => set.texts("skills")),
  };
}
