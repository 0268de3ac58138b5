import { groupBy } from "../../../src/base/text/collections.ts";
import { nearest } from "../../../src/base/text/wording.ts";
import {
  type Diagnostic,
  fact,
  isMarkdownPath,
  markdown,
  plural,
  type Skill,
  type Span,
  spanOf,
  type TextFile,
} from "../../../src/kit.ts";
import { anchorKey, anchorsOf, sampleAnchors } from "../../../src/skill/facts/markdown/anchors.ts";
import { isInFencedSample } from "../../../src/skill/facts/markdown/fenced-samples.ts";
import { enclosing } from "../../../src/skill/facts/markdown/markdown.ts";
import { basename } from "../../../src/skill/paths.ts";
import { around, syntaxAt } from "./context.ts";
import { folderOf } from "./conventions.ts";
import { isIllustration, isQuoted, tellsToRead } from "./cues.ts";
import type { Document } from "./graph.ts";
import { related } from "./related.ts";
import { resolve } from "./resolve.ts";
import { quotePath, quotePaths } from "./respell.ts";
import { decoded, readPath } from "./written-path.ts";

/** Spares a parse to the many files with no such link. */
const HAS_FRAGMENT = /(?:\]\(<?|\]: +<?|href=["']|\.(?:mdx?|markdown))#./i;
const HREF = /\bhref=["']([^"'\s]{1,400})["']/g;
/** With no link around it, only a whole slug is sure to be one. */
const BARE_FRAGMENT = /^#\p{L}[\p{L}\p{N}_-]*(?=`|[.,;:)](?:\s|$)|\r?\n| (?![^`\n]*`)[a-z]|$)/u;
/** The top of a page, its lines, a text fragment, a route, a footnote or a slot. */
const NO_HEADING =
  /^(?:top|readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|(?:user-content-)?fn(?:ref)?[-:\d].*|anchor|section(?:-name)?|link|url)$|^[:/!^]|[{<[$*=…]|\.\.\./i;
/** Only so many headings are compared with a dead anchor. */
const MOST_CANDIDATES = 200;

interface DeadAnchor {
  readonly at: Span;
  readonly url: string;
  readonly fragment: string;
  readonly target: TextFile;
  /** A heading that an agent would still find by the fragment's words. */
  readonly longer: string | undefined;
}

function linksIn(file: TextFile): { at: Span; url: string }[] {
  const { all } = markdown(file);
  const tagged = all("html").flatMap((node) =>
    [...(node.value.startsWith("<!--") ? [] : node.value.matchAll(HREF))].map(([, url = ""]) => ({
      at: spanOf(node),
      url,
    })),
  );
  // A definition that nothing uses is how Markdown writes a comment.
  const used = new Set(all("linkReference").map(({ identifier }) => identifier));
  // A heading that links to itself was saved from a site, and sends nobody anywhere.
  const inText = all("link").filter((node) => !enclosing(node, "heading"));
  const links = [...inText, ...all("definition").filter(({ identifier }) => used.has(identifier))];
  return [...links.map((node) => ({ at: spanOf(node), url: node.url })), ...tagged];
}

/** As in "read `references/ports.md#dover`", which an agent follows as it does a link. */
function pointersIn({ file, mentions }: Document): { at: Span; url: string }[] {
  return mentions.flatMap((mention) => {
    const { start, end, text, isLink, status } = mention;
    if (isLink || status !== "found" || file.text[end] !== "#") return [];
    const fragment = BARE_FRAGMENT.exec(file.text.slice(end, end + 200))?.[0];
    if (!fragment || !/^(?:code|prose)$/.test(syntaxAt(file, mention).kind)) return [];
    return { at: { start, end: end + fragment.length }, url: text + fragment };
  });
}

/** The bundled page that a link leads to. One that is absent or miscased is another finding. */
function pageAt(skill: Skill, { path, file }: Document, text: string, at: Span): TextFile | undefined {
  // A file such as `_header.md` is a part of some larger text.
  if (text === "") return basename(path).startsWith("_") ? undefined : file;
  const { status, target } = resolve(skill, folderOf(path), readPath(skill, { ...at, text, isLink: true }));
  const page = status === "found" && isMarkdownPath(target) ? skill.open(target) : undefined;
  return page?.problem ? undefined : page;
}

function* deadIn(skill: Skill, document: Document): Generator<DeadAnchor> {
  const { file } = document;
  for (const { at, url } of [...linksIn(file), ...pointersIn(document)]) {
    const hash = url.indexOf("#");
    const fragment = decoded(url.slice(hash + 1));
    if (hash < 0 || anchorKey(fragment) === "" || NO_HEADING.test(fragment)) continue;
    const target = pageAt(skill, document, url.slice(0, hash), at);
    if (!target || markdown(target).problem !== undefined || anchorsOf(target).has(anchorKey(fragment))) continue;
    if (isInFencedSample(file, at) || isQuoted(file, at)) continue;
    if (isIllustration(file, at) && !/\b(?:see|read) $/i.test(around(file, at).before)) continue;
    yield { at, url, fragment, target, longer: lengthened(fragment, target) };
  }
}

/** The heading that a fragment is a part of, as `#rye` is of "Rye (dark)". */
function lengthened(fragment: string, target: TextFile): string | undefined {
  const words = `-${fragment.toLowerCase()}-`;
  return candidates(target).find((anchor) => `-${anchor}-`.includes(words));
}

/** The heading that has more than half of a fragment's words, and most of its own among them. */
function reworded(fragment: string, target: TextFile): string | undefined {
  const words = new Set(fragment.toLowerCase().split("-"));
  return candidates(target).find((anchor) => {
    const own = new Set(anchor.split("-"));
    return 2 * [...own].filter((word) => words.has(word)).length > Math.max(words.size, own.size);
  });
}

const candidates = fact((target: TextFile): string[] => [...anchorsOf(target).values()].slice(0, MOST_CANDIDATES));

function alone(skill: Skill, file: TextFile, { at, url, fragment, target, longer }: DeadAnchor): Diagnostic {
  const page = target === file ? "This file" : quotePath(url.slice(0, url.indexOf("#")));
  const meant = longer ?? nearest(fragment.slice(0, 200), candidates(target)) ?? reworded(fragment, target);
  // A reference's table of contents misleads nobody, as the agent has the whole text before it already.
  const isAtHand = target === file && file !== skill.entry && !tellsToRead(file, at);
  const isMild = isAtHand || longer !== undefined || sampleAnchors(target).has(anchorKey(fragment));
  const harm = isMild ? "the link leads to no section" : "the agent is sent to a section that it cannot find";
  return {
    file,
    at,
    severity: isMild ? "info" : "warning",
    subject: url,
    message: `${page} has no heading for ${quotePath(`#${fragment}`)}, so ${harm}`,
    help: `${meant ? `Did you mean ${quotePath(`#${meant}`)}? ` : ""}Link to a heading that is there, or restore the section.`,
  };
}

/** The links of a document to headings that are not there. */
export function deadAnchors(skill: Skill, document: Document, maxPerFile: number): Diagnostic[] {
  const { file } = document;
  if (!HAS_FRAGMENT.test(file.text)) return [];
  const dead = [...groupBy(deadIn(skill, document), ({ url }) => url).values()].map(([first]) => first as DeadAnchor);
  const first = dead.find(({ longer }) => !longer) ?? dead[0];
  if (!first || dead.length <= maxPerFile) return dead.map((one) => alone(skill, file, one));
  return [
    {
      ...alone(skill, file, first),
      subject: "dead anchors",
      size: dead.length,
      related: related(dead.filter((one) => one !== first).map(({ at }) => ({ file, at }))),
      message: `${plural(dead.length, "link")} here name headings that are not there, so they lead to no section: ${quotePaths(dead.map(({ url }) => url))}`,
      help: "Link to headings that are there, or restore the sections.",
    },
  ];
}
