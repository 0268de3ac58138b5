import { fact } from "../../base/fact.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { closingQuote, matchAt, Tokens } from "./tokens.ts";

const BLANK = /[ \t\f\r]+|\\\r?\n|#[^\n]*/y;
const NAME = /[\w\u0080-\uffff]+/y;
const MARK = /\*\*|[=!<>:+|-]=|->|./sy;
const STRING_PREFIX = /^(?:[rbuft]|[bft]r|r[bft])$/i;

export const pythonTokens = fact(({ text }: TextFile): Tokens => {
  const tokens = new Tokens();
  let lineStart: number | undefined = 0;
  for (let at = 0; at < text.length; ) {
    const blank = matchAt(BLANK, text, at);
    if (blank || text[at] === "\n") {
      at += blank.length || 1;
      if (!blank && tokens.bracket === undefined) lineStart = at;
      continue;
    }
    if (lineStart !== undefined) tokens.add("line", text.slice(lineStart, at), at, at);
    lineStart = undefined;

    const start = at;
    const name = matchAt(NAME, text, at);
    const next = text[at + name.length];
    if ((next === '"' || next === "'") && (name === "" || STRING_PREFIX.test(name))) {
      const quote = text.startsWith(next.repeat(3), at + name.length) ? next.repeat(3) : next;
      const from = at + name.length + quote.length;
      const end = closingQuote(text, from, quote);
      if (end < 0) {
        tokens.markBroken();
        break;
      }
      const value = text.slice(from, end);
      at = end + quote.length;
      tokens.add(/[ft]/i.test(name) && value.includes("{") ? "opaque" : "string", value, start, at);
    } else {
      const value = name || matchAt(MARK, text, at);
      at += value.length;
      tokens.add(name ? "name" : "mark", value, start, at);
    }
  }
  return tokens;
});

/** A logical line, as the indexes of its first token and of the one after its last. */
export interface Statement {
  readonly from: number;
  readonly to: number;
  readonly indent: number;
  /** The line that opens its block. */
  readonly parent: Statement | undefined;
}

export const pythonStatements = fact((tokens: Tokens): readonly Statement[] => {
  const starts = tokens.all.flatMap(({ kind }, index) => (kind === "line" ? index : []));
  const statements: Statement[] = [];
  for (const [position, start] of starts.entries()) {
    const indent = tokens.all[start]?.value.length ?? 0;
    let parent = statements.at(-1);
    while (parent && parent.indent >= indent) parent = parent.parent;
    statements.push({ from: start + 1, to: starts[position + 1] ?? tokens.all.length, indent, parent });
  }
  return statements;
});
