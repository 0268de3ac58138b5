import { OTHER_SCRIPT } from "../../../src/base/text/language.ts";
import { fact, type Section } from "../../../src/kit.ts";
import { isComment } from "../../../src/skill/facts/markdown/comments.ts";
import { parentOf } from "../../../src/skill/facts/markdown/markdown.ts";
import { afterAdverb, type Clause } from "./grammar.ts";
import type { Statement } from "./statements.ts";

// Phrase lists, because regexes of this size take milliseconds to compile. A phrase that ends in `*` is a prefix.

const SPECIMEN_LABELS = "bad, good, wrong, weak, poor, vague, before, after, better, incorrect";
const SHOWN_LABELS = `${SPECIMEN_LABELS}, example, input, output, prompt, user, why, reason, rationale, symptom, situation, scenario`;
const SPECIMEN_TITLES =
  "example*, sample, samples, not to do, not to write, not to say, no op, no ops, filler, fluff, platitudes, clich*";
const SPECIMEN_LEADS =
  "like this, like these, such as, for instance, e g, say, says, not write, don't write, never write, lines like, " +
  "sentences like, phrases like, instructions like, advice like, things like, these lines, these phrases, " +
  "these sentences, vague, generic, wording, phrasing";
const FORBIDDING =
  "don't*, donts, do not, must not, never, avoid, anti pattern*, antipattern*, mistakes, pitfalls, red flags";
const FAULTS =
  "skip*, ignor*, without, improper*, over*, prematur*, unnecessar*, forget*, neglect*, don't, not, never, avoid, " +
  "hard*, inaccurate, inconsistent, rude";
const LIMITS = "never, not, no, don't, avoid, without, before, careful, only, ask, confirm, out of";
const HAZARDS =
  "secret*, credential*, password*, api key*, token*, pii, sensitive, personal, private, delet*, destructive, " +
  "irreversible, overwrit*, force, push, production, permission, approval, consent, confirm*, authori*, backup*, " +
  "back up, fabricate, invent, untrusted, never trust, not trust, don't trust, sudo, rm";

/** Also a crossed-out line, a tag, a table row or a slot. */
const QUOTED = /^[^\w"“'‘]*_*(?:\w[\w ]*:\** [*_]*)?["“'‘]|^[*_]*(?:[❌✗✘<|[{]|🚫)/u;
const PARTICULAR =
  /[`[]|:\/\/|\w\.(?:md|json|ya?ml|py|[jt]s|sh)\b|\$[A-Z{]| --?[a-z]|[A-Za-z\d]_[A-Za-z\d]| access to /;
const FOLLOWS_A_THING = /[Ff]ollows? (?:the )?(?:(?:\w+ )?(?:template|plan|checklist)|[A-Z][\w-]{1,30} pattern)\b/;
const REASON = /[bB]ecause |[oO]therwise|so that |or else |[sS]ince /;

const needles = new Map<string, string[]>();

/** Lower-case words, each between spaces. */
function spaced(text: string): string {
  return ` ${text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[^a-z']+/g, " ")
    .trim()} `;
}

function mentions(words: string, phrases: string): boolean {
  if (!needles.has(phrases))
    needles.set(
      phrases,
      phrases.split(", ").map((one) => (one.endsWith("*") ? ` ${one.slice(0, -1)}` : ` ${one} `)),
    );
  return (needles.get(phrases) as string[]).some((needle) => words.includes(needle));
}

/** Whether a label, less any note in brackets, is one of `labels` with at most one word after it. */
function isLabel(label: string, labels: string): boolean {
  const [first, , third] = spaced(label.split("(")[0] as string)
    .trim()
    .split(" ");
  return third === undefined && mentions(` ${first} `, labels);
}

function namesSpecimens(title: string): boolean {
  const words = spaced(title);
  return (
    mentions(words, SPECIMEN_TITLES) ||
    (isLabel(title, SPECIMEN_LABELS) && !mentions(words, "practice*, starting, coding"))
  );
}

const holdsSpecimens = fact((section: Section): boolean => namesSpecimens(section.title.slice(0, 160)));

/** Text that is shown rather than said: a quotation, or an example of what to write or not to write. */
export function isSpecimen({ passage, lead, texts: [text = ""] }: Statement): boolean {
  const { inQuote, section } = passage;
  if (inQuote || QUOTED.test(text.slice(0, 40))) return true;
  if (text.includes(":") && isLabel(text.slice(0, text.indexOf(":")), SHOWN_LABELS)) return true;
  // The document's title names the skill, and says nothing of what is shown in it.
  if ([section, section?.parent].some((one) => one && one.heading.depth > 1 && holdsSpecimens(one))) return true;
  return lead !== "" && (namesSpecimens(lead) || mentions(spaced(lead), SPECIMEN_LEADS));
}

/** Whether its list is one of things not to do, so that each item means its opposite. */
export function isForbidden({ form, heading, lead }: Statement): boolean {
  if (form === "paragraph" && lead === "") return false;
  const forbids = (title: string): boolean => title.includes("❌") || mentions(spaced(title), FORBIDDING);
  return forbids(lead) || (spaced(lead) !== " do " && forbids(heading));
}

/** A line that starts "When to use:", or finishes a lead such as "Use it when:" or "because they:", is neither an order nor advice. */
function isCondition({ form, heading, lead, texts: [text = ""] }: Statement): boolean {
  if (/^\W{0,4}(?:When to use|Use when|Best for)\b[^:]{0,30}:/i.test(text)) return true;
  const title = spaced(lead || heading);
  if (lead.endsWith(":") && / (?:when|if|they|it|covers) $/.test(title)) return true;
  return form !== "paragraph" && (/ (?:when|if|that) $/.test(title) || mentions(title, "when to, when not to"));
}

/** In a checklist, "recommended" says what must be true of the result. Among requirements, it marks the optional ones. */
export function isRequirement({ form, heading, lead }: Statement): boolean {
  if (form === "paragraph") return false;
  return (
    form === "checkbox" || mentions(spaced(`${heading} ${lead}`), "requirements, prerequisites, checklist, criteria")
  );
}

const REVIEW_TITLES = "check for, checks for, look for, looks for, review for, review areas, review criteria";

/** Whether its list says what a review covers, so that deleting an item would narrow the review. */
export function isToBeReviewed({ form, heading, lead }: Statement): boolean {
  return form !== "paragraph" && mentions(spaced(lead || heading), REVIEW_TITLES);
}

function introducesSomething({ passage: { node, inList }, texts }: Statement): boolean {
  const last = texts.at(-1) ?? "";
  if (/:[*_]*$/.test(last.slice(-4))) return true;
  if (inList) return parentOf(node)?.children.some((child) => child !== node && !isComment(child)) ?? false;
  return texts.length === 1 && /^\*\*[^*]*[^*.!]\*\*$/.test(last);
}

const SCOPE_OPENING = /^ (?:(?:this skill )?(?:provides|covers)|this skill enables the agent) /;
const SUMMARY_OPENING =
  /^(?: \w+){0,3} (?:guide|guidance|knowledge base|skill|toolkit|patterns|frameworks|strategies|workflow|standards|reference) (?:to|for|on) /;
const SERVES = /^ this skill (?:helps|enables|guides) /;
const JOB = /^ you help | your (?:job|role|objective|mission|task) is /;

/** A plain statement of what the skill covers, or of the agent's job, is not background. Salesmanship still is. */
export function statesScope({ texts }: Statement, [first]: readonly Clause[]): boolean {
  const words = spaced(texts.join(" "));
  if (JOB.test(words)) return true;
  if (texts.length > 1 || !first) return false;
  if (SCOPE_OPENING.test(words)) return !mentions(words, "comprehensive, powerful, empower*, seamless*");
  const [opening, , verb] = afterAdverb(first.words).map(({ tag }) => tag);
  if (words.startsWith(" this skill ") && (verb === "VERBS" || verb === "scope" || SERVES.test(words)))
    return !first.words.some(({ tag }) => tag === "hype");
  return opening === "VERBS" || (opening !== "hype" && first.mood !== "copula" && SUMMARY_OPENING.test(words));
}

const ITEM_MARK = /[✅✓✔•]|\*\*:|:\*\*/gu;

/** Ticked or labelled lines with no list marks run together as one sentence, which they are not. */
function runsTogether(text: string): boolean {
  return (text.match(ITEM_MARK)?.length ?? 0) > 2;
}

const BOLD_TERM = /^\*\*([^*]{0,80}[^*.!])\*\*:? ./;
const MORALS = "remember, philosophy, principle*, matters, mindset, bottom line";

/** What opens with a term in bold is an entry to look up, unless the term announces a moral. So is an item with a title. */
export function isEntry({ form, texts: [text = "", next] }: Statement): boolean {
  if (form !== "paragraph" && next !== undefined && /^\*\*[^*]+\*\*$/.test(text)) return true;
  const term = BOLD_TERM.exec(text)?.[1];
  return term !== undefined && !mentions(spaced(term), MORALS);
}

/** What neither offline rule reports, whatever its score. */
export function isExempt(statement: Statement): boolean {
  const text = statement.texts.join(" ");
  if (text.match(OTHER_SCRIPT) || introducesSomething(statement) || isSpecimen(statement) || isCondition(statement))
    return true;
  if (statement.texts.some(runsTogether)) return true;
  // One word is a label, or the name of a step.
  if (!text.includes(" ") && !text.endsWith(".")) return true;
  const words = spaced(text);
  const forbidden = isForbidden(statement);
  // "Write clean code" under "Don't" is an example of something; "Skip error handling" is an order.
  if (forbidden && statement.form !== "paragraph" && !mentions(words, FAULTS)) return true;
  return forbidden ? mentions(words, HAZARDS) : setsLimit(text);
}

/** A safety limit, such as a ban that concerns secrets or deletion. */
export function setsLimit(text: string): boolean {
  const words = spaced(text);
  return mentions(words, LIMITS) && mentions(words, HAZARDS);
}

/** Whether a sentence names code, a file, a link, a template to follow or what the agent can reach. */
export function namesSomething(text: string): boolean {
  return PARTICULAR.test(text) || FOLLOWS_A_THING.test(text);
}

/** Whether a sentence names something, or gives a reason. */
export function isParticular(text: string): boolean {
  return namesSomething(text) || REASON.test(text);
}
