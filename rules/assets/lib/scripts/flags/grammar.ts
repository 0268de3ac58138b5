/** `rest`: what follows it is not this parser's to judge. */
export type Takes = "nothing" | "value" | "unsure" | "rest";

/** The spellings of one flag share one of these. */
export interface Flag {
  readonly takes: Takes;
}

/** A script, or one of its subcommands. */
export interface Level {
  readonly flags: Map<string, Flag>;
  readonly commands: Map<string, Level>;
}

/** All that a script's parser takes. A reader gives none unless every other flag is sure to be refused. */
export interface Grammar {
  readonly root: Level;
  /** Flags whose place is not known, and so pass anywhere. */
  readonly loose: Map<string, Flag>;
  /** `--out` stands for `--output`. */
  readonly abbreviates?: boolean;
  /** A word that starts with a dash is never a flag's value. */
  readonly refusesDashedValues?: boolean;
  /** Whole words are compared, so `-ab` is no pair of flags, and `--a=1` needs a flag `--a=`. */
  readonly isLiteral?: boolean;
  /** Only flags with two dashes are refused. */
  readonly ignoresShort?: boolean;
  /** It stops at the first word that is not a flag. */
  readonly stopsAtWord?: boolean;
  /** How many words are taken off before it starts. */
  readonly skips?: number;
}

export function newLevel(): Level {
  return { flags: new Map(), commands: new Map() };
}

export function addFlag(flags: Map<string, Flag>, spellings: Iterable<string>, takes: Takes): void {
  const flag = { takes };
  for (const spelling of spellings) {
    const isAtOdds = (flags.get(spelling)?.takes ?? takes) !== takes;
    flags.set(spelling, isAtOdds ? { takes: "unsure" } : flag);
  }
}

/** A level and all below it, each with the subcommands that lead to it. */
export function levelsFrom(root: Level): Map<Level, string> {
  const levels = new Map([[root, ""]]);
  for (const [{ commands }, path] of levels) {
    for (const [name, level] of commands) if (!levels.has(level)) levels.set(level, `${path} ${name}`.trim());
  }
  return levels;
}

export function addFlagsOf(flags: Map<string, Flag>, levels: Iterable<Level>): Map<string, Flag> {
  for (const level of levels) for (const [name, { takes }] of level.flags) addFlag(flags, [name], takes);
  return flags;
}
