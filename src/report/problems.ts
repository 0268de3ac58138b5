import { fingerprintOf } from "../base/text/hash.ts";
import { formatCount, plural } from "../base/text/wording.ts";
import type { Finding, Report, SkillSummary } from "../engine/report.ts";
import { looseningsAsFindings } from "./branch.ts";

export const SEVERITY_RANK = { error: 0, warning: 1, info: 2 };

/** A skill's blockers as errors on its entry file, for formats that know only findings. */
export function blockersAsFindings({ path, file, name, gate }: SkillSummary): Finding[] {
  return (gate?.blockers ?? []).map(({ requirement, message, help }) => ({
    rule: `gate/${requirement}`,
    severity: "error",
    skill: path,
    file,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    message,
    help,
    fingerprint: fingerprintOf(`gate/${requirement}\n${name}`),
  }));
}

/** Blockers, then findings from the worst down, as a CI service may show only the first few. */
export function problemsOf(report: Report): Finding[] {
  return [
    ...report.skills.flatMap(blockersAsFindings),
    ...worstFirst([...looseningsAsFindings(report), ...report.findings]),
  ];
}

export function worstFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity]);
}

export function isAboutWholeFile({ endLine, endColumn }: Pick<Finding, "endLine" | "endColumn">): boolean {
  return endLine === 1 && endColumn === 1;
}

/** "2 suppressed" and "5 baselined", where there are any. */
export function hiddenCounts({ hidden }: Report): string[] {
  return Object.entries(hidden).flatMap(([why, count]) => (count > 0 ? `${formatCount(count)} ${why}` : []));
}

/** How many findings each kind of fix would mend, if any. */
export function describeFixable(findings: readonly Finding[]): string | undefined {
  const safe = findings.filter(({ fix }) => fix?.safe).length;
  const unsafe = findings.filter(({ fix }) => fix?.safe === false).length;
  const fixable = [
    safe > 0 && `${formatCount(safe)} with --fix`,
    unsafe > 0 && `${formatCount(unsafe)}${safe > 0 ? " more" : ""} with --fix --unsafe-fixes`,
  ].filter(Boolean);
  return fixable.length > 0 ? `Fixable: ${fixable.join(", ")}; --diff previews.` : undefined;
}

/** The gate's outcome in a line, without a final full stop. */
export function gateOutcome({ skills, failures, gate }: Report): string {
  const blocked = skills.filter(({ gate }) => gate?.passed === false).length;
  if (blocked > 0) return `Gate failed: ${formatCount(blocked)} of ${plural(skills.length, "skill")} blocked`;
  if (gate?.blockers) return "Gate failed: there are errors outside the skills";
  if (failures.length > 0) return "Gate undecided: part of the check could not be done";
  return `Gate passed: ${skills.length > 0 ? plural(skills.length, "skill") : "no skill to check"}`;
}
