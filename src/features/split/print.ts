import { bodyLines } from "../../analysis/split/excess.ts";
import { movedTo } from "../../analysis/split/names.ts";
import { isForAll, isTitle, roleOf } from "../../analysis/split/roles.ts";
import { whyItStays } from "../../analysis/split/stays.ts";
import { excerpt, listOf, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { bodyTokens } from "../../skill/facts/body.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { Skill } from "../../skill/skill.ts";
import { type Draft, ignoredBy } from "./draft.ts";
import { excessesOf, type Plan } from "./plan.ts";

const MOST_SHOWN = 5;

const quoted = ({ title }: Section): string => `"${excerpt(title)}"`;

export function sizeOf(skill: Skill): string {
  return `${plural(bodyLines(skill), "line")} and ${plural(bodyTokens(skill), "token")}`;
}

/** Such as "12 lines and 300 tokens". Empty within the limits. */
export function excessOf(project: Project, skill: Skill): string {
  return listOf(excessesOf(project, skill).flatMap(({ amount, unit }) => (amount > 0 ? plural(amount, unit) : [])));
}

export function describeMoves(project: Project, skill: Skill, draft: Draft, isPreview: boolean): string[] {
  const { entry } = skill;
  const [moved, mended, has] = isPreview ? ["Would move", "Would update", "would have"] : ["Moved", "Updated", "has"];
  const core = draft.moves.filter(({ section }) => isForAll(roleOf(entry, section)));
  return [
    ...draft.moves.map(({ section, path, start, end }) => {
      const size = plural(entry.lines.lineAt(end - 1) - entry.lines.lineAt(start) + 1, "line");
      return `${moved} ${quoted(section)} (${size}) to ${project.show(skill.pathOf(path))}`;
    }),
    ...draft.changes.flatMap(({ before }) =>
      before === entry ? [] : `${mended} the links in ${project.show(before.path)}`,
    ),
    `The body had ${sizeOf(skill)}, and ${has} ${sizeOf(draft.skill)}.`,
    ...(core.length > 0
      ? [
          `Every task may need ${listOf(
            core.map(({ section }) => quoted(section)),
            "and",
            MOST_SHOWN,
          )}, so check that the body still says enough.`,
        ]
      : []),
    ...ignoredBy(skill, draft).map(
      (path) =>
        `Git ignores ${project.show(path)}, so a commit would lose its text. Mend .gitignore, or add it with \`git add --force\`.`,
    ),
    ...(isPreview
      ? []
      : ["Each pointer is made from headings alone. Reword it if you know better when the file is needed."]),
  ];
}

/** Why a body is still too long. Its line numbers are those of `skill`. */
export function describeRest(project: Project, skill: Skill, { barred }: Plan): string[] {
  const { entry } = skill;
  const held = sections(entry)
    .filter(
      (one) =>
        !isTitle(entry, one) &&
        !sections(entry).some((other) => one.start <= other.start && other.start < one.end && movedTo(other)),
    )
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .flatMap((section) => {
      const why = whyItStays(entry, section);
      return why ? `  ${quoted(section)} ${why}.` : [];
    });
  return [
    `The body is still ${excessOf(project, skill)} too long, and moving whole sections cannot bring it within its limits.`,
    ...[...[...barred].map(([section, why]) => `  ${quoted(section)} ${why}.`), ...held].slice(0, MOST_SHOWN),
    sections(entry).some((one) => !barred.has(one) && !whyItStays(entry, one))
      ? "Give long passages headings of their own, shorten the text, or choose sections with --section."
      : "Give long passages headings of their own, or shorten the text.",
  ];
}
