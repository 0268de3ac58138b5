import { fingerprintOf } from "../base/text/hash.ts";
import { formatCount } from "../base/text/wording.ts";
import type { Finding, Loosening, Report, SkillSummary } from "../engine/report.ts";

// How `gate --since` words what a branch changes, in every format.

export const LOOSENING = { id: "gate/loosening", summary: "A branch eases the gate, which a reviewer should know of." };

/** The lock holds the policy. What a branch does to its own suites and results takes effect. */
function isOfPolicy({ kind, file }: Loosening): boolean {
  return kind === "suppression" || !(["case", "check", "results"].includes(kind) || /SKILL\.md$|\.skill$/.test(file));
}

export function loosenedHelp({ policy, loosenings = [] }: Report): string {
  if (!loosenings.some(isOfPolicy)) return "Check that this is meant.";
  if (policy === "approved") return "The change of policy was approved.";
  if (policy === undefined)
    return "Check that this is meant. `gate.lockPolicy` makes the base's policy judge a branch.";
  const rest = loosenings.every(isOfPolicy) ? "" : " Changes to a skill's own suite and results took effect.";
  return `The base's config, baseline and suppressions judged this branch. A maintainer can accept the branch's with --approve-policy.${rest}`;
}

/** For formats that know only findings. They do not count as warnings of any skill. */
export function looseningsAsFindings(report: Report): Finding[] {
  return (report.loosenings ?? []).map(({ file, line, message }) => ({
    rule: LOOSENING.id,
    severity: "warning",
    skill: ".",
    file,
    line,
    column: 1,
    endLine: line,
    endColumn: 1,
    message,
    help: loosenedHelp(report),
    fingerprint: fingerprintOf(`${LOOSENING.id}\n${file}\n${message}`),
  }));
}

export function signed(count: number): string {
  return `${count < 0 ? "-" : "+"}${formatCount(Math.abs(count))}`;
}

/** "description +4, body -120". Undefined outside `gate --since`. */
export function describeTokenChange({ tokenChange }: Pick<SkillSummary, "tokenChange">): string | undefined {
  return tokenChange && `description ${signed(tokenChange.description)}, body ${signed(tokenChange.body)}`;
}
