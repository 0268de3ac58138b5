import { fact, markdown, spanOf, type TextFile, textOf } from "../../../src/kit.ts";
import { isInFencedSample } from "./fenced-samples.ts";
import { folded } from "./inventory.ts";

/** The attributes of HTML, and the `{#id}` of site generators. */
const OWN_ID = /\b(?:id|name) ?= ?["']?([^"'\s<>]{1,200})|\{:? ?#([^\s{}]{1,200})[^{}\n]{0,80}\}/g;
/** Prompts are often divided by tags instead of headings. With a `_`, a parser takes one for text. */
const SECTION_TAG = /^<([a-z][\w-]{0,80})>\s*?$/gim;
const HTML_HEADING = /<h[1-6]\b[^<>]{0,200}>(.{1,300}?)<\/h[1-6]>/gi;

/** As GitHub makes it. */
function slugOf(title: string): string {
  return folded(title.trim())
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
const fencedTitles = fact((file: TextFile): { title: string; isInSample: boolean }[] =>
  markdown(file)
    .all("code")
    .flatMap((node) => {
      const { start, end } = spanOf(node);
      return [...file.text.slice(start, end).matchAll(/^#{1,6} (.{1,300})/gm)].map(({ 1: title = "", index }) => ({
        title,
        isInSample: isInFencedSample(file, { start: start + index, end }),
      }));
    }),
);

/** The headings inside samples, by `anchorKey`. No link reaches them, but a search does. */
export const sampleAnchors = fact(
  (file: TextFile): ReadonlySet<string> => new Set(fencedTitles(file).map(({ title }) => anchorKey(title))),
);

/** What a fragment can name in a Markdown file, by `anchorKey`. */
export const anchorsOf = fact((file: TextFile): ReadonlyMap<string, string> => {
  const { all } = markdown(file);
  const titles = [
    ...all("heading").map((heading) => textOf(heading).replace(/\{:? ?#[^{}]*\}\s*$/, "")),
    ...all("html").flatMap(({ value }) =>
      [...value.matchAll(HTML_HEADING)].map(([, title = ""]) => title.replace(/<[^<>]*>/g, "")),
    ),
    ...fencedTitles(file).flatMap(({ title, isInSample }) => (isInSample ? [] : title)),
  ];
  const seen = new Map<string, number>();
  const slugs = titles.map(slugOf).map((slug) => {
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    return repeats === 0 ? slug : `${slug}-${repeats}`;
  });
  const marked = [...all("html"), ...all("text").filter(({ value }) => value.includes("{"))];
  const ids = marked.flatMap(({ value }) => [...value.matchAll(OWN_ID)].map(([, id, own]) => id ?? own ?? ""));
  const tags = [...file.text.matchAll(SECTION_TAG)].map(([, name = ""]) => name);
  return new Map([...slugs, ...ids, ...tags].map((anchor) => [anchorKey(anchor), anchor]));
});
