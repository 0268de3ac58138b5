import * as z from "zod/mini";
import { isRecord } from "../../base/text/collections.ts";
import { withLineFeeds } from "../../base/text/span.ts";
import { readAnswer } from "../../llm/answer.ts";
import { seemsCutOff, withoutTalk } from "./ending.ts";

// A model is asked for edits as JSON. Many answer in the shape that they know best, and each of those is read.

/** Without `find`, `replace` is the whole file. Without `file`, it is SKILL.md. */
export interface Change {
  readonly file?: string | undefined;
  readonly find?: string | undefined;
  readonly replace: string;
}

export interface Answer {
  readonly summary: string;
  readonly changes: readonly Change[];
  /** It is a whole file that stops short of the old one's end. */
  readonly isCutOff?: boolean;
}

export const SHAPE = z.object({
  summary: z.string(),
  edits: z.array(z.object({ file: z.string(), find: z.string(), replace: z.string() })),
});

const KEYS = {
  summary: /^(?:summary|rationale|reason(?:ing)?|explanation|why)$/,
  list: /^(?:edits|changes|replacements|files)$/,
  file: /^(?:file|path|file(?:name|path))$/,
  find: /^(?:find|search|before|original|old(?:text|str|string)?)$/,
  replace: /^(?:replace(?:ment|with)?|after|new(?:text|str|string)?)$/,
  whole: /^(?:(?:new|revised)?(?:contents?|text|body|skill(?:md)?)|markdown|revis(?:ed|ion))$/,
  diff: /^(?:diff|patch)$/,
};
const FRONTMATTER = /^---[ \t]*\n(?=(?:[\w -].*\n){0,40}?(?:name|description)[ \t]*:)/m;
const FENCE = /^(`{3,}|~{3,})[ \t]*[\w.-]*[ \t]*$/;
const BLOCK = /^<{5,9} SEARCH\n([\s\S]*?)^={5,9}\n([\s\S]*?)^>{5,9} REPLACE/gm;

function valueAt(record: Record<string, unknown>, key: RegExp): unknown {
  return Object.entries(record).find(
    ([name, value]) => value !== null && key.test(name.toLowerCase().replace(/[_.-]/g, "")),
  )?.[1];
}

function textAt(record: Record<string, unknown>, key: RegExp): string | undefined {
  const value = valueAt(record, key);
  return typeof value === "string" ? withLineFeeds(value) : undefined;
}

/** The file that starts at `start`, up to the fence that closes it, if one opened it. */
function fileFrom(text: string, start: number, old: string): string {
  const opening = FENCE.exec(text.slice(0, start).trimEnd().split("\n").at(-1) ?? "")?.[1];
  const rest = text.slice(start).trimEnd();
  if (!opening) return withoutTalk(rest.replace(/\n<\/skill_file>[\s\S]*/, ""), old);
  const lines = rest.split("\n");
  // The file's own code blocks may have the same fence. Those come in pairs, so an odd one out ends the file.
  const fences = lines.flatMap((line, at) => (line.startsWith(opening) ? at : []));
  return lines.slice(0, fences.length % 2 === 1 ? fences.at(-1) : undefined).join("\n");
}

function hunksIn(text: string): Change[] {
  const hunks: { file: string | undefined; find: string; replace: string }[] = [];
  const lines = text.trimEnd().split("\n");
  let file: string | undefined;
  let hunk: (typeof hunks)[number] | undefined;
  for (const [at, line] of lines.entries()) {
    const mark = line[0] ?? " ";
    if (line.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ")) hunk = undefined;
    else if (!hunk && line.startsWith("+++ ")) file = line.slice(4).split("\t")[0];
    else if (line.startsWith("@@")) {
      hunk = { file, find: "", replace: "" };
      hunks.push(hunk);
    } else if (hunk && " +-".includes(mark)) {
      if (mark !== "+") hunk.find += `${line.slice(1)}\n`;
      if (mark !== "-") hunk.replace += `${line.slice(1)}\n`;
    } else if (mark !== "\\") hunk = undefined;
  }
  return hunks;
}

/** Undefined for JSON that is no answer. */
function changesIn(value: unknown, inherited?: string): Change[] | undefined {
  if (Array.isArray(value)) {
    const all = value.map((one) => changesIn(one, inherited));
    return all.every((one) => one !== undefined) ? all.flat() : undefined;
  }
  if (!isRecord(value)) return undefined;
  const file = textAt(value, KEYS.file) ?? inherited;
  const listed = changesIn(valueAt(value, KEYS.list), file);
  if (listed?.length) return listed;
  const [find, diff] = [textAt(value, KEYS.find), textAt(value, KEYS.diff)];
  const replace = textAt(value, KEYS.replace) ?? textAt(value, KEYS.whole);
  if (find !== undefined && replace !== undefined) return [{ file, find, replace }];
  if (diff) return hunksIn(diff);
  const named = Object.entries(value).flatMap(([name, text]) =>
    /\.\w+$/.test(name) && typeof text === "string" ? { file: name, replace: withLineFeeds(text) } : [],
  );
  if (named.length > 0) return named;
  const whole = textAt(value, KEYS.whole);
  return whole ? [{ file, replace: whole }] : listed;
}

function fromJson(text: string): Answer | undefined {
  const isAnswer = (value: unknown): boolean => changesIn(value) !== undefined && JSON.stringify(value) !== "[]";
  const read = readAnswer(text, z.unknown().check(z.refine(isAnswer)), String);
  if (!("answer" in read)) return undefined;
  const { answer } = read;
  return { summary: (isRecord(answer) && textAt(answer, KEYS.summary)) || "", changes: changesIn(answer) ?? [] };
}

/** An agent CLI may wrap the model's text in JSON of its own. */
function unwrapped(text: string): string {
  const wrapper = z.union([z.object({ result: z.string() }), z.object({ response: z.string() })]);
  const read = text.trimStart().startsWith("{") ? readAnswer(text, wrapper, String) : undefined;
  return read && "answer" in read ? (Object.values(read.answer)[0] as string) : text;
}

/** `opening` is the first line of the body of `old`, the skill, by which a body without its frontmatter is known. */
export function parseAnswer(said: string, opening: string, old: string): Answer | undefined {
  const text = withLineFeeds(unwrapped(said).split("</think>").at(-1) as string);
  const blocks = [...text.matchAll(BLOCK)].map(([, find, replace = ""]) => ({ find, replace }));
  if (blocks.length > 0) return { summary: "", changes: blocks };
  // A file comes before JSON, as it may hold some as an example.
  const start = FRONTMATTER.exec(text)?.index ?? (opening ? `\n${text}\n`.indexOf(`\n${opening}\n`) : -1);
  const file = start < 0 ? undefined : fileFrom(text, start, old);
  const after = file === undefined ? text : text.slice(start + file.length);
  const json = fromJson(after);
  if (json) return json;
  if (file !== undefined) return { summary: "", changes: [{ replace: file }], isCutOff: seemsCutOff(file, old) };
  const changes = hunksIn(text);
  return changes.length > 0 ? { summary: "", changes } : undefined;
}
