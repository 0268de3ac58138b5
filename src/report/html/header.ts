import { sum } from "../../base/text/collections.ts";
import { formatCount, listOf, plural } from "../../base/text/wording.ts";
import { countBySeverity, projectFindings, type SkillSummary } from "../../engine/report.ts";
import { gateOutcome } from "../problems.ts";
import type { View } from "./address.ts";
import { leftOutLine } from "./left-out.ts";
import { viewLink } from "./links.ts";
import { type Markup, markup, prose } from "./markup.ts";
import { isBlocked, type Sheet } from "./sheet.ts";

function outcome({ report, context: { command } }: Sheet): { words: string; tone: string } {
  const { skills, findings, failures, hidden } = report;
  if (command === "gate") return { words: gateOutcome(report), tone: report.gate?.passed ? "green" : "error" };
  const count = plural(skills.length, "skill");
  if (command === "assess") return { words: `Assessed ${count}`, tone: "" };
  const { error, warning } = countBySeverity(findings);
  const counts = [error > 0 && plural(error, "error"), warning > 0 && plural(warning, "warning")].filter(
    (one) => one !== false,
  );
  const isClean = counts.length === 0 && failures.length === 0;
  if (failures.length > 0) counts.push("part of the check could not be done");
  const none = hidden.quieted ? "no errors" : findings.length > 0 ? "no errors or warnings" : "no findings";
  return { words: `Checked ${count}: ${listOf(counts) || none}`, tone: isClean ? "green" : "" };
}

function tile(label: string, figure: Markup | string, view?: Partial<View>, tone = ""): Markup {
  return markup`<div><dt>${label}</dt><dd class="${tone}">${view ? viewLink(view, figure) : figure}</dd></div>`;
}

function tiles({ report, rows, context: { command } }: Sheet): Markup[] {
  const { skills, findings, hidden } = report;
  const counted = (label: string, count: number, show: string, tone = ""): Markup =>
    count > 0 ? tile(label, formatCount(count), { show }, tone) : tile(label, "0");
  const having = (holds: (skill: SkillSummary) => boolean): number => skills.filter(holds).length;
  const outOf = (count: number): Markup =>
    markup`${formatCount(count)} <small>of ${formatCount(skills.length)}</small>`;
  const scoring = (level: string): number => having(({ testability }) => testability.level === level);
  const counts = countBySeverity(findings);
  const severities = (["error", "warning", "info"] as const).map((severity) => {
    const label = { error: "Errors", warning: "Warnings", info: "Info" }[severity];
    if (hidden.quieted && severity !== "error") return tile(label, "not shown", undefined, "dim");
    const count = counts[severity];
    const isInNoRow = count > 0 && !rows.some((row) => row.findings.some((one) => one.severity === severity));
    return isInNoRow
      ? tile(label, markup`<a href="#project">${formatCount(count)}</a>`, undefined, severity)
      : counted(label, count, severity, severity);
  });
  const levels = ["Low", "Medium", "High"].map((level) =>
    counted(`${level} testability`, scoring(level.toLowerCase()), level.toLowerCase()),
  );
  return [
    ...(command === "gate" ? [counted("Blocked", rows.filter(isBlocked).length, "blocked", "error")] : []),
    ...(command === "assess" ? levels : [...severities, tile("High testability", outOf(scoring("high")))]),
    tile("With usable evals", outOf(having(({ evals }) => evals.status === "usable"))),
    tile("With negative cases", outOf(having(({ evals }) => evals.negatives > 0))),
    tile("Description tokens", formatCount(sum(skills.map(({ tokens }) => tokens.description)))),
  ];
}

export function header(sheet: Sheet): Markup {
  const { report, context, rows } = sheet;
  const { words, tone } = outcome(sheet);
  const outside = projectFindings(report).length;
  return markup`<header><div class="masthead"><p>skill-doctor ${context.command} · <b>${context.folder}</b></p>
    ${rows.length > 0 && markup`<nav><a href="#skills">Skills</a> <a href="#costs">Budgets and costs</a></nav>`}</div>
    <h1 class="${tone}">${words}</h1>
    ${report.failures.map((text) => markup`<p class="card of-error"><b class="error">Not done:</b> ${prose(text)}</p>`)}
    ${leftOutLine(sheet)}${rows.length > 0 && markup`<dl class="tiles">${tiles(sheet)}</dl>`}
    ${outside > 0 && markup`<p>The totals include <a href="#project">${plural(outside, "finding")} outside these skills</a>.</p>`}</header>`;
}
