import { groupBy } from "../base/text/collections.ts";
import { excerpt, nearest } from "../base/text/wording.ts";
import { pathMatcher } from "../skill/globs.ts";
import { absolute, child, isInside } from "../skill/paths.ts";
import type { SuppressionOutcome } from "../skill/rule.ts";
import type { Skill } from "../skill/skill.ts";
import type { PassedOver } from "../skill/unshipped.ts";
import { placedDirectives, type SkillResult } from "./check-skill.ts";
import { toFinding } from "./finding.ts";
import type { Project } from "./project.ts";
import type { Finding, Suppressed } from "./report.ts";

interface Suppression extends Omit<SuppressionOutcome, "unknownRules" | "unusedRules"> {
  /** Whether this run could have produced all the rule's findings that it covers. */
  canJudge(id: string): boolean;
  readonly used: Set<string>;
}

type Inline = Suppression & { readonly line: number | undefined };
type Configured = Suppression & { covers(finding: Finding): boolean };

/** A rule that compares skills may find nothing only because the others were not checked. */
function sawEnough(project: Project, id: string, skillDir: string, scope: readonly string[]): boolean {
  return project.rules[id]?.kind !== "catalog" || scope.some((path) => path !== skillDir && isInside(path, skillDir));
}

function inlineSuppressions(
  project: Project,
  { location, directives }: Pick<SkillResult, "location" | "directives">,
  scope: readonly string[],
): Inline[] {
  const { honours } = project.input;
  const honoured = directives.flatMap((one) => {
    const rules = one.rules.filter((rule) => honours?.(rule, one.place) ?? true);
    return rules.length > 0 || one.rules.length === 0 ? { ...one, rules } : [];
  });
  return honoured.map(({ place, rules, reason, line }) => ({
    skill: location.dir,
    place,
    source: "inline",
    rules,
    reason,
    used: new Set(),
    line,
    canJudge: (id) => project.settingsFor(place.file).rules.has(id) && sawEnough(project, id, location.dir, scope),
  }));
}

function configSuppressions(
  project: Project,
  results: readonly SkillResult[],
  scope: readonly string[],
  passedOver: readonly PassedOver[] = [],
): Configured[] {
  const { dir, suppress } = project.config;
  return suppress.map(({ rule, files, reason, place }) => {
    const matches = pathMatcher(dir, files);
    // A pattern without a slash can match anywhere; one with a slash only below its literal start.
    const starts = files.map((glob) =>
      /\/./.test(glob) ? absolute(dir, `./${glob.replace(/(?<![^/])[^/*?[]*[*?[].*/, "")}`) : dir,
    );
    const owner = results.find(({ location }) => matches(child(location.dir, location.entryName)));
    return {
      skill: owner?.location.dir ?? dir,
      place,
      source: "config",
      rules: [rule],
      reason,
      used: new Set(),
      covers: (finding) => matches(absolute(project.cwd, finding.file)),
      canJudge: (id) =>
        project.isUsed(id) &&
        !passedOver.some(
          (one) => matches(child(one.dir, "SKILL.md")) || starts.some((start) => isInside(one.dir, start)),
        ) &&
        starts.every((start) => scope.some((path) => isInside(path, start))) &&
        sawEnough(project, id, owner?.location.dir ?? child(dir, "*"), scope),
    };
  });
}

/** Finds the first directive that covers a finding. It goes by line, as a file may hold thousands of both. */
function inlineSearch(project: Project, inline: readonly Inline[]): (finding: Finding) => Inline | undefined {
  const named = inline.flatMap((one) => (one.reason === "" ? [] : one.rules.map((rule) => ({ rule, one }))));
  const byFile = groupBy(named, ({ rule, one }) => `${rule} ${project.show(one.place.file)}`);
  const byLine = new Map([...byFile].map(([key, all]) => [key, groupBy(all, ({ one }) => one.line)]));
  return ({ rule, file, line, endLine }) => {
    const lines = byLine.get(`${rule} ${file}`);
    if (!lines) return undefined;
    const whole = lines.get(undefined)?.[0]?.one;
    for (let at = line; at <= endLine; at++) {
      const own = lines.get(at)?.[0]?.one;
      if (own) return whole && whole.place.line < own.place.line ? whole : own;
    }
    return whole;
  };
}

function outcomeOf(project: Project, suppression: Suppression): SuppressionOutcome {
  const { rules, used, canJudge } = suppression;
  const isKnown = (id: string): boolean => Object.hasOwn(project.rules, id);
  return {
    ...suppression,
    unknownRules: rules
      .filter((id) => !isKnown(id) && !project.mayBePluginRule(id))
      .map((id) => ({ id, suggestion: nearest(id, Object.keys(project.rules)) })),
    unusedRules: rules.filter((id) => isKnown(id) && !used.has(id) && canJudge(id)),
  };
}

/** For a finding in the SKILL.md of a skill that is not being checked. */
export function isSuppressed(project: Project, { location, entry }: Skill, finding: Finding): boolean {
  const inline = inlineSuppressions(project, { location, directives: placedDirectives(entry) }, []);
  const hides = ({ rules, covers }: Configured): boolean => rules.includes(finding.rule) && covers(finding);
  return inlineSearch(project, inline)(finding) !== undefined || configSuppressions(project, [], []).some(hides);
}

/** For the findings of a skill that is checked only in part, so that none of its comments can be called unused. */
export function withoutInlineSuppressed(
  project: Project,
  result: Pick<SkillResult, "location" | "directives">,
  findings: readonly Finding[],
): Finding[] {
  const inlineFor = inlineSearch(project, inlineSuppressions(project, result, []));
  return findings.filter((finding) => !inlineFor(finding));
}

/** Hides suppressed findings and adds those about the suppressions. `scope` holds the paths that were checked whole. */
export function suppress(
  project: Project,
  results: readonly SkillResult[],
  findings: readonly Finding[],
  scope: readonly string[],
  passedOver: readonly PassedOver[],
): { kept: Finding[]; suppressed: Suppressed[] } {
  const inline = results.flatMap((result) => inlineSuppressions(project, result, scope));
  const inlineFor = inlineSearch(project, inline);
  const fromConfig = configSuppressions(project, results, scope, passedOver);

  const suppressed: Suppressed[] = [];
  const kept = findings.filter((finding) => {
    const hiding =
      inlineFor(finding) ?? fromConfig.find((one) => one.rules.includes(finding.rule) && one.covers(finding));
    if (!hiding) return true;
    const { rule, severity, skill, file, line } = finding;
    hiding.used.add(rule);
    suppressed.push({ rule, severity, skill, file, line, source: hiding.source, reason: excerpt(hiding.reason, 200) });
    return false;
  });

  for (const outcome of [...inline, ...fromConfig].map((one) => outcomeOf(project, one))) {
    for (const [id, rule] of Object.entries(project.rules)) {
      if (rule.kind !== "suppression") continue;
      for (const diagnosis of rule.check(outcome)) {
        const finding = toFinding(project, id, { ...diagnosis, skill: outcome.skill, place: outcome.place });
        if (finding) kept.push(finding);
      }
    }
  }
  return { kept, suppressed };
}

/** A skill that silences a safety rule on itself is worth a word in every report. */
export function safetyNotice({ rule, file, line, source, reason }: Suppressed): string | [] {
  return source === "inline" && rule.startsWith("safety/")
    ? `A comment suppresses ${rule} at ${file}:${line}: "${reason}".`
    : [];
}
