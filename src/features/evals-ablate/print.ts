import { printable } from "../../base/text/printable.ts";
import { capitalized, formatCount, plural } from "../../base/text/wording.ts";
import type { ReportContext } from "../../report/format.ts";
import { pad, wrap } from "../../report/layout.ts";
import { codeSpan, inlineText, markdownTable } from "../../report/markdown-text.ts";
import { NO_PARTS } from "./parts.ts";
import type { AblationReport, PartReport, SkillReport } from "./report.ts";
import type { Decision } from "./verdict.ts";

const COLORS = { needed: "cyan", removable: "green", untested: "yellow", "cannot-tell": "dim" } as const;
const INDENT = 15;

function nameOf(decision: Decision): string {
  return decision.replace("-", " ");
}

function linesOf({ line, endLine }: PartReport): string {
  return line === endLine ? `${line}` : `${line}-${endLine}`;
}

function headline({ tokens, tokensSaved }: SkillReport): string {
  return tokensSaved > 0
    ? `${formatCount(tokensSaved)} of ${plural(tokens, "token")} can go`
    : "no part is shown to be removable";
}

function closing({ decision, reason, notes }: SkillReport, parts: readonly PartReport[]): string[] {
  return [
    `The whole skill: ${nameOf(decision)}. ${capitalized(reason)}.`,
    decision === "removable" &&
      "To retire it, move its folder where no agent looks, such as archive/. `evals run` on that folder tells you if a later model needs it again.",
    parts.some((part) => part.decision === "untested") &&
      "For an untested part, add a case that needs it and checks for it, and run again with --resume. If no case could need it, as with background or a repeat, that cut is yours to judge.",
    (decision === "removable" || parts.some((part) => part.decision === "removable" && part.kind !== "filler")) &&
      "A rule that no check looks at, such as a warning to give, can pass as removable, so read what would go.",
    parts.length === 0 && NO_PARTS,
    ...notes,
  ].filter((line) => typeof line === "string");
}

export function* pretty(
  { skills, parts }: AblationReport,
  { color, width }: Pick<ReportContext, "color" | "width">,
): Generator<string> {
  for (const one of skills) {
    const own = parts.filter(({ skill }) => skill === one.skill);
    yield `${color.bold(`${printable(one.file)}: ${headline(one)}`)}\n\n`;
    for (const part of own) {
      const place = color.dim(
        `(line${part.line === part.endLine ? "" : "s"} ${linesOf(part)}, ${plural(part.tokens, "token")})`,
      );
      yield `  ${color[COLORS[part.decision]](pad(nameOf(part.decision), INDENT - 2))}${printable(part.title)} ${place}\n`;
      for (const line of wrap(`${capitalized(part.reason)}.`, width - INDENT)) yield `${" ".repeat(INDENT)}${line}\n`;
    }
    if (own.length > 0) yield "\n";
    for (const line of closing(one, own).flatMap((text) => wrap(text, width - 2))) yield `  ${line}\n`;
    yield "\n";
  }
}

export function* markdown({ skills, parts }: AblationReport): Generator<string> {
  for (const one of skills) {
    const own = parts.filter(({ skill }) => skill === one.skill);
    yield `## ${codeSpan(one.file)}: ${headline(one)}\n\n`;
    const rows = own.map((part) => [
      ...[inlineText(part.title), linesOf(part), formatCount(part.tokens)],
      ...[nameOf(part.decision), inlineText(capitalized(part.reason))],
    ]);
    if (rows.length > 0) yield `${markdownTable(["Part", "Lines", "Tokens", "Decision", "Why"], rows)}\n`;
    for (const line of closing(one, own)) yield `${inlineText(line)}\n\n`;
  }
}
