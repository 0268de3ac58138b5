import type { FailedRuns } from "../../analysis/results/traces/failures.ts";
import { namedCases } from "../../analysis/results/traces/seen.ts";
import { percent, signed } from "../../analysis/results/wording.ts";
import { plural } from "../../base/text/wording.ts";
import type { JudgedResults } from "./judge.ts";
import { firstFew, itemsOf, type ReportItem, type ReportSection } from "./section.ts";

export function causeSection({ failures }: JudgedResults): ReportSection {
  const line = (cause: string, failed: FailedRuns | undefined): string | false =>
    failed !== undefined && failed.runs > 0 && `${cause}: ${plural(failed.runs, "run")} (${namedCases(failed.cases)})`;
  return {
    title: "Failures by cause",
    items: itemsOf([
      line("Did not load, which is down to the description", failures?.didNotLoad),
      line("Loaded and failed, which is down to the body", failures?.loadedAndFailed),
    ]),
  };
}

export function traceSection({ traces = [] }: JudgedResults, verbose: boolean): ReportSection {
  const items = traces.map(({ kind, file, line, message, help }) => ({
    kind,
    text: `${file ? `${file}:${line}: ` : ""}${message}.`,
    details: [help],
  }));
  // Many of one kind must not crowd out another.
  const kinds = [...new Set(items.map(({ kind }) => kind))];
  const ofKind = (wanted: string): ReportItem[] => items.filter(({ kind }) => kind === wanted);
  return { title: "What the traces show", items: kinds.flatMap((kind) => firstFew(ofKind(kind), verbose)) };
}

export function stallItems({ stalled }: JudgedResults): ReportItem[] {
  if (!stalled) return [];
  const { since, revisions, points, score, gainRuledOut } = stalled;
  const text = `Gains have stalled: ${plural(revisions, "revision")} since ${since} moved the score by ${signed(points)} points, to ${percent(score)}.`;
  if (score === 1) return [{ text, details: ["Every check passes. Stop here, or write harder cases."] }];
  const next = "Stop adding instructions: try another approach, or see what can go with `skill-doctor evals ablate`.";
  return [{ text, details: [next, ...(gainRuledOut ? [] : ["These runs are too few to rule out a small gain."])] }];
}
