import { printable } from "../../base/text/printable.ts";
import type { ReportContext } from "../../report/format.ts";
import { toJson } from "../../report/json.ts";
import { pad, wrap } from "../../report/layout.ts";
import { codeSpan, inlineText, markdownTable } from "../../report/markdown-text.ts";
import { agentOf, headlineOf, subjectOf } from "./headline.ts";
import type { JudgedResults } from "./judge.ts";
import { outlineOf } from "./outline.ts";
import type { ResultsReport } from "./report.ts";
import type { ReportSection } from "./section.ts";

type Look = Pick<ReportContext, "color" | "width" | "verbose">;
type ResultsFormat = (report: ResultsReport, look: Look) => Iterable<string>;

const STALE = "The skill or its suite has changed since these results were recorded.";

/** What follows the skill's name in a title. */
function runName(one: JudgedResults): string {
  return [one.iteration, agentOf(one)].filter(Boolean).join(", ");
}

function sourceOf({ format, judge }: JudgedResults): string {
  return judge ? `(${format}, judged by ${judge})` : `(${format})`;
}

function hanging(lead: string, text: string, width: number): string {
  return `${lead}${wrap(text, width - lead.length - 2).join(`\n${" ".repeat(lead.length + 2)}`)}\n`;
}

function columns(table: NonNullable<ReportSection["table"]>): string[] {
  const widths = (table[0] ?? []).map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0)));
  return table.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

function colorOf({ verdict, gain }: JudgedResults): "green" | "red" | "yellow" {
  if (verdict === "regression" || gain.noSkill?.decision === "worse") return "red";
  return verdict === "gain" || (verdict === "no-worse" && gain.oldSkill) ? "green" : "yellow";
}

const pretty: ResultsFormat = function* ({ results }, { color, width, verbose }) {
  for (const [index, one] of results.entries()) {
    const paint = color[colorOf(one)];
    const title = printable(`${subjectOf(one)}, ${runName(one)}:`);
    yield `${index > 0 ? "\n" : ""}${color.bold(title)} ${paint.bold(printable(headlineOf(one)))}\n`;
    yield `${color.dim(printable(`Results in ${one.path} ${sourceOf(one)}`))}\n`;
    if (one.stale) yield `${color.yellow(STALE)}\n`;
    for (const { title: heading, table = [], items } of outlineOf(one, verbose)) {
      yield `\n  ${color.bold(heading)}\n`;
      for (const row of columns(table)) yield `    ${row}\n`;
      for (const { text, details = [] } of items) {
        yield hanging("    ", text, width);
        for (const detail of details) yield hanging("      - ", detail, width);
      }
    }
  }
};

const markdown: ResultsFormat = function* ({ results }, { verbose }) {
  for (const one of results) {
    yield `## ${codeSpan(subjectOf(one))}, ${inlineText(`${runName(one)}: ${headlineOf(one)}`)}\n\n`;
    yield `Results in ${codeSpan(one.path)} ${inlineText(sourceOf(one))}.${one.stale ? ` **${STALE}**` : ""}\n\n`;
    for (const { title, table: [header, ...rows] = [], items } of outlineOf(one, verbose)) {
      yield `### ${title}\n\n${header ? `${markdownTable(header, rows)}\n` : ""}`;
      for (const { text, details = [] } of items) {
        yield `- ${inlineText(text)}\n${details.map((detail) => `  - ${inlineText(detail)}\n`).join("")}`;
      }
      if (items.length > 0) yield "\n";
    }
  }
};

export const RESULTS_FORMATS = {
  pretty,
  markdown,
  json: (report) => [`${toJson(report, 2)}\n`],
} satisfies Record<string, ResultsFormat>;
