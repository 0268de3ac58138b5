import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { DERIVES, Parsers } from "./argparse-parsers.ts";
import { callsTo, type Item, keyed, literalOf, literalsOf, namesLike } from "./calls.ts";
import { escapes } from "./escapes.ts";
import { addFlag, addFlagsOf, type Grammar, type Level, levelsFrom, newLevel } from "./grammar.ts";

const HARMLESS = /^(?:print|isinstance|set_defaults|autocomplete|in|return|str|len|Path|open)$/;
const TAKES_ANYTHING = /^(?:parse_known\w*|REMAINDER|prefix_chars|_add_action|_option_string_actions)$/;
const SWITCH = /^(?:store_(?:true|false|const)|append_const|count)$/;

/** False where its spellings are computed, or it takes all the rest. */
function addArgument(tokens: Tokens, { flags }: Level, items: readonly Item[]): boolean {
  const spellings = literalsOf(tokens, items)?.filter((one) => one.startsWith("-"));
  const [action, count] = [keyed(items, "action"), keyed(items, "nargs")];
  if (!spellings || literalOf(tokens, count)?.endsWith("...") || tokens.at((count?.to ?? 0) - 1) === "PARSER")
    return false;
  const isSpread = items.some(({ from }) => tokens.at(from) === "**");
  const named = literalOf(tokens, action);
  addFlag(flags, spellings, SWITCH.test(named ?? "") ? "nothing" : action || count || isSpread ? "unsure" : "value");
  // BooleanOptionalAction, or a class like it.
  const negated = spellings.flatMap((one) => (one.startsWith("--") ? `--no-${one.slice(2)}` : []));
  if (action ? named === undefined : isSpread) addFlag(flags, negated, "nothing");
  return true;
}

export function argparseGrammar(tokens: Tokens): Grammar | undefined {
  if (namesLike(tokens, TAKES_ANYTHING).length > 0) return undefined;
  if (!callsTo(tokens, /^parse_(?:intermixed_)?args$/).some((at) => tokens.at(at - 1) === ".")) return undefined;
  const { roots, unplaced, inherited, additions, holders, hasForeign } = new Parsers(tokens);
  if (roots.length === 0 || hasForeign || escapes(tokens, holders, { harmless: HARMLESS, derives: DERIVES }))
    return undefined;
  if (!additions.every(({ level, items }) => addArgument(tokens, level, items))) return undefined;

  const [only, another] = roots.length === 1 ? roots : roots.filter(({ commands }) => commands.size > 0);
  const root = only && !another ? only : newLevel();
  const others = roots.filter((one) => one !== root).flatMap((one) => [...levelsFrom(one).keys()]);
  // Each subcommand has a setting of its own, so only a lone parser's is trusted.
  const isAlone = roots.length === 1 && callsTo(tokens, /^add_parser$/).length === 0;
  return {
    root,
    loose: addFlagsOf(new Map(), [unplaced, ...inherited, ...others]),
    abbreviates: !isAlone || !namesLike(tokens, /^allow_abbrev$/).some((at) => tokens.at(at + 2) === "False"),
    refusesDashedValues: true,
  };
}
