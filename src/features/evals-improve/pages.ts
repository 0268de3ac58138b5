import { diffArrays } from "diff";
import { clonedFiles } from "../../analysis/suites/runnable/installed.ts";
import { UsageError } from "../../base/errors.ts";
import { type Edit, lineEndOf, withLineFeeds } from "../../base/text/span.ts";
import { isTestMaterial } from "../../skill/file-kinds.ts";
import type { Skill } from "../../skill/skill.ts";
import { inert } from "./tags.ts";

/** In characters. */
const ROOM = { entry: 100_000, others: 40_000 };
const PROSE = /\.(?:mdx?|txt|rst)$/i;

/** A file that the model is shown whole, and may revise. */
export interface Page {
  readonly path: string;
  readonly text: string;
  /** Masked, and with line feeds. It has the same lines as `text`. */
  readonly shown: string;
}

function linesOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** The files that a revision may touch. Nothing here could show that a changed script or fixture still works. */
export function prosePaths(skill: Skill): string[] {
  return clonedFiles(skill).filter((path) => {
    const isPage = PROSE.test(path) && !isTestMaterial(path) && !skill.bundle.files.get(path)?.link;
    if (path !== skill.location.entryName && !isPage) return false;
    const file = skill.open(path);
    return file !== undefined && !file.problem && file.encoding !== "binary" && file.encoding !== "invalid";
  });
}

/** SKILL.md, and as many other pages as fit. Those that the runs `read` come first. */
export function pagesOf(skill: Skill, read: ReadonlySet<string>, redact: (text: string) => string): [Page, ...Page[]] {
  const { entryName } = skill.location;
  const pages = prosePaths(skill)
    .map((path) => ({ path, text: skill.open(path)?.text ?? "" }))
    .filter(({ path, text }) => text.length <= (path === entryName ? ROOM.entry : ROOM.others))
    .map((one) => ({ ...one, shown: inert(redact(withLineFeeds(one.text))) }))
    .filter(({ text, shown }) => linesOf(text).length === linesOf(shown).length);
  const entry = pages.find(({ path }) => path === entryName);
  if (!entry)
    throw new UsageError(`${entryName} is too long for a model, or is not sound text. See \`skill-doctor lint\`.`);
  let room = ROOM.others;
  const others = pages
    .filter((page) => page !== entry)
    .sort((a, b) => Number(read.has(b.path)) - Number(read.has(a.path)))
    .filter(({ shown }) => {
      const fits = shown.length <= room;
      if (fits) room -= shown.length;
      return fits;
    });
  return [entry, ...others];
}

/** The edits to the real file that turn what was shown into `revised`. Other lines keep their secrets and line ends. */
export function editsTo({ text, shown }: Page, revised: string): Edit[] {
  const real = linesOf(text);
  const ending = /\n*$/.exec(shown.slice(-100))?.[0] ?? "";
  const wanted = revised === shown ? shown : revised.trimEnd() + ending;
  const edits: Edit[] = [];
  let [line, offset] = [0, 0];
  for (const { added, removed, value } of diffArrays(linesOf(shown), linesOf(wanted))) {
    const start = offset;
    if (!added) {
      offset += real.slice(line, line + value.length).join("").length;
      line += value.length;
    }
    if (added || removed)
      edits.push({ start, end: offset, text: added ? value.join("").replaceAll("\n", lineEndOf(text)) : "" });
  }
  return edits;
}
