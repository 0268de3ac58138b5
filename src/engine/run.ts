import { UsageError } from "../base/errors.ts";
import { listOf } from "../base/text/wording.ts";
import { diskTree } from "../skill/disk-tree.ts";
import { overlayTree } from "../skill/overlay-tree.ts";
import type { Skill } from "../skill/skill.ts";
import { applyBaseline } from "./baseline.ts";
import type { CatalogResult } from "./catalog.ts";
import { checkCatalog } from "./catalog.ts";
import type { SkillDigests, SkillResult } from "./check-skill.ts";
import { checkSkill, digestSkill } from "./check-skill.ts";
import { compareFindings, distinguishRepeats, withoutShared } from "./finding.ts";
import type { OnProgress } from "./map-skills.ts";
import { mapSkills } from "./map-skills.ts";
import type { ProjectOptions } from "./open.ts";
import { openProject } from "./open.ts";
import type { Project } from "./project.ts";
import type { Report } from "./report.ts";
import { resultsOf } from "./results.ts";
import type { Selected, Selection } from "./selection.ts";
import { skillsAt } from "./selection.ts";
import { safetyNotice, suppress } from "./suppress.ts";

// The one way to check. Every front end goes through it, so that they cannot disagree.

export interface SelectOptions extends ProjectOptions {
  /** Choose only the skills whose files or evals changed since the merge base with this git ref. */
  since?: string | undefined;
  /** The paths are changed files, as a commit hook names them: choose the skills that they affect. */
  changed?: boolean | undefined;
  /** Take the files as git's index has them, and choose the skills that the next commit changes. */
  staged?: boolean | undefined;
  /** The content to take in place of the disk's, by engine path. */
  unsaved?: ReadonlyMap<string, Uint8Array> | undefined;
  /** Choose in this project, instead of opening one. */
  project?: Project | undefined;
  /** Finding no skill is no error. */
  allowNone?: boolean | undefined;
}

export interface CheckOptions {
  jobs?: number | undefined;
  onProgress?: OnProgress | undefined;
  /** Run only these. */
  rules?: readonly string[];
  /** More keys for each skill's summary. */
  describe?: (skill: Skill) => object;
  /** The folder of the cache of findings, to use one. `describe` must then depend on the skill alone. */
  cache?: string | undefined;
}

/** Opens the project, and chooses the skills that `paths` mean. */
export async function select(options: SelectOptions, paths: readonly string[]): Promise<Selected> {
  const { since, changed, unsaved } = options;
  if (since !== undefined && changed) throw new UsageError("Give --since or --changed, not both.");
  // Git names its index to a commit hook, which should judge the commit even if it predates `--staged`.
  const staged = options.staged ?? (changed && process.env.GIT_INDEX_FILE !== undefined);
  const index = staged ? (await import("./staged.ts")).treeOfCommit(options, paths) : undefined;
  const tree = index ?? options.tree ?? diskTree;
  const opened =
    options.project ?? (await openProject({ ...options, tree: unsaved ? overlayTree(tree, unsaved) : tree }));
  const { project, selection } = changed ? skillsAt(opened, [], paths) : skillsAt(opened, paths);
  if (index) {
    const { changedInIndex } = await import("./changed.ts");
    return { project, selection: await changedInIndex(project, selection, changed ? paths : []) };
  }
  if (since !== undefined || changed) {
    const { changedSince, changedWith } = await import("./changed.ts");
    const narrowed =
      since === undefined ? changedWith(project, selection, paths) : changedSince(project, selection, since);
    return { project, selection: await narrowed };
  }
  if (selection.locations.length > 0 || options.allowNone) return { project, selection };
  const where = listOf(paths, "or", 3) || "this folder";
  const message = `No skill found in ${where}. A skill is a folder with a SKILL.md.`;
  const advice = (await import("./loose-files.ts")).looseFileAdvice(project, selection.scope);
  throw new UsageError([message, ...advice, ...(selection.notices ?? [])].join("\n"));
}

/** Runs the skill rules, on more threads where they pay, and finishes. The report is the same either way. */
export async function check(whole: Project, selection: Selection, options: CheckOptions = {}): Promise<Report> {
  const { rules, describe } = options;
  const { locations, neighbours = [], notices = [], passedOver = [], scope, past, retired } = selection;
  const chosen = rules ? whole.withRules(rules) : whole;
  const project = retired?.length ? chosen.with({ retired }) : chosen;
  // One skill is mostly checked because it was edited, and would only pay for the cache.
  const cache =
    options.cache !== undefined && locations.length > 1
      ? (await import("./cache/cache.ts")).openCache(options.cache, project, selection, describe)
      : undefined;
  const results = await resultsOf(project, locations, options, cache);
  const digests = await mapSkills(neighbours, (location) => digestSkill(project, project.open(location)));
  const compare = (): CatalogResult => checkCatalog(project, results, digests, past);
  const parts = [cache && !past && digests.length === 0 ? cache.catalog(results, compare) : compare()];
  cache?.save();
  if (past) parts.push(await (await import("./fallout.ts")).falloutOf(project, selection));
  const catalog = { findings: parts.flatMap((one) => one.findings), failures: parts.flatMap((one) => one.failures) };
  const report = finish(project, results, digests, scope, catalog, passedOver);
  const listed = passedOver.map(({ dir, reason }) => ({ path: project.show(dir), reason }));
  return { ...report, notices: [...report.notices, ...notices], ...(listed.length > 0 && { passedOver: listed }) };
}

/** `check` for a few skills, where the caller cannot wait. */
export function checkSync(project: Project, skills: readonly Skill[], scope: readonly string[] = []): Report {
  const results = skills.map((skill) => checkSkill(project, skill));
  return finish(project, results, [], scope);
}

/**
 * Applies the catalog rules, the suppressions and the baseline. It changes none of its inputs, so that an editor can
 * keep them, and pass the `catalog` findings that it has.
 */
export function finish(
  project: Project,
  results: readonly SkillResult[],
  neighbours: readonly SkillDigests[],
  scope: readonly string[],
  catalog: CatalogResult = checkCatalog(project, results, neighbours),
  passedOver: Selection["passedOver"] = [],
): Report {
  const found = withoutShared(results.flatMap(({ findings }) => findings).concat(catalog.findings));
  const { kept, suppressed } = suppress(project, results, found, scope, passedOver);
  return applyBaseline(project, {
    schemaVersion: 1,
    skills: results.flatMap(({ summary }) => summary ?? []),
    findings: distinguishRepeats(kept.sort(compareFindings)),
    hidden: { suppressed: suppressed.length, baselined: 0 },
    ...(suppressed.length > 0 && { suppressed }),
    notices: [...(project.input.notices ?? []), ...suppressed.flatMap(safetyNotice)],
    failures: results.flatMap(({ failures }) => failures).concat(catalog.failures),
  });
}
