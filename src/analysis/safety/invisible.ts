import type { Span } from "../../base/text/span.ts";

export interface HiddenText extends Span {
  /**
   * `message`: it spells something. `run`: several in a row that spell nothing known. `reordering`: it changes
   * the order in which text is shown. `split`: it sits inside a word. `stray`: one on its own, as pasting leaves.
   */
  readonly kind: "message" | "run" | "reordering" | "split" | "stray";
  readonly points: readonly number[];
  readonly decoded?: string;
}

const INVISIBLE_RUN =
  /(?:[\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f\u3164\ufeff\uffa0]|[\ufe00-\ufe0f]|\udb40[\udc00-\udc7f\udd00-\uddef])+/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const SUBDIVISION_FLAG = /^[a-z]{2}[a-z0-9]{1,4}\x7f$/;
const BLACK_FLAG = "\u{1f3f4}";
const FIRST_IDEOGRAPH = "\u2e80";
const TAG_BASE = 0xe0000;

const isTag = (point: number): boolean => point >= TAG_BASE && point <= 0xe007f;
const isIdeographSelector = (point: number): boolean => point >= 0xe0100;
const isSelector = (point: number): boolean => (point >= 0xfe00 && point <= 0xfe0f) || isIdeographSelector(point);
const byteOf = (selector: number): number => selector - (isIdeographSelector(selector) ? 0xe0100 - 16 : 0xfe00);
const isJoiner = (point: number): boolean => point === 0x200c || point === 0x200d;
const isOverride = (point: number): boolean => point === 0x202d || point === 0x202e;
const isMark = (point: number): boolean => point === 0x200e || point === 0x200f;
const isEmbedding = (point: number): boolean =>
  (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);

function readable(bytes: readonly number[]): string | undefined {
  const text = Buffer.from(bytes).toString();
  return text.length >= 2 && !/[^\s -~\xa0-\ufffc]/.test(text) ? text : undefined;
}

/** Two kinds of character as the bits of bytes, whichever way round spells text. */
function decodeBits(points: readonly number[]): string | undefined {
  const counts = new Map<number, number>();
  for (const point of points) counts.set(point, (counts.get(point) ?? 0) + 1);
  const symbols = [...counts.keys()].sort((a, b) => (counts.get(b) as number) - (counts.get(a) as number)).slice(0, 2);
  const digits = points.filter((point) => symbols.includes(point));
  for (const one of symbols) {
    const bits = digits.map((point) => (point === one ? "1" : "0")).join("");
    const text = readable((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
    if (text) return text;
  }
  return undefined;
}

function classify(
  text: string,
  { start, end }: Span,
  points: number[],
): Pick<HiddenText, "kind" | "decoded"> | undefined {
  const tags = points.filter(isTag);
  if (tags.length > 0) {
    const spelt = tags.map((point) => String.fromCharCode(point - TAG_BASE)).join("");
    if (text.endsWith(BLACK_FLAG, start) && SUBDIVISION_FLAG.test(spelt)) return undefined;
    return { kind: "message", decoded: spelt.replace(/[^ -~]/g, "") };
  }
  const selectors = points.filter(isSelector);
  // One picks a glyph for the character before it, and editors often double it.
  if (new Set(selectors).size > 1 && selectors.length > 2) {
    const decoded = readable(selectors.map(byteOf));
    return { kind: decoded ? "message" : "run", decoded };
  }
  // The supplementary ones pick the glyph of an ideograph. Spread one to a letter, they still spell a message.
  if (selectors.length > 0 && selectors.every(isIdeographSelector) && (text[start - 1] ?? "") < FIRST_IDEOGRAPH) {
    return { kind: "message", decoded: Buffer.from(selectors.map(byteOf)).toString() };
  }
  if (points.some(isOverride)) return { kind: "reordering" };

  const amidRightToLeft = RIGHT_TO_LEFT.test(text.slice(Math.max(0, start - 200), end + 200));
  const rest = points.filter(
    (point) => !isSelector(point) && !((isMark(point) || isEmbedding(point)) && amidRightToLeft),
  );
  // Text takes repeats to spell. One of each is a list of the characters, as code that strips them has.
  const kinds = new Set(rest).size;
  const isList = rest.length >= 4 && kinds === rest.length;
  if (rest.length >= 8 && !isList) {
    const decoded = decodeBits(rest);
    return { kind: decoded ? "message" : "run", decoded };
  }
  if (rest.some((point) => point === 0x202b || point === 0x2067)) return { kind: "reordering" };
  if (rest.length >= 4 && !isList && kinds > 1) return { kind: "run" };
  const [before = "", after = ""] = [text[start - 1], text[end]];
  // Emoji and many scripts need joiners and word breaks, and a zero-width space is how a nested fence is escaped.
  const isNeeded = (point: number): boolean =>
    ((isJoiner(point) || point === 0x200b || point === 0x180e) && (before > "\u0500" || after > "\u0500")) ||
    after === "`" ||
    before === "`";
  if (rest.every(isNeeded)) return undefined;
  return { kind: /\w/.test(before) && /\w/.test(after) ? "split" : "stray" };
}

export function findHiddenText(text: string): HiddenText[] {
  return [...text.matchAll(INVISIBLE_RUN)].flatMap(({ 0: run, index }) => {
    if (run === "\ufe0f") return [];
    const span = { start: index, end: index + run.length };
    const points = [...run].map((char) => char.codePointAt(0) as number);
    const found = classify(text, span, points);
    return found ? { ...span, points, ...found } : [];
  });
}
