import { fact } from "../../base/fact.ts";
import type { Span } from "../../base/text/span.ts";
import { HOSTS } from "../../generated/hosts.ts";
import { frontmatterBlock } from "../../skill/facts/frontmatter-block.ts";
import { nodeAt, spanOf } from "../../skill/facts/markdown/markdown.ts";
import { TARGET_IDS, type TargetId } from "../../skill/targets.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** A command that a host runs when a skill or a slash command is invoked. The span includes its marks. */
export interface InlineCommand extends Span {
  readonly command: string;
  /** In backticks after a `!`, or in a fence that opens with one. */
  readonly form: "backticks" | "fence";
  /** Every host that runs it, whatever the targets are. */
  readonly hosts: readonly TargetId[];
}

const BACKTICKS = /!`([^`]+)`/g;
const FENCE = /```!([\s\S]*?)```/g;
const SHOWN_NOT_RUN = /\b(?:example|syntax|e\.g\.|not run|never run|such as)/i;
const NEARBY = 200;

/** The hosts that run every such mark, and those that look at what stands around it. */
const EAGER = TARGET_IDS.filter((id) => HOSTS[id].substitutes === "always");
const CAREFUL = TARGET_IDS.filter((id) => typeof HOSTS[id].substitutes === "function");

/** Whether a host acts on the `$1` or the command at this place in a body. */
export function actsOn(id: TargetId, text: string, start: number, end: number): boolean {
  const { substitutes } = HOSTS[id];
  return substitutes === "always" || substitutes?.(text, start, end) === true;
}

/** Blanks each code span, so that the `!` which ends one does not start a command. Offsets are kept. */
function withoutCodeSpans(text: string): string {
  return text.replace(/`[^`\n]+`/g, (span, at: number) =>
    text[at - 1] === "!" || text[at - 1] === "`" ? span : `\`${" ".repeat(span.length - 2)}\``,
  );
}

/** In order. Hosts search the raw text of the body, so neither a code fence nor a comment protects anything. */
export const inlineCommands = fact((file: TextFile): readonly InlineCommand[] => {
  if (!file.text.includes("!`") && !file.text.includes("```!")) return [];
  const offset = frontmatterBlock(file)?.bodyStart ?? 0;
  const text = file.text.slice(offset);
  const found = new Map<number, InlineCommand>();
  const add = ({ 0: whole, index }: RegExpExecArray, form: InlineCommand["form"], hosts: TargetId[]): void => {
    const typed = text.slice(index, index + whole.length);
    const command = (form === "fence" ? typed.slice(4, -3) : typed.slice(2, -1)).trim();
    const start = offset + index;
    const all = [...(found.get(start)?.hosts ?? []), ...hosts];
    if (command) found.set(start, { start, end: start + whole.length, command, form, hosts: all });
  };

  for (const match of text.matchAll(FENCE)) add(match, "fence", CAREFUL);
  for (const match of withoutCodeSpans(text).matchAll(BACKTICKS)) {
    const hosts = CAREFUL.filter((id) => actsOn(id, text, match.index, match.index + match[0].length));
    if (hosts.length > 0) add(match, "backticks", hosts);
  }
  for (const match of text.matchAll(BACKTICKS)) add(match, "backticks", EAGER);
  return [...found.values()].sort((a, b) => a.start - b.start);
});

/** Whether the command at `offset` is an example. In prose, and in a fence that only lays out its output, it is meant to run. */
export function isOnlyShown(file: TextFile, offset: number): boolean {
  const code = nodeAt(file, "code", offset);
  if (!code) return nodeAt(file, "inlineCode", offset) !== undefined;
  const { start } = spanOf(code);
  const before = file.text.slice(Math.max(0, start - NEARBY), start).trimEnd();
  return (
    /^(?:markdown|md|ya?ml)$/.test(code.lang ?? "") || SHOWN_NOT_RUN.test(before.slice(before.lastIndexOf("\n") + 1))
  );
}
