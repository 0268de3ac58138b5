import { nodeTokens } from "../../../../../src/analysis/scripts/node-tokens.ts";
import { pythonTokens } from "../../../../../src/analysis/scripts/python-tokens.ts";
import { languageOf, scriptImports } from "../../../../../src/analysis/scripts/script-imports.ts";
import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { fact, type TextFile } from "../../../../../src/kit.ts";
import { argparseGrammar } from "./argparse.ts";
import { comparedFlags, namesLike } from "./calls.ts";
import { clickGrammar } from "./click.ts";
import { commanderGrammar } from "./commander.ts";
import { addFlag, type Grammar } from "./grammar.ts";
import { nodeLoopGrammar, SAYS_UNKNOWN } from "./node-loop.ts";
import { parseArgsGrammar } from "./parse-args.ts";
import { handlesOwnArguments } from "./python-argv.ts";
import { shellGrammar } from "./shell.ts";
import { typerGrammar } from "./typer.ts";

const READERS = new Map<string, (tokens: Tokens) => Grammar | undefined>([
  ["argparse", argparseGrammar],
  ["click", clickGrammar],
  ["typer", typerGrammar],
  ["util", parseArgsGrammar],
  ["commander", commanderGrammar],
]);
const NAMES_PARSER = /\b(?:argparse|click|typer|parseArgs|commander)\b/;

function hasOwnLoop(text: string): boolean {
  return text.includes("process.argv") && SAYS_UNKNOWN.test(text);
}

/** A cheap test that every script with a grammar passes. */
export function mayRefuseFlags(text: string): boolean {
  return NAMES_PARSER.test(text) || text.includes("esac") || hasOwnLoop(text);
}

/** As `handlesOwnArguments`. `argv[1]` is the script's own path. */
function handlesNodeArguments(tokens: Tokens): boolean {
  return namesLike(tokens, /^argv$/).some((at) => {
    const next = [1, 2, 3, 4, 5, 6].map((step) => tokens.at(at + step)).join(" ");
    const isRead = /^(?:\[ [^01]|\. (?!length|slice \( 2 \) (?![.[])))/.test(next);
    const isSplit = tokens.at(at - 3) === "=" && tokens.at(at - 4) === "]";
    return isRead || isSplit || (tokens.at(at - 1) === "." && tokens.at(at + 1) === "=");
  });
}

/** The flags that a script takes, where it is sure to refuse all others. */
export const scriptGrammar = fact((file: TextFile): Grammar | undefined => {
  const language = languageOf(file);
  if (language === "shell") return shellGrammar(file.text);
  if (!language || !mayRefuseFlags(file.text)) return undefined;
  const imported = new Set(scriptImports(file).map(({ specifier }) => specifier.replace(/^node:/, "")));
  if (!file.text.includes("parseArgs")) imported.delete("util");
  const [read, another] = [...imported].flatMap((name) => READERS.get(name) ?? []);
  if (!read && language === "node" && hasOwnLoop(file.text)) return nodeLoopGrammar(nodeTokens(file), file.text);
  if (!read || another) return undefined;
  const tokens = language === "python" ? pythonTokens(file) : nodeTokens(file);
  if (language === "python" ? handlesOwnArguments(tokens) : handlesNodeArguments(tokens)) return undefined;
  const grammar = read(tokens);
  if (grammar) addFlag(grammar.loose, comparedFlags(tokens), "unsure");
  return grammar;
});
