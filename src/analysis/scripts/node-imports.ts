import type { ScriptImport, Setting } from "./script-imports.ts";
import type { Token, Tokens } from "./tokens.ts";

/** The index of the specifier of the `import` or `export` statement at `at`, if it has one. */
function specifierOf(tokens: Tokens, at: number): number | undefined {
  if (tokens.at(at) === "import" && tokens.stringAt(at + 1) !== undefined) return at + 1;
  // The longest clause is `type a, * as b`.
  for (let next = at + 1, steps = 0; steps < 8; next = tokens.after(next), steps++) {
    if (tokens.at(next) === "from" && tokens.stringAt(next + 1) !== undefined) return next + 1;
    if (/^(?:import|export)$/.test(tokens.at(next)) || !/^[\w$*,{]/.test(tokens.at(next))) break;
  }
  return undefined;
}

/** `import type …`, or `import { type A, type B }`. */
function takesOnlyTypes(tokens: Tokens, at: number): boolean {
  if (tokens.at(at + 1) === "type") return tokens.at(at + 2) !== "from" && tokens.at(at + 2) !== ",";
  if (tokens.at(at + 1) !== "{") return false;
  const inner = tokens.all.slice(at + 2, tokens.after(at + 1) - 1);
  const firsts = inner.filter((_, index) => index === 0 || inner[index - 1]?.value === ",");
  return firsts.length > 0 && firsts.every(({ value }) => value === "type");
}

/** Deeper than any script that a person wrote. */
const MOST_BRACKETS = 50;

/** For the call at `at`, as in `require("x")` or `import("x")`. */
function settingOf(tokens: Tokens, at: number): Setting {
  let isGuarded = false;
  let isConditional = /^(?:\?|:|&&|\|\||\?\?|=>)$/.test(tokens.at(at - (tokens.at(at - 1) === "await" ? 2 : 1)));
  let isInBranch = isConditional;
  let end = tokens.after(at + 1);
  const isImport = tokens.at(at) === "import";
  const isTypeOnly =
    isImport &&
    (tokens.at(at - 1) === "typeof" || (tokens.at(end) === "." && !/^(?:then|catch)$/.test(tokens.at(end + 1))));
  for (; isImport && tokens.at(end) === "."; end = tokens.after(end + 2)) isGuarded ||= tokens.at(end + 1) === "catch";

  let open = (tokens.all[at] as Token).within;
  for (let depth = 0; open >= 0 && depth < MOST_BRACKETS; depth++, open = (tokens.all[open] as Token).within) {
    const before = tokens.at(open - 1);
    if (tokens.at(open) !== "{") continue;
    const head = before === ")" ? tokens.at((tokens.all[open - 1]?.pair ?? 0) - 1) : before;
    isGuarded ||= head === "catch" || (head === "try" && tokens.at(tokens.after(open)) === "catch");
    isConditional ||= head !== "try" && before !== "=";
    isInBranch ||= /^(?:if|else|switch)$/.test(head);
  }
  return { isGuarded, isTypeOnly, isConditional, isInBranch };
}

export function nodeImports(tokens: Tokens): ScriptImport[] {
  const found: ScriptImport[] = [];
  for (const [at, { kind, value, within }] of tokens.all.entries()) {
    if (kind !== "name" || (value !== "import" && value !== "export" && value !== "require")) continue;
    if (tokens.at(at - 1) === "." || tokens.at(at - 1) === "?.") continue;
    const isCall = value !== "export" && tokens.at(at + 1) === "(";
    if (isCall ? !/^[),]$/.test(tokens.at(at + 3)) : value === "require" || within >= 0) continue;
    const literal = tokens.all[isCall ? at + 2 : (specifierOf(tokens, at) ?? -1)];
    if (literal?.kind !== "string") continue;
    found.push({
      specifier: literal.value,
      names: [],
      isRelative: /^\.\.?(?:\/|$)/.test(literal.value),
      start: literal.start + 1,
      end: literal.end - 1,
      ...(isCall
        ? settingOf(tokens, at)
        : { isGuarded: false, isTypeOnly: takesOnlyTypes(tokens, at), isConditional: false, isInBranch: false }),
    });
  }
  return found;
}
