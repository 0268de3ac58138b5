import { type Extent, extentOf } from "../../analysis/split/extent.ts";
import { stemFor } from "../../analysis/split/names.ts";
import { isTitle } from "../../analysis/split/roles.ts";
import { UsageError } from "../../base/errors.ts";
import { groupBy } from "../../base/text/collections.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import { textFiles } from "../../skill/facts/text-files.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";

/** A section, and the new file that it goes to. */
export interface Move extends Extent {
  readonly section: Section;
  /** From the skill's folder. */
  readonly path: string;
}

const FOLDER = "references";

const folded = (name: string): string => name.normalize("NFC").toLowerCase();

/** The folder in the spelling that it has already. */
function folderIn({ bundle }: Skill): string {
  const isIt = (path: string): boolean => folded(path) === FOLDER;
  const other = [...bundle.files.values()].find(({ path }) => isIt(path));
  if (other) throw new UsageError(`its ${other.path} is a ${other.link ? "link" : "file"}, where a folder is needed`);
  return bundle.folders.has(FOLDER) ? FOLDER : ([...bundle.folders].find(isIt) ?? FOLDER);
}

/** Gives each section a name that no file has in any case. Nor may any text use it, or that would lead to the new file. */
export function movesOf(skill: Skill, chosen: readonly Section[]): Move[] {
  const { bundle, entry } = skill;
  const folder = folderIn(skill);
  const taken = new Set([...bundle.files.keys(), ...bundle.folders].map((path) => folded(basename(path))));
  const texts = textFiles(skill).map(({ text }) => folded(text));
  const isFree = (stem: string): boolean => {
    const named = new RegExp(`(?<![\\w-])${stem}\\.md`);
    return !taken.has(`${stem}.md`) && !texts.some((text) => text.includes(`${stem}.md`) && named.test(text));
  };
  const namesakes = groupBy(sections(entry), stemFor);
  return chosen.map((section) => {
    const { parent } = section;
    const own = stemFor(section);
    const isShared = (namesakes.get(own)?.length ?? 0) > 1;
    const wanted =
      isShared && parent && !isTitle(entry, parent) && stemFor(parent) !== own ? `${stemFor(parent)}-${own}` : own;
    let stem = wanted;
    for (let count = 2; !isFree(stem); count++) stem = `${wanted}-${count}`;
    taken.add(`${stem}.md`);
    return { ...extentOf(entry, section), section, path: `${folder}/${stem}.md` };
  });
}

/** The move that takes the text at `offset` away. */
export function moveAt(moves: readonly Move[], offset: number): Move | undefined {
  return moves.find(({ start, end }) => start <= offset && offset < end);
}

/** Whether SKILL.md keeps the text at `offset`, as it does the heading of a moved section. */
export function isKept(moves: readonly Move[], offset: number): boolean {
  return offset < (moveAt(moves, offset)?.content ?? Number.POSITIVE_INFINITY);
}
