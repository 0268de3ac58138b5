import { pythonStatements } from "../../../../../src/analysis/scripts/python-tokens.ts";
import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { type Item, itemsIn, keyed, literalOf } from "./calls.ts";

/** As in `@owner.name(items)`. */
export interface Decorator {
  readonly owner: string | undefined;
  readonly name: string;
  /** The index of its name. */
  readonly at: number;
  readonly items: readonly Item[];
}

export interface Decorated {
  readonly name: string;
  /** The index of the bracket around its parameters. */
  readonly open: number;
  readonly decorators: readonly Decorator[];
}

/** Settings with which click, and typer on top of it, take flags that no declaration shows. */
const LENIENT =
  /^(?:ignore_unknown_options|allow_extra_args|allow_interspersed_args|token_normalize_func|UNPROCESSED|CommandCollection)$/;

export function isLenient(tokens: Tokens): boolean {
  return tokens.all.some(
    ({ value, within }, at) =>
      LENIENT.test(value) || (within >= 0 && /^(?:cls|params)$/.test(value) && isSetting(tokens, at, within)),
  );
}

function isSetting(tokens: Tokens, at: number, within: number): boolean {
  return tokens.at(at + 1) === "=" && /^(?:command|group|option|Typer)$/.test(tokens.at(within - 1));
}

export function decoratedIn(tokens: Tokens): Decorated[] {
  const found: Decorated[] = [];
  let decorators: Decorator[] = [];
  for (const { from } of pythonStatements(tokens)) {
    if (tokens.at(from) === "@") {
      let at = from + 1;
      while (tokens.at(at + 1) === ".") at += 2;
      const owner = at > from + 1 ? tokens.at(at - 2) : undefined;
      decorators.push({ owner, name: tokens.at(at), at, items: itemsIn(tokens, at + 1) });
    } else if (decorators.length > 0) {
      const at = tokens.at(from) === "async" ? from + 2 : from + 1;
      found.push({ name: tokens.at(at), open: at + 1, decorators });
      decorators = [];
    }
  }
  return found;
}

/** The word that selects a subcommand. */
export function commandName(tokens: Tokens, { name }: Decorated, { items }: Decorator): string {
  const given = keyed(items, "name") ?? items.find(({ key }) => key === undefined);
  return literalOf(tokens, given) ?? name.toLowerCase().replaceAll("_", "-");
}

/** `--loud/--quiet` declares two. */
export function spellingsIn(declarations: readonly string[]): string[] {
  return declarations.flatMap((one) => one.split("/").map((half) => half.trim())).filter((one) => one.startsWith("-"));
}
