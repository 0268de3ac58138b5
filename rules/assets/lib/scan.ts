import type { Span } from "../../../src/kit.ts";
import { FILE_EXTENSIONS } from "../../../src/skill/file-kinds.ts";

/** A run of text that may be a path. */
export interface Token extends Span {
  readonly text: string;
  /** It stands where a link's target would. Only a parse can tell whether that is inside code. */
  readonly isLink: boolean;
}

const LONGEST_PATH = 400;
const LONGEST_SLOT = 80;
const JOINERS = "/\\._-$";
const OPENERS = "<{[";
const CLOSERS = ">}]";
const SLOT = /^.[^/\s<>[\]"'`=][^<>[\]"'`=\n]*$/;
const DESTINATION = /<([^<>\n]{1,400})>|(?:[^\s()]|\([^\s()]{0,80}\)){1,400}/y;
/** A fragment, a query or a line number. A `?` with the extension still to come is part of the name. */
const AFTER_PATH = /#.*|\?(?![^=#]*\.\w+(?:[#?]|$)).*|(?<=\.\w+):\d+(?:[-:]\d+)?$/;
const BEFORE_TARGET = /(?:\]: +<?|\b(?:href|src)=["'])$/;

const IN_PATH = new Uint8Array(128).map((_, code) => Number(/[\w./\\~@+%*$-]/.test(String.fromCharCode(code))));

/** Beyond ASCII, everything but the blocks of punctuation, symbols and emoji. */
function isPathCharacter(code: number): boolean {
  if (code < 128) return IN_PATH[code] === 1;
  return (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

/** Whether the brackets at `open` and `close` are a slot joined to a path, as in `crop-<name>.md`. */
function isSlot(text: string, open: number, close: number): boolean {
  const after = text[close + 1] ?? " ";
  const isJoined = JOINERS.includes(text[open - 1] ?? " ") || (JOINERS.includes(after) && after !== "$");
  if (!isJoined || after === "(") return false;
  const slot = text.slice(open, close);
  return SLOT.test(slot) && (text[open] === "{" || !slot.includes("/") || !slot.includes("."));
}

function startOfPath(text: string, from: number, floor: number): number {
  let start = from;
  while (start > floor) {
    if (isPathCharacter(text.charCodeAt(start - 1))) {
      start--;
      continue;
    }
    const opener = OPENERS[CLOSERS.indexOf(text[start - 1] as string)];
    if (!opener) break;
    const window = Math.max(floor, start - LONGEST_SLOT);
    const open = window + text.slice(window, start).lastIndexOf(opener);
    if (open < window || !isSlot(text, open, start - 1)) break;
    start = text[open - 1] === "{" ? open - 1 : open;
  }
  return start;
}

function endOfPath(text: string, from: number): number {
  let end = from;
  while (end < text.length) {
    if (isPathCharacter(text.charCodeAt(end))) {
      end++;
      continue;
    }
    const closer = CLOSERS[OPENERS.indexOf(text[end] as string)];
    if (!closer) break;
    const close = end + text.slice(end, end + LONGEST_SLOT).indexOf(closer);
    if (close < end || !isSlot(text, end, close)) break;
    end = text[close + 1] === "}" ? close + 2 : close + 1;
  }
  return end;
}

/** Emphasis, an `@` that attaches a file, or the words of a script that is written without spaces. */
const LEADING = /^(?:\*{1,3}(?=[\w$]|\.\.?\/)|_(?=.*\.\w+_\.?$)|@(?=.*\.\w)|[\u3040-\ud7ff]+(?=[a-z.]+\/))/;
const TRAILING = /(?<=\.[a-zA-Z\d]{1,8})(?!\\+skills?\\)[*_\\\u3040-\ud7ff][^/]*$|(?<![./])\.{1,3}$|(?<=\w\/)\.$/;

function trimmed(text: string, from: number, to: number): Token {
  let path = text.slice(from, to);
  const first = path.charCodeAt(0);
  const lead =
    first === 42 || first === 95 || first === 64 || first > 0x3000 ? (LEADING.exec(path)?.[0].length ?? 0) : 0;
  const start = from + lead;
  path = path.slice(lead);
  if (/[*_\\\u3040-\ud7ff]|\.$/.test(path)) path = path.replace(TRAILING, "");
  const before = text[from - 1];
  const mayBeTarget = before === '"' || before === "'" || before === "<" || text[from - 2] === ":";
  const isLink = mayBeTarget && BEFORE_TARGET.test(text.slice(Math.max(0, from - 8), from));
  return { start, end: start + path.length, text: path, isLink };
}

/** The target of the inline link whose `(` ends at `from`, without its fragment or query. */
function destinationAt(text: string, from: number): Token | undefined {
  DESTINATION.lastIndex = from;
  const match = DESTINATION.exec(text);
  if (!match) return undefined;
  const start = match[1] === undefined ? from : from + 1;
  const path = (match[1] ?? match[0]).replace(AFTER_PATH, "");
  return { start, end: start + path.length, text: path, isLink: true };
}

/** A link's opening, a slash after a name, or an extension. */
const SIGN = new RegExp(
  `[(/\\\\.](?:(?<=\\]\\(|[^\\s/\\\\<:][/\\\\])|(?<=\\.)(?:${[...FILE_EXTENSIONS].join("|")})(?![a-z\\d(]))`,
  "gi",
);

/** Finds what has a slash or an extension and `matters`, in any kind of text, without parsing it. */
export function scanPaths(text: string, matters: (path: string) => boolean): Token[] {
  const tokens: Token[] = [];
  let floor = 0;
  for (SIGN.lastIndex = 0; SIGN.test(text); SIGN.lastIndex = floor) {
    const at = SIGN.lastIndex;
    if (text[at - 1] === "(") {
      const token = destinationAt(text, at);
      if (token?.text && (!token.text.includes("//") || matters(token.text))) tokens.push(token);
      floor = token?.end ?? at;
      continue;
    }
    const start = startOfPath(text, at - 1, floor);
    floor = endOfPath(text, at);
    if (floor - start < 3 || floor - start > LONGEST_PATH) continue;
    const token = trimmed(text, start, floor);
    if (token.isLink || matters(token.text)) tokens.push(token);
  }
  return tokens;
}
