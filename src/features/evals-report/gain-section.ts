import { MARGIN } from "../../analysis/results/decision.ts";
import type { Fall } from "../../analysis/results/falls.ts";
import type { MoreRuns } from "../../analysis/results/more-runs.ts";
import { describeInterval, percent, signed } from "../../analysis/results/wording.ts";
import { capitalized, plural } from "../../base/text/wording.ts";
import { describeCost } from "./cost-section.ts";
import { type Compared, comparedIn, subjectOf } from "./headline.ts";
import type { JudgedResults } from "./judge.ts";
import type { ReportItem, ReportSection } from "./section.ts";

function describeFall({ case: name, points, recheckPoints, repeated }: Fall): string {
  const fell = `${name} fell by ${Math.round(-points)} points`;
  if (recheckPoints === undefined) return `${fell}. It was not run again, so that decides nothing.`;
  const again = `${signed(recheckPoints)} points`;
  return repeated
    ? `${fell}, and again in fresh runs (${again}), which makes the skill worse.`
    : `${fell}, but fresh runs (${again}) did not confirm it.`;
}

function describeMore(more: MoreRuns, results: JudgedResults): string {
  if (more.needs === "verdicts") return "It turns on the uncertain checks below. Settle those first.";
  if (more.needs === "cases") return "More runs of these cases are unlikely to settle it. Add cases.";
  const cost = describeCost(more);
  const runs = `${plural(more.runs, "more run")} would likely settle it${cost && `, for about ${cost}`}.`;
  return results.agent === undefined
    ? `${runs} That makes ${more.trials} of each case on each side.`
    : `${runs} To add them, run ${results.skill ? subjectOf(results) : "this skill"} alone, with the same agent and \`--resume --trials ${more.trials}\`.`;
}

function gainItem({ gain, words }: Compared, results: JudgedResults): ReportItem {
  const { score, baselineScore, points, cases, decision, interval, intervalOnCases, falls = [], toSettle } = gain;
  const scores = `${percent(score)} against ${percent(baselineScore)}, ${signed(points)} points`;
  const text = `${capitalized(words)}: ${scores}${cases ? ` over ${plural(cases, "case")}` : ""}`;
  if (results.withheld !== undefined) return { text, details: ["These scores are of the runs that gave a result."] };
  const open = gain.gainRuledOut ? "and so is a gain of as much" : "but a gain of as much is not";
  const details = [
    intervalOnCases && describeInterval(intervalOnCases, gain.confidence, "cases"),
    // One case cannot show how prompts differ.
    interval && (cases !== 1 || !intervalOnCases) && describeInterval(interval, 95, "prompts"),
    decision === "no-worse" && `A loss of ${MARGIN} points is ruled out, ${open}.`,
    ...falls.map(describeFall),
    // More runs are not worth buying for an earlier iteration's sake, when there is a baseline.
    toSettle && gain === comparedIn(results)[0]?.gain && describeMore(toSettle, results),
  ];
  return { text, details: details.flatMap((detail) => detail || []) };
}

export function gainSection(results: JudgedResults): ReportSection {
  return { title: "Gain", items: comparedIn(results).map((one) => gainItem(one, results)) };
}
