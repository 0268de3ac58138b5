import { excerpt, nearest } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import type { EvalProblem } from "../types.ts";
import { patternRejections } from "./patterns.ts";

// From `EvalSchema.cs` in dotnet/skills. It passes over keys that it does not know, and throws where one is missing.

const REQUIRED = new Map<string, readonly string[]>([
  ["file_exists", ["path"]],
  ["file_not_exists", ["path"]],
  ["file_contains", ["path", "value"]],
  ["file_not_contains", ["path", "value"]],
  ["output_contains", ["value"]],
  ["output_not_contains", ["value"]],
  ["output_matches", ["pattern"]],
  ["output_not_matches", ["pattern"]],
  ["exit_success", []],
  ["run_command_and_assert", []],
]);
const REFUSED = "so dotnet's skill-validator refuses the whole suite";

function* faultsOfAssertion(assertion: Datum): Generator<EvalProblem> {
  const type = assertion.scalar("type");
  if (!type) return;
  const required = REQUIRED.get(type.text);
  // The validator gains types, so only a slip for one that it has is sure to be wrong.
  const meant = required ? undefined : nearest(type.text, REQUIRED.keys());
  if (meant) {
    const message = `There is no assertion of the type "${excerpt(type.text, 40)}", ${REFUSED}`;
    yield { at: type, message, help: `Did you mean \`${meant}\`?` };
  }
  for (const key of required?.filter((one) => !assertion.scalar(one)) ?? []) {
    const other = assertion.keys.find((one) => one !== "type" && !required?.includes(one));
    yield {
      at: type,
      message: `This \`${type.text}\` assertion has no \`${key}\`, ${REFUSED}`,
      help: other ? `Add \`${key}\`, or rename \`${excerpt(other, 40)}\` to it.` : `Add \`${key}\`.`,
    };
  }
}

/** Other harnesses have `scenarios` too. These are told by the file's name and the validator's types of assertion. */
function isForDotnet(root: Datum): boolean {
  const assertions = root.all("scenarios").flatMap((scenario) => scenario.all("assertions"));
  return root.file.path.endsWith("/eval.yaml") && assertions.some((one) => REQUIRED.has(one.get("type")?.text ?? ""));
}

export function dotnetRejections(root: Datum): EvalProblem[] {
  if (!isForDotnet(root)) return patternRejections(root, "any");
  const scenarios = root.all("scenarios").filter(({ isMap }) => isMap);
  // Where none has a name, they go by another key, and so have another runner.
  const unnamed = scenarios.filter((one) => !one.scalar("name"));
  return [
    ...(unnamed.length < scenarios.length ? unnamed : []).map((at) => ({
      at,
      message: `This scenario has no \`name\`, ${REFUSED}`,
      help: "Give the scenario a `name`.",
    })),
    ...scenarios.flatMap((scenario) => scenario.all("assertions").flatMap((one) => [...faultsOfAssertion(one)])),
    ...patternRejections(root, "dotnet"),
  ];
}
