import { fact } from "../../../base/fact.ts";
import type { TextFile } from "../../text-file.ts";
import { isInFencedSample } from "./fenced-samples.ts";
import { markdown, spanOf, textOf } from "./markdown.ts";

/** The attributes of HTML, and the `{#id}` of site generators. */
const OWN_ID = /\b(?:id|name) ?= ?["']?([^"'\s<>]{1,200})|\{:? ?#([^\s{}]{1,200})[^{}\n]{0,80}\}/g;
/** Prompts are often divided by tags instead of headings. With a `_`, a parser takes one for text. */
const SECTION_TAG = /^<([a-z][\w-]{0,80})>\s*?$/gim;
const HTML_HEADING = /<h[1-6]\b[^<>]{0,200}>(.{1,300}?)<\/h[1-6]>/gi;

/** As GitHub makes it. */
function slugOf(title: string): string {
  return title
    .trim()
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{Nd}_ -]/gu, "")
    .replaceAll(" ", "-");
}

/** Renderers differ on punctuation, emoji and accents, and an agent finds the heading whichever was assumed. */
export function anchorKey(anchor: string): string {
  return anchor
    .normalize("NFD")
    .toLowerCase()
    .replace(/^user-content-|[^\p{L}\p{Nd}]/gu, "");
}

/** Lines of code that look like headings. A nested fence makes a parser take real ones for code, outside any sample. */
const fencedTitles = fact((file: TextFile): { title: string; at: number; isInSample: boolean }[] =>
  markdown(file)
    .all("code")
    .flatMap((node) => {
      const { start, end } = spanOf(node);
      return [...file.text.slice(start, end).matchAll(/^#{1,6} (.{1,300})/gm)].map(({ 1: title = "", index }) => ({
        title,
        at: start + index,
        isInSample: isInFencedSample(file, { start: start + index, end }),
      }));
    }),
);

/** The headings inside samples, by `anchorKey`. No link reaches them, but a search does. */
export const sampleAnchors = fact(
  (file: TextFile): ReadonlySet<string> => new Set(fencedTitles(file).map(({ title }) => anchorKey(title))),
);

/** A place that a fragment can name. */
export interface Anchor {
  readonly name: string;
  readonly at: number;
  /** A heading's name gets a number where it repeats. */
  readonly isHeading: boolean;
}

export const anchorPlaces = fact((file: TextFile): readonly Anchor[] => {
  const { all } = markdown(file);
  const titles = [
    ...all("heading").map((node) => ({
      title: textOf(node).replace(/\{:? ?#[^{}]*\}\s*$/, ""),
      at: spanOf(node).start,
    })),
    ...all("html").flatMap((node) =>
      [...node.value.matchAll(HTML_HEADING)].map(([, title = ""]) => ({
        title: title.replace(/<[^<>]*>/g, ""),
        at: spanOf(node).start,
      })),
    ),
    ...fencedTitles(file).filter(({ isInSample }) => !isInSample),
  ];
  const marked = [...all("html"), ...all("text").filter(({ value }) => value.includes("{"))];
  const ids = marked.flatMap((node) =>
    [...node.value.matchAll(OWN_ID)].map(({ 1: id, 2: own, index }) => ({
      name: id ?? own ?? "",
      at: spanOf(node).start + index,
    })),
  );
  const tags = [...file.text.matchAll(SECTION_TAG)].map(({ 1: name = "", index }) => ({ name, at: index }));
  return [
    ...titles.map(({ title, at }) => ({ name: slugOf(title), at, isHeading: true })),
    ...[...ids, ...tags].map((one) => ({ ...one, isHeading: false })),
  ];
});

/** The fragment of each anchor, on a page that has just these. */
export function fragmentsOf(anchors: readonly Anchor[]): Map<Anchor, string> {
  const repeats = new Map<string, number>();
  return new Map(
    anchors.map((anchor) => {
      const { name, isHeading } = anchor;
      if (!isHeading) return [anchor, name];
      let fragment = name;
      while (repeats.has(fragment)) {
        const count = (repeats.get(name) ?? 0) + 1;
        repeats.set(name, count);
        fragment = `${name}-${count}`;
      }
      repeats.set(fragment, 0);
      return [anchor, fragment];
    }),
  );
}

/** What a fragment can name in a Markdown file, by `anchorKey`. */
export const anchorsOf = fact(
  (file: TextFile): ReadonlyMap<string, string> =>
    new Map([...fragmentsOf(anchorPlaces(file)).values()].map((fragment) => [anchorKey(fragment), fragment])),
);
