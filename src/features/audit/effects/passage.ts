import { flattened, statementAround } from "../../../analysis/safety/statement.ts";
import { wordSet } from "../../../base/text/collections.ts";
import type { Span } from "../../../base/text/span.ts";
import {
  isMarkdownPath,
  isTextLanguage,
  lastStartingBy,
  markdown,
  nodeAt,
} from "../../../skill/facts/markdown/markdown.ts";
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

const DATA = wordSet("json jsonl jsonc yaml yml toml xml xsd svg css scss csv tsv lock map html htm ini sum bib yar");
const PROSE = wordSet("txt rst adoc");
const NEAR = 400;
const MESSAGE =
  /^\s*(?:echo(?: -e)? |printf |(?:print|console\.\w+|\w+\.(?:info|warn\w*|error|exit)|\w+Error)\(f?)["'`][^"'`${]*$/;
const SENTENCE = /(?: [a-z]{1,15},?){7}[^;|&]*$/;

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

/** Words that a script prints, or a sentence in one of its strings. They may still tell the model what to do. */
function isWording(text: string, offset: number): boolean {
  const before = lineBefore(text, offset);
  return MESSAGE.test(before) ? !/["'] *(?:\||>(?!&))/.test(lineAfter(text, offset)) : SENTENCE.test(before);
}

function docstringsIn(text: string): Span[] {
  const strings = [...text.matchAll(/("""|''')[\s\S]*?(?:\1|$)/g)];
  return strings.flatMap(({ 0: whole, index }) => {
    const standsAlone = /(?:^|:\s*\n|^#.*\n|\n#.*\n)\s*r?$/.test(text.slice(Math.max(0, index - 100), index));
    return standsAlone ? { start: index, end: index + whole.length } : [];
  });
}

export function commandPassage(text: string, docstrings: readonly Span[] = []): Passage {
  return {
    text,
    voiceAt(offset) {
      if (isRemark(text, offset) || offset < (lastStartingBy(docstrings, offset, (one) => one)?.end ?? 0))
        return "remark";
      return isWording(text, offset) ? "prose" : "code";
    },
  };
}

/** A file that something starts is code, whatever its name says. */
export function filePassage(file: TextFile, isStarted: boolean): Passage {
  const { text, path } = file;
  const extension = extensionOf(path);
  if (extension === "py") return commandPassage(text, docstringsIn(text));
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
