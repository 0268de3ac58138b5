import { addFlag, type Grammar, newLevel, type Takes } from "./grammar.ts";
import { type Block, shellBlocks, wordsIn } from "./shell-blocks.ts";

type Functions = ReadonlyMap<string, Block>;

const ALL_ARGUMENTS = /\$\{?[@*]/;
const FIRST_ARGUMENT = /^\$(?:1|\{1(?::?-)?\})$/;
const FLAG = /^--?\w[\w-]*$/;
const DEEPEST_CALL = 3;

/** Whether these commands end the script, whatever the word was. */
function exits(body: readonly Block[], functions: Functions, depth = 0): boolean {
  for (const { kind, words } of body) {
    if (kind !== "command") continue;
    const isTested = /^(?:\[\[?|test|\()$/.test(words[0] ?? "");
    if (words.includes("continue")) return false;
    if (!isTested && (words[0] === "exit" || words[words.indexOf("&&") + 1] === "exit")) return true;
    const called = functions.get(words[0] ?? "");
    if (called ? depth < DEEPEST_CALL && exits(called.body, functions, depth + 1) : words[0] === "die") return true;
  }
  return false;
}

function refuses(arm: Block | undefined, functions: Functions): boolean {
  if (!arm || wordsIn(arm.body).some((word) => /^(?:continue|break|exec)$/.test(word) || word === "$@")) return false;
  return exits(arm.body, functions);
}

function takesOf({ body }: Block): Takes {
  const words = wordsIn(body);
  if (words.some((word) => /^(?:break|exec|exit|return|while|for|set)$/.test(word) || ALL_ARGUMENTS.test(word))) {
    return words.includes("shift") && !words.some((word) => /^(?:break|exec|while|for|set)$/.test(word))
      ? "unsure"
      : "rest";
  }
  const isPlain =
    words.filter((word) => word === "shift").length < 2 && !/\$\{?\d|shift \S*[2-9$]/.test(words.join(" "));
  return isPlain ? "nothing" : "unsure";
}

function getoptsGrammar(letters: string, arms: readonly Block[], functions: Functions): Grammar | undefined {
  const fallback = arms.find(({ words }) => words.some((word) => /^(?:\*|\\?\?|\[\?\])$/.test(word)));
  if (!/^[\w:?]+$/.test(letters) || !refuses(fallback, functions)) return undefined;
  const root = newLevel();
  for (const [, letter, colon] of letters.matchAll(/(\w)(:?)/g)) {
    addFlag(root.flags, [`-${letter}`], colon ? "value" : "nothing");
  }
  return { root, loose: new Map(), stopsAtWord: true };
}

function caseGrammar(arms: readonly Block[], functions: Functions): Grammar | undefined {
  const root = newLevel();
  const fallback = (pattern: RegExp): Block | undefined =>
    arms.find(({ words }) => words.some((one) => pattern.test(one)));
  if (!refuses(fallback(/^-{0,2}\??\*$/), functions)) return undefined;
  let stopsAtWord = false;
  for (const arm of arms) {
    for (const pattern of arm.words) {
      const spelling = pattern.replace(/=\??\*$/, "=");
      if (FLAG.test(spelling.replace(/=$/, "")))
        addFlag(root.flags, [spelling], spelling === pattern ? takesOf(arm) : "nothing");
      else if (/^(?:\*|\*?[\w.][\w.:/*-]*|)$/.test(pattern))
        stopsAtWord ||= !refuses(arm, functions) && takesOf(arm) === "rest";
      else if (!/^(?:--?|--?\??\*|-\\?\?)$/.test(pattern)) return undefined;
    }
  }
  const ignoresShort = !refuses(fallback(/^-?\??\*$/), functions);
  return { root, loose: new Map(), isLiteral: true, ignoresShort, stopsAtWord };
}

/** For a loop over the arguments whose body is a `case`. */
function loopGrammar({ words, body }: Block, functions: Functions): Grammar | undefined {
  const position = body.findIndex(({ kind }) => kind === "case");
  const choice = body[position];
  const before = body.slice(0, position);
  if (!choice || before.some((one) => one.kind !== "command" || one.words.includes("continue"))) return undefined;
  if (words[1] === "getopts")
    return words.length === 4 ? getoptsGrammar(words[2] ?? "", choice.body, functions) : undefined;
  const subject = choice.words[0] ?? "";
  const variable = subject.replace(/^\$\{?|\}$/g, "");
  const isFirst =
    FIRST_ARGUMENT.test(subject) || wordsIn(before).some((word) => word.replace(/[{}]/g, "") === `${variable}=$1`);
  const isEach = /^for \w+(?: in \$\{?@\}?)?$/.test(words.join(" ")) && words[1] === variable;
  return isEach || (isFirst && words[0] !== "for") ? caseGrammar(choice.body, functions) : undefined;
}

/** Reads up to the first thing that uses the arguments, following `main "$@"`. */
function grammarIn(
  blocks: readonly Block[],
  functions: Functions,
  earlier: string[],
  depth: number,
): Grammar | undefined {
  for (const block of blocks) {
    const { kind, words, body } = block;
    const grammar = kind === "loop" ? loopGrammar(block, functions) : undefined;
    if (grammar) return grammar;
    const called = kind === "command" && /^\$\{?@\}?$/.test(words[1] ?? "") ? functions.get(words[0] ?? "") : undefined;
    const next =
      called?.body ?? (kind === "if" && words.some((word) => word.includes("BASH_SOURCE")) ? body : undefined);
    const all = wordsIn([block]);
    const usesArguments = all.some((word) => ALL_ARGUMENTS.test(word));
    if (next && usesArguments) return depth < DEEPEST_CALL ? grammarIn(next, functions, earlier, depth + 1) : undefined;
    if (usesArguments || all.includes("getopts") || (kind === "loop" && all.includes("shift"))) return undefined;
    for (const word of all) earlier.push(word);
  }
  return undefined;
}

export function shellGrammar(text: string): Grammar | undefined {
  const blocks = /\bcase\b/.test(text) ? shellBlocks(text) : undefined;
  if (!blocks) return undefined;
  const functions = new Map(
    blocks.filter(({ kind }) => kind === "function").map((one) => [one.words[0] as string, one]),
  );
  const earlier: string[] = [];
  const grammar = grammarIn(blocks, functions, earlier, 0);
  if (!grammar) return undefined;
  let skips = 0;
  for (const [at, word] of earlier.entries()) {
    if (word === "shift") skips += Number(/^\d$/.exec(earlier[at + 1] ?? "")?.[0] ?? 1);
    // A flag that is compared before the loop, or is a pattern there, may never reach it.
    else if (FLAG.test(word) && (word.startsWith("--") || /^!?==?$/.test(earlier[at - 1] ?? ""))) {
      if (!grammar.root.flags.has(word)) addFlag(grammar.loose, [word], "rest");
    }
  }
  return { ...grammar, skips };
}
