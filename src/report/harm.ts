import { groupBy } from "../base/text/collections.ts";
import { compareText, formatCount, plural } from "../base/text/wording.ts";
import type { Finding } from "../engine/report.ts";
import { SEVERITY_RANK } from "./problems.ts";

/** Rules and families, by what a finding costs. A rule is looked up before its family, and `*` stands for any other. */
const HARMS: [harm: string | undefined, ...rules: string[]][] = [
  ["may put someone at risk", "safety"],
  [
    "may not load as written",
    ...["file", "frontmatter/missing", "frontmatter/syntax", "frontmatter/lossy-value", "body/empty"],
    ...["body/unclosed-fence", "catalog/duplicate-name", "catalog/manifest"],
  ],
  [
    "may fail as it runs",
    ...["assets/broken-reference", "assets/script", "body/substitution", "body/leftover", "frontmatter/unknown-field"],
    ...["frontmatter/hooks", "frontmatter/allowed-tools", "frontmatter/invocation", "catalog/broken-reference"],
    ...["assets/unknown-flag", "assets/undeclared-dependency"],
  ],
  [
    "may be chosen wrongly, or not at all",
    ...["catalog/budget", "description/truncated", "description/trigger", "description/vague", "catalog"],
  ],
  ["may fail on another machine", "assets/non-portable-path"],
  [undefined, "*"],
  ["is not known to work", "evals/invalid", "evals/missing-file", "evals/results", "evals/missing"],
  ["costs tokens", "body/max-lines", "body/token-cost", "description/token-cost"],
  ["is weakly tested", "evals"],
  [undefined, "frontmatter", "assets", "description", "body", "structure", "suppression"],
];
const BY_HARM = HARMS.flatMap(([harm, ...rules]) => rules.map((rule) => ({ rule, harm })));

function rankOf(rule: string): number {
  const names = [rule, rule.slice(0, rule.indexOf("/")), "*"];
  return names.map((name) => BY_HARM.findIndex(({ rule }) => rule === name)).find((index) => index >= 0) ?? 0;
}

function hostsHarmed({ data }: Finding): number {
  return Array.isArray(data?.hosts) ? data.hosts.length : 0;
}

/** An error that a host minds ranks with those that keep a skill from loading. */
function rank(one: Finding): number {
  const own = rankOf(one.rule);
  return one.severity === "error" && hostsHarmed(one) > 0 ? Math.min(own, rankOf("file/")) : own;
}

/** Why a finding ranks where it does, as the end of "The skill…". Undefined where it is only untidy. */
export function harmOf(finding: Finding): string | undefined {
  return BY_HARM[rank(finding)]?.harm;
}

/** The most harmful first. */
export function compareHarm(a: Finding, b: Finding): number {
  return (
    SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] ||
    rank(a) - rank(b) ||
    compareText(a.rule, b.rule) ||
    hostsHarmed(b) - hostsHarmed(a) ||
    (b.size ?? 0) - (a.size ?? 0)
  );
}

/** Each rule's findings of one severity, with the most harmful group first, and the worst of a group first in it. */
export function byHarm(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const groups = groupBy(findings.toSorted(compareHarm), ({ severity, rule }) => `${severity} ${rule}`);
  return [...groups.values()] as [Finding, ...Finding[]][];
}

/** Past this many skills, one rule's errors are a single job. */
export const MOST_SKILLS_APART = 3;

/** The errors and warnings as jobs, in the order to do them. Each starts with the finding to begin at. */
export function jobsOf(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return byHarm(findings.filter(({ severity }) => severity !== "info")).flatMap((group) => {
    const bySkill = [...groupBy(group, ({ skill }) => skill).values()] as [Finding, ...Finding[]][];
    return group[0].severity === "error" && bySkill.length <= MOST_SKILLS_APART ? bySkill : [group];
  });
}

/** "And 12 more in 5 skills", where a job is more than its first finding. */
export function restOfJob([first, ...others]: readonly [Finding, ...Finding[]]): string | undefined {
  if (others.length === 0) return undefined;
  const skills = new Set(others.map(({ skill }) => skill));
  const one = skills.has(first.skill) ? "this skill" : "another skill";
  const where = skills.size === 1 ? one : plural(skills.size, "skill");
  return `And ${formatCount(others.length)} more${first.catalog === undefined ? ` in ${where}` : ""}`;
}
