import { splitWords, termsOf } from "../../base/text/words.ts";

/** A number, name or identifier: what makes a case this case, and not one like it. */
export interface Particular {
  /** Equal for two spellings of one value. */
  readonly key: string;
  readonly typed: string;
  readonly isNumber: boolean;
  /** Nobody would write it by chance. Any other takes a second one beside it to show copying. */
  readonly isRare: boolean;
}

const NUMBER = /(?<![\p{Script=Latin}\d_.:])([$€£¥]?)(\d+(?:[,.:-]\d+)*)(%?)/gu;
const TOKEN = /[\p{Script=Latin}\d_@/][\p{Script=Latin}\d_@/.-]*/gu;
const QUOTED = /(?<![\p{L}\d])["'“‘「]([^"'“”‘’「」\n]{4,80})["'”’」](?![a-z])/gu;
const LIST_MARK = /^[ \t]*\d+[.)] /gm;
/** A bound in an assertion is a rule that the skill should state, and no answer. */
const BOUND =
  /(?:under|over|below|above|within|than|at most|at least|up to|max(?:imum)?|min(?:imum)?|exceeds?|limit|[<>≤≥]=?)(?: of)? ?$/i;
/** An email address, a path from the root, or an id such as INV-2041. */
const ID_OR_ADDRESS = /\w@\w|^\/[\w.-]+\/\w|^[A-Z]+-\d{4}|[a-z_]\d{4}/;
/** A document, or a file with a coined name, as against package.json. */
const OWN_FILE = /\w\.(?:[ct]sv|xlsx|docx|pptx|pdf)$|(?:[a-z][A-Z]\w*|[a-z]\d\d)\.[a-z]{2,7}$/;
const YEAR = /^(?:19|20)\d\d$/;

function numberKey(digits: string): string {
  const plain = digits.replace(/,(?=\d{3}(?!\d))/g, "").replace(/^0+(?=\d)/, "");
  return /^\d+\.\d+$/.test(plain) ? String(Number(plain)) : plain;
}

function* numbersIn(text: string, takesBounds: boolean): Generator<Particular> {
  for (const { 0: typed, 1: currency, 2: digits = "", 3: percent, index } of text.matchAll(NUMBER)) {
    const before = text.slice(Math.max(0, index - 20), index);
    if (!takesBounds && BOUND.test(before)) continue;
    // The cells of a CSV row are parted by commas too.
    const parts = /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(digits) ? [digits] : digits.split(",");
    for (const part of parts) {
      const key = numberKey(part);
      const figures = key.replace(/\D/g, "").replace(/^0+|0+$/g, "").length;
      const isAmount = Boolean(currency || percent);
      if (key.length < 2 && !isAmount) continue;
      const isVersion = !isAmount && key.includes(".") && /(?:[A-Z][\w#+]*|version) $/.test(before);
      const isLong =
        /[.:]|-.*-/.test(key) || (key.length > 3 && !key.includes("-")) || (Boolean(currency) && figures > 2);
      const isRare = figures > 1 && isLong && !isVersion && !YEAR.test(key);
      const unit = isRare ? "" : `${currency}${percent}`;
      yield { key: `${key}${unit}`, typed: parts.length > 1 ? part : typed, isNumber: true, isRare };
    }
  }
}

function* namesIn(text: string): Generator<Particular> {
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const typed = token.slice(0, 200).replace(/[./-]+$/, "");
    if (typed.length < 3 || !/^\/?[\p{L}_]/u.test(typed) || termsOf(typed).length === 0) continue;
    const isInSentence = /[\p{L}\d,] ?["'(]?$/u.test(text.slice(Math.max(0, index - 3), index));
    const isRare = ID_OR_ADDRESS.test(typed) || OWN_FILE.test(typed);
    const isName = /^\p{Lu}/u.test(typed) && isInSentence;
    if (isRare || isName || /[a-z][A-Z]|\w_\w|\w\w\.[a-z]{2}/.test(typed))
      yield { key: typed.toLowerCase(), typed, isNumber: false, isRare };
  }
}

export function particularsIn(text: string, takesBounds = true): Particular[] {
  const plain = text.replace(LIST_MARK, "");
  return [...numbersIn(plain, takesBounds), ...namesIn(plain)];
}

export function quotationsIn(text: string): string[] {
  return [...text.matchAll(QUOTED)].map(([, quoted = ""]) => quoted);
}

/** A text that can be asked whether it holds a value, whatever its case, punctuation and markup. */
export class Haystack {
  private readonly words: string;
  private readonly keys: ReadonlySet<string>;

  constructor(readonly text: string) {
    this.words = Haystack.spaced(text.replace(LIST_MARK, ""));
    this.keys = new Set(particularsIn(text).map(({ key }) => key));
  }

  /** Each character is a word in a script that has no spaces. */
  private static spaced(text: string): string {
    return ` ${splitWords(text.replace(/[\u3040-\ud7ff]/g, " $& ")).join(" ")} `;
  }

  has({ key, typed, isNumber }: Particular): boolean {
    return isNumber ? this.keys.has(key) : this.says(typed);
  }

  says(phrase: string): boolean {
    const [number] = /^[$€£¥]?[\d,.:]+%?$/.test(phrase) ? particularsIn(phrase) : [];
    const words = Haystack.spaced(phrase);
    return (number !== undefined && this.keys.has(number.key)) || (words.trim() !== "" && this.words.includes(words));
  }
}
