import type { Datum } from "../../../skill/facts/datum.ts";
import { syntaxOf } from "../data/parse.ts";
import type { Includes } from "./includes.ts";
import { basesOf, dereferenced, resolved, withValues } from "./promptfoo-references.ts";

/** One test, after those that it inherits from: the default test, then its scenario's settings. */
export type Layers = readonly Datum[];

const MOST_SCENARIO_TESTS = 2000;
const SCRIPT_OR_SHEET = /^([^:#]+\.(?:py|[cm]?[jt]s|xlsx?))(?::(\w+)|#.*)?$/;
const DATASET =
  /^(?:huggingface:\/\/datasets\/|https:\/\/docs\.google\.com\/spreadsheets\/|https:\/\/[\w-]+\.sharepoint\.com\/|az:\/\/|langfuse:\/\/)./;

/** A row of a table has its variables and checks side by side. */
function isRow(test: Datum): boolean {
  return !test.get("vars", "assert") && (syntaxOf(test.file.path) === "CSV" || expectedCells(test).length > 0);
}

export function expectedCells(test: Datum): Datum[] {
  return test.all(...test.keys.filter((key) => key.startsWith("__expected"))).filter(({ text }) => text !== "");
}

/** The maps that hold a test's variables. A later one wins. */
export function variableHolders(layers: Layers, includes: Includes): Datum[] {
  return layers.flatMap((layer) =>
    isRow(layer) ? layer : resolved(layer.get("vars"), includes).map((vars) => withValues(vars, includes)),
  );
}

/** The checks that a layer lists, with those of each `assert-set` resolved too. */
export function assertsOf(layer: Datum, includes: Includes, depth = 3): Datum[] {
  return resolved(layer.get("assert"), includes).map((written) => {
    const check = withValues(written, includes);
    if (depth === 0 || !check.get("assert")) return check;
    const assert = assertsOf(written, includes, depth - 1).map(({ value }) => value);
    return check.holding({ ...(check.value as object), assert });
  });
}

/** A script, a workbook or a hosted data set. Only promptfoo can say which tests it gives. */
function isGenerator(source: Datum, includes: Includes): boolean {
  const reference = source.scalar("path") ?? source;
  if (DATASET.test(reference.text)) return true;
  const [, path, name] = SCRIPT_OR_SHEET.exec(reference.text.replace(/^file:\/\//, "")) ?? [];
  const file =
    path === undefined ? undefined : includes.existing(reference.holding(path), basesOf(reference, includes));
  if (!file || /\.xlsx?$/.test(file.path)) return file !== undefined;
  return file.text.includes(name ?? (file.path.endsWith(".py") ? "generate_tests" : "export"));
}

function testsIn(holder: Datum, includes: Includes): { tests: Datum[]; isGenerated: boolean } {
  const sources = holder.isList ? holder.items : (dereferenced(holder.get("tests"), includes)?.items ?? []);
  const isSource = (one: Datum): boolean =>
    !one.isMap || (one.scalar("path") !== undefined && !one.get("vars", "assert"));
  return {
    tests: sources.flatMap((one) => resolved(isSource(one) ? (one.get("path") ?? one) : one, includes)),
    isGenerated: sources.filter((one) => isSource(one) && isGenerator(one, includes)).length > 0,
  };
}

/** Every test of a config or of a file of tests. A scenario runs each of its tests with each of its settings. */
export function promptfooTests(root: Datum, includes: Includes): { tests: Layers[]; isGenerated: boolean } {
  const own = testsIn(root, includes);
  const tests: Layers[] = own.tests.map((test) => [test]);
  let { isGenerated } = own;
  for (const scenario of resolved(root.get("scenarios"), includes)) {
    // It runs once for each of its settings, so with an empty list not at all.
    if (scenario.get("config")?.isList && scenario.all("config").length === 0) continue;
    const inner = testsIn(scenario, includes);
    const settings = resolved(scenario.get("config"), includes);
    isGenerated ||= inner.isGenerated;
    for (const shared of settings.length > 0 ? settings.map((one) => [one]) : [[]]) {
      if (tests.length > own.tests.length + MOST_SCENARIO_TESTS) break;
      if (!scenario.get("tests") && shared.length > 0) tests.push(shared);
      for (const test of inner.tests) tests.push([...shared, test]);
    }
  }
  return { tests, isGenerated };
}
