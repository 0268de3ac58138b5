import { wordSet } from "../../base/text/collections.ts";
import { LIMITS } from "../../skill/limits.ts";

export interface ShellWord {
  /** Without its quotes. Variables and nested commands stay as typed. */
  readonly text: string;
  /** Each `$NAME`, `${…}` and `$(…)` that the shell would expand, as typed. */
  readonly expansions: readonly string[];
}

/** One program with its arguments and any `NAME=value` before it. */
export interface SimpleCommand {
  readonly words: readonly ShellWord[];
  /** Where `>` and `>>` send its output. */
  readonly outputs: readonly ShellWord[];
}

const KEYWORDS = wordSet("if then elif else fi while until do done ! { }");
const VARIABLE = /\$(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|[A-Za-z_]\w*|[\d?@*#$!])/y;
const REDIRECT = /(?:\d?|&)(?:<<<|>>|>&|<&|>|<)/y;
/** Here-documents, arithmetic, `case`, `[[` and functions have grammars of their own. */
const UNREAD = /(?<!<)<<(?!<)|\(\(|\[\[|\(\)|[<>]\(|`|\$'|\besac\b/;

class Reader {
  readonly commands: SimpleCommand[] = [];
  private at = 0;
  failed = false;

  constructor(private readonly text: string) {}

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  /** Reads to the end of the text, or past the `)` that closes a nested list. */
  list(depth: number): void {
    let words: ShellWord[] = [];
    let outputs: ShellWord[] = [];
    const end = (): void => {
      if (words.length > 0) this.commands.push({ words, outputs });
      [words, outputs] = [[], []];
    };
    this.failed ||= depth > LIMITS.nesting;
    while (this.at < this.text.length && !this.failed) {
      if (this.take(/[ \t\r]+|\\\r?\n|#.*/y)) continue;
      const redirect = this.take(REDIRECT);
      const operator = redirect ? undefined : this.take(/[;&|\n()]/y);
      if (redirect) {
        this.take(/[ \t]+/y);
        const target = this.word(depth);
        if (redirect.endsWith(">")) outputs.push(target);
      } else if (operator) {
        end();
        if (operator === "(") this.list(depth + 1);
        if (operator !== ")") continue;
        this.failed ||= depth === 0;
        return;
      } else {
        const word = this.word(depth);
        if (words.length > 0 || !KEYWORDS.has(word.text)) words.push(word);
      }
    }
    end();
    this.failed ||= depth > 0;
  }

  private word(depth: number): ShellWord {
    const expansions: string[] = [];
    let text = "";
    let quoted = false;
    while (this.at < this.text.length && !this.failed) {
      const start = this.at;
      const char = this.text[start] as string;
      if (!quoted && /[ \t\r\n;&|()<>]/.test(char)) break;
      if (this.take(/\$\(/y)) this.list(depth + 1);
      else this.take(VARIABLE);
      if (this.at > start) {
        expansions.push(this.text.slice(start, this.at));
        text += expansions.at(-1);
      } else if (char === "'" && !quoted) {
        const literal = this.take(/'[^']*'/y);
        this.failed ||= literal === undefined;
        text += literal?.slice(1, -1);
      } else {
        this.at += char === "\\" ? 2 : 1;
        if (char === '"') quoted = !quoted;
        else text += this.text[this.at - 1] ?? "";
      }
    }
    this.failed ||= quoted;
    return { text, expansions };
  }
}

/** Every command of a shell line, nested ones too. Undefined where it cannot be read for sure. Nothing is run. */
export function simpleCommands(line: string): SimpleCommand[] | undefined {
  if (UNREAD.test(line)) return undefined;
  const reader = new Reader(line);
  reader.list(0);
  return reader.failed ? undefined : reader.commands;
}

/** The words from the program on. */
export function withoutAssignments(words: readonly ShellWord[]): readonly ShellWord[] {
  const program = words.findIndex(({ text }) => !/^[A-Za-z_]\w*=/.test(text));
  return program < 0 ? [] : words.slice(program);
}

/** The variables that a line gives a value to. */
export function assignedIn(line: string): Set<string> {
  const settings = line.matchAll(/\b(\w+)=|\b(?:for|read(?: -\w+)*) (\w+(?: \w+){0,8})/g);
  return new Set([...settings].flatMap(([, name, names]) => name ?? (names as string).split(" ")));
}
