import type { Nodes, Parents, Root } from "mdast";
import { fact } from "../../../base/fact.ts";
import type { Span } from "../../../base/text/span.ts";
import { note, UNREPEATABLE } from "../../../base/trace.ts";
import { LIMITS } from "../../limits.ts";
import type { TextFile } from "../../text-file.ts";
import { frontmatterBlock } from "../frontmatter-block.ts";
import { markdownProblem, TOO_DEEP } from "./guard.ts";
import { parseMarkdown } from "./parser.ts";
import { hidesFence, withFencesFreed } from "./tagged-fences.ts";

export type NodeOf<Type extends Nodes["type"]> = Extract<Nodes, { type: Type }>;

export interface Markdown {
  /** Empty when there is a `problem`. Offsets are into the whole file. */
  readonly root: Root;
  /** The limit that kept it from being parsed, if any. */
  readonly problem: string | undefined;
  /** Every node of one type, in document order. */
  all<Type extends Nodes["type"]>(type: Type): readonly NodeOf<Type>[];
}

const PARENT = Symbol.for("skill-doctor.parent");
const POSITION = Symbol.for("skill-doctor.position");
type Linked = Nodes & { [PARENT]?: Parents; [POSITION]?: number };

/** Walks without recursion, so that depth cannot overflow the stack. */
function indexNodes(root: Root): Map<string, Nodes[]> {
  const byType = new Map<string, Nodes[]>();
  const pending: Linked[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const same = byType.get(node.type);
    if (same) same.push(node);
    else byType.set(node.type, [node]);
    if (!("children" in node)) continue;
    for (let at = node.children.length - 1; at >= 0; at--) {
      const inner = node.children[at] as Linked;
      inner[PARENT] = node;
      inner[POSITION] = at;
      pending.push(inner);
    }
  }
  return byType;
}

/** The text with its frontmatter blanked, which keeps every offset. */
function withoutFrontmatter(file: TextFile): string {
  const block = frontmatterBlock(file);
  if (!block || (block.state === "unclosed" && block.yaml.start === block.yaml.end)) return file.text;
  const { start } = block.opening;
  const blanked = file.text.slice(start, block.bodyStart).replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
  return file.text.slice(0, start) + blanked + file.text.slice(block.bodyStart);
}

function indexed(root: Root, problem?: string): Markdown {
  const byType = indexNodes(root);
  return { root, problem, all: <Type extends Nodes["type"]>(type: Type) => (byType.get(type) ?? []) as NodeOf<Type>[] };
}

function parsedAsMeant(text: string): Markdown {
  const plain = indexed(parseMarkdown(text));
  if (!plain.all("html").some(hidesFence)) return plain;
  const freed = indexed(parseMarkdown(withFencesFreed(text)));
  for (const node of freed.all("html")) node.value = text.slice(spanOf(node).start, spanOf(node).end);
  return freed;
}

function unparsed(problem: string): Markdown {
  return indexed({ type: "root", children: [] }, problem);
}

/** Nesting by indentation shows only in the tree, as indented code looks the same. */
function isTooDeep(list: Nodes): boolean {
  let depth = 0;
  for (let node: Nodes | undefined = list; node && depth <= LIMITS.nesting; node = parentOf(node)) {
    if (node.type === "list" || node.type === "blockquote") depth++;
  }
  return depth > LIMITS.nesting;
}

export const markdown = fact((file: TextFile): Markdown => {
  const problem = markdownProblem(file.text);
  if (problem !== undefined) return unparsed(problem);
  try {
    const parsed = parsedAsMeant(withoutFrontmatter(file));
    return parsed.all("list").some(isTooDeep) ? unparsed(TOO_DEEP) : parsed;
  } catch {
    // It ran out of time or of stack, which it may not on another day.
    note(UNREPEATABLE);
    return unparsed("its Markdown is too tangled to parse");
  }
});

export function parentOf(node: Nodes): Parents | undefined {
  return (node as Linked)[PARENT];
}

export function siblingOf(node: Nodes, step: 1 | -1): Nodes | undefined {
  return parentOf(node)?.children[((node as Linked)[POSITION] as number) + step];
}

/** The nearest node of this type that holds `node`. */
export function enclosing<Type extends Parents["type"]>(node: Nodes, type: Type): NodeOf<Type> | undefined {
  let above = parentOf(node);
  while (above && above.type !== type) above = parentOf(above);
  return above as NodeOf<Type> | undefined;
}

/** Whether a block in this language holds a template or a prompt, as against a program. */
export function isTextLanguage(lang: string | null | undefined): boolean {
  return !lang || lang === "text" || lang === "markdown" || lang === "md";
}

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** Of items in document order, the last that starts at or before `offset`. */
export function lastStartingBy<Item>(
  items: readonly Item[],
  offset: number,
  span: (item: Item) => Span,
): Item | undefined {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (span(items[middle] as Item).start <= offset) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

/** The node of this type that holds `offset`, for types that do not nest. */
export function nodeAt<Type extends Nodes["type"]>(
  file: TextFile,
  type: Type,
  offset: number,
): NodeOf<Type> | undefined {
  const node = lastStartingBy(markdown(file).all(type), offset, spanOf);
  return node && offset < spanOf(node).end ? node : undefined;
}

/** A node's words without markup. */
export function textOf(node: Nodes): string {
  let text = "";
  const pending: Nodes[] = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if ("children" in next)
      for (let at = next.children.length - 1; at >= 0; at--) pending.push(next.children[at] as Nodes);
    else if (next.type === "break") text += " ";
    else if (next.type !== "html" && "value" in next) text += next.value;
  }
  return text;
}

export function isMarkdownPath(path: string): boolean {
  return /\.(?:md|mdx|mdc|markdown)$/i.test(path);
}
