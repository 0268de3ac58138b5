import type { Datum } from "../../../skill/facts/datum.ts";
import { basename } from "../../../skill/paths.ts";
import type { ReadDetails } from "../details.ts";
import type { EvalCase, EvalText } from "../types.ts";
import { assertionsOf, code, readCase } from "./case.ts";
import { exactText } from "./case-details.ts";
import type { Includes } from "./includes.ts";
import { PROMPT_KEYS } from "./keys.ts";
import { markOf } from "./marks.ts";
import { promptfooDetails, SKILL_FILE } from "./promptfoo-details.ts";
import { CONFIG_FILE, dereferenced, promptsOf, resolved } from "./promptfoo-references.ts";
import { assertsOf, expectedCells, type Layers, promptfooTests, variableHolders } from "./promptfoo-tests.ts";
import { type SuiteContent, withDefaults } from "./reader.ts";

function variablesIn(holders: readonly Datum[]): Map<string, Datum> {
  const pairs = holders.flatMap((holder) =>
    holder.keys.flatMap((key) => {
      const value = key.startsWith("__") ? undefined : holder.get(key)?.items[0];
      return value ? [[key, value] as const] : [];
    }),
  );
  return new Map(pairs);
}

function skillFilesIn(values: readonly Datum[]): string[] {
  return values.map(({ text }) => text).filter((text) => SKILL_FILE.test(text));
}

/** The variable's name is the author's choice: a usual one, or else the longest text. */
function promptOf(variables: ReadonlyMap<string, Datum>, includes: Includes): EvalText | undefined {
  const texts = [...variables.values()].filter(({ text }) => !SKILL_FILE.test(text));
  const chosen =
    PROMPT_KEYS.map((key) => variables.get(key)).find((one) => one?.text) ??
    texts.sort((a, b) => b.text.length - a.text.length)[0];
  return chosen?.text.startsWith("file://") ? includes.pageOrText(chosen) : chosen;
}

/** A prompt of the config that needs no variable. */
function literalPrompt(root: Datum, includes: Includes): EvalText | undefined {
  return promptsOf(root, includes)
    .map((one) => one.scalar("raw", "id") ?? one)
    .map((one) => (one.text.startsWith("file://") && !SKILL_FILE.test(one.text) ? includes.pageOrText(one) : one))
    .find(({ text }) => text !== "" && !/\{\{|^file:/.test(text));
}

function readChecks(layers: Layers, includes: Includes): Required<Pick<EvalCase, "assertions" | "reaches" | "avoids">> {
  const checks = layers
    .flatMap((layer) => assertsOf(layer, includes))
    .flatMap((check) => check.get("assert")?.items ?? check);
  const typeOf = (check: Datum): string => check.get("type")?.text ?? "";
  const named = (wanted: boolean): string[] =>
    checks
      .filter((check) => typeOf(check).endsWith("skill-used"))
      .flatMap((check) =>
        check.all("value").filter((value) => (typeOf(check) === "skill-used" && value.count("max") !== 0) === wanted),
      )
      .flatMap((value) => (value.isMap ? value.texts("name", "pattern") : value.text));
  const assertions = checks.filter((check) => !typeOf(check).endsWith("skill-used")).flatMap(assertionsOf);
  return {
    assertions: [...assertions, ...layers.flatMap(expectedCells).map(code)],
    reaches: named(true),
    avoids: named(false),
  };
}

function isPromptfoo(root: Datum): boolean {
  const isConfig = root.get("providers", "targets") ?? CONFIG_FILE.test(basename(root.file.path));
  if (isConfig && root.get("tests", "scenarios", "defaultTest")) return true;
  const listed = root.isList ? root.items : root.all("tests");
  return listed.some((test) => test.get("vars") ?? test.keys.some((key) => /^__expected./.test(key)));
}

/** A config, or a file of tests that one refers to. */
export function readPromptfoo(written: Datum, includes: Includes): SuiteContent | undefined {
  // A JSON schema starts with `$ref` too, so only the name says that this one is a config's.
  const root = (CONFIG_FILE.test(basename(written.file.path)) && dereferenced(written, includes)) || written;
  if (!isPromptfoo(root)) return undefined;
  const defaults = resolved(root.get("defaultTest"), includes).slice(0, 1);
  const shared = readChecks(defaults, includes);
  const sharedVariables = variablesIn(variableHolders(defaults, includes));
  const { tests, isGenerated } = promptfooTests(root, includes);
  // With no tests at all, promptfoo runs the default test once.
  const listed = root.isMap && !root.get("tests", "scenarios") ? [[root.holding({})]] : tests;
  let fallback: { prompt: EvalText | undefined } | undefined;
  const cases = listed.flatMap((layers): EvalCase[] => {
    const test = layers.at(-1) as Datum;
    const variables = variablesIn(variableHolders(layers, includes));
    const own = promptOf(variables, includes) ?? test.scalar(...PROMPT_KEYS);
    if (!own) fallback ??= { prompt: literalPrompt(root, includes) ?? promptOf(sharedVariables, includes) };
    const one = readCase(test, own ?? fallback?.prompt);
    if (!one) return [];
    const { assertions, reaches, avoids } = readChecks(layers, includes);
    const isAlone = test.get("options")?.get("disableDefaultAsserts")?.value === true;
    const routing = reaches.length || avoids.length || isAlone ? { reaches, avoids } : shared;
    const about = [...(one.about ?? []), ...skillFilesIn([...variables.values()])];
    const details: ReadDetails = (skill) => promptfooDetails(skill, root, layers, exactText(one.prompt));
    const placeholder = markOf(...layers, ...defaults);
    const read = { ...one, ...routing, assertions, about, placeholder, hasContext: variables.size > 1, details };
    return isAlone ? [read] : withDefaults([read], shared);
  });
  const about = skillFilesIn([...sharedVariables.values(), ...promptsOf(root, includes)]);
  return { format: "promptfoo", cases, about, ...(isGenerated && { declared: {} }) };
}
