import type { Edit, Span } from "../../base/text/span.ts";
import { excerpt, listOf } from "../../base/text/wording.ts";
import { frontmatterBlock } from "../../skill/facts/frontmatter-block.ts";
import { TextFile } from "../../skill/text-file.ts";
import type { Change } from "./answer.ts";
import { editsTo, type Page } from "./pages.ts";

/** Edits to the real files, by their paths in the skill. */
export type FileEdits = ReadonlyMap<string, readonly Edit[]>;

function bodyStart(text: string): number {
  const block = frontmatterBlock(new TextFile("", Buffer.from(text)));
  return block?.opening.start === 0 ? block.bodyStart : 0;
}

export function openingLine({ shown }: Page): string {
  return shown.slice(bodyStart(shown)).trimStart().split("\n", 1)[0] as string;
}

/** A file that comes without its frontmatter keeps the one that it had. */
function wholeFile(old: string, given: string): string {
  const text = given.trimStart();
  if (/^---[ \t]*\n/.test(text)) return text;
  const start = bodyStart(old);
  return old.slice(0, old.length - old.slice(start).trimStart().length) + text;
}

/** The first two places where `find` stands: exactly, or else with other white space. */
function placesOf(text: string, find: string): Span[] {
  const exact = (within: string, wanted: string): Span[] => {
    const first = within.indexOf(wanted);
    const starts = first < 0 ? [] : [first, within.indexOf(wanted, first + 1)];
    return starts.filter((start) => start >= 0).map((start) => ({ start, end: start + wanted.length }));
  };
  if (text.includes(find)) return exact(text, find);
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  return exact(text.replace(/\s/g, ""), find.replace(/\s/g, "")).map(({ start, end }) => ({
    start: offsets[start] as number,
    end: (offsets[end - 1] as number) + 1,
  }));
}

function changed(text: string, path: string, { find, replace }: Change): string | { problem: string } {
  if (find === undefined) return wholeFile(text, replace);
  if (find.trim() === "") {
    if (bodyStart(replace.trimStart()) > 0) return wholeFile(text, replace);
    const continuesList = [text.trimEnd().split("\n").at(-1) ?? "", replace].every((one) =>
      /^\n?(?:[-*]|\d+\.) /.test(one),
    );
    return `${text.trimEnd()}\n${continuesList ? "" : "\n"}${replace.trim()}\n`;
  }
  const places = placesOf(text, find);
  const [place] = places;
  if (!place) return { problem: `${path} does not hold the text to find, "${excerpt(find)}"` };
  if (places.length > 1) return { problem: `${path} holds the text to find more than once, "${excerpt(find)}"` };
  return text.slice(0, place.start) + (text.includes(find) ? replace : replace.trim()) + text.slice(place.end);
}

function pageNamed(pages: readonly Page[], file: string | undefined): Page | undefined {
  const name = `/${file?.trim().replaceAll("\\", "/").toLowerCase()}`;
  const named = pages.filter(({ path }) => name.endsWith(`/${path.toLowerCase()}`));
  return file?.trim() ? named.sort((a, b) => b.path.length - a.path.length)[0] : pages[0];
}

/** The model's changes as edits to the real files, or why they cannot be made, as a clause. */
export function editsOf(pages: readonly Page[], changes: readonly Change[]): FileEdits | string {
  const texts = new Map<Page, string>();
  for (const change of changes) {
    const page = pageNamed(pages, change.file);
    if (!page) {
      const open = listOf(
        pages.map(({ path }) => path),
        "and",
        8,
      );
      return `it changes ${excerpt(change.file ?? "")}, and only ${open} can be changed`;
    }
    const text = changed(texts.get(page) ?? page.shown, page.path, change);
    if (typeof text !== "string") return text.problem;
    texts.set(page, text);
  }
  const edits = [...texts].map(([page, text]) => [page.path, editsTo(page, text)] as const);
  return new Map(edits.filter(([, some]) => some.length > 0));
}
