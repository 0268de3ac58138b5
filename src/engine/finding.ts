import { builtIn } from "../base/runtime/built-in.ts";
import { maskSecrets } from "../base/safety/secrets.ts";
import { fingerprintOf } from "../base/text/hash.ts";
import { compareText } from "../base/text/wording.ts";
import { relative } from "../skill/paths.ts";
import type { Fix, PlacedDiagnostic, Rule } from "../skill/rule.ts";
import type { Project } from "./project.ts";
import type { Finding } from "./report.ts";

type Data = NonNullable<Finding["data"]>;

function maskedValue(value: Data[string]): Data[string] {
  if (typeof value === "string") return maskSecrets(value);
  return Array.isArray(value) ? value.map((one) => (typeof one === "string" ? maskSecrets(one) : one)) : value;
}

function maskedData(data: Data): Data {
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, maskedValue(value)]));
}

/** 32 bits: enough to notice a change, and far too few to tell what was hashed. */
function digestOf(text: string): string {
  return builtIn("node:crypto").createHash("sha256").update(text).digest("hex").slice(0, 8);
}

/** Undefined where the config ignores the file, or turns the rule off for it. */
export function toFinding(project: Project, id: string, found: PlacedDiagnostic, fix?: Fix): Finding | undefined {
  const { place, size, related, data } = found;
  const { rules } = project.settingsFor(place.file);
  if (!rules.has(id) || project.isIgnored(place.file)) return undefined;
  const stablePath = relative(project.anchor, place.file);
  const fingerprintFor = (subject: string): string =>
    fingerprintOf(`${id}\n${stablePath}\n${maskSecrets(subject).replace(/\s+/g, " ")}`);
  const finding: Finding = {
    rule: id,
    severity: rules.get(id) ?? found.severity ?? (project.rules[id] as Rule).severity,
    skill: project.show(found.skill),
    file: project.show(place.file),
    line: place.line,
    column: place.column,
    endLine: place.endLine,
    endColumn: place.endColumn,
    message: maskSecrets(found.message),
    help: maskSecrets(found.help),
    fingerprint: fingerprintFor(found.subject ?? ""),
  };
  if (found.standsFor?.length) finding.standsFor = found.standsFor.map(fingerprintFor);
  if (found.catalog !== undefined) finding.catalog = maskSecrets(project.show(found.catalog));
  if (found.shared) finding.shared = true;
  if (size !== undefined) finding.size = size;
  if (found.identity !== undefined) finding.digest = digestOf(`${finding.fingerprint}\n${found.identity}`);
  if (fix) finding.fix = { ...fix, title: maskSecrets(fix.title) };
  if (related)
    finding.related = related.map((one) => ({
      ...one,
      file: project.show(one.file),
      message: maskSecrets(one.message),
    }));
  if (data) finding.data = maskedData(data);
  return finding;
}

export function compareFindings(a: Finding, b: Finding): number {
  return (
    compareText(a.skill, b.skill) ||
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule)
  );
}

/** Numbers the repeats of one subject in one file, so that each finding has a fingerprint of its own. */
export function distinguishRepeats(findings: readonly Finding[]): Finding[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const before = seen.get(finding.fingerprint) ?? 0;
    seen.set(finding.fingerprint, before + 1);
    return before === 0 ? finding : { ...finding, fingerprint: `${finding.fingerprint}-${before + 1}` };
  });
}

/** Keeps the first of the findings that several skills of one package made at one place. */
export function withoutShared(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ shared, fingerprint, line, column }) => {
    const key = `${fingerprint} ${line}:${column}`;
    return !shared || (!seen.has(key) && seen.add(key));
  });
}
