import type { Span } from "../../base/text/span.ts";

/**
 * A `string` is a literal whose `value` is its content. `opaque` is one whose content is not known, such as an
 * f-string or a pattern. A `line` starts a logical line of Python, and its `value` is the indentation.
 */
export type TokenKind = "name" | "string" | "opaque" | "mark" | "line";

export interface Token extends Span {
  readonly kind: TokenKind;
  readonly value: string;
  /** The index of the bracket that it stands in, or -1. */
  readonly within: number;
  /** For a bracket, the index of its other half. */
  pair?: number;
}

/** A script without its comments. */
export class Tokens {
  readonly all: Token[] = [];
  private readonly open: number[] = [];
  private isBroken = false;

  /** False where quotes or brackets do not match: it is a template, or was misread, so its tokens prove nothing. */
  get isSound(): boolean {
    return !this.isBroken && this.open.length === 0;
  }

  /** The innermost bracket that is still open. */
  get bracket(): string | undefined {
    return this.all[this.open.at(-1) ?? -1]?.value;
  }

  add(kind: TokenKind, value: string, start: number, end: number): void {
    const closes = kind === "mark" && (value === ")" || value === "]" || value === "}");
    const pair = closes ? this.open.pop() : undefined;
    const token: Token = { kind, value, start, end, within: this.open.at(-1) ?? -1 };
    if (pair !== undefined) {
      token.pair = pair;
      (this.all[pair] as Token).pair = this.all.length;
    } else if (closes) this.isBroken = true;
    else if (kind === "mark" && /[([{]$/.test(value)) this.open.push(this.all.length);
    this.all.push(token);
  }

  markBroken(): void {
    this.isBroken = true;
  }

  /** The name or mark at an index, or "". */
  at(index: number): string {
    const token = this.all[index];
    return token?.kind === "name" || token?.kind === "mark" ? token.value : "";
  }

  nameAt(index: number): string | undefined {
    return this.all[index]?.kind === "name" ? this.all[index].value : undefined;
  }

  stringAt(index: number): string | undefined {
    return this.all[index]?.kind === "string" ? this.all[index].value : undefined;
  }

  /** The index after a token, or after the whole bracket that it opens. */
  after(index: number): number {
    return Math.max(index, this.all[index]?.pair ?? index) + 1;
  }
}

/** The match of a sticky pattern at an offset, or "". */
export function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

/** The offset of the quote that ends a literal whose content starts at `from`, or -1. */
export function closingQuote(text: string, from: number, quote: string): number {
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (char === quote[0] && text.startsWith(quote, at)) return at;
    else if (char === "\n" && quote.length === 1) break;
  }
  return -1;
}
