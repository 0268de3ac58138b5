import { groupBy } from "../../base/text/collections.ts";
import { printable } from "../../base/text/printable.ts";
import { plural } from "../../base/text/wording.ts";
import type { GateVerdict, Report } from "../../engine/report.ts";
import {
  countBySeverity,
  type Finding,
  falloutFindings,
  projectFindings,
  type SkillSummary,
} from "../../engine/report.ts";
import { describeTokenChange, loosenedHelp } from "../../report/branch.ts";
import type { Format, ReportContext } from "../../report/format.ts";
import { wrap } from "../../report/layout.ts";
import { renderFinding } from "../../report/pretty-findings.ts";
import { gateOutcome, hiddenCounts } from "../../report/problems.ts";

/** Past this many blocked skills, each gets a line for each blocker, and the remedies come once. */
const MOST_IN_FULL = 10;

function label({ path, name }: SkillSummary): string {
  return printable(path === "." ? name : path);
}

function hanging(lead: string, text: string, { width }: ReportContext): string {
  return `${lead}${wrap(text, width - 8).join("\n        ")}\n`;
}

function* inFull(
  name: string,
  gate: GateVerdict | undefined,
  findings: readonly Finding[],
  context: ReportContext,
): Generator<string> {
  const { color } = context;
  const blockers = gate?.blockers ?? [];
  yield `${color.red.bold("blocked")} ${color.bold(name)}\n`;
  for (const { requirement, message, help } of blockers) {
    yield hanging(`  ${color.red("why:")}  `, `${message} [gate/${requirement}]`, context);
    yield hanging(`  ${color.green("help:")} `, help, context);
  }
  yield "\n";
  for (const finding of findings) {
    if (blockers.some(({ requirement }) => requirement === `${finding.severity}s`))
      yield renderFinding(finding, context);
  }
}

function* inBrief(
  blocked: readonly SkillSummary[],
  found: ReadonlyMap<string, Finding[]>,
  context: ReportContext,
): Generator<string> {
  const { color } = context;
  const all = blocked.flatMap((skill) => (skill.gate?.blockers ?? []).map((blocker) => ({ skill, ...blocker })));
  for (const [requirement, group] of groupBy(all, (one) => one.requirement)) {
    yield `${color.red.bold(`── gate/${requirement}`)} ${color.dim(`· blocks ${plural(group.length, "skill")}`)}\n\n`;
    for (const { skill, message } of group) {
      yield `  ${color.bold(label(skill))}  ${printable(message)}\n`;
      const errors = requirement === "errors" ? (found.get(skill.path) ?? []) : [];
      for (const { severity, file, line, message: why } of errors) {
        if (severity === "error") yield `    ${printable(`${file}:${line}  ${why}`)}\n`;
      }
    }
    yield `\n${hanging(`  ${color.green("help:")} `, `For the first: ${group[0]?.help}`, context)}\n`;
  }
  yield color.dim(
    "--verbose shows each in full. To excuse old skills and gate new work, run `skill-doctor baseline`.\n",
  );
}

function* excused(skills: readonly SkillSummary[], { color, verbose }: ReportContext): Generator<string> {
  let baselined = 0;
  for (const skill of skills) {
    const all = skill.gate?.waived ?? [];
    const shown = all.filter(({ expires }) => verbose || expires !== undefined);
    if (shown.length < all.length) baselined++;
    for (const { requirement, reason, expires } of shown) {
      const terms = `gate/${requirement}${expires ? ` until ${expires}` : ""}: ${printable(reason)}`;
      yield `${color.yellow("waived")}  ${label(skill)}  ${color.dim(terms)}\n`;
    }
  }
  if (baselined > 0) yield color.dim(`The baseline excuses ${plural(baselined, "skill")} from a requirement.\n`);
}

function* branchChanges(report: Report, context: ReportContext): Generator<string> {
  const { color } = context;
  const { skills, loosenings = [] } = report;
  for (const skill of skills) {
    const change = describeTokenChange(skill);
    const isSame = skill.tokenChange?.description === 0 && skill.tokenChange.body === 0;
    if (change && (context.verbose || !isSame || skills.length <= MOST_IN_FULL))
      yield `${color.dim(`tokens  ${label(skill)}  ${change}`)}\n`;
  }
  if (loosenings.length === 0) return;
  yield `\n${color.yellow.bold(`This branch eases the gate in ${plural(loosenings.length, "way")}:`)}\n`;
  for (const { file, line, message } of loosenings) yield hanging("  ", `${file}:${line}  ${message}`, context);
  yield `${hanging("  ", loosenedHelp(report), context)}\n`;
}

/** Which skills are blocked, why, and what unblocks them. */
export const prettyGate: Format = function* (report, context) {
  const { color, verbose } = context;
  const found = groupBy(report.findings, ({ skill }) => skill);
  const blocked = report.skills.filter(({ gate }) => gate?.passed === false);
  if (verbose || blocked.length <= MOST_IN_FULL) {
    for (const skill of blocked) yield* inFull(label(skill), skill.gate, found.get(skill.path) ?? [], context);
  } else {
    yield* inBrief(blocked, found, context);
  }
  if (report.gate?.blockers) yield* inFull("the project", report.gate, projectFindings(report), context);
  const blocking = new Set(report.gate?.blockers?.map(({ requirement }) => requirement));
  for (const finding of falloutFindings(report)) {
    if (!blocking.has(`${finding.severity}s` as "errors" | "warnings")) yield renderFinding(finding, context);
  }
  const passed = report.skills.filter(({ gate }) => gate?.passed);
  if (verbose || passed.length <= MOST_IN_FULL) {
    for (const skill of passed) yield `${color.green("passed")}  ${label(skill)}\n`;
  }
  yield* excused(report.skills, context);
  yield* branchChanges(report, context);

  const { error, warning } = countBySeverity(report.findings);
  const counts = [plural(error, "error"), plural(warning, "warning"), ...hiddenCounts(report)].join(", ");
  const paint = report.gate?.passed ? color.green : color.red;
  yield `${paint.bold(`${gateOutcome(report)}.`)}${report.skills.length > 0 ? color.dim(` (${counts})`) : ""}\n`;
};
