import type { ErrorObject } from "ajv";
import { excerpt, listOf } from "../../base/text/wording.ts";
import evalsErrors from "../../generated/validators/evals.ts";
import triggerSetErrors from "../../generated/validators/trigger-set.ts";
import type { Datum } from "../../skill/facts/datum.ts";
import { flagOf } from "./readers/case.ts";
import { caseLists, casesIn } from "./readers/case-list.ts";
import type { SuiteContent } from "./readers/reader.ts";
import { type EvalProblem, hasExpectedResult } from "./types.ts";

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

function typeName({ value, isList }: Datum): string {
  if (typeof value === "string") return `the text "${excerpt(value, 30)}"`;
  return isList ? "a list" : value !== null && typeof value === "object" ? "an object" : String(value);
}

function wrongType(at: Datum, subject: string, wanted: string): EvalProblem {
  return { at, message: `${subject} must be ${wanted}, and is ${typeName(at)}`, help: `Write it as ${wanted}.` };
}

function noPrompt(at: Datum): EvalProblem {
  const help = "Add `prompt` (`query` in a trigger set) with what a user would type.";
  return { at, message: "This case has no prompt, so there is nothing to run", help };
}

/** The schemas list the usual spellings. One that only a reader knows is no fault. */
function schemaProblem(root: Datum, { keyword, instancePath, schemaPath, params }: ErrorObject): EvalProblem | [] {
  const path = instancePath.split("/").slice(1);
  const at = root.at(path);
  if (keyword === "anyOf") return at.isMap && casesIn(at).length === 0 ? noPrompt(at) : [];
  if (keyword === "required") {
    const isUnlabelled = !schemaPath.includes("anyOf") && casesIn(at)[0]?.trigger === "unknown";
    const message = "This query has no `should_trigger`, so no outcome can pass or fail it";
    return isUnlabelled ? { at, message, help: "Add `should_trigger`, as true or false." } : [];
  }
  const key = path.findLast((part) => !/^\d+$/.test(part));
  const isItem = path.length > 0 && path.at(-1) !== key;
  const subject = key === undefined ? (isItem ? "A case" : "The suite") : `${isItem ? "An item of " : ""}\`${key}\``;
  const types = [params.type].flat().flatMap((type: string) => TYPE_NAMES[type] ?? []);
  const wanted = listOf(types.slice(0, isItem || key === "id" || key === undefined ? 2 : 1), "or");
  return wrongType(at, subject, wanted);
}

function schemaErrors(root: Datum, name: string, content: SuiteContent | undefined): ErrorObject[] | undefined {
  if (!name.endsWith(".json")) return undefined;
  const isQuery = (item: Datum): boolean => item.get("query") !== undefined && item.keys.length <= 3;
  const items = root.isList ? root.items : [];
  const isLabelled = items.some((item) => item.get("should_trigger")) || /trigger|queries/.test(name);
  if (isLabelled && items.some(isQuery) && !content?.cases.some(hasExpectedResult)) {
    return triggerSetErrors(root.value);
  }
  return name === "evals.json" || (content && root.get("evals")) ? evalsErrors(root.value) : undefined;
}

function* repeatedIds({ items }: Datum): Generator<EvalProblem> {
  const seen = new Set<string>();
  for (const at of items.flatMap((item) => item.scalar("id") ?? [])) {
    if (seen.has(at.text)) {
      const message = `The id "${excerpt(at.text, 40)}" is used twice, so one case's results would overwrite the other's`;
      yield { at, message, help: "Give each case an id of its own." };
    }
    seen.add(at.text);
  }
}

/** What a schema would catch, for the lists that have none. */
function* brokenCases({ items }: Datum): Generator<EvalProblem> {
  for (const item of items) {
    const at = item.scalar("should_trigger");
    if (item.get("should_trigger", "expected_output", "assertions") && casesIn(item).length === 0) yield noPrompt(item);
    else if (at && flagOf(at.text) === "unknown") {
      yield wrongType(at, "`should_trigger`", "true or false");
    }
  }
}

/** The ways in which a list of cases that parses is still broken. */
export function checkShape(root: Datum, name: string, content: SuiteContent | undefined): EvalProblem[] {
  if (content && !["case-list", "trigger-set", "dotnet"].includes(content.format)) return [];
  const lists = content ? caseLists(root) : [];
  const errors = schemaErrors(root, name, content)?.flatMap((error) => schemaProblem(root, error));
  return [
    ...(errors ?? lists.flatMap((list) => [...brokenCases(list)])),
    ...lists.flatMap((list) => [...repeatedIds(list)]),
  ];
}
