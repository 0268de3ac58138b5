import { isForAll, roleOf } from "../../analysis/split/roles.ts";
import { sections } from "../../skill/facts/markdown/sections.ts";
import type { TextFile } from "../../skill/text-file.ts";
import type { Move } from "./moves.ts";
import { phrasesFor } from "./phrases.ts";

/** In characters. The list is paid for on every use. */
const LONGEST_LIST = 160;

/** A heading's words, without its number, as text that makes no markup. */
function plain(title: string): string {
  return title
    .replace(/\{:? ?#[^{}]*\}\s*$|^\d+(?:(?:\.\d+)*[.)]|(?:\.\d+)+:?)\s+(?:[—–-]\s+)?|[:：]$/g, "")
    .replace(/\s+/g, " ")
    .replace(/[\\`*[\]<~]|(?<![a-z\d])_|_(?![a-z\d])|^[#>+-]/gi, "\\$&")
    .trim();
}

function shortList(titles: readonly string[]): string {
  let length = 0;
  const shown = titles.filter((title) => {
    length += title.length + 2;
    return length <= LONGEST_LIST;
  });
  return shown.length === 0 ? "" : [...shown, ...(shown.length < titles.length ? ["…"] : [])].join("; ");
}

/** Says when to read a moved section, from its role and its own headings. `named` are the documents that only it leads to. */
export function pointerTo(file: TextFile, { section, path, end }: Move, named: readonly string[]): string {
  const phrases = phrasesFor(file);
  const role = roleOf(file, section);
  const parts = sections(file).filter(({ parent, start }) => parent === section && start < end);
  const topics = shortList([...new Set(parts.map(({ title }) => plain(title)))].filter(Boolean));
  const withList = (phrase: string, list: string): string[] =>
    list ? [phrase.replace("LIST", () => list).replace(/([.?!…])\.$/, "$1")] : [];
  return [
    (phrases[role] ?? (isForAll(role) ? phrases.workflow : phrases.topic)).replace(/TITLE|FILE/g, (slot) =>
      slot === "FILE" ? `[${path}](${path})` : plain(section.title),
    ),
    ...withList(phrases.covers, topics),
    ...withList(phrases.names, named.map((one) => `\`${one}\``).join(", ")),
  ].join(" ");
}
