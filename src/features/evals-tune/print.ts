import { percent, signed } from "../../analysis/results/wording.ts";
import { printable } from "../../base/text/printable.ts";
import { excerpt, listOf, plural } from "../../base/text/wording.ts";
import type { ReportContext } from "../../report/format.ts";
import { toJson } from "../../report/json.ts";
import { pad, wrap } from "../../report/layout.ts";
import { codeSpan, inlineText, markdownTable } from "../../report/markdown-text.ts";
import { firstFew, itemsOf, type ReportItem, type ReportSection } from "../evals-report/section.ts";
import { titleOfNamed } from "../evals-report/skill-title.ts";
import type { SetReport, TuneReport, WrongPrompt } from "./report.ts";
import { type Comparison, MOST_CHANCE, type Rate } from "./scores.ts";

const RATES = { recall: "Recall", falseTriggers: "False triggers" } as const;
/** The letters that are shown before a proposal's first change. */
const LEAD_IN = 30;

function headlineOf({ decision, proposals, confirm: { test } }: TuneReport): string {
  if (decision === undefined) return "no decision";
  if (decision === "no-errors") return "nothing to tune, as no prompt that chooses went wrong";
  if (decision === "better") return "a better description, confirmed on the held-back prompts";
  if (decision === "within-chance") return "the best proposal is ahead, but its gain is within chance";
  if (decision === "too-few") return "the best proposal is ahead, but the prompts are too few to confirm it";
  if (decision === "trade-off") {
    return `a trade-off, as the best proposal ${test?.sacrifices === "recall" ? "misses" : "falsely triggers"} clearly more`;
  }
  if (test) return "no better description, as the best proposal's lead did not hold on the held-back prompts";
  if (proposals.length === 0) return "no better description, as the model proposed nothing new";
  const why = proposals.every(({ refused }) => refused)
    ? "every proposal was refused"
    : "no proposal beat the present one";
  return `no better description, as ${why}`;
}

function describeRate(rate: Rate | undefined): string {
  return rate?.rate === undefined ? "-" : `${percent(rate.rate)} (${rate.fired} of ${plural(rate.runs, "run")})`;
}

function tableOf({ before, after }: SetReport): ReportSection["table"] {
  if (!before) return undefined;
  const rows = (["recall", "falseTriggers"] as const).map((name) => [
    RATES[name],
    String(before[name].prompts),
    describeRate(before[name]),
    describeRate(after?.[name]),
  ]);
  return [["", "Prompts", "Before", "After"], ...rows].map((row) => (after ? row : row.slice(0, -1)));
}

function testItems({ prompts, improved, worsened, gain, chance }: Comparison): ReportItem[] {
  const often = chance < 0.001 ? "under 0.1%" : percent(chance);
  return itemsOf([
    `Of ${plural(prompts, "prompt")}, ${improved} improved and ${worsened} got worse: ${signed(100 * gain)} points.`,
    gain > 0
      ? `An equally good description gains so much ${often} of the time. A gain counts at ${percent(MOST_CHANCE)} or less.`
      : "Its lead on the prompts that chose it was chance, or a fit to those alone.",
    gain > 0 && chance > MOST_CHANCE && "More prompts would tell. More runs of the same prompts add little.",
  ]);
}

function wrongItem({ prompt, shouldFire, wrong, runs, takenBy }: WrongPrompt): ReportItem {
  const taken = takenBy.length > 0 ? `, taken by ${listOf(takenBy, "and", 3)}` : "";
  return {
    text: `"${prompt}": ${shouldFire ? "missed" : "falsely loaded"} in ${wrong} of ${plural(runs, "run")}${taken}`,
  };
}

/** Proposals often keep an opening, and would all read the same if only that were shown. */
function newPart(description: string, known: readonly string[]): string {
  const letters = [...excerpt(description, Infinity)];
  const shared = known.map((one) => {
    const other = [...excerpt(one, Infinity)];
    return letters.findIndex((letter, at) => letter !== other[at]);
  });
  const from = Math.max(...shared) - LEAD_IN;
  return from > LEAD_IN
    ? `…${letters
        .slice(from)
        .join("")
        .replace(/^\w*\s/, "")}`
    : description;
}

function sectionsOf(report: TuneReport, verbose: boolean): ReportSection[] {
  const { choose, confirm, description: chosen } = report;
  const proposals = report.proposals.map(({ round, description, refused, recall, falseTriggers }, at) => {
    const earlier = report.proposals.slice(0, at).map((one) => one.description);
    const rates = `recall ${describeRate(recall)}, false triggers ${describeRate(falseTriggers)}`;
    const fate = refused ? `refused, as ${refused}` : recall ? rates : "not finished";
    const isChosen = description === chosen.after;
    return {
      text: `Round ${round}${isChosen ? ", chosen" : ""}: ${fate}`,
      details: [verbose || isChosen ? description : excerpt(newPart(description, [chosen.before, ...earlier]), 160)],
    };
  });
  return [
    { title: "Held-back prompts", table: tableOf(confirm), items: confirm.test ? testItems(confirm.test) : [] },
    {
      title: "Prompts that choose",
      table: tableOf(choose),
      items: itemsOf([
        choose.after && "These picked the winner, so they flatter it.",
        report.decision === "no-errors" &&
          "The held-back prompts were not run. Add harder prompts, or run them all with `evals run --only triggers`.",
      ]),
    },
    {
      title: chosen.after ? "What the winner gets wrong on those" : "What goes wrong on those",
      items: firstFew(choose.wrong.map(wrongItem), verbose),
    },
    { title: "Proposals", items: proposals },
    { title: "Notes", items: itemsOf(report.notes) },
  ].filter(({ table, items }) => table || items.length > 0);
}

type TuneFormat = (report: TuneReport, look: Pick<ReportContext, "color" | "width" | "verbose">) => Iterable<string>;

const pretty: TuneFormat = function* (report, { color, width, verbose }) {
  const paint = report.decision === "better" || report.decision === "no-errors" ? color.green : color.yellow;
  yield `${color.bold(printable(`${titleOfNamed(report)}:`))} ${paint.bold(headlineOf(report))}\n`;
  const indented = (text: string, by: number): string[] =>
    wrap(text, width - by).map((line) => `${" ".repeat(by)}${line}\n`);
  for (const { title, table = [], items } of sectionsOf(report, verbose)) {
    yield `\n  ${color.bold(title)}\n`;
    const widthOf = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
    for (const row of table)
      yield `    ${row
        .map((cell, at) => pad(cell, widthOf(at)))
        .join("  ")
        .trimEnd()}\n`;
    for (const { text, details = [] } of items) {
      yield* indented(text, 4);
      for (const detail of details) yield* indented(detail, 6);
    }
  }
  if (report.diff) yield "\n";
};

const markdown: TuneFormat = function* (report, { verbose }) {
  yield `## ${codeSpan(titleOfNamed(report))}: ${headlineOf(report)}\n\n`;
  for (const { title, table: [header, ...rows] = [], items } of sectionsOf(report, verbose)) {
    const bullets = items.flatMap(({ text, details = [] }) => [
      `- ${inlineText(text)}\n`,
      ...details.map((one) => `  - ${inlineText(one)}\n`),
    ]);
    yield `### ${title}\n\n${header ? `${markdownTable(header, rows)}\n` : ""}${bullets.join("")}${items.length > 0 ? "\n" : ""}`;
  }
  // Straight after a list, an indented diff would be read as more of its last item.
  if (report.diff) yield "### The change\n\n";
};

export const TUNE_FORMATS = {
  pretty,
  markdown,
  json: (report) => [`${toJson(report, 2)}\n`],
} satisfies Record<string, TuneFormat>;
