import { attempt } from "../../../base/errors.ts";

/** Whose regular expressions a suite's are. `any` is for a harness of the author's own. */
export type Engine = "go" | "dotnet" | "any";

/** In quoted text, comments and verbose mode, a bracket need not be one. */
const UNREADABLE = /\\Q|\(\?#|\(\?[a-zA-Z-]{0,8}x/;
const PERL_CLASS = /\[\^?\]?(?:\[:\^?[a-z]{1,10}:\]|\\.|[^\]\\])*\]/sy;
/** Here a backslash is a character like any other. */
const POSIX_CLASS = /\[\^?\]?(?:\[:[a-z]{1,10}:\]|[^\]])*\]/y;
const CLASS_PART = /\\[pPxN]\{[^}]{0,40}\}|\\x\w\w|\\u\w{4}|\\\d+|\\.|\[:\^?[a-z]+:\]|([^\\])-([^\\[])|./gsu;
const COUNT = /\{(\d+),(\d+)\}/y;
const NOT_IN_GO = /\(\?<?[=!]|\\[1-9](?!\d)/y;
/** Longer than any that a person wrote. */
const LONGEST = 2000;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function reversedRange(set: string): string | undefined {
  const parts = [...set.replace(/^\[\^?|\]$/g, "").matchAll(CLASS_PART)];
  return parts.find(([, from, to]) => from && to && (from.codePointAt(0) ?? 0) > (to.codePointAt(0) ?? 0))?.[0];
}

/** Reads a pattern as Go, .NET and Python do, or as `grep -E` does, which takes a stray `)` or `*` for itself. */
function faultAs(dialect: "go" | "perl" | "grep", pattern: string): string | undefined {
  let depth = 0;
  let hasOperand = false;
  for (let at = 0; at < pattern.length; at++) {
    const sign = pattern[at] as string;
    const foreign = dialect === "go" && matchAt(NOT_IN_GO, pattern, at)?.[0];
    if (foreign) return `Go, which waza is written in, has no \`${foreign}\``;
    if (sign === "\\" && ++at === pattern.length) return "it ends in a backslash";
    if (sign === "[") {
      const set = matchAt(dialect === "grep" ? POSIX_CLASS : PERL_CLASS, pattern, at)?.[0];
      if (!set) return "a `[` is never closed";
      const range = reversedRange(set);
      if (range) return `the range \`${range}\` runs backwards`;
      at += set.length - 1;
    }
    const count = sign === "{" && matchAt(COUNT, pattern, at);
    if (count && Number(count[1]) > Number(count[2])) return `the count \`${count[0]}\` runs backwards`;
    if (dialect !== "grep") {
      if (sign === ")" && depth === 0) return "a `)` closes nothing";
      if (!hasOperand && "*+?".includes(sign) && pattern[at - 1] !== "(") return `a \`${sign}\` repeats nothing`;
    }
    depth = Math.max(0, depth + Number(sign === "(") - Number(sign === ")"));
    hasOperand = sign !== "(" && sign !== "|";
  }
  return depth > 0 ? "a `(` is never closed" : undefined;
}

/** Why a pattern does not compile, where that is certain. */
export function regexFault(pattern: string, engine: Engine): string | undefined {
  if (pattern.length > LONGEST || UNREADABLE.test(pattern)) return undefined;
  const fault = faultAs(engine === "go" ? "go" : "perl", pattern);
  if (!fault || engine !== "any") return fault;
  // `\|` is the "or" of plain grep, in which a bare `(` is a character.
  const isSound = pattern.includes("\\|") || !faultAs("grep", pattern) || attempt(() => new RegExp(pattern));
  return isSound ? undefined : fault;
}
