import { wordSet } from "../../../base/text/collections.ts";
import { basename } from "../../../skill/paths.ts";
import { unwrapped } from "../agents/shell.ts";

// What a shell command in a trace did, as far as its text shows.

export interface CommandParts {
  /** The words of each simple command, from its program on. */
  readonly calls: readonly (readonly string[])[];
  /** The files that it sent output to, with the here-document that went there. */
  readonly written: readonly { path: string; text: string | undefined }[];
  /** The code that it gave straight to an interpreter. */
  readonly inline: readonly { language: string; text: string }[];
}

const INTERPRETER = /^(python|node|ruby|perl|php|bash|sh|zsh|deno|bun|tsx|pwsh|Rscript)[\d.]*$/;
const LEADS = wordSet("if then else do while ! { time command exec env sudo timeout uv poetry run npx");
const TOKEN = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|(?!\d>)[^\s'"\\;&|()<>])+|\d?>>?&?|<+|[;&|()\n]+/gs;
const HERE_DOCUMENT = /<<-? *(['"]?)(\w+)\1([^\n]*)\n(.*?)^[ \t]*\2$/gms;

export function interpreterOf([program = ""]: readonly string[]): string | undefined {
  return INTERPRETER.exec(basename(program))?.[1];
}

/** Commands are clipped when they are recorded, which bounds the patterns' work. */
export function partsOf(command: string): CommandParts {
  const documents: string[] = [];
  const script = unwrapped(command).replace(HERE_DOCUMENT, (_, _quote, _end, rest: string, text: string) => {
    return `<< ${documents.push(text) - 1} ${rest}`;
  });
  const simple = [{ words: [] as string[], targets: [] as string[], text: undefined as string | undefined }];
  let redirect: string | undefined;
  for (const token of script.match(TOKEN) ?? []) {
    const last = simple.at(-1) as (typeof simple)[number];
    const word = token.replace(/^(['"])(.*)\1$/s, "$2");
    if (redirect === "<<") last.text = documents[Number(word)];
    else if (redirect && /^1?>+$/.test(redirect) && !word.startsWith("/dev/")) last.targets.push(word);
    if (redirect) redirect = undefined;
    else if (/^(?:\d?>|<)/.test(token)) redirect = token;
    else if (/^[;&|()\n]/.test(token)) simple.push({ words: [], targets: [], text: undefined });
    else if (last.words.length > 0 || !(LEADS.has(word) || /^(?:\w+=|\d+$)/.test(word))) last.words.push(word);
  }
  return {
    calls: simple.map(({ words }) => words).filter((words) => words.length > 0),
    written: simple.flatMap(({ words, targets, text }) =>
      [...targets, ...(words[0] === "tee" ? words.slice(1) : [])].map((path) => ({ path, text })),
    ),
    inline: simple.flatMap(({ words, text: document }) => {
      const language = interpreterOf(words);
      const flag = words.findIndex((word) => /^(?:-[ce]|--eval)$/.test(word));
      const isFromInput = words.slice(1).every((word) => word.startsWith("-")) || words[1] === "-";
      const text = flag > 0 ? words[flag + 1] : isFromInput ? document : undefined;
      return language && text ? { language, text } : [];
    }),
  };
}
