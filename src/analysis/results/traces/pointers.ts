import { once } from "../../../base/fact.ts";
import type { Span } from "../../../base/text/span.ts";
import { splitWords, termsOf } from "../../../base/text/words.ts";
import { body } from "../../../skill/facts/body.ts";
import { field, skillName } from "../../../skill/facts/frontmatter.ts";
import { enclosing, markdown, nodeAt, spanOf, textOf } from "../../../skill/facts/markdown/markdown.ts";
import { sectionAt } from "../../../skill/facts/markdown/sections.ts";
import { sentences } from "../../../skill/facts/sentences.ts";
import { basename } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";

// Where SKILL.md names a file, and what it says there of when to read it.

export interface Pointer extends Span {
  /** The words around it, without any path. */
  readonly words: string;
  /** It stands in a step after the first. */
  readonly isLaterStep: boolean;
}

const MOST_POINTERS = 20;
const MOST_WORDS = 1000;
/** They send the reader to a file, on no occasion in particular. */
const filler = once(
  () =>
    new Set(
      termsOf(
        "read open load consult refer follow check find found contains holds lists covers describes first start begin " +
          "answering replying detail detailed information info further additional related full complete background " +
          "reference resource documentation docs document file link guide notes material available bundled supporting " +
          "step workflow instructions procedure process usage overview task request question case",
      ),
    ),
);
const NEGATION = /\b(?:no|not|never|unless|without|except|cannot|other|another|else)\b|n['’]t\b/i;
const CONDITION = /\b(?:if|when|whenever|unless|only|optional(?:ly)?|as needed|in case)\b/i;
const AFTERWARDS =
  /\b(?:after(?:wards)?|once|finally|done|finish\w*|fail\w*|errors?|wrong|troubleshoot\w*|verif\w+|validat\w+|review\w*|checklist|against)\b/i;

/** Each place where `name` stands in the body as a whole. */
export function mentionsOf(skill: Skill, name: string): Span[] {
  const { text } = skill.entry;
  const found: Span[] = [];
  let start = name ? text.indexOf(name, body(skill).start) : -1;
  for (; start >= 0 && found.length < MOST_POINTERS; start = text.indexOf(name, start + 1)) {
    const end = start + name.length;
    if (!/[\w.-]/.test(text.charAt(start - 1)) && !/^(?:[\w-]|\.\w)/.test(text.slice(end, end + 2)))
      found.push({ start, end });
  }
  return found;
}

function withoutPaths(text: string): string {
  const words = text.slice(0, MOST_WORDS).split(/([\s`()[\]<>|*]+)/);
  return words.filter((word) => !/\w\.[a-z]{1,5}\b/i.test(word)).join("");
}

function occasionTerms(words: string): string[] {
  return termsOf(words).filter((term) => !filler().has(term) && !/^\d+$/.test(term));
}

/** The text of the link at `span`, if it only spells out the file's name, and so says no more than the path does. */
function idleLabel({ entry }: Skill, { start }: Span): string {
  const link = nodeAt(entry, "link", start);
  const named = termsOf(link?.url.replace(/[^\p{L}\p{N}]+/gu, " ") ?? "");
  const label = link ? textOf(link) : "";
  return termsOf(label).every((term) => named.includes(term)) ? label : "";
}

function pointerAt(skill: Skill, span: Span): Pointer {
  const { entry } = skill;
  const holds = ({ start, end }: Span): boolean => start <= span.start && span.start < end;
  const sentence = sentences(entry).find((one) => holds(one.span));
  const passage = sentence?.passage;
  const row = markdown(entry).all("tableRow").map(spanOf).find(holds);
  const section = sectionAt(entry, span.start);
  const item = passage && enclosing(passage.node, "listItem");
  const list = item && enclosing(item, "list");
  // From the nearest words outwards: the first that say anything give the occasion.
  const around = [
    sentence?.text ?? (row ? entry.text.slice(row.start, row.end) : entry.lines.textOf(entry.lines.lineAt(span.start))),
    passage && textOf(passage.node),
    passage?.lead,
    section && (section.parent || section.heading.depth > 1) ? section.title : undefined,
  ].map((text) => withoutPaths(text ?? "").replace(idleLabel(skill, span), ""));
  const isOrder = /\b(?:always|first|every)\b/i.test(around[0] as string);
  const said = around
    .slice(0, isOrder ? 1 : undefined)
    .find((one) => occasionTerms(one).length > 0 || CONDITION.test(one));
  const isLaterStep =
    Boolean(list?.ordered && list.children[0] !== item) || /^(?:step |phase )?(?!1\b)\d/i.test(section?.title ?? "");
  return { ...span, words: said ?? (around[0] as string), isLaterStep };
}

/** By its path, or else by its name if no other of `files` has it. */
export function pointersTo(skill: Skill, path: string, files: readonly string[]): Pointer[] {
  const name = basename(path);
  const whole = mentionsOf(skill, path);
  const isUnique = (): boolean => files.every((other) => other === path || basename(other) !== name);
  return (whole.length === 0 && isUnique() ? mentionsOf(skill, name) : whole).map((span) => pointerAt(skill, span));
}

/** It sets no condition and names no subject, so it holds for every case. */
export function isUnconditional({ words }: Pointer): boolean {
  if (CONDITION.test(words) || NEGATION.test(words)) return false;
  return occasionTerms(words).length === 0 || splitWords(words).includes("always");
}

export function isForAfterwards({ words }: Pointer): boolean {
  return AFTERWARDS.test(words);
}

/**
 * Whether a prompt is plainly on the pointer's occasion: it has most of the words of one of its alternatives. The
 * description's words do not count, as every prompt has those.
 */
export function isOccasion(skill: Skill, { words }: Pointer, prompts: readonly string[]): boolean {
  if (NEGATION.test(words)) return false;
  const general = new Set(termsOf(`${skillName(skill)} ${field(skill, "description")?.text ?? ""}`));
  const asked = new Set(termsOf(prompts.join("\n")));
  // In "If A, read X for B", only A says when.
  const condition = /\b(?:if|when|whenever)\b[^,;:]*|^\W*for\b[^,;:]*/i.exec(words)?.[0] ?? words;
  return condition.split(/\bor\b/i).some((alternative) => {
    const terms = [...new Set(occasionTerms(alternative))].filter((term) => !general.has(term));
    return terms.filter((term) => asked.has(term)).length > terms.length / 2;
  });
}
