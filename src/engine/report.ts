import type { Testability } from "../analysis/assess/testability.ts";
import type { Activation } from "../analysis/description/activation.ts";
import type { HostSummary } from "../analysis/hosts/summary.ts";
import type { EvalSummary } from "../analysis/suites/cases.ts";
import type { Diagnosis, Fix, Place, Severity } from "../skill/rule.ts";
import type { TargetId } from "../skill/targets.ts";
import type { PassedOver } from "../skill/unshipped.ts";

// Paths here are relative to the working folder, as the JSON report gives them.

export interface Finding extends Place {
  rule: string;
  severity: Severity;
  skill: string;
  /** The folder of skills that it is about, where `skill` is only one of them. */
  catalog?: string;
  /** Its file belongs to several skills, and `skill` is only the first of them. */
  shared?: true;
  message: string;
  help: string;
  /** From the rule, file and subject, so that it survives moved lines. */
  fingerprint: string;
  /** The fingerprints of the findings that it sums up. */
  standsFor?: string[];
  size?: number;
  /** Lets the baseline tell this finding from another with its fingerprint, such as a different secret. */
  digest?: string;
  fix?: Fix;
  related?: Diagnosis["related"];
  data?: Diagnosis["data"];
}

export interface GateVerdict {
  passed: boolean;
  /** Why it is blocked, and what unblocks it. */
  blockers?: { requirement: string; message: string; help: string }[];
  /** Requirements that it misses and is excused from. */
  waived?: { requirement: string; reason: string; expires?: string }[];
}

/** A finding that is hidden, and the reason that was given. */
export interface Suppressed extends Pick<Finding, "rule" | "severity" | "skill" | "file" | "line"> {
  source: "inline" | "config";
  reason: string;
}

/** A way in which a branch eases the gate. */
export interface Loosening {
  kind:
    | "ignore"
    | "waiver"
    | "harness"
    | "suite"
    | "baseline"
    | "suppression"
    | "limit"
    | "severity"
    | "target"
    | "plugin"
    | "case"
    | "check"
    | "results";
  file: string;
  line: number;
  message: string;
}

export interface SkillSummary {
  path: string;
  /** Its entry file. */
  file: string;
  name: string;
  description: string;
  tokens: { description: number; body: number };
  /** Under `gate --since`, how many more than at the merge base. A new skill had none. */
  tokenChange?: { description: number; body: number };
  activation: Activation;
  testability: Testability;
  evals: EvalSummary;
  hosts: Partial<Record<TargetId, HostSummary>>;
  gate?: GateVerdict;
}

export interface Report {
  schemaVersion: 1;
  skills: SkillSummary[];
  /** By skill, then file, then position. */
  findings: Finding[];
  /** How many findings are not shown. */
  hidden: { suppressed: number; baselined: number; quieted?: number };
  suppressed?: Suppressed[];
  /** What was passed over, and why. */
  notices: string[];
  /** Each SKILL.md that was found and not checked, as it does not ship. */
  passedOver?: { path: string; reason: PassedOver["reason"] }[];
  /** Parts of the check that could not be done. Any makes the exit code 2. */
  failures: string[];
  /** The gate's verdict on the whole run. Its blockers are about no one skill. */
  gate?: GateVerdict;
  /** Under `gate --since`. */
  loosenings?: Loosening[];
  /** Where the merge base locks its policy: whether that judged the branch, or the change was approved. */
  policy?: "locked" | "approved";
}

/** The findings that belong to none of the report's skills, such as one in the config. */
export function projectFindings({ skills, findings }: Report): Finding[] {
  const paths = new Set(skills.map(({ path }) => path));
  return findings.filter(({ skill }) => !paths.has(skill));
}

/** What a change breaks in the skills that it leaves alone. */
export function falloutFindings(report: Report): Finding[] {
  return projectFindings(report).filter(({ rule }) => rule.startsWith("catalog/"));
}

export function countBySeverity(findings: readonly Finding[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity]++;
  return counts;
}
