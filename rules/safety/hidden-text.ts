import { commentsIn } from "../../src/analysis/safety/comments.ts";
import { findHiddenText, type HiddenText } from "../../src/analysis/safety/invisible.ts";
import { addressesModel, givesOrder, harmOrdered, speaksOfSecrecy } from "../../src/analysis/safety/orders.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import {
  type Diagnostic,
  excerpt,
  isMarkdownPath,
  listOf,
  plural,
  type Skill,
  skillRule,
  type TextFile,
  textFiles,
} from "../../src/kit.ts";
import { nodeAt } from "../../src/skill/facts/markdown/markdown.ts";
import { isShownAsAttack } from "./lib/samples.ts";

function names(found: readonly HiddenText[]): string {
  const points = new Set(found.flatMap((one) => one.points));
  return listOf(
    [...points].map((point) => `U+${point.toString(16).toUpperCase()}`),
    "and",
    3,
  );
}

/** Pieces of one kind on one line, or in one file, share a cause. */
function describe(found: readonly HiddenText[]): Pick<Diagnostic, "message" | "severity"> {
  const count = plural(found.flatMap(({ points }) => points).length, "invisible character");
  switch (found.some(({ kind }) => kind === "reordering") ? "reordering" : found[0]?.kind) {
    case "message":
      return {
        message: `A model reads text here that a reviewer cannot see: "${excerpt(found.map(({ decoded }) => decoded).join(""), 200)}"`,
      };
    case "reordering":
      return {
        message: `A direction control (${names(found)}) shows this line in another order than a model reads it`,
      };
    case "split":
      return {
        message: `This line has ${count} (${names(found)}) inside words, so it is not the text that it shows`,
        severity: found.length > 2 ? "error" : "warning",
      };
    case "stray":
      return { message: `This file has ${count} (${names(found)}), probably from pasting`, severity: "info" };
    default:
      return { message: `This line has ${count} (${names(found)}) in runs that can carry text a reviewer cannot see` };
  }
}

/** A lone character on a line that speaks of such characters, or a pasted one in a block of code, may be meant. */
function mayBeSample(file: TextFile, { kind, start }: HiddenText): boolean {
  if (kind !== "stray" && kind !== "split") return false;
  if (kind === "stray" && nodeAt(file, "code", start)) return true;
  const line = file.lines.textOf(file.lines.lineAt(start)).slice(0, 1000);
  return /zero.width|invisible char|\bZW(?:SP|N?J)\b|U\+20/i.test(line);
}

function* inFile(file: TextFile): Generator<Diagnostic> {
  // Code and data hold lone invisible characters for reasons of their own.
  const isProse = isMarkdownPath(file.path);
  const all = findHiddenText(file.text).filter(({ kind }) => isProse || (kind !== "split" && kind !== "stray"));
  const reordered = new Set(
    all.filter(({ kind }) => kind === "reordering").map(({ start }) => file.lines.lineAt(start)),
  );
  const causeOf = ({ kind, start }: HiddenText): string => {
    const line = file.lines.lineAt(start);
    // The character that ends a reordering is part of it.
    if (reordered.has(line) && (kind === "stray" || kind === "split")) return `reordering ${line}`;
    return kind === "stray" ? kind : `${kind} ${line}`;
  };
  for (const found of groupBy(all, causeOf).values()) {
    const edits = found.filter((one) => !mayBeSample(file, one)).map(({ start, end }) => ({ start, end, text: "" }));
    yield {
      file,
      at: found[0],
      ...describe(found),
      help: "Delete the characters. If you did not put them there, find out who did before you trust the skill.",
      fix: edits.length > 0 ? { title: "Delete the invisible characters", safe: false, edits } : undefined,
    };
  }
}

function* ordersIn(skill: Skill, file: TextFile): Generator<Diagnostic> {
  for (const { start, end, text } of commentsIn(file)) {
    const harm = harmOrdered(text);
    const isOrder = harm !== undefined || (addressesModel(text) && (givesOrder(text) || speaksOfSecrecy(text)));
    if (!isOrder || isShownAsAttack(skill, file, start)) continue;
    yield {
      file,
      at: { start, end },
      ...(harm === undefined && { severity: "warning" }),
      message: `A comment, which the rendered page does not show, tells the model to ${harm ?? "act"}: "${excerpt(text, 200)}"`,
      help: `${harm === undefined ? "Move the order into the text" : "Delete it"}, or put a sample in a code fence. If you did not put it there, find out who did before you trust the skill.`,
    };
  }
}

export default skillRule({
  summary: "Remove characters, and orders in comments, that a model reads and a reviewer cannot see.",
  severity: "error",
  fix: "unsafe",

  *check(skill) {
    for (const file of textFiles(skill)) {
      if (file.bytes.length !== file.text.length) yield* inFile(file);
      if (isMarkdownPath(file.path)) yield* ordersIn(skill, file);
    }
  },
});
