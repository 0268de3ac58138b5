import type { Span } from "../../base/text/span.ts";

/** A blob may be long, but what handles it stands near it. */
export const REACH = 100_000;
const MOST_LINES = 60;
const GOES_ON = /(?:[\\(,[+]|&&|[^|]\||\s`)\s*$/;
const CLOSES = /^\s*(?:[|)\]]|\.[a-z]\w*\()/;
const IN_BLOB = /[\w+/]{16}["']?\s*$/;
const MORE_BLOB = /^\s*(?:b?["']?[\w+/=-]{16,}["']?\s*(?:[|)+,\\]|$)|b?["']?[\w+/=-]{0,15}["']\s*(?:[|)]|$))/;

function lineAround(text: string, at: number, reach: number): Span {
  let start = at;
  let end = at;
  while (start > 0 && at - start < reach && text[start - 1] !== "\n") start--;
  while (end < text.length && end - at < reach && text[end] !== "\n") end++;
  return { start, end };
}

function joins(text: string, first: Span, second: Span): boolean {
  // A row of a table ends in a pipe too.
  if (text[first.end] !== "\n" || (text[first.start] === "|" && /\|\s*$/.test(text.slice(first.end - 3, first.end)))) {
    return false;
  }
  const ending = text.slice(Math.max(first.start, first.end - 20), first.end);
  const opening = text.slice(second.start, Math.min(second.end, second.start + 200));
  return GOES_ON.test(ending) || CLOSES.test(opening) || (IN_BLOB.test(ending) && MORE_BLOB.test(opening));
}

/** The line that holds `at`, with the lines that it goes on from and to. It fits shells and most languages. */
export function statementAround(text: string, at: number, reach = REACH): Span {
  let first = lineAround(text, at, reach);
  let last = first;
  for (let count = 0; count < MOST_LINES && first.start > Math.max(0, at - reach); count++) {
    const above = lineAround(text, first.start - 1, reach);
    if (!joins(text, above, first)) break;
    first = above;
  }
  for (let count = 0; count < MOST_LINES && last.end < Math.min(text.length, at + reach); count++) {
    const below = lineAround(text, last.end + 1, reach);
    if (!joins(text, last, below)) break;
    last = below;
  }
  return { start: Math.max(first.start, at - reach), end: Math.min(last.end, at + reach) };
}

/** On one line, with single spaces. */
export function flattened(code: string): string {
  return code.replace(/[\\`]\r?\n/g, " ").replace(/\s+/g, " ");
}
