import { pythonStatements, type Statement } from "../../../../../src/analysis/scripts/python-tokens.ts";
import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { definitionsIn, type Item, itemsIn, keyed, literalOf, literalsOf } from "./calls.ts";
import { Holders } from "./escapes.ts";
import { type Level, newLevel } from "./grammar.ts";

export const DERIVES = /^add_(?:subparsers|parser|argument_group|mutually_exclusive_group)$/;
const USES = /^(?:add_argument|parse_args|parse_intermixed_args)$/;

/** The functions that a line is in or opens, innermost first. */
function functionsAround(tokens: Tokens, line: Statement): number[] {
  const found: number[] = [];
  for (let one: Statement | undefined = line; one; one = one.parent) {
    if (tokens.at(one.from) === "def" || tokens.at(one.from + 1) === "def") found.push(one.from);
  }
  return found;
}

/** Follows which variable holds which argparse parser, in the order of the file. */
export class Parsers {
  readonly roots: Level[] = [];
  /** Stands for every parser that could not be followed. */
  readonly unplaced = newLevel();
  /** Those that are the `parents` of another. */
  readonly inherited: Level[] = [];
  /** Each `add_argument`. */
  readonly additions: { level: Level; items: Item[] }[] = [];
  readonly holders: Holders;
  /** A parser, or one of its parents, comes from code outside the file. */
  hasForeign = false;
  private readonly bound = new Map<string, Level>();
  /** By the index of the bracket that ends the call. */
  private readonly results = new Map<number, Level>();
  private readonly own: Map<string, number>;
  private scope = "";

  constructor(private readonly tokens: Tokens) {
    const lines = pythonStatements(tokens);
    const outermost = new Int32Array(tokens.all.length);
    this.own = definitionsIn(tokens);
    this.holders = new Holders(tokens, (at) => outermost[at] ?? -1);
    for (const line of lines) {
      const functions = functionsAround(tokens, line);
      outermost.fill(functions.at(-1) ?? -1, line.from, line.to);
      this.scope = `${functions[0]} `;
      this.readLine(line);
    }
    this.hasForeign ||= lines.some((line) => this.takesForeign(line));
  }

  private readLine({ from, to }: Statement): void {
    const { tokens } = this;
    const words = tokens.all.slice(from, to);
    const level = (): Level | undefined => this.results.get(to - 1);
    const isPlain = /^[=:]$/.test(tokens.at(from + 1));
    // Any other way of binding a name, as in `for a, b in …`, leaves its parser unknown.
    const last = words.findLastIndex(({ kind, value, within }) =>
      kind === "name" ? /^(?:for|lambda|as)$/.test(value) : value === ":=" || (value === "=" && within < 0 && !isPlain),
    );
    const rebound = last < 0 ? [] : words[last]?.value === "=" ? words.slice(0, last) : words;
    for (const [step, { kind, value }] of rebound.entries()) {
      if (kind === "name" && tokens.at(from + step + 1) !== ".") this.bound.delete(this.scope + value);
    }
    for (let at = from; at < to; at++) if (tokens.at(at + 1) === "(" && tokens.nameAt(at)) this.readCall(at);
    if (isPlain) this.bound.set(this.scope + tokens.at(from), level() ?? this.unplaced);
    if (isPlain && level()) this.holders.add(from);
  }

  private heldBy(at: number): Level {
    const { tokens } = this;
    if (!tokens.nameAt(at)) return this.results.get(at) ?? this.unplaced;
    this.holders.add(at);
    return (tokens.at(at - 1) !== "." && this.bound.get(this.scope + tokens.at(at))) || this.unplaced;
  }

  /** ArgumentParser, or a class of the file that extends it. */
  private isConstructor(at: number): boolean {
    const { tokens } = this;
    const definition = this.own.get(tokens.at(at));
    if (definition === undefined) return tokens.at(at) === "ArgumentParser";
    const base = tokens.at(tokens.after(definition + 1) - 2);
    return definition !== at && tokens.at(definition - 1) === "class" && base === "ArgumentParser";
  }

  private readCall(at: number): void {
    const { tokens } = this;
    const name = tokens.at(at);
    const isRoot = this.isConstructor(at);
    if (!isRoot && (tokens.at(at - 1) !== "." || !(DERIVES.test(name) || USES.test(name)))) return;
    const items = itemsIn(tokens, at + 1);
    const level = isRoot ? newLevel() : this.heldBy(at - 2);
    if (name === "add_argument") this.additions.push({ level, items });
    if (USES.test(name)) return;
    if (isRoot) this.roots.push(level);
    this.results.set(tokens.after(at + 1) - 1, name === "add_parser" ? this.commandOf(level, items) : level);

    const [parents, kind] = [keyed(items, "parents"), keyed(items, "parser_class")];
    if ((kind && !this.isConstructor(kind.to - 1)) || (parents && tokens.at(parents.from) !== "["))
      this.hasForeign = true;
    for (const { from } of parents ? itemsIn(tokens, parents.from) : []) {
      const isAssigned = this.holders.has(from) || this.bound.has(this.scope + tokens.at(from));
      if (isAssigned) this.inherited.push(this.heldBy(from));
      else if (!this.own.has(tokens.at(from))) this.hasForeign = true;
    }
  }

  private commandOf(parent: Level, items: readonly Item[]): Level {
    const name = literalOf(this.tokens, items[0]);
    if (name === undefined || parent === this.unplaced) return this.unplaced;
    const level = parent.commands.get(name) ?? newLevel();
    const aliases = keyed(items, "aliases");
    const others = aliases && literalsOf(this.tokens, itemsIn(this.tokens, aliases.from));
    for (const one of [name, ...(others ?? [])]) parent.commands.set(one, level);
    return level;
  }

  /** As in `parser = imported()`. */
  private takesForeign({ from, to }: Statement): boolean {
    const { tokens } = this;
    if (!this.holders.has(from) || tokens.at(from + 1) !== "=" || tokens.at(to - 1) !== ")") return false;
    return !this.results.has(to - 1) && !this.own.has(tokens.at((tokens.all[to - 1]?.pair ?? 0) - 1));
  }
}
