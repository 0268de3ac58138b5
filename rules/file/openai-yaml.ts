import type { MisplacedKey } from "../../src/analysis/hosts/openai-keys.ts";
import { misnamedOpenaiYaml, type OpenaiFault, openaiYaml } from "../../src/analysis/hosts/openai-yaml.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import { HOSTS } from "../../src/generated/hosts.ts";
import { type Diagnostic, excerpt, listOf, skillRule } from "../../src/kit.ts";

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  boolean: "true or false, without quotes",
  array: "a list",
  object: "a map",
  integer: "a whole number",
};

function explain({ path, error: { keyword, params, message } }: OpenaiFault): [cause: string, help: string] {
  const name = path.length > 0 ? `\`${path.join(".")}\`` : "The top level";
  if (keyword === "type") return [`${name} has the wrong type`, `Make it ${TYPE_NAMES[[params.type].flat()[0]]}.`];
  if (keyword === "required")
    return [`${name} has no \`${params.missingProperty}\``, "Give each tool a `type` and a `value`."];
  if (keyword === "maxLength") return [`${name} is over ${params.limit} characters`, "Shorten it."];
  if (keyword !== "pattern") return [`${name} ${message}`, "Correct the value."];
  if (path.includes("brand_color"))
    return [`${name} is not a colour of the form #RRGGBB`, 'Write six hex digits in quotes, such as "#1A73E8".'];
  return [
    `${name} is not a relative path under assets/`,
    "Move the icon into assets/, and name it from the skill's folder.",
  ];
}

/** The keys that belong in one section are one finding. */
function* strays(misplaced: readonly MisplacedKey[]): Iterable<Diagnostic> {
  for (const [home, keys] of groupBy(misplaced, (one) => one.home)) {
    const { at, under } = keys[0] as MisplacedKey;
    const names = (pick: "key" | "typed"): string =>
      listOf(
        keys.map((one) => `\`${excerpt(one[pick], 40)}\``),
        "and",
        6,
      );
    const where = under === home ? "in that spelling" : under ? `under \`${excerpt(under, 40)}\`` : "at the top level";
    yield {
      at,
      subject: `misplaced ${home}`,
      severity: "warning",
      message: `Codex does not read ${names("typed")} ${where}, so ${keys.length === 1 ? "it has" : "they have"} no effect`,
      help: `Write ${names("key")} directly under a top-level \`${home}:\`.`,
    };
  }
}

export default skillRule({
  summary: "Keep agents/openai.yaml readable by Codex, which discards it at the first error.",
  severity: "error",

  *check(skill): Iterable<Diagnostic> {
    const misnamed = misnamedOpenaiYaml(skill);
    if (misnamed) {
      yield {
        file: misnamed,
        subject: "name",
        severity: "warning",
        message: "Codex reads only agents/openai.yaml, so nothing in openai.yml has any effect",
        help: "Rename the file to openai.yaml.",
      };
    }
    const found = openaiYaml(skill);
    if (!found) return;
    const { file, syntax, faults, misplaced, asksManual } = found;
    const discards = `so Codex discards the whole file${asksManual ? " and shows the model this user-only skill" : ""}`;
    const severity = skill.settings.targets.ids.some((id) => HOSTS[id].readsOpenaiYaml) ? "error" : "warning";
    if (syntax) {
      yield {
        file,
        at: syntax.at,
        severity,
        message: `The file is not valid YAML (${excerpt(syntax.cause, 100)}), ${discards}`,
        help: "Quote any value that holds `: ` or starts with a symbol, give each key once, and save the file as UTF-8.",
      };
    }
    for (const stray of strays(misplaced)) yield { file, ...stray };
    for (const fault of faults) {
      const [cause, help] = explain(fault);
      yield {
        file,
        at: fault.at,
        subject: fault.path.join("."),
        severity: fault.fatal ? severity : "warning",
        message: `${cause}, ${fault.fatal ? discards : "so Codex ignores it"}`,
        help,
      };
    }
  },
});
