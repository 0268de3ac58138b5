import { markdown, type NodeOf, type Span, spanOf, type TextFile } from "../../../../../src/kit.ts";
import { enclosing } from "../../../../../src/skill/facts/markdown/markdown.ts";
import { shellWords, type Word } from "../shell-words.ts";

/** A program that a document starts. */
export interface Invocation {
  /** Its path, or after `python -m` the path that the module would have. */
  readonly program: Word;
  readonly words: readonly Word[];
  /** Where the last `cd` of its block went. */
  readonly folder: string | undefined;
}

const COMMAND_FENCE =
  /^(?:|bash|sh|shell|zsh|fish|console|terminal|shell-?session|!|te?xt|plaintext|powershell|pwsh|cmd|bat)$/i;
const LEAD = /^(?:[$%>!]|\w+=.*|if|then|do|else|sudo|exec|time|nohup|env)$/s;
const INTERPRETER =
  /(?:^|[/\\])(?:python[\d.]*(?:\.exe)?|py|uv|pipx|node|bun|deno|tsx|ts-node|bash|sh|zsh)$|^\$\{?\w*(?:PY|PYTHON|NODE|BUN)(?:_\w+)?\}?$/;
const SCRIPT = /\.(?:py|[cm]?[jt]s|sh|bash|zsh)$/;
/** A remark may follow a command in a listing. */
const STARTS_REMARK = /^(?:-|[—–→←⇒].*|\/\/|\\)$/;
const MOST_WORDS = 400;

/** The index of the word that names the script, past an interpreter and its own options. */
function programIndex(words: readonly Word[]): number {
  const values = words.map(({ value }) => value);
  const first = values.findIndex((value) => !LEAD.test(value));
  let at = values.findIndex((value) => INTERPRETER.test(value));
  if (at < 0 || SCRIPT.test(values[first] ?? "")) return first;
  for (at++; at < values.length; at++) {
    const [before, value] = [values[at - 1] as string, values[at] as string];
    if (/^(?:-[cen]|--(?:test|check|eval))$/.test(value)) return -1;
    if (before === "-m" || (SCRIPT.test(value) && !value.startsWith("-"))) return at;
    const isOptionValue = before.startsWith("-") && !before.includes("=") && !/^(?:-[a-zA-Z]|--script)$/.test(before);
    if (!value.startsWith("-") && value !== "run" && !INTERPRETER.test(value) && !isOptionValue) return at;
  }
  return -1;
}

/** The commands of the logical line that starts a span, those in `$(…)` included. */
function commandsFrom(text: string, span: Span, depth = 0): { commands: Word[][]; end: number } {
  const commands: Word[][] = [];
  let words: Word[] = [];
  let last: Word | undefined;
  commands.push(words);
  for (const word of shellWords(text, span, true)) {
    if (word.isOperator && word.value === "\n") return { commands, end: word.end };
    const isSetApart = last && /^ {3,}$/.test(text.slice(last.end, word.start)) && /^[A-Z][a-z]+$/.test(word.value);
    if (word.isOperator || isSetApart || (!word.isQuoted && STARTS_REMARK.test(word.value))) {
      words = [];
      commands.push(words);
    } else if (words.length < MOST_WORDS) words.push(word);
    for (const inner of depth < 2 ? word.inner : []) {
      for (const command of commandsFrom(text, inner, depth + 1).commands) commands.push(command);
    }
    last = word;
  }
  return { commands, end: span.end };
}

/** A node's code as the shell would get it, padded so that each offset is that from the node's start. */
function codeOf({ text }: TextFile, node: NodeOf<"code"> | NodeOf<"inlineCode">): string {
  const blank = (part: string): string => " ".repeat(part.length);
  const { start, end } = spanOf(node);
  let code = text.slice(start, end);
  if (enclosing(node, "blockquote")) code = code.replace(/^[ \t>]+/gm, blank);
  if (node.type === "code") return code.replace(/^[ \t]*(?:```|~~~).*/gm, blank);
  return code.replace(/^`+|(?<!`)`+$|\\?\r?\n|\\(?=\|)/g, blank);
}

/** What the code spans and shell blocks of a document start, among those that `matter`. */
export function* invocationsIn(file: TextFile, matter: (code: string) => boolean): Generator<Invocation> {
  const tree = markdown(file);
  const blocks = tree.all("code").filter(({ lang }) => COMMAND_FENCE.test(lang ?? ""));
  for (const node of [...blocks, ...tree.all("inlineCode")].sort((a, b) => spanOf(a).start - spanOf(b).start)) {
    if (!node.value.includes("-") || !matter(node.value)) continue;
    const code = codeOf(file, node);
    const { start } = spanOf(node);
    const placed = (word: Word): Word => ({ ...word, start: word.start + start, end: word.end + start });
    const variables = new Map<string, string>();
    let folder: string | undefined;
    for (let at = 0; at < code.length; ) {
      const { commands, end } = commandsFrom(code, { start: at, end: code.length });
      at = end;
      for (const written of commands) {
        const words = written.map((word) => ({
          ...word,
          value: variables.get(word.value.replace(/[{}]/g, "")) ?? word.value,
        }));
        const [, name, value] = /^(\w+)=(\S+)$/.exec(words[0]?.value ?? "") ?? [];
        if (value && SCRIPT.test(value)) variables.set(`$${name}`, value);
        if (words[0]?.value === "cd") folder = words[1]?.value;
        const index = programIndex(words);
        const program = words[index];
        if (!program) continue;
        const path = words[index - 1]?.value === "-m" ? `${program.value.replaceAll(".", "/")}.py` : program.value;
        yield { program: placed({ ...program, value: path }), words: words.slice(index + 1).map(placed), folder };
      }
    }
  }
}
