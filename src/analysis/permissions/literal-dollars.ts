import { fact } from "../../base/fact.ts";
import type { Span } from "../../base/text/span.ts";
import { frontmatterOf } from "../../skill/facts/frontmatter.ts";
import { type NodeOf, nodeAt, spanOf } from "../../skill/facts/markdown/markdown.ts";
import type { TextFile } from "../../skill/text-file.ts";

type Code = NodeOf<"code"> | NodeOf<"inlineCode">;
type Dollar = Span & { readonly text: string };

/** A script or a function, which has arguments of its own. */
const OWN_SCRIPT = /\(\) ?\{|#!\/|\bfunction /;
/** Languages and tools in which `$1` means something of their own. */
const OWN_DOLLARS = new RegExp(
  `\\b(?:[gm]?awk|sed|perl|dirname|replace(?:All|ment)?|rewrite|SELECT|WHERE|VALUES|SET)\\b|${OWN_SCRIPT.source}`,
);
const SPEAKS_OF_INPUT =
  /\b(?:user(?:'s)?[ -](?:input|request|provided|supplied)|(?:the|from|skill|user|command|parse) arguments?)\b/i;
const NOT_A_COMMAND = /^(?!(?:bash|sh|shell|zsh|console|text|txt|markdown|md)$)./;
const AMOUNT_AFTER =
  /^(?:[.,]\d|[kKMB]\b|\/(?:M|mo|yr|year|hour|hr|day|user|seat)|[-–]\$?\d\d| (?:per|million|billion|off)\b)/;
const AMOUNT_BEFORE = /(?:\b(?:costs?|pays?|paid|fee|worth|spend|(?:price|budget) (?:is|of)):? |[~≈≤≥])$/i;
const NEARBY = 200;

const lastLine = (text: string): string => text.slice(text.lastIndexOf("\n") + 1);

/** Commands that say they read what the user typed, and have no arguments of their own. */
const readsInput = fact(
  (code: Code): boolean =>
    code.type === "code" &&
    !NOT_A_COMMAND.test(code.lang ?? "") &&
    SPEAKS_OF_INPUT.test(code.value) &&
    !OWN_SCRIPT.test(code.value),
);

/** Tells a `$1` that was meant literally from one that stands for an argument, by what the whole skill shows. */
export function literalTest(file: TextFile, all: readonly Dollar[]): (one: Dollar) => boolean {
  const { text } = file;
  const { fields } = frontmatterOf(file);
  const takesArguments = fields.has("argument-hint") || fields.has("arguments") || text.includes("$ARGUMENTS");
  const countsFromFirst = all.some((one) => one.text === "$0" || one.text === "$1");
  return ({ start, end, text: typed }) => {
    const code = nodeAt(file, "code", start) ?? nodeAt(file, "inlineCode", start);
    const before = text.slice(Math.max(start - NEARBY, code ? spanOf(code).start : 0), start);
    const after = text.slice(end, end + NEARBY);
    if (typed.length > 2 || AMOUNT_AFTER.test(after) || AMOUNT_BEFORE.test(before.slice(-20))) return true;
    if (takesArguments || (code && readsInput(code))) return code !== undefined && OWN_DOLLARS.test(lastLine(before));
    if (!code) return !countsFromFirst || /\$\d[.,]?\d/.test(`${before} ${after}`);
    if (OWN_DOLLARS.test(before)) return true;
    return (
      code.type === "code" &&
      (NOT_A_COMMAND.test(code.lang ?? "") || /(?:=|\[ .{0,9}|echo |case )["{]?$/.test(before.slice(-20)))
    );
  };
}
