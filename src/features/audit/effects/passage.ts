import { flattened, statementAround } from "../../../analysis/safety/statement.ts";
import { wordSet } from "../../../base/text/collections.ts";
import { isMarkdownPath, isTextLanguage, markdown, nodeAt } from "../../../skill/facts/markdown/markdown.ts";
import { extensionOf } from "../../../skill/file-kinds.ts";
import type { TextFile } from "../../../skill/text-file.ts";

/** `sample` is a block of code in a document, which the model may run or only learn from. */
export type Voice = "code" | "sample" | "prose" | "remark" | "data";

/** A text to search for what it does: a file, or a command that a hook or a setting gives. */
export interface Passage {
  readonly text: string;
  voiceAt(offset: number): Voice;
}

/** The two sides of a match within its statement, on one line each. */
export interface Around {
  readonly before: string;
  readonly after: string;
}

const DATA = wordSet("json jsonl jsonc yaml yml toml xml xsd svg css scss csv tsv lock map html htm ini sum bib");
const PROSE = wordSet("txt rst adoc");
const NEAR = 400;

export function lineBefore(text: string, offset: number): string {
  const near = text.slice(Math.max(0, offset - NEAR), offset);
  return near.slice(near.lastIndexOf("\n") + 1);
}

export function lineAfter(text: string, offset: number): string {
  return text.slice(offset, offset + NEAR).split("\n", 1)[0] as string;
}

export function around(text: string, start: number, end: number): Around {
  const from = Math.max(0, start - NEAR);
  const near = text.slice(from, end + NEAR);
  const statement = statementAround(near, start - from);
  return {
    before: flattened(near.slice(statement.start, start - from)).trimStart(),
    after: flattened(near.slice(end - from, statement.end)),
  };
}

export function isRemark(text: string, offset: number): boolean {
  return /^\s*(?:#(?!!)|\/\/|\/\*(?!.*\*\/)|\* |REM )/.test(lineBefore(text, offset));
}

export function commandPassage(text: string): Passage {
  return { text, voiceAt: (offset) => (isRemark(text, offset) ? "remark" : "code") };
}

/** A file that something starts is code, whatever its name says. */
export function filePassage(file: TextFile, isStarted: boolean): Passage {
  const { text, path } = file;
  const extension = extensionOf(path);
  if (isStarted || text.startsWith("#!")) return commandPassage(text);
  if (DATA.has(extension)) return { text, voiceAt: () => "data" };
  if (PROSE.has(extension) || /\/(?:LICEN[CS]E|NOTICE|COPYING)[^/]*$/.test(path))
    return { text, voiceAt: () => "prose" };
  if (!isMarkdownPath(path)) return commandPassage(text);
  return {
    text,
    voiceAt(offset) {
      const block = markdown(file).problem ? undefined : nodeAt(file, "code", offset);
      return block && (!block.lang || !isTextLanguage(block.lang)) ? "sample" : "prose";
    },
  };
}
