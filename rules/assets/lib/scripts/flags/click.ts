import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { callsTo, definitionsIn, itemsIn, keyed, literalsOf } from "./calls.ts";
import { commandName, decoratedIn, isLenient, spellingsIn } from "./decorated.ts";
import { addFlag, addFlagsOf, type Grammar, type Level, levelsFrom, newLevel } from "./grammar.ts";

const OPTION = /^(?:Option|(?:(?:version|help|confirmation|password)_)?option)$/;
const ADDS_NO_FLAG = /^(?:command|group|argument|pass_context|pass_obj|result_callback|wraps)$/;
const DEFAULTS: Readonly<Record<string, string>> = {
  version_option: "--version",
  confirmation_option: "--yes",
  password_option: "--password",
};

/** False where the spellings are computed. */
function addOption(tokens: Tokens, at: number, { flags }: Level): boolean {
  const name = tokens.at(at);
  const items = itemsIn(tokens, at + 1);
  const declared = literalsOf(tokens, name === "version_option" ? items.slice(1) : items);
  if (!declared) return false;
  const spellings = spellingsIn(declared);
  const isSwitch = name !== "option" || declared.some((one) => one.includes("/"));
  const takesNothing = isSwitch || tokens.at((keyed(items, "is_flag") ?? keyed(items, "count"))?.from ?? -1) === "True";
  const isOdd = name === "password_option" || ["is_flag", "flag_value", "nargs"].some((key) => keyed(items, key));
  const takes = takesNothing && name !== "password_option" ? "nothing" : isOdd ? "unsure" : "value";
  addFlag(flags, spellings.length > 0 ? spellings : [DEFAULTS[name] ?? "--help"], takes);
  return true;
}

export function clickGrammar(tokens: Tokens): Grammar | undefined {
  if (isLenient(tokens)) return undefined;
  const own = definitionsIn(tokens);
  const byFunction = new Map<string, Level>();
  const placed = new Map<number, Level>();
  const roots: Level[] = [];
  for (const decorated of decoratedIn(tokens)) {
    const command = decorated.decorators.find(({ name }) => name === "command" || name === "group");
    if (!command) continue;
    const level = newLevel();
    for (const { name, owner, at } of decorated.decorators) {
      if (OPTION.test(name) && (owner ?? "click") === "click") placed.set(at, level);
      else if (!ADDS_NO_FLAG.test(name) && (owner !== undefined || !own.has(name))) return undefined;
    }
    const parent = byFunction.get(command.owner ?? "");
    if (parent) parent.commands.set(commandName(tokens, decorated, command), level);
    else if ((command.owner ?? "click") === "click") roots.push(level);
    else return undefined;
    byFunction.set(decorated.name, level);
  }
  const added = callsTo(tokens, /^add_command$/);
  if (roots.length === 0 || added.some((at) => !byFunction.has(tokens.at(at + 2)))) return undefined;
  // A group that is handed to other code may get any command.
  const isHandedOn = (at: number): boolean =>
    tokens.at(at - 1) === "(" && tokens.at(at + 1) === ")" && tokens.at(at - 2) !== "add_command";
  if (tokens.all.some(({ value, kind }, at) => kind === "name" && byFunction.has(value) && isHandedOn(at))) {
    return undefined;
  }

  const unplaced = newLevel();
  if (!callsTo(tokens, OPTION).every((at) => addOption(tokens, at, placed.get(at) ?? unplaced))) return undefined;
  const root = roots.length === 1 ? (roots[0] as Level) : newLevel();
  const others = roots.filter((one) => one !== root).flatMap((one) => [...levelsFrom(one).keys()]);
  return { root, loose: addFlagsOf(new Map(), [unplaced, ...others]) };
}
