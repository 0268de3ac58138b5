import type { ErrorObject } from "ajv";
import { isNode } from "yaml";
import { fact } from "../../base/fact.ts";
import { isRecord } from "../../base/text/collections.ts";
import type { Span } from "../../base/text/span.ts";
import schemaErrors from "../../generated/validators/openai-yaml.ts";
import { parseYaml, type Yaml } from "../../skill/facts/yaml.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { libyaml } from "./loader.ts";
import { type MisplacedKey, misplacedKeys } from "./openai-keys.ts";

/** A value that breaks the schema. */
export interface OpenaiFault {
  readonly path: readonly string[];
  readonly at: Span;
  readonly error: ErrorObject;
  /** A wrong type makes Codex discard the whole file. Any other fault costs only the value. */
  readonly fatal: boolean;
}

/** `agents/openai.yaml`, as Codex reads it. */
export interface OpenaiYaml {
  readonly file: TextFile;
  /** Why it does not parse. Codex makes no repair here. */
  readonly syntax: { readonly at: Span; readonly cause: string } | undefined;
  readonly faults: readonly OpenaiFault[];
  readonly misplaced: readonly MisplacedKey[];
  /** It asks that only a person invoke the skill, whether or not Codex gets to see that. */
  readonly asksManual: boolean;
  readonly discarded: boolean;
}

function syntaxOf({ lines, encoding }: TextFile, { error, repeats }: Yaml): OpenaiYaml["syntax"] {
  const at = lines.spanOf(lines.lineAt(error?.offset ?? repeats[0]?.range?.[0] ?? 0));
  if (!encoding.startsWith("utf-8")) return { at, cause: "it is not saved as UTF-8" };
  if (error?.code === "BLOCK_AS_IMPLICIT_KEY") return { at, cause: "a `: ` in an unquoted value starts a mapping" };
  return { at, cause: error?.message ?? "this key is given twice" };
}

function faultsOf(values: unknown, { document }: Yaml): OpenaiFault[] {
  return schemaErrors(values).flatMap((error) => {
    const path = error.instancePath.split("/").slice(1);
    const value = path.reduce((holder, key) => (holder as Record<string, unknown>)[key], values);
    // Codex reads any scalar as text.
    if (error.keyword === "type" && String(error.params.type).includes("string") && typeof value !== "object")
      return [];
    const node = document?.getIn(path, true);
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    return [{ path, at: { start, end }, error, fatal: ["type", "minimum", "maximum"].includes(error.keyword) }];
  });
}

/** The file under a name that Codex does not look for, where there is none that it does. */
export function misnamedOpenaiYaml(skill: Skill): TextFile | undefined {
  const { files } = skill.bundle;
  return files.has("agents/openai.yml") && !files.has("agents/openai.yaml")
    ? skill.open("agents/openai.yml")
    : undefined;
}

export const openaiYaml = fact((skill: Skill): OpenaiYaml | undefined => {
  const file = skill.open("agents/openai.yaml");
  if (!file || file.problem !== undefined) return undefined;
  const yaml = parseYaml(file.text);
  if (yaml.problem) return undefined;
  const standard = yaml.value !== undefined && yaml.repeats.length === 0;
  const values = standard ? yaml.value : libyaml({ types: true })(file.text);
  const parses = values !== undefined && file.encoding.startsWith("utf-8");
  const faults = parses ? faultsOf(values, yaml) : [];
  const discarded = !parses || faults.some(({ fatal }) => fatal);
  const asksManual = discarded
    ? /^[ \t]*allow_implicit_invocation:[ \t]*["']?(?:false|no|off)\b/im.test(file.text)
    : isRecord(values) && isRecord(values.policy) && values.policy.allow_implicit_invocation === false;
  const misplaced = discarded ? [] : misplacedKeys(yaml.document);
  return { file, syntax: parses ? undefined : syntaxOf(file, yaml), faults, misplaced, asksManual, discarded };
});
