import { fact } from "../../base/fact.ts";
import { wordSet } from "../../base/text/collections.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { closingQuote, matchAt, Tokens } from "./tokens.ts";

const BLANK = /\s+|\/\/[^\n]*|^#![^\n]*/y;
const NAME = /[\w$\u0080-\uffff]+/y;
const MARK = /\.\.\.|=>|[=!]==?|[<>]=|\?[.?]|&&|\|\||\+\+|--|./sy;
const BEFORE_VALUE = wordSet("return typeof case in of do else yield await void delete throw new instanceof");
const AFTER_VALUE = wordSet(") ] } ++ --");

/** Whether a slash here starts a pattern, as against dividing. */
function expectsValue(tokens: Tokens): boolean {
  const last = tokens.all.at(-1);
  if (!last) return true;
  if (last.kind !== "mark") return last.kind === "name" && BEFORE_VALUE.has(last.value);
  if (last.value === ")") return /^(?:if|while|for)$/.test(tokens.at((last.pair ?? 0) - 1));
  // TypeScript's `count! / 2`.
  if (last.value === "!")
    return tokens.all.at(-2)?.end !== last.start || !/[\w)\]]$/.test(tokens.all.at(-2)?.value ?? "");
  return !AFTER_VALUE.has(last.value);
}

/** The offset after the pattern that starts at `start`, or -1. */
function patternEnd(text: string, start: number): number {
  let inClass = false;
  for (let at = start + 1; at < text.length && text[at] !== "\n"; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "[" || text[at] === "]") inClass = text[at] === "[";
    else if (text[at] === "/" && !inClass) return at + 1;
  }
  return -1;
}

/** Adds a template's text from the backtick or brace at `start` up to its end or its next `${`. */
function addTemplate(tokens: Tokens, text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "`") {
      tokens.add(text[start] === "`" ? "string" : "opaque", text.slice(start + 1, at), start, at + 1);
      return at + 1;
    } else if (text[at] === "$" && text[at + 1] === "{") {
      tokens.add("opaque", text.slice(start + 1, at), start, at);
      tokens.add("mark", "${", at, at + 2);
      return at + 2;
    }
  }
  return -1;
}

/** Adds the token at `at`, and gives the offset after it, or -1 for a literal or comment that never ends. */
function addNext(tokens: Tokens, text: string, at: number): number {
  const char = text[at];
  if (char === "/" && text[at + 1] === "*") {
    const end = text.indexOf("*/", at + 2);
    return end < 0 ? -1 : end + 2;
  }
  if (char === '"' || char === "'") {
    const end = closingQuote(text, at + 1, char);
    if (end >= 0) tokens.add("string", text.slice(at + 1, end), at, end + 1);
    return end < 0 ? -1 : end + 1;
  }
  if (char === "/" && expectsValue(tokens)) {
    const end = patternEnd(text, at);
    if (end >= 0) tokens.add("opaque", text.slice(at, end), at, end);
    return end;
  }
  const resumes = char === "}" && tokens.bracket === "${";
  if (resumes) tokens.add("mark", "}", at, at + 1);
  if (resumes || char === "`") return addTemplate(tokens, text, at);
  const name = matchAt(NAME, text, at);
  const value = name || matchAt(MARK, text, at);
  tokens.add(name ? "name" : "mark", value, at, at + value.length);
  return at + value.length;
}

/** JavaScript or TypeScript, without JSX. */
export const nodeTokens = fact(({ text }: TextFile): Tokens => {
  const tokens = new Tokens();
  let at = 0;
  while (at >= 0 && at < text.length) {
    const blank = matchAt(BLANK, text, at);
    at = blank ? at + blank.length : addNext(tokens, text, at);
  }
  if (at < 0) tokens.markBroken();
  return tokens;
});
