import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";

/** One argument, parameter or property, as indexes of tokens. */
export interface Item {
  /** The name before its `=` or `:`. */
  readonly key: string | undefined;
  /** Where its value starts. */
  readonly from: number;
  readonly to: number;
}

/** What stands between the commas of the bracket at `open`. */
export function itemsIn(tokens: Tokens, open: number): Item[] {
  const close = tokens.after(open) - 1;
  const joiner = tokens.at(open) === "{" ? ":" : "=";
  const items: Item[] = [];
  for (let from = open + 1, to = from; from < close; from = ++to) {
    while (to < close && tokens.at(to) !== ",") to = tokens.after(to);
    const key = tokens.at(from + 1) === joiner ? (tokens.nameAt(from) ?? tokens.stringAt(from)) : undefined;
    items.push({ key, from: key === undefined ? from : from + 2, to });
  }
  return items;
}

export function keyed(items: readonly Item[], key: string): Item | undefined {
  return items.find((item) => item.key === key);
}

/** Its value, if that is one plain string. */
export function literalOf(tokens: Tokens, item: Item | undefined): string | undefined {
  return item && item.to === item.from + 1 ? tokens.stringAt(item.from) : undefined;
}

/** The arguments without a name, if all are plain strings. */
export function literalsOf(tokens: Tokens, items: readonly Item[]): string[] | undefined {
  const given = items.filter(({ key, from }) => key === undefined && tokens.at(from) !== "**");
  const literals = given.flatMap((item) => literalOf(tokens, item) ?? []);
  return literals.length === given.length ? literals : undefined;
}

/** The indexes of the names that match. */
export function namesLike(tokens: Tokens, pattern: RegExp): number[] {
  const found: number[] = [];
  for (const [at, { kind, value }] of tokens.all.entries()) if (kind === "name" && pattern.test(value)) found.push(at);
  return found;
}

/** The indexes of the names that match and are called. */
export function callsTo(tokens: Tokens, pattern: RegExp): number[] {
  return namesLike(tokens, pattern).filter((at) => tokens.at(at + 1) === "(" && !isDefinition(tokens, at));
}

export function isDefinition(tokens: Tokens, at: number): boolean {
  return /^(?:def|class|function)$/.test(tokens.at(at - 1));
}

/** The functions and classes that a file defines, each with the index of its name. */
export function definitionsIn(tokens: Tokens): Map<string, number> {
  const names = namesLike(tokens, /^(?:def|class|function)$/).map((at) => at + 1);
  return new Map(names.filter((at) => tokens.nameAt(at)).map((at) => [tokens.at(at), at]));
}

/** Past this, a chain of calls is followed no further. */
const LONGEST_CHAIN = 200;

/** Where a chain such as `a.b(c).d` starts, given the index of its last name. */
export function chainStart(tokens: Tokens, last: number): number {
  let at = last;
  for (let steps = 0; tokens.at(at - 1) === "." && steps < LONGEST_CHAIN; steps++) {
    const pair = tokens.all[at - 2]?.pair;
    at = pair === undefined ? at - 2 : pair - 1;
  }
  return at;
}

/** The flags that a script looks for by itself, as in `"--demo" in words` or `word === "--demo"`. */
export function comparedFlags(tokens: Tokens): string[] {
  const compares = (at: number): boolean =>
    /^(?:[=!]==?|case|in)$/.test(tokens.at(at - 1)) || /^(?:[=!]==?|in|not)$/.test(tokens.at(at + 1));
  return tokens.all.flatMap(({ kind, value, within }, at) => {
    if (kind !== "string" || !/^--?\w[\w-]*$/.test(value)) return [];
    return compares(at) || /^(?:in|includes|indexOf|index|has)$/.test(tokens.at(within - 1)) ? value : [];
  });
}
