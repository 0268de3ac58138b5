import { commentsIn } from "../../analysis/safety/comments.ts";
import { findHiddenText } from "../../analysis/safety/invisible.ts";
import { groupBy } from "../../base/text/collections.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import { asBuffer } from "../../skill/encoding.ts";
import { isMarkdownPath, markdown, spanOf } from "../../skill/facts/markdown/markdown.ts";
import { isCode, isScript } from "../../skill/file-kinds.ts";
import { TextFile } from "../../skill/text-file.ts";
import type { Hit } from "./capability.ts";
import { commentKind } from "./comments.ts";

/** By a file's first bytes, in hex. Its name can be anything. */
const PROGRAM = /^(?:7f454c46|4d5a|feedfac[ef]|c[ef]faedfe|cafebabe|0061736d|.{4}0d0a00)/;
const ARCHIVE = /^(?:504b|1f8b|425a68|fd377a|377abc|526172|28b52ffd)/;
const MEDIA =
  /^(?:89504e47|ffd8ff|47494638|52494646|00000100|00010000|4f54544f|774f46|74746366|494433|fff[b3]|4f676753|1a45dfa3|.{8}66747970)/;
const STYLED_AWAY =
  /<\w[^<>]{0,200}(?:display: ?none|visibility: ?hidden|font-size: ?0(?![.\d])|opacity: ?0(?![.\d])|\shidden[\s>])/i;
/** Wider than any editor, or longer than a screen. */
const PADDING = /(?<=\S)[ \t]{300,}(?=[^\s|])|(?<=\S[ \t\r]{0,9}\n)(?:[ \t\r]{0,9}\n){60,}(?=[ \t]{0,99}\S)/g;

const headOf = ({ bytes }: TextFile): string => asBuffer(bytes).toString("hex", 0, 12);

/** A shell passes over NUL bytes, so a script or a page that holds some is still read, without them. */
export function legible(file: TextFile, isStarted: boolean): TextFile {
  if (file.encoding !== "binary" || PROGRAM.test(headOf(file))) return file;
  const { path, bytes } = file;
  const isText = isStarted || isScript(path) || isMarkdownPath(path) || headOf(file).startsWith("2321");
  return isText ? new TextFile(path, bytes.filter(Boolean)) : file;
}

export function binaryHit(file: TextFile, isStarted: boolean): Hit {
  const { bytes, path } = file;
  const head = headOf(file);
  const text = `${formatCount(bytes.length)} bytes that cannot be read as text`;
  if (PROGRAM.test(head)) return { topic: "program", subject: "compiled program", at: 0, text };
  if (isStarted || head.startsWith("2321"))
    return { topic: "program", subject: "program with binary data", at: 0, text };
  if (MEDIA.test(head) && !isCode(path) && !isMarkdownPath(path))
    return { topic: "media", subject: "file", at: 0, text };
  return { topic: "binary", subject: ARCHIVE.test(head) ? "archive, not opened" : "binary file", at: 0, text };
}

function* invisibleIn(file: TextFile): Generator<Hit> {
  const found = file.bytes.length === file.text.length ? [] : findHiddenText(file.text);
  const causes = groupBy(found, ({ kind, start }) => (kind === "stray" ? 0 : file.lines.lineAt(start)));
  for (const [line, pieces] of causes) {
    const at = pieces[0]?.start ?? 0;
    const spelt = pieces.map(({ decoded = "" }) => decoded).join("");
    const count = pieces.flatMap(({ points }) => points).length;
    if (line === 0) yield { topic: "stray-character", subject: plural(count, "invisible character"), at };
    else
      yield {
        topic: "invisible",
        subject: "invisible characters",
        at,
        text: spelt ? `they spell: ${spelt}` : undefined,
      };
  }
  const control = file.text.indexOf("\x1b");
  if (control >= 0) yield { topic: "invisible", subject: "terminal escapes", at: control };
}

function* unrenderedIn(file: TextFile): Generator<Hit> {
  for (const { start: at, text } of commentsIn(file)) yield { ...commentKind(text), at, text };
  for (const node of STYLED_AWAY.test(file.text) ? markdown(file).all("html") : []) {
    const found = STYLED_AWAY.exec(node.value);
    if (found) yield { topic: "off-screen", subject: "HTML that is not shown", at: spanOf(node).start + found.index };
  }
}

/** What a model or a program reads in a text file, and a reviewer may not see. */
export function* hiddenIn(file: TextFile): Generator<Hit> {
  yield* invisibleIn(file);
  if (isMarkdownPath(file.path)) yield* unrenderedIn(file);
  for (const { 0: padding, index } of file.text.matchAll(PADDING)) {
    yield { topic: "off-screen", subject: "text pushed off the screen", at: index + padding.length };
  }
}
