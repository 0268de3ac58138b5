import { fileGraph } from "../../../rules/assets/lib/graph.ts";
import { UsageError } from "../../base/errors.ts";
import { isEditable } from "../../engine/fix/apply.ts";
import type { Project } from "../../engine/project.ts";
import { encode } from "../../skill/encoding.ts";
import type { Section } from "../../skill/facts/markdown/sections.ts";
import { overlayTree } from "../../skill/overlay-tree.ts";
import { basename, relative } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { TextFile } from "../../skill/text-file.ts";
import { type Revision, revised } from "../revision/revise.ts";
import { compose } from "./compose.ts";
import { type Move, movesOf } from "./moves.ts";

/** A skill as it would be after some moves. Nothing is written. */
export interface Draft extends Revision {
  readonly moves: readonly Move[];
  readonly created: readonly TextFile[];
}

function drafted(project: Project, skill: Skill, moves: readonly Move[], named: (move: Move) => string[]): Draft {
  const texts = compose(skill, moves, named);
  const created = [...texts.created].map(([{ path }, text]) => new TextFile(skill.pathOf(path), encode(text, "utf-8")));
  const tree = overlayTree(project.tree, new Map(created.map(({ path, bytes }) => [path, bytes])));
  const edited = [...texts.edited].map(([file, text]) => {
    const path = relative(skill.dir, file.path);
    if (!isEditable(file)) throw new UsageError(`${path} links to a moved heading, and is not valid text`);
    return [path, text] as const;
  });
  return { ...revised(project.with({ tree }), skill, new Map(edited)), moves, created };
}

/** `chosen` are in order, and none holds another. A document that SKILL.md named is still named there, by a pointer. */
export function draftOf(project: Project, skill: Skill, chosen: readonly Section[]): Draft {
  const moves = movesOf(skill, chosen);
  const plain = drafted(project, skill, moves, () => []);
  const [before, after] = [fileGraph(skill), fileGraph(plain.skill)];
  const direct = before.documents
    .map(({ path }) => path)
    .filter((path) => before.reached.get(path)?.from === skill.location.entryName);
  const deep = direct.filter((path) => after.reached.get(path)?.from !== skill.location.entryName);
  const namerOf = (path: string): Move | undefined =>
    moves.find(({ start, end }) => skill.entry.text.slice(start, end).includes(basename(path))) ??
    moves.find((move) => after.reached.get(path)?.from === move.path);
  const behind = (move: Move): string[] => deep.filter((path) => namerOf(path) === move);
  return moves.some((move) => behind(move).length > 0) ? drafted(project, skill, moves, behind) : plain;
}

/** The new files that a commit would leave out, while it took the shorter SKILL.md. */
export function ignoredBy({ entry, repo }: Skill, { created }: Draft): string[] {
  const ignored = created.map(({ path }) => path).filter((path) => repo.local.wouldIgnore(path));
  return ignored.length > 0 && repo.local.isIgnored(entry.path) ? [] : ignored;
}
