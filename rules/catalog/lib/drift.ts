import { countShared, groupBy } from "../../../src/base/text/collections.ts";
import { splitSentences } from "../../../src/base/text/sentences.ts";
import { fact, markdown, type Span, sectionAt, spanOf, type TextFile, textOf } from "../../../src/kit.ts";
import { callStyles, HOST, neutralWords, TOOL } from "./host-words.ts";

/** A sentence, a heading, a table's row or a line of code. */
export interface Statement {
  readonly text: string;
  /** Its words, without what suits it to a host. */
  readonly key: string;
  readonly at: Span;
}

/** What stands in one place of two copies. One side may be empty. */
export interface Difference {
  readonly ours: readonly Statement[];
  readonly theirs: readonly Statement[];
  /** Where it starts in each, or would. */
  readonly at: readonly [ours: Span | undefined, theirs: Span | undefined];
}

/** Says that the file is a copy, and tells the agent nothing. */
const BANNER =
  /\b(?:auto ?generated|do not (?:edit|modify)|don t edit|(?:generated|synced|mirrored|copied|ported|adapted) (?:file|from|by|copy)|(?:mirror|copy) of|source of truth|canonical (?:source|copy|version)|in sync with)\b/;

const NUMBERING = /^(?:Step )?\d{1,2}[.):] /;

function blocksOf(file: TextFile): { texts: string[]; at: Span }[] {
  const { all } = markdown(file);
  const prose = [...all("paragraph"), ...all("heading")].map((node) => ({
    texts: splitSentences(textOf(node).replace(/\s+/g, " ").replace(NUMBERING, "")),
    at: spanOf(node),
  }));
  const rows = all("tableRow").map((node) => ({ texts: [node.children.map(textOf).join(" | ")], at: spanOf(node) }));
  const literal = [...all("code"), ...all("html").filter(({ value }) => value.includes("\n"))].map((node) => ({
    texts: (node.type === "html" && node.value.trimStart().startsWith("<!--") ? "" : node.value).split(/\r?\n/),
    at: spanOf(node),
  }));
  return [...prose, ...rows, ...literal].sort((a, b) => a.at.start - b.at.start);
}

const statementsBySkill = fact((_: TextFile) => new Map<string, Statement[]>());

/** A section that is headed by a host's name is for that host. The title names the whole skill. */
function statementsOf(file: TextFile, skill: string): Statement[] {
  const known = statementsBySkill(file).get(skill);
  if (known) return known;
  const isForOneHost = ({ start }: Span): boolean => {
    for (let section = sectionAt(file, start); section; section = section.parent) {
      if (section.heading.depth > 1 && neutralWords(section.title, skill).includes(HOST)) return true;
    }
    return false;
  };
  const statements = blocksOf(file)
    .filter(({ at }) => !isForOneHost(at))
    .flatMap(({ texts, at }) =>
      texts.map((text) => ({ text: text.trim(), key: neutralWords(text, skill).join(" "), at })),
    )
    .filter(({ key }) => key !== "");
  statementsBySkill(file).set(skill, statements);
  return statements;
}

/** How far ahead to look for the place where two copies agree again. It bounds the work. */
const REACH = 200;
/** The share of its words that an edited statement keeps, and the fewest words by which one can be known. */
const ALIKE = 0.6;
const FEWEST_TO_TELL = 5;

function nextMatch(ours: Statement[], i: number, theirs: Statement[], j: number): [number, number] {
  for (let distance = 1; distance <= 2 * REACH; distance++) {
    for (let skip = Math.max(0, distance - REACH); skip <= Math.min(distance, REACH); skip++) {
      const key = ours[i + skip]?.key;
      if (key !== undefined && key === theirs[j + distance - skip]?.key) return [i + skip, j + distance - skip];
    }
  }
  return [ours.length, theirs.length];
}

function* differences(ours: Statement[], theirs: Statement[]): Generator<Difference> {
  for (let i = 0, j = 0; i < ours.length || j < theirs.length; i++, j++) {
    if (ours[i]?.key === theirs[j]?.key) continue;
    const [ourEnd, theirEnd] = nextMatch(ours, i, theirs, j);
    yield {
      ours: ours.slice(i, ourEnd),
      theirs: theirs.slice(j, theirEnd),
      at: [(ours[i] ?? ours.at(-1))?.at, (theirs[j] ?? theirs.at(-1))?.at],
    };
    [i, j] = [ourEnd, theirEnd];
  }
}

const wordsOn = (side: readonly Statement[]): string => side.map(({ key }) => key).join(" ");
const isPlain = ({ key }: Statement): boolean => !key.includes(HOST) && !key.includes(TOOL) && !BANNER.test(key);

/** Two statements that speak of no host, and of which one is the other after an edit. */
function editIn({ ours, theirs }: Difference): Difference | undefined {
  const candidates = theirs.slice(0, REACH).filter(isPlain);
  for (const our of ours.slice(0, REACH).filter(isPlain)) {
    const words = new Set(our.key.split(" "));
    if (words.size < FEWEST_TO_TELL || candidates.some(({ key }) => key === our.key)) continue;
    const their = candidates.find(({ key, text }) => {
      if (callStyles(text) !== callStyles(our.text)) return false;
      const others = new Set(key.split(" "));
      return countShared(others, words) >= ALIKE * Math.max(words.size, others.size);
    });
    if (their) return { ours: [our], theirs: [their], at: [our.at, their.at] };
  }
  return undefined;
}

/** Where only one side speaks of a host, or either of a tool, the wording around it is taken to follow from that. */
function withoutAdaptation(difference: Difference): Difference | [] {
  const [our, their] = [wordsOn(difference.ours), wordsOn(difference.theirs)];
  if (our === their) return [];
  const both = `${our} ${their}`;
  const [calls, theirCalls] = [difference.ours, difference.theirs].map((side) =>
    callStyles(side.map(({ text }) => text).join(" ")),
  );
  const callsOtherwise = our !== "" && their !== "" && calls !== theirCalls;
  const isAdapted =
    callsOtherwise || both.includes(TOOL) || BANNER.test(both) || our.split(HOST).length !== their.split(HOST).length;
  return isAdapted ? (editIn(difference) ?? []) : difference;
}

/** The links to the web, by their text. */
function webLinks(file: TextFile, skill: string): Map<string, Statement[]> {
  const links = markdown(file)
    .all("link")
    .filter(({ url }) => /^https?:/.test(url));
  const address = (url: string): string => neutralWords(url.replace(/^https?:/, ""), skill).join(" ");
  return new Map(
    [...groupBy(links, (node) => textOf(node))].map(([label, nodes]) => [
      label,
      nodes.map((node) => ({ text: node.url, key: address(node.url), at: spanOf(node) })),
    ]),
  );
}

/** One link that leads elsewhere in each copy, and not to a host's own pages. */
function movedLinks(ours: TextFile, theirs: TextFile, skill: string): Difference[] {
  const others = webLinks(theirs, skill);
  return [...webLinks(ours, skill)].flatMap(([label, [our, ...more]]) => {
    const [their, ...theirMore] = others.get(label) ?? [];
    if (!our || !their || more.length + theirMore.length > 0 || our.key === their.key) return [];
    return isPlain(our) && isPlain(their) ? { ours: [our], theirs: [their], at: [our.at, their.at] as const } : [];
  });
}

/** Where two copies of a document give different instructions, and the share of the shorter that both have. */
export function driftBetween(ours: TextFile, theirs: TextFile, skill: string): { drift: Difference[]; shared: number } {
  const [our, their] = [statementsOf(ours, skill), statementsOf(theirs, skill)];
  const all = [...differences(our, their)];
  const same = our.length - all.reduce((count, one) => count + one.ours.length, 0);
  const drift = [...all.flatMap(withoutAdaptation), ...movedLinks(ours, theirs, skill)];
  return { drift, shared: same / (Math.min(our.length, their.length) || 1) };
}
