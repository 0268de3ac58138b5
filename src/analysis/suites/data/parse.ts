import { type Document, isAlias, isCollection, isNode, parseAllDocuments } from "yaml";
import { loadHotChunk } from "../../../base/runtime/chunks.ts";
import { JsonDocument, type JsonPath } from "../../../base/text/json.ts";
import { pastingFault } from "../../../base/text/pasted.ts";
import type { Span } from "../../../base/text/span.ts";
import { excerpt } from "../../../base/text/wording.ts";
import { type DataDocument, Datum } from "../../../skill/facts/datum.ts";
import { extname } from "../../../skill/paths.ts";
import type { TextFile } from "../../../skill/text-file.ts";
import { type EvalProblem, textAt } from "../types.ts";

/** What a parser in a chunk hands back. */
export interface Parsed {
  readonly value?: unknown;
  readonly fault?: { readonly line: number; readonly message: string };
  /** The line that each item of `value` starts on. */
  readonly rowLines?: readonly number[];
}

type DataSyntax = "JSON" | "JSON Lines" | "YAML" | "TOML" | "CSV";

const SYNTAXES = new Map<string, DataSyntax>([
  [".json", "JSON"],
  [".jsonl", "JSON Lines"],
  [".yaml", "YAML"],
  [".yml", "YAML"],
  [".toml", "TOML"],
  [".csv", "CSV"],
  [".tsv", "CSV"],
]);

export function syntaxOf(path: string): DataSyntax | undefined {
  return SYNTAXES.get(extname(path).toLowerCase());
}

function parseJsonLines({ lines }: TextFile): Parsed {
  const value: unknown[] = [];
  const rowLines: number[] = [];
  for (let line = 1; line <= lines.count; line++) {
    if (lines.textOf(line).trim() === "") continue;
    const row = new JsonDocument(lines.textOf(line));
    if (row.fault) return { fault: { line, message: row.fault.message } };
    value.push(row.value);
    rowLines.push(line);
  }
  return { value, rowLines };
}

function yamlPositions(text: string): (path: JsonPath) => Span {
  let documents: Document[] | undefined;
  return (path) => {
    documents ??= [...parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, logLevel: "silent" })];
    const isStream = documents.length > 1 && typeof path[0] === "number";
    let node: unknown = documents[isStream ? (path[0] as number) : 0]?.contents;
    for (const key of path.slice(isStream ? 1 : 0)) {
      const next: unknown = isCollection(node) ? node.get(key, true) : undefined;
      if (!isNode(next)) break;
      node = next;
      if (isAlias(next)) break;
    }
    const [start = 0, end = 0] = (isNode(node) && node.range) || [];
    return { start, end: start + text.slice(start, end).trimEnd().length };
  };
}

function documentOf(file: TextFile, syntax: DataSyntax, text: string): DataDocument {
  if (syntax === "JSON") return new JsonDocument(text);
  const { value, fault, rowLines } =
    syntax === "JSON Lines"
      ? parseJsonLines(file)
      : loadHotChunk<{ parse(text: string): Parsed }>(`eval-${syntax.toLowerCase()}`).parse(text);
  return {
    value,
    fault:
      fault &&
      (pastingFault(text) ?? {
        at: file.lines.spanOf(Math.min(fault.line, file.lines.count || 1)),
        message: fault.message,
      }),
    spanOf: syntax === "YAML" ? yamlPositions(text) : ([row]) => file.lines.spanOf(rowLines?.[Number(row)] ?? 1),
  };
}

function whyNotText(file: TextFile): EvalProblem | undefined {
  const cause = file.problem ?? (file.encoding === "binary" ? "it is not text" : undefined);
  if (cause === undefined) return undefined;
  const help = "Make it a readable text file. Split a large suite into several files.";
  return { at: textAt(file), message: `This part of the evals cannot be read: ${cause}`, help };
}

/** The data in `file`, or in the `text` that it starts with. A fault is added to `problems`. */
export function parseData(
  file: TextFile,
  problems: EvalProblem[],
  syntax: DataSyntax = syntaxOf(file.path) ?? "YAML",
  text: string = file.text,
): Datum | undefined {
  const unread = whyNotText(file);
  if (unread) {
    problems.push(unread);
    return undefined;
  }
  const document = documentOf(file, syntax, text);
  if (!document.fault) return new Datum(file, document);
  problems.push({
    at: { text: "", file, span: document.fault.at },
    message: `These evals are not valid ${syntax}, so they cannot run: ${excerpt(document.fault.message, 160)}`,
    help: `Mend the ${syntax} here.`,
  });
  return undefined;
}
