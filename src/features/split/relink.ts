import { posix } from "node:path";
import { attempt } from "../../base/errors.ts";
import { applyEdits, type Edit, holds, type Span } from "../../base/text/span.ts";
import { type Anchor, anchorKey, anchorPlaces, fragmentsOf } from "../../skill/facts/markdown/anchors.ts";
import { isTestMaterial } from "../../skill/file-kinds.ts";
import { dirname, relative } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { type Address, addressesIn } from "./links.ts";
import { isKept, type Move, moveAt } from "./moves.ts";

/** A site, a root, a variable or a slot, which is the same from anywhere. */
const NOT_RELATIVE = /^(?:[/\\~$%<{[]|[a-z][\w+.-]*:|www\.|\.{3}|…|$)/i;

const decoded = (text: string): string => attempt(() => decodeURIComponent(text)) ?? text;

/** Some text of a file, as it must read in the file at the engine path `home` for its links to lead where they did. */
export type Relink = (file: TextFile, span: Span, home: string) => string;

/** Finds where a fragment of SKILL.md leads after the moves. One that led nowhere stays as it is. */
function fragmentFinder(skill: Skill, moves: readonly Move[]): (typed: string) => { page: string; fragment: string } {
  const anchors = anchorPlaces(skill.entry);
  const before = fragmentsOf(anchors);
  const pageOf = (path: string, has: (anchor: Anchor) => boolean) => ({
    page: path,
    names: fragmentsOf(anchors.filter(has)),
  });
  const body = pageOf(skill.entry.path, ({ at }) => isKept(moves, at));
  const pages = new Map(
    moves.map((move) => [move, pageOf(skill.pathOf(move.path), ({ at }) => move.start <= at && at < move.end)]),
  );
  return (typed) => {
    const [wanted, key] = [decoded(typed), anchorKey(decoded(typed))];
    const anchor =
      anchors.find((one) => before.get(one) === wanted) ??
      anchors.find((one) => key !== "" && anchorKey(before.get(one) ?? "") === key);
    if (!anchor) return { page: body.page, fragment: typed };
    const { page, names } = pages.get(moveAt(moves, anchor.at) as Move) ?? body;
    const name = names.get(anchor) as string;
    return { page, fragment: name === before.get(anchor) ? typed : name };
  };
}

export function relinker(skill: Skill, moves: readonly Move[]): Relink {
  const find = fragmentFinder(skill, moves);

  const rewritten = (file: TextFile, { url, isBare }: Address, home: string): string => {
    if (NOT_RELATIVE.test(url) && !/^%[\da-f]{2}/i.test(url)) return url;
    // A fixture's words are data, and the SKILL.md that they name may be any.
    if (isBare && isTestMaterial(relative(skill.dir, file.path))) return url;
    const [, path = "", query = "", typed] = /^([^?#]*)([^#]*)(?:#(.*))?$/s.exec(url) ?? [];
    const isFromTop = isBare && !path.startsWith("../");
    const target = path === "" ? file.path : posix.join(isFromTop ? skill.dir : dirname(file.path), decoded(path));
    if (target === skill.entry.path && typed !== undefined) {
      const { page, fragment } = find(typed);
      if (page === target && (home === file.path || isFromTop)) return `${path}${query}#${fragment}`;
      return `${page === home && !isBare ? "" : relative(isFromTop ? skill.dir : dirname(home), page)}${query}#${fragment}`;
    }
    if (home === file.path || path === "") return url;
    // A lone word that names no file, as in `[title](url)`, is a slot.
    if (!/[./]/.test(path) && !skill.bundle.files.has(decoded(path)) && !skill.bundle.folders.has(decoded(path)))
      return url;
    const plain = url.replace(/^(?:\.\/)+/, "");
    const folder = `${relative(skill.dir, dirname(home))}/`;
    const inside = plain.startsWith(folder) ? plain.slice(folder.length) : "";
    return /^[^#?/:]+(?:[#?/]|$)/.test(inside) ? inside : `../${plain}`;
  };

  return (file, span, home) => {
    const edits = addressesIn(file)
      .filter((address) => holds(span, address))
      .map(
        (address): Edit => ({
          start: address.start - span.start,
          end: address.end - span.start,
          text: rewritten(file, address, home),
        }),
      );
    return applyEdits(file.text.slice(span.start, span.end), edits);
  };
}
