import { SIDES } from "../../analysis/results/outages.ts";
import type { StepMeans, UncertainCheck } from "../../analysis/results/task-details.ts";
import { groupBy } from "../../base/text/collections.ts";
import { capitalized, formatCount, listOf, plural } from "../../base/text/wording.ts";
import type { JudgedResults } from "./judge.ts";
import type { NotRunGroup } from "./run-details.ts";
import { firstFew, itemsOf, type ReportItem, type ReportSection } from "./section.ts";

export function errorSection({ arms, triggers }: JudgedResults): ReportSection {
  const counted = [
    ...arms.map((one) => ({ ...one, text: `${plural(one.errors, "run")} ${SIDES[one.arm]}` })),
    ...(triggers ? [{ ...triggers, text: plural(triggers.errors, "trigger run") }] : []),
  ];
  const items = counted
    .filter(({ errors }) => errors > 0)
    .map(({ text, errorReasons }) => ({
      text,
      details: errorReasons.map(({ reason, runs }) => `${reason} (${plural(runs, "run")})`),
    }));
  return { title: "Errors, left out of every figure", items };
}

function uncertainItem({ case: name, text, evidence, file }: UncertainCheck): ReportItem {
  return { text: `${name}: ${text}${evidence ? `: ${evidence}` : ""}`, details: [file] };
}

export function uncertainSection({ uncertain = [] }: JudgedResults, verbose: boolean): ReportSection {
  const how =
    "To settle one, use `skill-doctor evals review`. Or set its `passed` in that file, and run `skill-doctor evals grade`.";
  return {
    title: "Uncertain checks, for a person",
    items: [...firstFew(uncertain.map(uncertainItem), verbose), ...itemsOf([uncertain.length > 0 && how])],
  };
}

export function useSection(results: JudgedResults, verbose: boolean): ReportSection {
  const { agent, arms, notLoaded, skillChecks = [], files } = results;
  const runs = arms.find(({ arm }) => arm === "with")?.runs ?? 0;
  const title = "Use of the skill, which is outside the gain";
  if (agent === undefined || runs === 0) return { title, items: [] };
  const checks = skillChecks
    .toSorted((a, b) => a.passes / a.runs - b.passes / b.runs)
    .map((one) => `${one.case}: ${one.text}: passed ${one.passes} of ${plural(one.runs, "run")}`);
  const reads = (files ?? [])
    .toSorted((a, b) => b.reads - a.reads)
    .map((one) => `${one.path}: read in ${formatCount(one.reads)} of ${plural(one.runs, "run")}`);
  const loading = itemsOf([
    notLoaded === undefined && "What the agent loaded and read could not be seen, as it reported no steps.",
    notLoaded ? `It was never loaded in ${formatCount(notLoaded)} of the ${plural(runs, "run")} that had it.` : false,
  ]);
  return { title, items: [...loading, ...firstFew(itemsOf(checks), verbose), ...firstFew(itemsOf(reads), verbose)] };
}

function describeMeans({ arm, completion, correctness, execution }: StepMeans): string {
  return `${[completion, correctness, execution].map((score) => Number(score.toFixed(2))).join(" / ")} ${SIDES[arm]}`;
}

export function stepSection({ steps = [] }: JudgedResults, verbose: boolean): ReportSection {
  const lines = [...groupBy(steps, (one) => `${one.case}, ${one.step}`)].map(
    ([step, sides]) => `${step}: ${sides.map(describeMeans).join("; ")}`,
  );
  return {
    title: "Steps: completion (0-1) / correctness (0-2) / execution (0-2)",
    items: firstFew(itemsOf(lines), verbose),
  };
}

function notRunItem({ reason, cases }: NotRunGroup, verbose: boolean): ReportItem {
  const whole = cases.filter(({ check }) => check === undefined).length;
  const lost = [whole > 0 && plural(whole, "case"), whole < cases.length && plural(cases.length - whole, "check")];
  const text = `${capitalized(reason)}: ${lost.filter(Boolean).join(" and ")}`;
  if (verbose) return { text, details: cases.map((one) => (one.check ? `${one.case}: ${one.check}` : one.case)) };
  return { text: `${text} (${listOf([...new Set(cases.map((one) => one.case))], "and", 3)})` };
}

export function notRunSection({ notRun = [] }: JudgedResults, verbose: boolean): ReportSection {
  const items = notRun.map((group) => notRunItem(group, verbose));
  return { title: "Not run", items: firstFew(items, verbose) };
}
