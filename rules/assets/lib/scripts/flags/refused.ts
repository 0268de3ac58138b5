import type { Span } from "../../../../../src/kit.ts";
import type { Word } from "../shell-words.ts";
import { addFlagsOf, type Flag, type Grammar, type Level, levelsFrom } from "./grammar.ts";

export interface Refusal extends Span {
  readonly flag: string;
  /** The subcommands before it, where it is theirs to take. */
  readonly command: string;
  /** The flags that would pass in its place. */
  readonly taken: readonly string[];
  /** The subcommands that could stand in its place. */
  readonly commands: readonly string[];
  /** The subcommands that do take it. The script itself is "". */
  readonly owners: readonly string[];
}

const FLAG = /^(--?[a-z][\w-]*)(=|$)/i;
/** These stand for any flag. */
const SLOT = /^--(?:flags?|options?|opts?|args?|params?|x{3,}|other-\w+)\d?$/;

/** The flag that a word passes, and whether its value is in the word too. */
function match(word: string, flags: ReadonlyMap<string, Flag>, grammar: Grammar): Flag | undefined {
  const [name = "", value] = word.split("=");
  const whole: Flag = { takes: "nothing" };
  if (grammar.isLiteral) return flags.get(value === undefined ? name : `${name}=`);
  const long =
    grammar.abbreviates || !name.startsWith("--") ? [...flags.keys()].filter((one) => one.startsWith(name)) : [];
  const flag = flags.get(name) ?? flags.get(long[0] ?? "");
  if (flag) return value === undefined ? flag : whole;
  if (name.startsWith("--")) return undefined;
  for (let at = 1; at < name.length; at++) {
    const letter = flags.get(`-${name[at]}`);
    if (letter?.takes !== "nothing") return letter && (at === name.length - 1 ? letter : whole);
  }
  return whole;
}

/** An abbreviation of two flags of one parser is refused. */
function isAmbiguous(name: string, { flags }: Level, taken: ReadonlyMap<string, Flag>): boolean {
  if (taken.has(name) || !name.startsWith("--")) return false;
  return new Set([...flags].filter(([one]) => one.startsWith(name)).map(([, flag]) => flag)).size > 1;
}

function isValueOf({ takes }: Flag, next: string, { commands }: Level, refusesDashed = false): boolean {
  if (takes === "nothing") return false;
  return next.startsWith("-") ? !refusesDashed : takes === "value" || !commands.has(next);
}

/** A usage line puts what is optional in brackets. */
function bare({ value, isQuoted }: Word): string {
  return isQuoted ? value : value.replace(/^\[+|[\],]{1,4}$/g, "");
}

/** The flags among a command's arguments that the script would refuse. */
export function refusedIn(words: readonly Word[], grammar: Grammar): Refusal[] {
  const levels = levelsFrom(grammar.root);
  const values = words.map(bare);
  const refused: Refusal[] = [];
  let level = grammar.root;
  const takenFrom = (at: number): Map<string, Flag> => {
    // Until a subcommand is known, a flag may be that of any.
    const isPlaced = values.slice(at).some((value) => level.commands.has(value));
    return addFlagsOf(new Map(grammar.loose), isPlaced ? [level] : levelsFrom(level).keys());
  };
  let taken = takenFrom(0);

  for (let at = grammar.skips ?? 0; at < words.length; at++) {
    const value = values[at] as string;
    const [, name, joined] = FLAG.exec(value) ?? [];
    if (value === "--" || (name === undefined && grammar.stopsAtWord)) break;
    if (name === undefined) {
      if (level.commands.size === 0 || value.startsWith("-")) continue;
      const inner = level.commands.get(value);
      // A slot, or a subcommand that could not be read: its flags are among the loose ones, or any level's.
      level = inner ?? { flags: addFlagsOf(new Map(), levelsFrom(level).keys()), commands: new Map() };
      taken = takenFrom(at + 1);
      continue;
    }
    const isExact = levels.has(level) && grammar.abbreviates;
    const flag = isExact && isAmbiguous(name, level, taken) ? undefined : match(value, taken, grammar);
    if (name === "--help" || (name === "-h" && !flag)) return [];
    if (flag?.takes === "rest") break;
    const word = words[at] as Word;
    if (
      isValueOf(
        flag ?? { takes: joined ? "nothing" : "unsure" },
        values[at + 1] ?? "",
        level,
        !flag || grammar.refusesDashedValues,
      )
    )
      at++;
    if (flag || SLOT.test(name) || (grammar.ignoresShort && !name.startsWith("--"))) continue;
    const isSpacing = grammar.isLiteral && joined && taken.has(name);
    const start = word.start + (word.isQuoted ? 0 : word.value.indexOf("-"));
    refused.push({
      start,
      end: word.isQuoted ? word.end : start + name.length,
      flag: isSpacing ? `${name}=` : name,
      command: levels.get(level) ?? "",
      taken: [...taken.keys()],
      commands: [...level.commands.keys()],
      owners: [...levels].filter(([one]) => !isSpacing && one.flags.has(name)).map(([, path]) => path),
    });
  }
  return refused;
}
