import { groupBy } from "../base/text/collections.ts";
import { printable } from "../base/text/printable.ts";
import { formatCount, listOf, plural } from "../base/text/wording.ts";
import type { Finding } from "../engine/report.ts";
import type { Fix } from "../skill/rule.ts";
import type { ReportContext } from "./format.ts";
import { codeFrame } from "./frame.ts";
import { byHarm } from "./harm.ts";
import { displayWidth, severityColor, wrap } from "./layout.ts";

/** How many of a rule's other messages follow the full finding, a line each, when repeats are grouped. */
const LISTED = { info: 12, warning: 4, error: 24 };
const MOST_PLACES = 3;

type Alike = [Finding, ...Finding[]];

export function where({ file, line, column, catalog }: Pick<Finding, "file" | "line" | "column" | "catalog">): string {
  return printable(catalog === undefined ? `${file}:${line}:${column}` : `${catalog}/ (catalog)`);
}

export function headline(finding: Finding, { color }: ReportContext): string {
  const { severity, rule } = finding;
  return `${color.bold(where(finding))}  ${severityColor(color, severity).bold(severity)}  ${color.dim(rule)}`;
}

export function fixFlags({ safe }: Fix): string {
  return safe ? "--fix" : "--fix --unsafe-fixes";
}

/** One finding in full: where, why, the source, and the remedy. `others` say the same of other places. */
export function renderFinding(finding: Finding, context: ReportContext, others: readonly Finding[] = []): string {
  const { color, width, narrowed } = context;
  const { fix } = finding;
  const labelled = (label: string, text: string): string[] =>
    wrap(text, width - 8).map((line, index) => `  ${index === 0 ? color.green(label.padEnd(5)) : "     "} ${line}`);
  const places = listOf(others.map(where), "and", narrowed ? undefined : MOST_PLACES);
  const lines = [
    headline(finding, context),
    ...wrap(finding.message, width - 2).map((line) => `  ${line}`),
    ...(finding.catalog === undefined ? codeFrame(finding, context) : []),
    ...(finding.related ?? []).flatMap((other) => labelled("see:", `${where(other)} ${other.message}`)),
    ...(others.length > 0 ? labelled("also:", places) : []),
    ...labelled("help:", finding.help),
    ...(fix ? labelled("fix:", `${fix.title} (${fixFlags(fix)})`) : []),
  ];
  return `${lines.join("\n")}\n\n`;
}

const wordsOf = ({ rule, message }: Finding): string => `${rule} ${message}`;

/** Each finding in full. Advice in the same words is a convention of the tree, and is given once. */
export function* renderInFull(findings: readonly Finding[], context: ReportContext): Generator<string> {
  const folds = ({ severity, related }: Finding): boolean => severity === "info" && !related && !context.verbose;
  const groups = [...groupBy(findings, (one) => (folds(one) ? wordsOf(one) : one)).values()] as Alike[];
  const isOfCatalog = ([{ catalog }]: Alike): number => Number(catalog !== undefined);
  for (const [first, ...others] of groups.sort((a, b) => isOfCatalog(a) - isOfCatalog(b))) {
    yield renderFinding(first, context, others);
  }
}

/** Rule by rule, one in full and some in brief. The most harmful come last, where a terminal leaves them in view. */
export function* renderGrouped(findings: readonly Finding[], context: ReportContext): Generator<string> {
  const { color, width } = context;
  for (const group of byHarm(findings).reverse()) {
    const { severity, rule, catalog } = group[0];
    const skills = new Set(group.map(({ skill }) => skill)).size;
    const count = `${plural(group.length, "finding")}${catalog === undefined ? ` in ${plural(skills, "skill")}` : ""}`;
    yield `${severityColor(color, severity).bold(`── ${rule}`)} ${color.dim(`· ${count}`)}\n\n`;
    // Each error is an edit of its own, even in the same words as another.
    const kinds = [...groupBy(group, (one) => (severity === "error" ? one : wordsOf(one))).values()] as Alike[];
    if (severity === "info") kinds.sort((a, b) => b.length - a.length);
    const [[first, ...same], ...others] = kinds as [Alike, ...Alike[]];
    yield renderFinding(first, context, same);
    for (const [finding, ...more] of others.slice(0, LISTED[severity])) {
      const place = where(finding);
      const text = `${finding.message}${more.length > 0 ? ` (and ${formatCount(more.length)} more)` : ""}`;
      const fits = displayWidth(`  ${place}  ${text}`) <= width;
      yield `  ${color.bold(place)}${fits ? `  ${printable(text)}` : ["", ...wrap(text, width - 4)].join("\n    ")}\n`;
    }
    const rest = others.slice(LISTED[severity]).flat().length;
    if (rest > 0) yield color.dim(`  … and ${formatCount(rest)} more (--rule ${rule} shows them all)\n`);
    if (others.length > 0) yield "\n";
  }
}
