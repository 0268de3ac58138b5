import { splitSentences } from "../../../src/base/text/sentences.ts";
import { type Span, sectionAt, type TextFile } from "../../../src/kit.ts";
import { around, columnTitle, isListItem, lineAbove, paragraphBefore } from "./context.ts";

// What the words around a path say about whose file it is. A close cue is bound to the path by its grammar. A loose
// one only shares a sentence with it, so it is no match for a link or a variable.

const PLACEHOLDER =
  /(?:^|\/)(?:path\/to|(?:foo|bar|baz|[xyz]|file(?:name)?\d?|name|url|link|path|script(?:[-_]name)?|topic|other|something)\.\w+$|(?:my|your|some|other|another)[-_]|(?:sibling|other|foo)\/)|(?:\b|_)(?:[xX]{3,}|N{3,}|YYYY)|[a-z_-]NN?[._-]|_slug[._]|(?:^|\/)[A-Z]+[-_](?:ID|NAME|SLUG)[./]/;
const ILLUSTRATES =
  /\b(?:e\.g\b|i\.e\b|for (?:example|instance)|examples?\W{0,3}:|such as|like\b|should (?:use|be)|instead of|rather than)|例如|比如|[❌✗]/i;
const READS = /\b(?:read|see|load|open|consult|follow|refer|use|check|review|copy|cat)\b|[见見]|参[考照阅]|[读讀]/i;
const USES = new RegExp(`${READS.source}|\\b(?:run|execute)\\b`, "i");

const WRITES =
  /\b(?:creat(?:e[sd]?|ing)|writ(?:es?|ten|ing)|sav(?:e[sd]?|ing)|generate[sd]?|produces?|outputs?|emits?|add(?:s|ed)?|append|store[sd]?|kept|put|place|move[sd]?|rename[sd]?|delete[sd]?|remove[sd]?|scaffolds?|mkdir)\b|创建|生成|保存|写入|作成/i;
const MAKES =
  /\b(?:creates?|makes?|writes?|generates?|produces?|saves?|scaffolds?)(?: (?:an?|the|it|new|empty|fresh|script|file|called|named|at|to|as|in)){0,5}:? $|(?:创建|生成|保存到|写入) ?$/i;
const WRITES_TO =
  /\b(?:saves?|saved|writes?|written|appends?|exports?|outputs?|records?|logs?)\b(?:(?!\b(?:according|refer|conforms?|adheres?|sticks?|similar|as|per|see|using)\b)[^.,;|]){0,40} (?:to|as|into):? $/i;
const SHELL_WRITES =
  /(?:\w["']? >>?|\s-o|\s--out(?:put)?[\w-]{0,12}|\b(?:tee|touch|New-Item)(?: -\w+)?)[ =]$|\b(?:copy|cp) [^\s.]{0,200}\.\S{1,80} (?:(?:to|→|->) )?$/i;
const SAID_TO_BE_MADE =
  /^[ ,(—–-]{0,4}(?:(?:(?:which )?(?:is|will be|gets) )(?:created|generated|written)\b|(?:auto-?)?(?:created|generated)(?:\)| by `| (?:at|on|during) (?:run|install|set-?up|first)))/i;
const OUTPUT_HEADING =
  /\b(?:outputs?|deliverables?|artifacts?|(?:writ|creat|generat)(?:e|ed|ing) (?:the )?files|files (?:to )?(?:create|generate|writ))/i;
const PLAN_HEADING = /^\W*(?:future|planned|roadmap|ideas|to-?dos?|coming soon)\b/i;
const EDITS_IT = /^ ?[:—–-] (?:add|append|update) (?:an?|the|its|your)\b/i;

const IF_BEFORE = /\b(?:if|when|whether|unless)(?: (?:an?|the|file|there is|you find)){0,3} $/i;
const EXISTS_AFTER =
  /^ ?(?:file )?(?:already )?(?:exists?|does(?: not|n['’]t) exist|is(?: not|n['’]t)? (?:present|available|missing|absent|there|found))\b/i;
const GUARD_AFTER =
  /^[ ,(—–-]{0,4}(?:only )?(?:(?:if|when|where) (?:(?:it|one|they|th(?:e|at) file)(?: is| are|['’]s)? (?:present|available|exists?|there)\b|(?:present|available|exists|any)(?! (?!and\b|then\b|to\b|for\b)\w))|optional\))|^ ?[（(]?(?:如果|若|如)?不?存在/i;
const GUARD_BEFORE =
  /(?:(?:\[|\btest) (?:! )?-[efxrs]|\bTest-Path) $|\bif (?:it |one )?(?:is )?(?:present|available|exists),(?: \w+){1,3} $|\bif [^.,]{0,30} (?:has|have|contains)(?: an?)? $/i;
const MAY_BE_ABSENT =
  /\b(?:if (?:it |one |they )?(?:is |are )?(?:present|available|exists?|any(?! \w))|(?:if|when|whether) [^.]{0,80}\b(?:exists?|present|has)|optional(?:ly)?|not (?:yet|included|bundled|shipped|exist)|no longer|retired|former(?:ly)?|previously|(?:ported|adapted|forked|vendored) from|deprecated|planned|coming soon|to be (?:created|added|written)|is added)\b/i;
const LISTS_OPTIONAL = /\bif [^.,]{0,60}\b(?:exists?|present|available)\b/i;

const PROJECT = "(?:project|repo|repository|codebase|workspace|checkout|vault|app|site)";
const IN_PROJECT = `(?:in|from|of|at|inside|under|within) (?:the|your|their|a) (?:[\\w'’-]+ ){0,2}${PROJECT}\\b`;
const OTHER_SKILL = "(?:in|from|of|see) (?:the )?(?!this|the|a |each|current|same)[`*]*[\\w:/-]+[`*]* skill\\b";
const OWNER_BEFORE = new RegExp(
  `(?:\\b(?:${PROJECT}|user|(?<!\\b(?:this|the) )skill)['’]s|\`['’]s?)(?: own)? +$|(?:^\\W*|[.;:] )${IN_PROJECT}(?: root)?[,:]?(?: [a-z]+){0,2} $`,
  "i",
);
const OWNER_AFTER = new RegExp(`^[ (]{1,2}(?:${IN_PROJECT}|${OTHER_SKILL})`, "i");
const ANOTHER_OWNER = new RegExp(
  `\\b(?:(?:${PROJECT}|user)['’]s|${IN_PROJECT}|in this ${PROJECT}|${PROJECT} root|upstream|package (?:bundles|ships|includes)|${OTHER_SKILL})|\`[\\w:-]{1,64}-skill\`[^|]{0,160}\\(\``,
  "i",
);

/** As in "its `a`" or "the linter's `a` and `b`". */
const POSSESSIVE =
  /(?:(?<!\b(?:this|the) skill)['’]s|s['’]|\b(?:your|its|their))(?: own)? +(?:`[^`]{1,80}`(?:,? and|,? or|,) ){0,4}`?$/i;

export function isPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path);
}

/** The sentence or table row on each side of a path. */
function sentenceAround(file: TextFile, span: Span): { before: string; after: string } {
  // The `_` stands for the path, so that a sentence can end right before it.
  const before = splitSentences(`${paragraphBefore(file, span)}_`).at(-1) as string;
  return { before: before.slice(0, -1), after: splitSentences(around(file, span).after)[0] ?? "" };
}

/** The words next to a path, without the link, code span, quotes or emphasis that it stands in. */
function wordsAround(file: TextFile, span: Span): { before: string; after: string } {
  const before = paragraphBefore(file, span).replace(/\[[^[\]]*\]\($/, "");
  return {
    before: before.slice(-100).replace(/[`*"'[]{1,4}$/, ""),
    after: around(file, span).after.replace(/^(?:#[\w-]*)?[`*"')]{0,4}/, ""),
  };
}

/** The words that introduce a list, if the span is in one. */
function leadOf(file: TextFile, span: Span): string {
  if (!isListItem(around(file, span).before)) return "";
  const lead = lineAbove(file, span.start, (line) => !isListItem(line));
  return /[:：]\W*$/.test(lead) ? lead : "";
}

/** The words that introduce the span's list, unless the span has a verb of its own or they send the reader there. */
function rulingLead(file: TextFile, span: Span): string {
  const lead = leadOf(file, span);
  return USES.test(lead) || USES.test(sentenceAround(file, span).before) ? "" : lead;
}

export function isIllustration(file: TextFile, span: Span): boolean {
  const { before } = sentenceAround(file, span);
  return ILLUSTRATES.test(before.replace(/\[[^[\]]*\]\($/, "").slice(-24));
}

export function mayBeIllustration(file: TextFile, span: Span): boolean {
  if (ILLUSTRATES.test(sentenceAround(file, span).before) || ILLUSTRATES.test(rulingLead(file, span))) return true;
  return /^(?:examples?|e\.g\.)$/i.test(columnTitle(file, span));
}

/** As in `- "See [the notes](notes.md) first"`: words to write, not to follow. */
export function isQuoted(file: TextFile, span: Span): boolean {
  return /^\s*(?:[-*+] |\d+\. |[^"]*: )?["“]\w[^"”]*$/.test(around(file, span).before);
}

/** As in "Do not run `x`", or `'x'`, a string for the user's code. */
export function isOnlyCited(file: TextFile, span: Span): boolean {
  return /`['"]$|\b(?:do not|don['’]t|never) (?:use|run|call) `[^`]{0,40}$/i.test(around(file, span).before);
}

/** Whether a path is the subject or the object of some remark, and not a place that the text points to. */
export function isSpokenOf(file: TextFile, span: Span): boolean {
  const word = /(\w+)\s+[*`]*$/.exec(paragraphBefore(file, span).slice(-40))?.[1];
  if (word === undefined) return /^`? *(?:→|->) *`/.test(around(file, span).after);
  return !/^(?:in|from|per|to|at|with|by|via|under|and|or|is)$/i.test(word);
}

/** Whether the comment above a command shows it as what not to do. */
export function isCounterExample(file: TextFile, { start }: Span): boolean {
  return /^\s*(?:#|\/\/) *(?:(?:error|wrong|bad|incorrect|don't|do not)\b|[❌✗])/i.test(
    lineAbove(file, start, () => true),
  );
}

export function tellsToRead(file: TextFile, span: Span): boolean {
  return READS.test(wordsAround(file, span).before.slice(-60)) && READS.test(sentenceAround(file, span).before);
}

export function tellsToUse(file: TextFile, span: Span): boolean {
  return USES.test(sentenceAround(file, span).before.slice(-60));
}

/** Close: "create `x`", "save the report to `x`", "`x`, generated by `init`". */
export function isMade(file: TextFile, span: Span): boolean {
  const { before, after } = wordsAround(file, span);
  return MAKES.test(before) || WRITES_TO.test(before) || SHELL_WRITES.test(before) || SAID_TO_BE_MADE.test(after);
}

export function isUnderOutputs(file: TextFile, { start }: Span): boolean {
  return OUTPUT_HEADING.test(sectionAt(file, start)?.title ?? "");
}

export function isUnderPlans(file: TextFile, span: Span): boolean {
  return PLAN_HEADING.test(sectionAt(file, span.start)?.title ?? "") || PLAN_HEADING.test(leadOf(file, span));
}

export function mayBeMade(file: TextFile, span: Span): boolean {
  // The nearer verb decides: "To create a chart, read …" writes nothing.
  const sinceUse = sentenceAround(file, span).before.split(USES).at(-1) as string;
  if (WRITES.test(sinceUse) && !sinceUse.includes("|")) return true;
  return WRITES.test(rulingLead(file, span)) || EDITS_IT.test(wordsAround(file, span).after);
}

/** Close: "if `x` exists", "`x`, if present", `[ -f x ]`. */
export function isGuarded(file: TextFile, span: Span): boolean {
  const { before, after } = wordsAround(file, span);
  return (IF_BEFORE.test(before) && EXISTS_AFTER.test(after)) || GUARD_AFTER.test(after) || GUARD_BEFORE.test(before);
}

export function mayBeGuarded(file: TextFile, span: Span): boolean {
  const { before, after } = sentenceAround(file, span);
  return MAY_BE_ABSENT.test(`${before}… ${after}`) || LISTS_OPTIONAL.test(leadOf(file, span));
}

/** Close: "the project's `x`", "`x` in your repository", "`x` from the charts skill". */
export function isAnothers(file: TextFile, span: Span): boolean {
  const { before, after } = wordsAround(file, span);
  return OWNER_BEFORE.test(before) || OWNER_AFTER.test(after);
}

export function namesAnotherOwner(text: string): boolean {
  return ANOTHER_OWNER.test(text);
}

export function mayBeAnothers(file: TextFile, span: Span): boolean {
  const { before, after } = sentenceAround(file, span);
  return POSSESSIVE.test(before) || [before, after, rulingLead(file, span)].some(namesAnotherOwner);
}

/** As in "run the bundled helper, `x`". */
export function callsItBundled(words: string): boolean {
  return /\b(?:bundled|(?:included|provided|accompanying) (?:helper |\w+ )?(?:script|helper|template)|this skill['’]s|the skill['’]s own|skill (?:ships|bundles|includes|comes with)|(?:with|in|from) (?:this skill|the skill['’]?s? (?:folder|directory|root)))/i.test(
    words,
  );
}
