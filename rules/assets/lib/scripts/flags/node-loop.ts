import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { namesLike } from "./calls.ts";
import { addFlag, type Grammar, newLevel } from "./grammar.ts";

// A loop of the script's own over `process.argv`: a `switch`, or a chain of `if`s, whose last branch refuses.

export const SAYS_UNKNOWN = /\b(?:unknown|unrecogni[sz]ed|unexpected) (?:option|arg|flag)/i;

/** The patterns below read code as `spelled` gives it. */
const WORD = String.raw`\w+(?: \[ \w+ \])?`;
const DASHED = String.raw`${WORD} \. startsWith \( "--?" \)`;
const NAMED = String.raw`(?:${WORD} ===? "[^"]*"|${WORD} \. startsWith \( "--[\w-]+=" \))`;
const TAKES_WORD = new RegExp(String.raw`^(?:${NAMED}(?: \|\| ${NAMED})*|! ${DASHED})(?: && [^|?]*)?$`);
const TAKES_ANY_FLAG = new RegExp(`^${DASHED}$`);
const NAMES_WORD = /^const \w+ = \w+ \[ \w+ \] ;/;
const FAILS = /^(?:console \. error \( [^;]* \) ; (?:\w+ \( \) ; )?)?(?:throw |process \. exit \( [1-9] \))/;
const MOST_TOKENS = 60;

function spelled(tokens: Tokens, text: string, from: number, to: number): string {
  const words = tokens.all.slice(from, Math.min(to, from + MOST_TOKENS));
  return words
    .map(({ kind, value, start, end }) => (kind === "string" ? `"${value}"` : text.slice(start, end)))
    .join(" ");
}

/** The index after a block, or after a statement that ends in a semicolon. */
function afterBranch(tokens: Tokens, from: number, limit: number): number {
  if (tokens.at(from) === "{") return tokens.after(from);
  let at = from;
  while (at < limit && tokens.at(at) !== ";") at = tokens.after(at);
  return at + 1;
}

/** Where the code for a flag that no case names starts, if every case names a literal. */
function defaultOf(tokens: Tokens, open: number): number | undefined {
  let found: number | undefined;
  for (let at = open + 1; at < tokens.after(open) - 1; at = tokens.after(at)) {
    if (tokens.at(at) === "case" && (tokens.stringAt(at + 1) === undefined || tokens.at(at + 2) !== ":"))
      return undefined;
    if (tokens.at(at) === "default") found = at + 2;
  }
  return found;
}

/** Follows an unknown flag through the statements of a loop, and tells whether it is sure to end the script. */
function refuses(tokens: Tokens, text: string, from: number, limit: number): boolean {
  for (let at = from; at < limit; ) {
    const word = tokens.at(at);
    const code = spelled(tokens, text, at, limit);
    if (word === "{" || word === "else") at++;
    else if (NAMES_WORD.test(code)) at = afterBranch(tokens, at, limit);
    else if (word === "if" || word === "switch") {
      const branch = tokens.after(at + 1);
      const test = spelled(tokens, text, at + 2, branch - 1);
      if (branch - at > MOST_TOKENS) return false;
      if (word === "switch") at = (new RegExp(`^${WORD}$`).test(test) && defaultOf(tokens, branch)) || limit;
      else if (TAKES_ANY_FLAG.test(test)) at = branch;
      else at = TAKES_WORD.test(test) ? afterBranch(tokens, branch, limit) : limit;
    } else return FAILS.test(code) && SAYS_UNKNOWN.test(code);
  }
  return false;
}

/** Every literal in the file that looks like a flag is taken, wherever it stands. */
export function nodeLoopGrammar(tokens: Tokens, text: string): Grammar | undefined {
  const reads = namesLike(tokens, /^argv$/).filter((at) => tokens.at(at - 1) === "." && tokens.at(at + 2) !== "1");
  if (!tokens.isSound || reads.length !== 1) return undefined;
  // After these, the loop may not see the words as they were typed.
  if (/\b(?:args|argv)\.(?:filter|map|flatMap|splice|slice\((?!2\)))|\.\.\.\w+\] =/.test(text)) return undefined;
  const loops = namesLike(tokens, /^for$/).filter((at) => {
    const body = tokens.after(at + 1);
    const isOverWords = /\b(?:args|argv)\b/.test(spelled(tokens, text, at + 2, body));
    return isOverWords && tokens.at(body) === "{" && refuses(tokens, text, body, tokens.after(body));
  });
  if (loops.length !== 1) return undefined;
  const root = newLevel();
  const literals = tokens.all.filter(({ kind, value }) => kind === "string" && /^--\w[\w-]*=?$/.test(value));
  for (const { value } of literals) addFlag(root.flags, [value.replace(/=$/, "")], "unsure");
  return root.flags.size > 0 ? { root, loose: new Map(), ignoresShort: true } : undefined;
}
