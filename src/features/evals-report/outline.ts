import type { AssertionRef, FailingCase } from "../../analysis/results/analysis.ts";
import { percent, signed } from "../../analysis/results/wording.ts";
import { plural } from "../../base/text/wording.ts";
import { costSection } from "./cost-section.ts";
import { gainSection } from "./gain-section.ts";
import type { JudgedResults } from "./judge.ts";
import { errorSection, notRunSection, stepSection, uncertainSection, useSection } from "./run-sections.ts";
import { firstFew, itemsOf, type ReportItem, type ReportSection } from "./section.ts";
import { causeSection, stallItems, traceSection } from "./trace-sections.ts";
import { triggerSections } from "./trigger-sections.ts";

function failingItem({ case: name, runs, passes, score, failures }: FailingCase): ReportItem {
  return {
    text: `${name}: passed ${passes} of ${plural(runs, "run")}, scoring ${percent(score)}`,
    details: failures.map(
      (one) =>
        `${one.text}${runs > 1 ? ` (${plural(one.runs, "run")})` : ""}${one.evidence ? `: ${one.evidence}` : ""}`,
    ),
  };
}

function failingSection({ failing, arms: [ours] }: JudgedResults): ReportSection {
  const hasScore = ours?.arm === "with" && ours.score !== undefined;
  const none = hasScore && (ours.cases === undefined ? "Not recorded." : "None.");
  return { title: "Failing cases", items: failing.length > 0 ? failing.map(failingItem) : itemsOf([none]) };
}

function assertionSection(title: string, all: readonly AssertionRef[], verbose: boolean): ReportSection {
  return { title, items: firstFew(itemsOf(all.map((one) => `${one.case}: ${one.text}`)), verbose) };
}

export function outlineOf(results: JudgedResults, verbose: boolean): ReportSection[] {
  const { failing, assertions, advice, history, notes, agent, ref } = results;
  // Our own runs repeat every case, so most failing cases would be listed twice.
  const flaky = agent === undefined ? failing.filter((one) => one.flaky) : [];
  const sections: ReportSection[] = [
    failingSection(results),
    causeSection(results),
    errorSection(results),
    gainSection(results),
    costSection(results),
    traceSection(results, verbose),
    ...triggerSections(results, verbose),
    uncertainSection(results, verbose),
    useSection(results, verbose),
    stepSection(results, verbose),
    notRunSection(results, verbose),
    {
      title: "Flaky cases",
      items: itemsOf(flaky.map((one) => `${one.case}: passed ${one.passes} of ${one.runs} runs`)),
    },
    assertionSection("Assertions that pass only at baseline: the skill may do harm", assertions.baselineOnly, verbose),
    assertionSection("Assertions that always fail: broken, or too hard", assertions.alwaysFail, verbose),
    assertionSection(
      "Assertions that always pass, at baseline too: they show no benefit",
      // Against an older version, a steady pass is what is hoped for.
      ref === undefined ? assertions.alwaysPass : [],
      verbose,
    ),
    {
      title: "History",
      items: (history.length > 1 ? history : []).map(({ iteration, score, points }) => ({
        text: `${iteration}: ${percent(score)}${points === undefined ? "" : `, ${signed(points)} points on its baseline`}`,
      })),
    },
    { title: "Notes", items: notes.map((text) => ({ text })) },
    {
      title: "Advice",
      items: [...advice.map(({ message, help }) => ({ text: `${message}.`, details: [help] })), ...stallItems(results)],
    },
  ];
  return sections.filter(({ items, table }) => items.length > 0 || table);
}
