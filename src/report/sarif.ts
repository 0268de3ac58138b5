import { version } from "../base/runtime/package.ts";
import { formatCount, listOf, plural } from "../base/text/wording.ts";
import { REQUIREMENTS, type Requirement } from "../engine/config/gate-settings.ts";
import type { Finding, Report } from "../engine/report.ts";
import type { Place, RuleSet } from "../skill/rule.ts";
import { LOOSENING } from "./branch.ts";
import type { Format } from "./format.ts";
import { toJson } from "./json.ts";
import { isAboutWholeFile, problemsOf } from "./problems.ts";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", info: "note" };
/** GitHub refuses the whole file if a run has more results, or a result more locations. */
const MOST_RESULTS = 25_000;
const MOST_LOCATIONS = 1000;

/** Even in plain text, a viewer reads `[text](target)` as a link and `{0}` as a placeholder. */
function message(text: string): { text: string } {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: unlinked.replace(/\{\d+\}/g, "{$&}") };
}

function physicalLocation(place: Place): object {
  const { file, line, column, endLine, endColumn } = place;
  // The trip through UTF-8 replaces a lone surrogate, which cannot be encoded.
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  const region = isAboutWholeFile(place)
    ? { startLine: 1 }
    : { startLine: line, startColumn: column, endLine, endColumn };
  return { artifactLocation: { uri }, region };
}

function descriptor(id: string, rules: RuleSet): object {
  const rule = rules[id];
  const summary =
    rule?.summary ??
    REQUIREMENTS[id.replace("gate/", "") as Requirement] ??
    (id === LOOSENING.id ? LOOSENING.summary : id);
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: rule ? `${summary} Run \`skill-doctor explain ${id}\` for examples.` : summary },
    defaultConfiguration: { level: LEVELS[rule?.severity ?? (id === LOOSENING.id ? "warning" : "error")] },
    properties: { tags: id.split("/", 1) },
  };
}

function result(finding: Finding, ruleIndex: number): object {
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: LEVELS[finding.severity],
    message: message(`${finding.message}. ${finding.help}`),
    locations: [{ physicalLocation: physicalLocation(finding) }],
    relatedLocations: finding.related?.slice(0, MOST_LOCATIONS - 1).map((other, id) => ({
      id,
      physicalLocation: physicalLocation(other),
      message: message(other.message),
    })),
    // GitHub reads only the second.
    partialFingerprints: { "skillDoctor/v1": finding.fingerprint, primaryLocationLineHash: finding.fingerprint },
    properties: { skill: finding.skill },
  };
}

/** What a SARIF report has no room for. */
export function sarifOverflow(report: Report): string[] {
  const problems = problemsOf(report);
  const cut = problems.slice(MOST_RESULTS);
  if (cut.length === 0) return [];
  const counts = Object.entries(LEVELS).flatMap(([severity, level]) => {
    const count = cut.filter((one) => one.severity === severity).length;
    return count > 0 ? plural(count, level) : [];
  });
  return [
    `The SARIF report holds the worst ${formatCount(MOST_RESULTS)} of ${plural(problems.length, "result")}, ` +
      `as GitHub refuses more. It leaves out ${listOf(counts)}. \`--format json\` has them all.`,
  ];
}

/** SARIF 2.1.0, for code scanning. */
export const sarif: Format = function* (report, { rules }) {
  const problems = problemsOf(report).slice(0, MOST_RESULTS);
  const ids = [...new Set(problems.map(({ rule }) => rule))].sort();
  const driver = { name: "skill-doctor", version, rules: ids.map((id) => descriptor(id, rules)) };
  const invocation = {
    executionSuccessful: report.failures.length === 0,
    toolExecutionNotifications: [
      ...report.failures.map((text) => ({ level: "error", message: message(text) })),
      ...sarifOverflow(report).map((text) => ({ level: "warning", message: message(text) })),
      ...report.notices.map((text) => ({ level: "note", message: message(text) })),
    ],
  };
  yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[{\n"tool":${toJson({ driver })},\n`;
  yield `"invocations":${toJson([invocation])},\n"columnKind":"utf16CodeUnits",\n"results":[`;
  for (const [index, problem] of problems.entries()) {
    yield `${index > 0 ? "," : ""}\n${toJson(result(problem, ids.indexOf(problem.rule)))}`;
  }
  yield "\n]}]}\n";
};
