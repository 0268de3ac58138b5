import { outermost, RANKS, sectionsToMove } from "../../analysis/split/choice.ts";
import { type Excess, linesOver, tokensOver } from "../../analysis/split/excess.ts";
import { extentOf } from "../../analysis/split/extent.ts";
import { roleOf } from "../../analysis/split/roles.ts";
import { whyItStays } from "../../analysis/split/stays.ts";
import { UsageError } from "../../base/errors.ts";
import { excerpt } from "../../base/text/wording.ts";
import { isEditable } from "../../engine/fix/apply.ts";
import type { Project } from "../../engine/project.ts";
import type { Finding } from "../../engine/report.ts";
import { markdown } from "../../skill/facts/markdown/markdown.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import { isInside } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { newFindings } from "../revision/revise.ts";
import { type Draft, draftOf } from "./draft.ts";
import { isKept, type Move } from "./moves.ts";

// A `UsageError` from here completes "The skill was not split: …".

export interface Plan {
  /** Undefined if nothing moves. */
  readonly draft: Draft | undefined;
  /** What lint finds afterwards that it did not before. None is an error or a broken link. */
  readonly added: readonly Finding[];
  /** Sections that were left in place for the harm that moving them would do. */
  readonly barred: ReadonlyMap<Section, string>;
}

const LIMITS = new Map([
  ["body/max-lines", linesOver],
  ["body/token-cost", tokensOver],
]);

export const isAboutLength = ({ rule }: Finding): boolean => LIMITS.has(rule);

/** By the limits that the config gives this skill. A rule that is off sets none. */
export function excessesOf(project: Project, skill: Skill): Excess[] {
  const { path } = skill.entry;
  return [...LIMITS]
    .filter(([id]) => project.settingsFor(path).rules.has(id))
    .map(([id, over]) => over(skill, (project.optionsOf(id).at(path) as { max: number }).max));
}

function refuseUnfit({ tree }: Project, { entry, location, bundle, dir }: Skill): void {
  const problem = entry.problem ?? markdown(entry).problem ?? bundle.problems[0]?.problem;
  if (location.archive) throw new UsageError("it is in an archive. Split its source, and pack it again");
  if (problem) throw new UsageError(`it cannot be read in full, as ${problem}`);
  if (!isEditable(entry)) throw new UsageError(`its ${location.entryName} is not valid UTF-8`);
  if (bundle.files.get(location.entryName)?.link)
    throw new UsageError(`its ${location.entryName} is a link. Split the skill that holds the file itself`);
  if (!isInside(location.reach, tree.realPath(dir) ?? dir))
    throw new UsageError("its folder is a link out of the tree");
}

/** The new findings, and the sections whose moves cause those that must not be. */
function vet(project: Project, skill: Skill, draft: Draft): { added: Finding[]; harms: Map<Section, string> } {
  const added = newFindings(project, skill, draft).filter((finding) => !isAboutLength(finding));
  const moveOf = ({ file }: Finding) => draft.moves.find(({ path }) => project.show(skill.pathOf(path)) === file);
  const harmful = added.filter(
    (one) =>
      one.severity === "error" ||
      one.rule === "assets/broken-reference" ||
      (project.rules[one.rule]?.kind === "suppression" && moveOf(one)),
  );
  const harms = new Map<Section, string>();
  for (const finding of harmful) {
    const move = moveOf(finding);
    if (move) harms.set(move.section, `would cause ${finding.rule} in a file of its own: ${finding.message}`);
  }
  const [first] = harmful;
  if (first && harms.size === 0)
    throw new UsageError(`that would cause ${first.rule} in ${first.file}: ${first.message}`);
  return { added, harms };
}

/** Without those that would move inside another. */
function apart({ entry }: Skill, chosen: readonly Section[]): Section[] {
  return outermost(chosen.map((section) => ({ ...extentOf(entry, section), section }))).map(({ section }) => section);
}

/** Moves just these sections, or throws. */
export function planFor(project: Project, skill: Skill, chosen: readonly Section[]): Plan {
  refuseUnfit(project, skill);
  const refuse = (section: Section, why: string | undefined): void => {
    if (why) throw new UsageError(`"${excerpt(section.title)}" ${why}`);
  };
  for (const section of chosen) refuse(section, whyItStays(skill.entry, section));
  const draft = draftOf(project, skill, apart(skill, chosen));
  const { added, harms } = vet(project, skill, draft);
  for (const [section, why] of harms) refuse(section, why);
  return { draft, added, barred: harms };
}

/** The choice only estimates what pointers cost, so it is made again on the result, until a second split would do nothing. */
function fitted(project: Project, skill: Skill, barred: readonly Section[]): Draft | undefined {
  let draft: Draft | undefined;
  for (;;) {
    const now = draft ?? { project, skill, moves: [] };
    const { entry } = now.skill;
    // The headings that are left are the original's, in their order.
    const kept = sections(skill.entry).filter(({ start }) => isKept(now.moves, start));
    const originals = new Map(sections(entry).map((section, at) => [section, kept[at] as Section]));
    if (originals.size !== kept.length) throw new UsageError("that would change how the rest of its Markdown is read");
    const chosen = now.moves.map(({ section }) => section);
    const closed = [...originals].flatMap(([section, one]) =>
      barred.includes(one) || chosen.includes(one) ? section : [],
    );
    const more = excessesOf(now.project, now.skill).flatMap((excess) => sectionsToMove(entry, excess, closed));
    if (more.length === 0) return draft;
    draft = draftOf(
      project,
      skill,
      apart(skill, [...chosen, ...more.map((section) => originals.get(section) as Section)]),
    );
  }
}

/** Each limit makes its own choice, and what moves for one may meet the other too. What most tasks need comes back first. */
function withoutNeedless(project: Project, skill: Skill, whole: Draft): Draft {
  const before = excessesOf(project, skill);
  const rankOf = ({ section }: Move): number => RANKS[roleOf(skill.entry, section)];
  let draft = whole;
  for (const move of whole.moves.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    // Only the draft can tell, but it is costly, and a section that is plainly too large needs none.
    const mayFit = excessesOf(draft.project, draft.skill).every(({ amount }, at) => {
      const { measure, pointer } = before[at] as Excess;
      return amount <= 0 && amount + measure(move.section) <= 2 * pointer;
    });
    const others = draft.moves.map(({ section }) => section).filter((section) => section !== move.section);
    const fewer = mayFit && others.length > 0 ? draftOf(project, skill, others) : undefined;
    if (fewer && excessesOf(fewer.project, fewer.skill).every(({ amount }) => amount <= 0)) draft = fewer;
  }
  return draft;
}

/** Moves what the two rules name, until the body is within its limits or nothing more should go. */
export function planToFit(project: Project, skill: Skill): Plan {
  refuseUnfit(project, skill);
  const barred = new Map<Section, string>();
  for (;;) {
    const whole = fitted(project, skill, [...barred.keys()]);
    if (!whole) return { draft: undefined, added: [], barred };
    const draft = withoutNeedless(project, skill, whole);
    const { added, harms } = vet(project, skill, draft);
    if (harms.size === 0) return { draft, added, barred };
    for (const [section, why] of harms) barred.set(section, why);
  }
}
