import { groupBy } from "../base/text/collections.ts";
import { child, dirname } from "../skill/paths.ts";
import { isBaselined } from "./baseline.ts";
import { guarded, type SkillDigests } from "./check-skill.ts";
import { toFinding } from "./finding.ts";
import type { Past } from "./former.ts";
import type { Project } from "./project.ts";
import { isListedAsBefore } from "./relisted.ts";
import type { Finding } from "./report.ts";
import { isSuppressed } from "./suppress.ts";

export interface CatalogResult {
  readonly findings: readonly Finding[];
  readonly failures: readonly string[];
}

/**
 * Runs the catalog rules over all the skills, and keeps what they find in those of `checked`. A clash that a check of
 * all would report on a neighbour is moved to the checked skill, unless it has been excused on that neighbour.
 */
export function checkCatalog(
  project: Project,
  checked: readonly SkillDigests[],
  neighbours: readonly SkillDigests[],
  past?: Past,
): CatalogResult {
  const { findings, failures } = runRules(project, checked, neighbours, past);
  if (findings.length === 0 || neighbours.length === 0) return { findings, failures };
  const rules = findings.map(({ rule }) => rule);
  const whole = runRules(project.withRules(rules), [...checked, ...neighbours], []).findings;
  const ours = new Set(checked.map(({ location }) => project.show(location.dir)));
  const byFolder = new Map(neighbours.map(({ location }) => [project.show(location.dir), location]));
  const isExcused = (finding: Finding): boolean => {
    const location = byFolder.get(finding.skill);
    return (
      location !== undefined &&
      (isBaselined(project, finding) || isSuppressed(project, project.open(location), finding))
    );
  };
  const stays = (finding: Finding): boolean => {
    if (whole.some(({ fingerprint }) => fingerprint === finding.fingerprint)) return true;
    const origins = whole.filter((other) => !ours.has(other.skill) && isSameClash(finding, other));
    return origins.length === 0 || !origins.every(isExcused);
  };
  return { findings: findings.filter(stays), failures };
}

/** A clash of two names the other skill. One of a whole catalog has a size, and falls on any skill in the folder. */
function isSameClash(moved: Finding, other: Finding): boolean {
  if (moved.rule !== other.rule) return false;
  return other.related
    ? other.related.some(({ file }) => file === moved.file)
    : other.size !== undefined && dirname(other.skill) === dirname(moved.skill);
}

function runRules(
  project: Project,
  checked: readonly SkillDigests[],
  neighbours: readonly SkillDigests[],
  past?: Past,
): CatalogResult {
  const failures = neighbours.flatMap((neighbour) => neighbour.failures);
  const findings: Finding[] = [];
  const unchecked = new Set(neighbours.map(({ location }) => location.dir));
  for (const [id, rule] of Object.entries(project.rules)) {
    if (rule.kind !== "catalog") continue;
    const entries = [...checked, ...neighbours]
      .filter(({ digests }) => digests[id] !== undefined)
      .map(({ location, targets, digests }) => ({
        dir: location.dir,
        path: project.show(location.dir),
        targets,
        digest: digests[id],
        checked: !unchecked.has(location.dir),
        isListedAsBefore: () => past !== undefined && isListedAsBefore(past, project.open(location)),
      }))
      .sort((a, b) => (a.dir < b.dir ? -1 : 1));
    // Overrides may give skills different options; each is judged by its own.
    const byOptions = groupBy(checked, ({ location }) => {
      const entry = child(location.dir, location.entryName);
      return project.settingsFor(entry).rules.has(id)
        ? JSON.stringify(project.optionsOf(id).at(entry) ?? null)
        : undefined;
    });
    for (const [options, skills] of byOptions) {
      if (options === undefined) continue;
      const dirs = new Set(skills.map(({ location }) => location.dir));
      guarded(
        failures,
        () => `Rule ${id} crashed`,
        () => {
          for (const found of rule.check(entries, JSON.parse(options))) {
            const finding = dirs.has(found.skill) ? toFinding(project, id, found) : undefined;
            if (finding) findings.push(finding);
          }
        },
      );
    }
  }
  return { findings, failures };
}
