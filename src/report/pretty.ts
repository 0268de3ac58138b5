import { groupBy, sum } from "../base/text/collections.ts";
import { printable } from "../base/text/printable.ts";
import { formatCount, plural } from "../base/text/wording.ts";
import { countBySeverity, type Finding, type Report, type SkillSummary } from "../engine/report.ts";
import type { Format, ReportContext } from "./format.ts";
import { hostMatrix } from "./host-matrix.ts";
import { displayWidth, pad } from "./layout.ts";
import { renderGrouped, renderInFull } from "./pretty-findings.ts";
import { renderJobs } from "./pretty-jobs.ts";
import { describeFixable, hiddenCounts } from "./problems.ts";

/** Past this many findings, in more than one skill, repeats are grouped. */
const MOST_IN_FULL = 30;
/** So few findings fit the screen, and need no list of what to do first. */
const MOST_IN_VIEW = 2;
const MOST_SKILL_ROWS = 12;

function skillRows(skills: readonly SkillSummary[], { color }: ReportContext): string[] {
  if (skills.length > MOST_SKILL_ROWS) {
    const levels = groupBy(skills, ({ testability }) => testability.level);
    const counts = (["high", "medium", "low"] as const).map(
      (level) => `${formatCount(levels.get(level)?.length ?? 0)} ${level}`,
    );
    const tested = skills.filter(({ evals }) => evals.status === "usable").length;
    const cost = sum(skills.map(({ tokens }) => tokens.description));
    return [
      `Testability (not quality): ${counts.join(", ")}. Usable evals: ${formatCount(tested)} of ${formatCount(skills.length)}.`,
      `Descriptions: ${plural(cost, "token")} in all.`,
    ];
  }
  const labels = skills.map(({ path, name }) => printable(path === "." ? name : path));
  const widest = Math.max(...labels.map(displayWidth));
  return skills.map(({ testability, tokens, evals }, index) => {
    const facts = [
      `testability ${testability.score}/6 (${testability.level})`,
      `tokens ${formatCount(tokens.description)} + ${formatCount(tokens.body)}`,
      evals.status === "usable" ? plural(evals.cases, "eval case") : `evals: ${evals.status}`,
    ];
    return `${pad(labels[index] as string, widest)}  ${color.dim(facts.join(" · "))}`;
  });
}

function totals(report: Report, shown: readonly Finding[], { color }: ReportContext): string[] {
  const { skills, findings } = report;
  const { error, warning, info } = countBySeverity(findings);
  const counts = [
    error > 0 && color.red.bold(plural(error, "error")),
    warning > 0 && color.yellow.bold(plural(warning, "warning")),
    info > 0 && color.cyan(`${formatCount(info)} info${shown.length < findings.length ? " (--info shows it)" : ""}`),
  ].filter(Boolean);
  const unseen = hiddenCounts(report);
  const outcome =
    counts.length > 0 ? counts.join(", ") : color.green.bold(report.hidden.quieted ? "no errors" : "no findings");
  const lines = [
    `Checked ${plural(skills.length, "skill")}: ${outcome}${unseen.length > 0 ? ` (${unseen.join(", ")})` : ""}.`,
  ];

  const fixable = describeFixable(findings);
  if (fixable) lines.push(color.dim(fixable));
  return lines;
}

export const pretty: Format = function* (report, context) {
  const { findings, skills } = report;
  const isWhole = context.verbose || context.narrowed || skills.length <= 1;
  const shown = isWhole || context.info ? findings : findings.filter(({ severity }) => severity !== "info");
  yield* (isWhole || shown.length <= MOST_IN_FULL ? renderInFull : renderGrouped)(shown, context);
  if (context.matrix) yield* hostMatrix(report, context);
  const jobs = !isWhole && shown.length > MOST_IN_VIEW ? renderJobs(findings, context) : [];
  yield `${[...skillRows(skills, context), ...jobs, ...totals(report, shown, context)].join("\n")}\n`;
};
