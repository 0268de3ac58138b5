import { pythonStatements } from "../../../../../src/analysis/scripts/python-tokens.ts";
import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { callsTo, namesLike } from "./calls.ts";

/** The words of `sys.argv[1:] if argv is None else list(argv)` and its like. */
const PLAIN = /^(?:sys|argv|args|None|if|else|is|not|or|list|1|[.:=()[\]])$/;

function isPlain(tokens: Tokens, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (!PLAIN.test(tokens.at(at))) return false;
  return true;
}

/** As in `argv[1]`, `argv.pop()`, `x in argv` or `sys.argv = …`. */
function looksInto(tokens: Tokens, at: number): boolean {
  const isGlobal = tokens.at(at - 1) === ".";
  const index = tokens.at(at + 1) === "[" ? tokens.at(at + 2) + tokens.at(at + 3) : undefined;
  if (index === "0]") return false;
  if (index !== undefined && (index !== "1:" || tokens.at(at + 4) !== "]")) return true;
  const next = tokens.at(index === undefined ? at + 1 : at + 5);
  return tokens.at(at - (isGlobal ? 3 : 1)) === "in" || next === "." || (isGlobal && /^\+?=$/.test(next));
}

/** Whether the script reads or changes its arguments by itself, so that its parser may not see them as typed. */
export function handlesOwnArguments(tokens: Tokens): boolean {
  if (namesLike(tokens, /^argv$/).some((at) => looksInto(tokens, at))) return true;
  const parses = callsTo(tokens, /^parse_(?:intermixed_)?args$/);
  if (parses.some((at) => !isPlain(tokens, at + 2, tokens.after(at + 1) - 1))) return true;
  return pythonStatements(tokens).some(({ from, to }) => {
    if (tokens.at(from + 1) !== "=") return false;
    if (tokens.at(from) === "argv") return !isPlain(tokens, from + 2, to);
    const words = tokens.all.slice(from, to).map(({ value }) => value);
    return words.includes("argv") && !words.some((word) => /^(?:0|len|main|_?parse_\w*args)$/.test(word));
  });
}
