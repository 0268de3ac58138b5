import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { definitionsIn, isDefinition, itemsIn } from "./calls.ts";

/** Parsers go through no more of a script's own functions than this. */
const MOST_HANDOVERS = 4;

/** The variables that hold a parser, each known by the index of a token that names it. */
export class Holders {
  private readonly keys = new Set<string>();

  /** `scopeOf` tells functions apart, and gives -1 outside any. */
  constructor(
    private readonly tokens: Tokens,
    private readonly scopeOf: (at: number) => number = () => -1,
  ) {}

  get size(): number {
    return this.keys.size;
  }

  add(at: number): void {
    this.keys.add(`${this.tokens.at(at - 1) === "." ? -1 : this.scopeOf(at)} ${this.tokens.at(at)}`);
  }

  has(at: number): boolean {
    const name = this.tokens.nameAt(at);
    return name !== undefined && (this.keys.has(`-1 ${name}`) || this.keys.has(`${this.scopeOf(at)} ${name}`));
  }
}

interface Library {
  /** Calls that may be given a parser and add nothing to it that the file does not show. */
  readonly harmless: RegExp;
  /** Methods whose result is a parser too. */
  readonly derives: RegExp;
}

/** The parameters of the function named at `definition` that get a parser from the call whose bracket is `open`. */
function receivers(tokens: Tokens, holders: Holders, open: number, definition: number): number[] {
  const parameters = itemsIn(tokens, definition + 1)
    .map(({ key, from }) => (key === undefined ? from : from - 2))
    .filter((at) => !/^(?:self|cls)$/.test(tokens.at(at)));
  return itemsIn(tokens, open).flatMap(({ key, from, to }, position) => {
    if (!holders.has(from) && !holders.has(to - 1)) return [];
    return (key === undefined ? parameters[position] : parameters.find((at) => tokens.at(at) === key)) ?? [];
  });
}

/**
 * Whether a parser is given to code outside the file, which could add any flag. A function of the file is followed
 * through its parameter.
 */
export function escapes(tokens: Tokens, holders: Holders, { harmless, derives }: Library): boolean {
  const own = definitionsIn(tokens);
  for (let round = 0; round < MOST_HANDOVERS; round++) {
    const known = holders.size;
    const followed = new Set<number>();
    for (const [at, { within }] of tokens.all.entries()) {
      if (tokens.at(within) !== "(" || followed.has(within) || !holders.has(at)) continue;
      const next = tokens.at(at + 1);
      if (next === "." ? !derives.test(tokens.at(at + 2)) : next !== "," && next !== ")") continue;
      const callee = tokens.nameAt(within - 1);
      if (!callee || isDefinition(tokens, within - 1) || harmless.test(callee)) continue;
      const definition = own.get(callee);
      if (definition === undefined) return true;
      followed.add(within);
      for (const parameter of receivers(tokens, holders, within, definition)) holders.add(parameter);
    }
    if (holders.size === known) return false;
  }
  return true;
}
