import { escaped } from "../../../src/analysis/suites/checks/pattern.ts";
import type { Span, TextFile } from "../../../src/kit.ts";
import { frontmatterOf } from "../../../src/skill/facts/frontmatter.ts";

/** A place where text names a skill, an agent or a command. */
export interface SkillMention extends Span {
  /** With its prefix, if it has one, and without a slash. */
  readonly name: string;
  /** `call`: `Skill(x)`. `phrase`: "the `x` skill". `command`: `/x`. `preload`: in an agent's `skills`. */
  readonly form: "call" | "phrase" | "command" | "preload" | "word";
}

const WORD = "[A-Za-z0-9][\\w-]{0,80}";
const NAME = `${WORD}(?:(?::|\\.(?=[a-z]))${WORD}){0,4}`;
const ONE_NAME = new RegExp(`^${NAME}$`);
/** After a name, any of these makes it a pattern, a path or a slot. */
const WHOLE = "(?![\\w*{<[$/-]|[:.][\\w*{<[$]|\\.\\.|…)";
const CALL = new RegExp(
  `(?<![\\w.])(?<!(?:class|new|def|function|interface) )Skill\\(\\s*(?:\\{\\s*)?(?:["']?(?:skill|command|name)["']?\\s*[:=]\\s*(?=["'\`]))?["'\`]?/?(${NAME})(?=["'\`]|(?::\\*| \\*)?\\)|, *args)`,
  "dg",
);
/** Without backticks, only a hyphen tells a name from a word, and its ending from an adjective. */
const HYPHENATED =
  "[a-z][a-z0-9]{0,30}(?:-[a-z0-9]{1,30}){1,6}(?<!-(?:specific|level|only|in|wide|side|party|matching|\\w+ed))";
const VERB = "\\b(?:[Uu]se|[Ii]nvoke|[Ll]oad|[Cc]all|[Rr]un|[Aa]ctivate)";
const SKILL = " skill\\b(?![-/'’])";
const CLAUSE_ENDS = "(?=[.,;:)]|\\s*$|\\s(?:to|for|when|if|first|next|instead|and|with|before|after|on)\\b)";
const TOOL = "\\bSkill`? tool";

const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, "dgm"));
const TOOL_CALLS = patterns(
  `${TOOL}(?: with| to (?:invoke|load|run|call)) (?:\`?skill\`? ?[:=] ?["'\`]|\`)/?(${NAME})["'\`](?! (?!skill)(?:param|arg|set|field))`,
  `${VERB} \`/?(${NAME})\` (?:with|via|using|through) the \`?${TOOL}`,
);
const PHRASES = patterns(
  `(?:\`|\\*\\*(?=\\w+-))[/$]?(${NAME})(?:\`(?:\\*\\*)?|\\*\\*)(?=${SKILL}|(?:, \`${NAME}\`){0,8},? (?:and|or) \`${NAME}\` skills\\b)`,
  `\`,? (?:and|or) \`(${NAME})\` skills\\b`,
  `(?:\\b[Tt]he|\\b[Ss]ee|${VERB}) skill:? (?:\\*\\*)?\`[/$]?(${NAME})\``,
  `\\bthe ["'“](${HYPHENATED})["'”]${SKILL}`,
  `(?:${VERB}|\\b[Hh]and (?:off|over) to|\\b[Dd]elegate to) the [/$]?(${HYPHENATED})${SKILL}${CLAUSE_ENDS}`,
  `\\bSKILL:\\** Use \`?(${HYPHENATED})(?![\\w:/-])`,
);
const INVOKED = patterns(`\\b[Ii]nvoke \`?/(${WORD})${WHOLE}`, `\\b[Ii]nvoke \`(${WORD})\``);

function found(text: string, pattern: RegExp, formOf: (start: number) => SkillMention["form"]): SkillMention[] {
  return [...text.matchAll(pattern)].map((match) => {
    const [start, end] = match.indices?.[1] ?? [0, 0];
    return { start, end, name: text.slice(start, end), form: formOf(start) };
  });
}

/** The mentions that say they are of a skill. */
export function statedMentions({ text }: TextFile): SkillMention[] {
  const mayHavePhrase = /[`*"'”] skill|-\w+ skill| skill:? [`*]|SKILL:/.test(text);
  const calls = [...(text.includes("Skill(") ? [CALL] : []), ...(/Skill`? tool/.test(text) ? TOOL_CALLS : [])];
  return [
    ...(mayHavePhrase ? PHRASES.flatMap((pattern) => found(text, pattern, () => "phrase")) : []),
    ...calls.flatMap((pattern) => found(text, pattern, () => "call")),
  ];
}

/** What the text says to invoke. That may be a program or a function, so it counts only where a skill has the name. */
export function invokedMentions({ text }: TextFile): SkillMention[] {
  return text.includes("nvoke ") ? INVOKED.flatMap((pattern) => found(text, pattern, () => "word")) : [];
}

/** Where a path leads into the folder `name`, from beside it or through its parent. */
export function pathMentions({ text }: TextFile, parent: string, name: string): SkillMention[] {
  if (!text.includes(`/${name}`)) return [];
  const source = `(?<![\\w.-])(?<!://\\S{0,200}|~/\\S{0,200})(?:\\.\\.|${escaped(parent)})/(${escaped(name)})(?![\\w-]|\\.\\w)`;
  return found(text, new RegExp(source, "dg"), () => "word");
}

/** The skills that an agent's frontmatter has loaded for it. */
export function preloadedMentions(file: TextFile): SkillMention[] {
  const listed = /^skills:/m.test(file.text) ? frontmatterOf(file).fields.get("skills") : undefined;
  const names = [listed?.value].flat().flatMap((one) => (typeof one === "string" ? one.split(/[,\s]+/) : []));
  const isListed = ({ start, end }: Span): boolean => !!listed && start >= listed.span.start && end <= listed.span.end;
  return names
    .filter((name) => ONE_NAME.test(name))
    .flatMap((name) => looseMentions(file.text.slice(0, listed?.span.end), escaped(name)).find(isListed) ?? [])
    .map((mention) => ({ ...mention, form: "preload" }));
}

/** Not the tail of a path, an address or a longer name. */
function looseMentions(text: string, source: string): SkillMention[] {
  const pattern = new RegExp(`(?:(?<![\\w.:/@#-])|(?<=(?<![\\w./~}<>)-])/))(${source})${WHOLE}`, "dg");
  return found(text, pattern, (start) => (/[/$]/.test(text[start - 1] ?? "") ? "command" : "word"));
}

/** Whatever is written as `prefix:name`. */
export function prefixedMentions({ text }: TextFile, prefix: string): SkillMention[] {
  return text.includes(`${prefix}:`) ? looseMentions(text, `${escaped(prefix)}:${NAME}`) : [];
}

/** Wherever `name` stands as a word of its own, with or without a prefix. */
export function mentionsOfName({ text }: TextFile, name: string): SkillMention[] {
  return text.includes(name) ? looseMentions(text, `(?:${WORD}:)?${escaped(name)}`) : [];
}
