import { groupBy } from "../base/text/collections.ts";
import { printable } from "../base/text/printable.ts";
import type { Finding, Report, SkillSummary } from "../engine/report.ts";
import { describeTokenChange, looseningsAsFindings } from "./branch.ts";
import type { Format } from "./format.ts";
import { blockersAsFindings } from "./problems.ts";

interface TestCase {
  readonly name: string;
  /** The element that holds `text`. `system-out` is a pass. */
  readonly outcome: "failure" | "error" | "skipped" | "system-out";
  readonly text: string;
  readonly finding?: Finding;
}

/** `printable` spells out the controls that XML forbids, and writing UTF-8 replaces lone surrogates. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

function findingCase(finding: Finding, fails: boolean): TestCase {
  const { rule, file, line, column, severity, message, help } = finding;
  const text = `${severity}: ${message}. ${help}`;
  return { name: `${rule} at ${file}:${line}:${column}`, outcome: fails ? "failure" : "system-out", text, finding };
}

/** A case fails only for what fails the command, so that the report and the exit code agree. */
function casesOf(skill: SkillSummary | undefined, findings: readonly Finding[], run: Report["gate"]): TestCase[] {
  const errorsFail = skill ? skill.gate?.passed !== true : !run || run.blockers !== undefined;
  const found = findings.map((finding) => findingCase(finding, errorsFail && finding.severity === "error"));
  if (!skill) return found;
  const { testability, evals, gate } = skill;
  const change = describeTokenChange(skill);
  const facts = `testability ${testability.score}/6 (${testability.level}); evals: ${evals.status}${change ? `; tokens: ${change}` : ""}`;
  return [
    { name: "checked", outcome: "system-out", text: facts },
    ...blockersAsFindings(skill).map((blocker) => findingCase(blocker, true)),
    ...(gate?.waived ?? []).map(
      ({ requirement, reason }): TestCase => ({ name: `gate/${requirement}`, outcome: "skipped", text: reason }),
    ),
    ...found,
  ];
}

function suitesOf(report: Report): [string, TestCase[]][] {
  const { skills, findings, failures, gate } = report;
  const found = groupBy(findings, ({ skill }) => skill);
  const summaries = new Map(skills.map((skill) => [skill.path, skill]));
  const suites = [...new Set([...summaries.keys(), ...found.keys()])].map((path): [string, TestCase[]] => [
    path,
    casesOf(summaries.get(path), found.get(path) ?? [], gate),
  ]);
  const crashes = failures.map((text, index): TestCase => ({ name: `failure ${index + 1}`, outcome: "error", text }));
  const eased = looseningsAsFindings(report).map((finding) => findingCase(finding, false));
  const others: [string, TestCase[]][] = [
    ["loosenings", eased],
    ["skill-doctor", crashes],
  ];
  const all = [...suites, ...others.filter(([, cases]) => cases.length > 0)];
  // CI servers fail a report that holds no case.
  return all.length > 0
    ? all
    : [["skill-doctor", [{ name: "checked", outcome: "system-out", text: "no skill to check" }]]];
}

function counts(cases: readonly TestCase[]): string {
  const count = (wanted: TestCase["outcome"]): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function testCase(suite: string, { name, outcome, text, finding }: TestCase): string {
  const place = finding ? ` file="${xml(finding.file)}" line="${finding.line}"` : "";
  const message = outcome === "system-out" ? "" : ` message="${xml(finding?.message ?? text)}"`;
  const detail = `<${outcome}${message}>${xml(text)}</${outcome}>`;
  return `    <testcase classname="${xml(suite)}" name="${xml(name)}"${place}>${detail}</testcase>\n`;
}

/** JUnit XML: a suite for each skill, and a case for each finding or blocker. */
export const junit: Format = function* (report, { command }) {
  const suites = suitesOf(report);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites name="skill-doctor ${command}" ${counts(suites.flatMap(([, cases]) => cases))}>\n`;
  for (const [name, cases] of suites) {
    yield `  <testsuite name="${xml(name)}" ${counts(cases)}>\n`;
    for (const one of cases) yield testCase(name, one);
    yield "  </testsuite>\n";
  }
  yield "</testsuites>\n";
};
