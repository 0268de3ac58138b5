import { escaped } from "../../../src/analysis/suites/checks/pattern.ts";
import { markdown, sectionAt, spanOf, type TextFile } from "../../../src/kit.ts";
import { isTextLanguage, nodeAt } from "../../../src/skill/facts/markdown/markdown.ts";
import { mentionsOfName, type SkillMention } from "./skill-mentions.ts";

// What the words around a mention say of it.

const WINDOW = 200;
const ARTICLE = "(?: (?:the|our|its|this|sibling|companion|dedicated|related))*(?: skill:?)? *[*`\"'“[(]*[/$]?$";
const CALLS =
  "invok(?:e|es|ing)|call(?:s|ing)?|load(?:s|ing)?|activat(?:e|es|ing)|(?:delegat|dispatch)\\w*(?: \\w+)? to";
const CALLED = new RegExp(
  `(?<![\\w-])(?:invoke|call|load|activate|(?:delegate|dispatch)(?: \\w+)? to)\\**${ARTICLE}`,
  "i",
);
const HANDED = new RegExp(
  `(?:\\b(?:${CALLS}|us(?:e|es|ing)|run(?:s|ning)?|see|apply|follow|consult|ask|read|spawn|launch|dispatch|execute|trigger|via|through|per|` +
    `(?:hand|pass|delegate|defer|refer|route|switch|go|continue|proceed|chain)\\w*(?:[ -][\\w']+){0,3} (?:to|with)|` +
    `(?:handled|covered|owned|done) (?:by|in))\\**:?|→|->)${ARTICLE}`,
  "i",
);
const STARTED = new RegExp(
  `(?<!npm |yarn |bun )\\b(?:${CALLS}|use|run|spawn|launch|(?:hand|pass)[\\w -]{0,20} to)\\**${ARTICLE}`,
  "i",
);
const AS_TARGET = /(?:\b(?:sub)?agent(?:_type)?|\bskill|\bTask|\bAgent)["'*]*\s*[:=(]\s*["'`]?$/i;
const NAMED_AS_PART = /^[`*"']* (?:skill|(?:sub-?)?agent|command)\b/;
const IF_THERE = /\bif (?:it |that \w+ )?(?:is )?(?:exists|available|installed|present)\b/i;
const ILLUSTRATION =
  /\b(?:example|e\.g\b|such as|for instance|like\b|imagine|suppose|hypothetical|illustrative|pattern|syntax|format)/i;
const GONE = /\b(?:former(?:ly)?|previously|deprecated|retired|renamed|replace[sd]|supersede[sd]|no longer)\b/i;
const NOT_YET =
  /\b(?:not yet|planned|proposed|coming|todo|to be (?:written|built|created)|(?:does not|doesn't|do not|don't) exist)\b|❌/i;
/** In an order, these are about the work: "Once it is merged, invoke …". */
const MAY_BE_GONE = /\b(?:deferred|future|previous|old|legacy|removed|gone|merged|used to|there is no|was|were)\b/i;
const SAID_TO_BE_GONE = /^\W*(?:(?:skill|command)\W+)?(?:(?:is|was|has been|now) )*(?:removed|gone|merged|deleted)\b/i;
const HISTORY = /\b(?:change ?log|history|deprecat\w+)\b/i;
const PLANS = /\b(?:migrat\w+|roadmap|future|planned)\b/i;
const CLAUSE = "(?:^|[,:]\\** |then |must )\\**";
const ORDERED = new RegExp(`${CLAUSE}(?:use|run|invoke|call|load|hand (?:\\w+ ){0,3}to)\\**${ARTICLE}`, "i");
/** Not "run", which is how a person is told too. */
const USED = new RegExp(`${CLAUSE}(?:use|hand (?:\\w+ ){0,3}to)\\** (?:the )?[*\`"']*$`, "i");
/** The names that stand before this one in a list. */
const OTHER_NAMES = /(?:`[\w:-]+`,? (?:and |or )?){1,9}(?=`$)/;
const FROM_ELSEWHERE =
  /\b(?:(?:if|when|where|once|unless)\b[^.;]{0,60}\b(?:available|present|exists?|loaded|enabled|have|has|missing|found)|(?:un)?available|install\w*|optional\w*|requires?|prerequisites?|external\w*|third-party|global\w*|built-?in|bundled|upstream|official|separate\w*|marketplace|plugins?|repo(?:sitory)?|pack|fall ?back)\b|https?:|~\//i;
const FOR_THE_USER =
  /\b(?:users?|person|human|operator|suggest\w*|recommend\w*|tell|ask|offer|manual\w*|themselves|you can)\b/i;
const DENIED = /\b(?:not|never|cannot|without|no)\b|n't\b/i;
const SLOT =
  /^(?:(?:my|your|some|other|another|example|sample|target|this|new|the)[-_].*|.*[-_](?:name|id|[a-cx-z])|name|skill|command|agent|foo|bar|baz|xyz|x+|\w)$/i;

/** The mention's sentence, in two parts. Wrapped lines are joined. */
function sentenceAround({ text }: TextFile, { start, end }: SkillMention): [before: string, after: string] {
  const stop = /[.!?]\s+(?=[A-Z])|\n\s*(?:\n|[-*+|#>] |\d+[.)] |```|[\w-]+: )/;
  const before =
    text
      .slice(Math.max(0, start - WINDOW), start)
      .split(stop)
      .at(-1) ?? "";
  const [after = ""] = text.slice(end, end + WINDOW).split(stop, 1);
  return [before.replace(/\s+/g, " "), after.replace(/\s+/g, " ")];
}

/** In a comment, in another language's code, or in a block that shows what someone else might write. */
function isSample(file: TextFile, { start }: SkillMention): boolean {
  if (
    markdown(file).problem !== undefined ||
    (nodeAt(file, "html", start) ?? nodeAt(file, "inlineCode", start))?.value.startsWith("<!--")
  )
    return true;
  const fence = nodeAt(file, "code", start);
  if (!fence) return false;
  const lead = file.text.slice(Math.max(0, spanOf(fence).start - WINDOW), spanOf(fence).start).trimEnd();
  return /^(?:md|markdown|ya?ml|json)$/i.test(fence.lang ?? "") || /\b(?:bad|wrong|avoid)\b.*$/i.test(lead);
}

/** Whether the text means that this thing exists now. */
export function isMeant(file: TextFile, mention: SkillMention): boolean {
  if (SLOT.test(mention.name.slice(mention.name.lastIndexOf(":") + 1))) return false;
  const [before, after] = sentenceAround(file, mention);
  const sentence = `${before} ${after}`;
  if (tellsOfRetiring(file, mention) || NOT_YET.test(sentence) || IF_THERE.test(sentence)) return false;
  if (MAY_BE_GONE.test(sentence) && !ORDERED.test(before.replace(/Skill\([^)]*$/, ""))) return false;
  return !isSample(file, mention) && !PLANS.test(sectionAt(file, mention.start)?.title ?? "");
}

/** Whether the text names it only to say that it has gone. */
export function tellsOfRetiring(file: TextFile, mention: SkillMention): boolean {
  const [before, after] = sentenceAround(file, mention);
  if (/\b(?:old|was|legacy|removed)(?: the)?\W*$/i.test(before) || SAID_TO_BE_GONE.test(after)) return true;
  return GONE.test(`${before} ${after}`) || HISTORY.test(sectionAt(file, mention.start)?.title ?? "");
}

/** Whether a name with nothing else to show for it is handed work, or is called a skill, an agent or a command. */
export function isHandedWork(file: TextFile, mention: SkillMention): boolean {
  const [before, after] = sentenceAround(file, mention);
  if (mention.form === "call" || mention.form === "preload") return true;
  if (mention.form === "phrase") return HANDED.test(before.replace(OTHER_NAMES, ""));
  if (AS_TARGET.test(before) || NAMED_AS_PART.test(after)) return true;
  // A block that starts with the name shows its use. Any other may be a sample of output.
  const fence = nodeAt(file, "code", mention.start);
  if (fence && !fence.value.trimStart().startsWith(`/${mention.name}`)) return false;
  return mention.form === "command" || (STARTED.test(before) && !mayBeProductsTerm(file, mention));
}

/** A plugin is often named for a product, whose own tools, modules and events are written `prefix:name` too. */
function mayBeProductsTerm(file: TextFile, { name }: SkillMention): boolean {
  const prefix = name.slice(0, name.indexOf(":"));
  const isCode = ({ start }: SkillMention): boolean => !isTextLanguage(nodeAt(file, "code", start)?.lang);
  const asWord = new RegExp(`(?<![\\w/-])${escaped(prefix)}(?![\\w:/-]|\\W{0,2}plugin)`, "i");
  return name.includes("_") || asWord.test(file.text) || mentionsOfName(file, name).some(isCode);
}

/** Whether the file speaks anywhere of things that are got apart from it. */
export function speaksOfOutside({ text }: TextFile): boolean {
  return /install|plugin|marketplace|\bMCP\b|https?:/i.test(text);
}

/** Whether the text allows that the skill is made up, optional, or installed apart. */
export function mayComeFromElsewhere(file: TextFile, mention: SkillMention): boolean {
  const [before, after] = sentenceAround(file, mention);
  const title = sectionAt(file, mention.start)?.title ?? "";
  return FROM_ELSEWHERE.test(`${before} ${after} ${title}`) || ILLUSTRATION.test(`${before} ${title}`);
}

/** Whether the model itself is to invoke it, as against telling a person to. */
export function isOrderToInvoke(file: TextFile, mention: SkillMention): boolean {
  if (mention.form === "preload") return true;
  const [before, after] = sentenceAround(file, mention);
  const sentence = `${before} ${after}`;
  if (FOR_THE_USER.test(before) || DENIED.test(before) || /disable-model|user-only|manual|SKILL\.md/i.test(sentence))
    return false;
  if (mention.form === "call") return true;
  if (/\bSkill`? tool\b/.test(sentence)) return !/\b(?:by|from)\b/.test(before);
  // A block may be a message to print.
  return CALLED.test(before) || (USED.test(before) && !nodeAt(file, "code", mention.start));
}
