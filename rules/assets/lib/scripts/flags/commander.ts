import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { callsTo, chainStart, itemsIn, literalOf, namesLike } from "./calls.ts";
import { escapes, Holders } from "./escapes.ts";
import { addFlag, type Grammar, newLevel } from "./grammar.ts";

const DECLARES = /^(?:option|requiredOption|Option|createOption|helpOption)$/;
const TAKES_ANYTHING = /^(?:allowUnknownOption|passThroughOptions|executableDir|parseOptions)$/;
const LIBRARY = { harmless: /^(?:addCommand|if|log)$/, derives: /^(?:command|name|description|option)$/ };

function methods(tokens: Tokens, pattern: RegExp): number[] {
  return callsTo(tokens, pattern).filter((at) => tokens.at(at - 1) === ".");
}

/** Whether the program is parsed here, and all of its parts are made here. */
function isSelfContained(tokens: Tokens): boolean {
  const holders = new Holders(tokens);
  for (const at of methods(tokens, /^(?:option|requiredOption|addOption|command|argument)$/))
    holders.add(chainStart(tokens, at));
  const isNew = (at: number): boolean => tokens.at(at) === "new" && /^(?:Option|Command)$/.test(tokens.at(at + 1));
  const isForeign = (at: number): boolean =>
    tokens.at(at + 1) === "=" &&
    !isNew(at + 2) &&
    tokens.nameAt(at + 2) !== undefined &&
    tokens.at(at + 3) === "(" &&
    tokens.stringAt(at + 4) !== "commander";
  return (
    methods(tokens, /^parse(?:Async)?$/).some((at) => holders.has(chainStart(tokens, at))) &&
    !tokens.all.some((_, at) => holders.has(at) && isForeign(at)) &&
    !escapes(tokens, holders, LIBRARY) &&
    methods(tokens, /^add(?:Command|Option)$/).every((at) => isNew(at + 2)) &&
    // A command with a description is a program of its own.
    methods(tokens, /^command$/).every((at) => tokens.at(at + 3) !== "," || tokens.at(at + 4) === "{")
  );
}

/** The flags of all subcommands are pooled: a chain of calls does not show plainly which has which. */
export function commanderGrammar(tokens: Tokens): Grammar | undefined {
  const isExtended = namesLike(tokens, /^(?:Command|commander)$/).some((at) => tokens.at(at - 1) === "extends");
  if (isExtended || namesLike(tokens, TAKES_ANYTHING).length > 0 || !isSelfContained(tokens)) return undefined;
  const root = newLevel();
  const spellingsOf = (declared: string): string[] => declared.split(/[ ,|]+/).filter((one) => one.startsWith("-"));
  for (const at of callsTo(tokens, DECLARES)) {
    const declared = tokens.at(at + 2) === "false" ? "" : literalOf(tokens, itemsIn(tokens, at + 1)[0]);
    if (declared === undefined) return undefined;
    addFlag(root.flags, spellingsOf(declared), /[<[]/.test(declared) ? "unsure" : "nothing");
  }
  for (const at of methods(tokens, /^version$/)) {
    addFlag(root.flags, spellingsOf(literalOf(tokens, itemsIn(tokens, at + 1)[1]) ?? "-V, --version"), "rest");
  }
  return { root, loose: new Map() };
}
