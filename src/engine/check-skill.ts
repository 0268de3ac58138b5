import { evalSuites } from "../analysis/suites/suites.ts";
import { messageOf } from "../base/errors.ts";
import { type Directive, directivesIn } from "../skill/facts/directives.ts";
import { isInside } from "../skill/paths.ts";
import type { SkillRule } from "../skill/rule.ts";
import { type Diagnostic, type Place, type PlacedDiagnostic, placeOf } from "../skill/rule.ts";
import type { Skill, SkillLocation } from "../skill/skill.ts";
import type { Targets } from "../skill/targets.ts";
import type { TextFile } from "../skill/text-file.ts";
import type { RuleOptions } from "./config/rule-options.ts";
import { toFinding } from "./finding.ts";
import { followsFromLink, isMoot } from "./flattened.ts";
import type { Project } from "./project.ts";
import type { Finding, SkillSummary } from "./report.ts";
import { summarise } from "./summary.ts";

/** What the catalog rules need of one skill. */
export interface SkillDigests {
  readonly location: SkillLocation;
  readonly targets: Targets;
  /** By rule id. */
  readonly digests: Record<string, unknown>;
  readonly failures: string[];
}

/** All that is kept of a checked skill. Plain data, so that it crosses threads. */
export interface SkillResult extends SkillDigests {
  /** Absent only if making it crashed. */
  readonly summary: SkillSummary | undefined;
  /** Before suppression. */
  readonly findings: Finding[];
  readonly directives: (Omit<Directive, "span"> & { place: Place })[];
}

/** A crash costs one rule's findings on one skill, not the run. */
export function guarded<Value>(failures: string[], what: () => string, work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    failures.push(`${what()}: ${messageOf(error)}`);
    return undefined;
  }
}

function placed(skill: Skill, diagnostic: Diagnostic): PlacedDiagnostic {
  const { file = skill.entry, at = { start: 0, end: 0 } } = diagnostic;
  if (typeof file === "string") {
    return { ...diagnostic, skill: skill.dir, place: { file, line: 1, column: 1, endLine: 1, endColumn: 1 } };
  }
  const subject = diagnostic.subject ?? file.text.slice(at.start, at.end);
  return { ...diagnostic, skill: skill.dir, place: placeOf(file, at), subject };
}

/** A file that a link leads out to has other readers, and is not ours to fix. One that is not saved yet has no link. */
function liesInSkill({ tree }: Project, { dir }: Skill, file: string): boolean {
  const real = tree.realPath(file);
  return real === undefined ? isInside(dir, file) : isInside(tree.realPath(dir) ?? dir, real);
}

/** Where overrides give the skill's files different options, the rule runs with each, and each file keeps its own. */
function* diagnosticsOf(skill: Skill, rule: SkillRule, options: RuleOptions): Generator<Diagnostic> {
  const entry = skill.entry.path;
  if (!options.vary) return yield* rule.check(skill, options.at(entry));
  const bundled = [...skill.bundle.files.keys()].map((path) => skill.pathOf(path));
  const files = [entry, ...bundled, ...evalSuites(skill).flatMap(({ paths }) => paths)];
  const variants = new Set(files.map((file) => options.at(entry, file)));
  for (const variant of variants) {
    for (const diagnostic of rule.check(skill, variant)) {
      const { file } = diagnostic;
      const wanted = options.at(entry, typeof file === "object" ? file.path : file);
      if (wanted === variant) yield diagnostic;
      else variants.add(wanted);
    }
  }
}

export function placedDirectives(file: TextFile): SkillResult["directives"] {
  return directivesIn(file).map(({ span, ...directive }) => ({ ...directive, place: placeOf(file, span) }));
}

export function digestSkill(project: Project, skill: Skill): SkillDigests {
  const digests: Record<string, unknown> = {};
  const failures: string[] = [];
  for (const [id, rule] of Object.entries(project.rules)) {
    if (rule.kind !== "catalog" || !project.isUsed(id) || skill.entry.problem || isMoot(skill, id)) continue;
    digests[id] = guarded(
      failures,
      () => `Rule ${id} crashed on ${project.show(skill.dir)}`,
      () => rule.digest(skill),
    );
  }
  return { location: skill.location, targets: skill.settings.targets, digests, failures };
}

/** What the skill rules find, with the comments that may suppress it. Crashes are added to `failures`. */
export function runSkillRules(
  project: Project,
  skill: Skill,
  failures: string[],
): Pick<SkillResult, "findings" | "directives"> {
  const findings: Finding[] = [];
  const filesSeen = new Map<string, TextFile>();

  for (const [id, rule] of Object.entries(project.rules)) {
    if (rule.kind !== "skill" || !project.isUsed(id)) continue;
    if ((skill.entry.problem && !rule.runsOnUnreadable) || isMoot(skill, id)) continue;
    guarded(
      failures,
      () => `Rule ${id} crashed on ${project.show(skill.dir)}`,
      () => {
        for (const diagnostic of diagnosticsOf(skill, rule, project.optionsOf(id))) {
          const found = placed(skill, diagnostic);
          if (followsFromLink(skill, id, found)) continue;
          const fix = diagnostic.fix && liesInSkill(project, skill, found.place.file) ? diagnostic.fix : undefined;
          const finding = toFinding(project, id, found, fix);
          if (finding) findings.push(finding);
          if (typeof diagnostic.file === "object") filesSeen.set(diagnostic.file.path, diagnostic.file);
        }
      },
    );
  }

  for (const file of skill.openedFiles) filesSeen.set(file.path, file);
  return { findings, directives: [...filesSeen.values()].flatMap(placedDirectives) };
}

export function checkSkill(project: Project, skill: Skill, describe?: (skill: Skill) => object): SkillResult {
  const digested = digestSkill(project, skill);
  const { failures } = digested;
  const { findings, directives } = runSkillRules(project, skill, failures);
  const summary = guarded(
    failures,
    () => `Summarising ${project.show(skill.dir)} crashed`,
    () => ({ ...summarise(project, skill), ...describe?.(skill) }),
  );
  return { ...digested, summary, findings, directives };
}
