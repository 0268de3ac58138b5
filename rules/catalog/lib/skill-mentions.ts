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
const PHRASE = new RegExp(
  `(?:\`|\\*\\*(?=\\w+-))[/$]?(${NAME})(?:\`(?:\\*\\*)?|\\*\\*)(?= skill\\b(?![-/'’]))|(?<=\\b(?:[Tt]he|[Uu]se|[Ii]nvoke|[Ll]oad|[Cc]all|[Rr]un|[Ss]ee) skill:? (?:\\*\\*)?)\`[/$]?(${NAME})\``,
  "dg",
);

function found(text: string, pattern: RegExp, formOf: (start: number) => SkillMention["form"]): SkillMention[] {
  return [...text.matchAll(pattern)].map((match) => {
    const [start, end] = match.indices?.[1] ?? match.indices?.[2] ?? [0, 0];
    return { start, end, name: text.slice(start, end), form: formOf(start) };
  });
}

/** The mentions that say they are of a skill. */
export function statedMentions({ text }: TextFile): SkillMention[] {
  return [
    ...(text.includes("Skill(") ? found(text, CALL, () => "call") : []),
    ...(/[`*] skill| skill:? [`*]/.test(text) ? found(text, PHRASE, () => "phrase") : []),
  ];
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
