import { pythonStatements, type Statement } from "./python-tokens.ts";
import type { ScriptImport, Setting } from "./script-imports.ts";
import type { Token, Tokens } from "./tokens.ts";

const AT_TOP: Setting = { isGuarded: false, isTypeOnly: false, isConditional: false, isInBranch: false };
const CATCHES_IMPORT = /^except :|^(?:except|with) .*\b(?:ImportError|ModuleNotFoundError|(?:Base)?Exception)\b/;

/** Enough of a line to tell what block it opens. */
function headOf(tokens: Tokens, { from, to }: Statement): string {
  return Array.from({ length: Math.min(to - from, 24) }, (_, step) => tokens.at(from + step)).join(" ");
}

/** The `try` lines with a handler that takes a failed import. */
function guardingTries(tokens: Tokens): Set<Statement> {
  const guarding = new Set<Statement>();
  const lastAt = new Map<number, Statement>();
  for (const line of pythonStatements(tokens)) {
    const word = tokens.at(line.from);
    if (word === "try") lastAt.set(line.indent, line);
    const opening = word === "except" && CATCHES_IMPORT.test(headOf(tokens, line)) && lastAt.get(line.indent);
    if (opening) guarding.add(opening);
  }
  return guarding;
}

/** The index after a dotted name, which may start with dots. */
function nameEnd(tokens: Tokens, from: number): number {
  let at = from;
  while (tokens.at(at) === ".") at++;
  if (!tokens.nameAt(at) || tokens.at(at) === "import") return at;
  while (tokens.at(at + 1) === "." && tokens.nameAt(at + 2)) at += 2;
  return at + 1;
}

/** Where each name of `a.b as c, d` starts and ends. */
function listed(tokens: Tokens, from: number): [number, number][] {
  const found: [number, number][] = [];
  for (let at = from; tokens.nameAt(at); at++) {
    const end = nameEnd(tokens, at);
    if (end > at) found.push([at, end]);
    at = tokens.at(end) === "as" ? end + 2 : end;
    if (tokens.at(at) !== ",") break;
  }
  return found;
}

export function pythonImports(tokens: Tokens): ScriptImport[] {
  const guarding = guardingTries(tokens);
  const settings = new Map<Statement | undefined, Setting>();
  const found: ScriptImport[] = [];
  const add = (from: number, to: number, names: string[], setting: Setting): void => {
    const parts = tokens.all.slice(from, to);
    const specifier = parts.map(({ value }) => value).join("");
    const span = { start: (parts[0] as Token).start, end: (parts.at(-1) as Token).end };
    found.push({ specifier, names, isRelative: specifier.startsWith("."), ...span, ...setting });
  };

  for (const line of pythonStatements(tokens)) {
    let setting = settings.get(line.parent) ?? AT_TOP;
    if (/^(?:try|except|with|if|elif|else|def|async|for|while|case)$/.test(tokens.at(line.from))) {
      const head = headOf(tokens, line);
      setting = {
        isGuarded: setting.isGuarded || guarding.has(line) || CATCHES_IMPORT.test(head),
        isTypeOnly: setting.isTypeOnly || /^if (?:\w+ \. )?(?:TYPE_CHECKING|False)\b/.test(head),
        isConditional: setting.isConditional || !/^(?:try|with|if __name__)\b/.test(head),
        isInBranch: setting.isInBranch || /^(?:if(?! __name__)|elif|else|case|except)\b/.test(head),
      };
    }
    settings.set(line, setting);
    for (let at = line.from; at < line.to; at = tokens.after(at)) {
      if (at > line.from && tokens.at(at - 1) !== ";" && tokens.at(at - 1) !== ":") continue;
      if (tokens.at(at) === "import") for (const [from, to] of listed(tokens, at + 1)) add(from, to, [], setting);
      const end = tokens.at(at) === "from" ? nameEnd(tokens, at + 1) : at;
      if (end <= at + 1 || tokens.at(end) !== "import") continue;
      const names = listed(tokens, tokens.at(end + 1) === "(" ? end + 2 : end + 1).map(([from]) => tokens.at(from));
      add(at + 1, end, names, setting);
    }
  }
  return found;
}
