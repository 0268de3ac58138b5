import { matchAt } from "../../../../src/analysis/scripts/tokens.ts";
import type { Span } from "../../../../src/kit.ts";

export interface Word extends Span {
  /** Without its quotes. Nothing is expanded. */
  readonly value: string;
  /** A line end, `;`, `|`, a bracket, a redirection and so on. */
  readonly isOperator: boolean;
  readonly isQuoted: boolean;
  /** The commands in its `$(…)`. */
  readonly inner: readonly Span[];
}

const BLANK = /[ \t\r]+|\\[ \t]*(?:#[^\n]*)?\r?\n|#[^\n]*/y;
const OPERATOR = /\n|;;&?|;&?|&&|\|\||<<[<-]?|\d?>[>&]?|&>?|[|<()]/y;
const LETTERS = /[^\s;&|<>()'"`\\$]+/y;
/** As in `<input file>`, which documents write for a value. */
const SLOT = /<[^\s<>(][^<>\n]{0,120}(?<! )>/y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "{": "}", '"': '"', "'": "'", "`": "`" };

/** The offset after the quote or bracket that closes the one at `from`, or `limit`. */
function closeOf(text: string, from: number, limit: number): number {
  const open = [CLOSERS[text[from] as string]];
  for (let at = from + 1; at < limit; at++) {
    const char = text[at] as string;
    const awaited = open.at(-1);
    if (char === awaited) open.pop();
    else if (awaited === "'") continue;
    else if (char === "\\") at++;
    else if (char === "$" && /[({]/.test(text[at + 1] ?? "")) open.push(CLOSERS[text[++at] as string]);
    else if (awaited === ")" && char === "#" && /\s/.test(text[at - 1] as string))
      at += matchAt(BLANK, text, at).length;
    else if (awaited === ")" ? /["'(]/.test(char) : awaited === "}" && char === '"') open.push(CLOSERS[char]);
    if (open.length === 0) return at + 1;
  }
  return limit;
}

function wordAt(text: string, start: number, limit: number, hasSlots: boolean): Word {
  const inner: Span[] = [];
  let [at, value, isQuoted] = [start, "", false];
  while (at < limit) {
    const char = text[at] as string;
    const plain = matchAt(LETTERS, text, at) || (hasSlots ? matchAt(SLOT, text, at) : "");
    let end = Math.min(at + (plain.length || 1), limit);
    if (char === '"' || char === "'") {
      end = closeOf(text, at, limit);
      if (text.startsWith('"$(', at)) inner.push({ start: at + 3, end: closeOf(text, at + 2, limit) - 1 });
      value += text.slice(at + 1, end - 1);
      isQuoted = true;
    } else {
      if (char === "`") end = closeOf(text, at, limit);
      else if (char === "$" && /[({]/.test(text[at + 1] ?? "")) end = closeOf(text, at + 1, limit);
      else if (char === "(" && text[at - 1] === "=") end = closeOf(text, at, limit);
      else if (char === "\\" && !matchAt(BLANK, text, at)) end = at + 2;
      else if (!plain && char !== "$") break;
      if (text.startsWith("$(", at)) inner.push({ start: at + 2, end: end - 1 });
      value += text.slice(at, end);
    }
    at = end;
  }
  return { start, end: Math.max(at, start + 1), value, isOperator: false, isQuoted, inner };
}

/** The offset after the here-document that starts at `from` and ends with the line `marker`. */
function afterDocument(text: string, from: number, marker: string): number {
  let at = from;
  while (at < text.length) {
    const line = matchAt(/[^\n]*\n?/y, text, at);
    at += line.length;
    if (line.trim() === marker) break;
  }
  return at;
}

/** The words of some shell text, without comments and here-documents. */
export function* shellWords(text: string, { start, end }: Span, hasSlots = false): Generator<Word> {
  const markers: string[] = [];
  let opensDocument = false;
  for (let at = start; at < end; ) {
    const blank = matchAt(BLANK, text, at);
    if (blank) {
      at += blank.length;
      continue;
    }
    const operator = hasSlots && matchAt(SLOT, text, at) ? "" : matchAt(OPERATOR, text, at);
    const word: Word = operator
      ? { start: at, end: at + operator.length, value: operator, isOperator: true, isQuoted: false, inner: [] }
      : wordAt(text, at, end, hasSlots);
    yield word;
    at = word.end;
    if (opensDocument) markers.push(word.value.replace("\\", ""));
    opensDocument = operator === "<<" || operator === "<<-";
    if (operator === "\n") for (const marker of markers.splice(0)) at = afterDocument(text, at, marker);
  }
}
