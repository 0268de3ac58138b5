import { shellWords } from "../shell-words.ts";

/** A command, or a compound one with its `body`. An `arm` of a `case` has its patterns for `words`. */
export interface Block {
  readonly kind: "command" | "if" | "loop" | "case" | "arm" | "group" | "function";
  readonly words: string[];
  readonly body: Block[];
}

const OPENERS = new Map<string, Block["kind"]>([
  ["if", "if"],
  ["while", "loop"],
  ["until", "loop"],
  ["for", "loop"],
  ["select", "loop"],
  ["case", "case"],
  ["{", "group"],
]);
const CLOSERS = new Map([
  ["fi", /^if$/],
  ["done", /^loop$/],
  ["esac", /^case$/],
  ["}", /^(?:group|function)$/],
]);
const DEEPEST = 40;

/** The top-level blocks of a shell script, or undefined where they do not nest as they should. */
export function shellBlocks(text: string): Block[] | undefined {
  const top: Block = { kind: "group", words: [], body: [] };
  const open = [top];
  /** The block that words now go to. Without one, a command starts. */
  let current: Block | undefined;
  const begin = (kind: Block["kind"], words: string[]): Block => {
    const block = { kind, words, body: [] };
    open.at(-1)?.body.push(block);
    if (kind !== "command") open.push(block);
    return block;
  };

  for (const { value, isOperator, isQuoted } of shellWords(text, { start: 0, end: text.length })) {
    const inner = open.at(-1) as Block;
    const keyword = isQuoted || isOperator ? "" : value;
    if (open.length > DEEPEST) return undefined;
    if (current?.kind === "case") {
      if (keyword === "in") current = undefined;
      else current.words.push(value);
    } else if (current?.kind === "arm") {
      if (!isOperator) current.words.push(value);
      else if (value === ")") current = undefined;
    } else if (isOperator) {
      if (/^;[;&]/.test(value) && inner.kind === "arm") open.pop();
      if (/^(?:\n|;.*|&)$/.test(value)) current = undefined;
      else if (current) current.words.push(value);
      else if (inner.kind !== "case") current = begin("command", [value]);
    } else if (CLOSERS.has(keyword) && !current) {
      if (keyword === "esac" && inner.kind === "arm") open.pop();
      if (open.length === 1 || !CLOSERS.get(keyword)?.test(open.pop()?.kind ?? "")) return undefined;
    } else if (inner.kind === "case") current = begin("arm", [value]);
    else if (keyword === "{" && functionName(inner.body.at(-1)) !== undefined) {
      begin("function", [functionName(inner.body.pop()) as string]);
      current = undefined;
    } else if (OPENERS.has(keyword) && (!current || /^(?:&&|\|\|?|\(|!)$/.test(current.words.at(-1) ?? ""))) {
      const block = begin(OPENERS.get(keyword) as Block["kind"], keyword === "case" ? [] : [keyword]);
      current = keyword === "{" ? undefined : block;
    } else if (keyword === "do" && current?.kind === "loop") current = undefined;
    else if (current) current.words.push(value);
    else if (!/^(?:then|do|else)$/.test(keyword)) current = begin("command", [value]);
  }
  return open.length === 1 ? top.body : undefined;
}

/** For `name ( )` or `function name`. */
function functionName(block: Block | undefined): string | undefined {
  if (block?.kind !== "command" || block.words.length > 4) return undefined;
  const match = /^(?:function (\S+)(?: \( \))?|(\S+) \( \))$/.exec(block.words.join(" "));
  return match?.[1] ?? match?.[2];
}

/** Every word of some blocks, nested ones included. A function has arguments of its own, so it is left out. */
export function wordsIn(blocks: readonly Block[]): string[] {
  return blocks.flatMap(({ kind, words, body }) => (kind === "function" ? [] : [...words, ...wordsIn(body)]));
}
