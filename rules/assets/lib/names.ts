import { groupBy } from "../../../src/base/text/collections.ts";
import type { Skill } from "../../../src/kit.ts";
import { extensionOf, isCode } from "../../../src/skill/file-kinds.ts";
import { basename } from "../../../src/skill/paths.ts";
import { foldersAbove, stemOf } from "./conventions.ts";
import { folded } from "./inventory.ts";

// Files and folders that a text names without a path: `leek` for crop/leek.md, "the borders folder", "Price list.pdf".

const WORD = /[\w\u00c0-\u1fff-]+|[\u3040-\ud7ff]/g;
const QUOTES = "`\"'";
const IN_WORD = /[\w\u00c0-\u1fff-]/;
/** Up to this many names, looking for each is quicker than splitting the text into words. */
const FEW = 40;
const MOST_CANDIDATES = 2000;
/** As in `02-publish.md`. It only keeps the files in order. */
const STEP_NUMBER = /^\d{1,3}[-_](?=\D)/;

interface Name {
  readonly path: string;
  readonly stem: string;
  readonly isFolder: boolean;
  /** `stem` is what follows the file's number. */
  readonly isStep?: boolean;
}

/** The name of the skill itself does not count: a text gives it for other reasons. */
function namesOf(skill: Skill, files: ReadonlySet<string>): Name[] {
  const folders = new Set([...files].flatMap((path) => [...foldersAbove(path)]));
  const named = [...files].map((path) => ({ path, stem: folded(stemOf(path)), isFolder: false }));
  const steps = named.filter(({ stem }) => STEP_NUMBER.test(stem));
  return [
    ...named,
    ...steps.map((name) => ({ ...name, stem: name.stem.replace(STEP_NUMBER, ""), isStep: true })),
    ...[...folders].map((path) => ({ path, stem: folded(basename(path)), isFolder: true })),
  ].filter(({ stem }) => stem !== skill.folder);
}

function isNamedAt(text: string, start: number, { path, stem, isFolder, isStep }: Name, inCode: boolean): boolean {
  if (IN_WORD.test(text[start - 1] ?? "") || IN_WORD.test(text[start + stem.length] ?? "")) return false;
  const before = text[start - 1] ?? " ";
  const after = text.slice(start + stem.length, start + stem.length + 16);
  const isQuoted = QUOTES.includes(before) && after.startsWith(before) && !(inCode && after[1] === ":");
  if (isStep) return !inCode && (isQuoted || (text.endsWith("| ", start) && /^ *(?:\||$)/.test(after)));
  if (isFolder) {
    if (/^[*`"']{0,2} (?:sub-?)?(?:folder|director|dir\b)/.test(after)) return true;
    if (/\bcd $/.test(text.slice(Math.max(0, start - 4), start)) && after[0] !== "/") return true;
    // `root / "assets" / "logo.png"` names one file, not the folder.
    return isQuoted && (inCode ? !/^.\s*[,/]\s*["'][\w.-]+(?:["']|$)/.test(after) : before === "`");
  }
  const extension = extensionOf(path);
  if (extension !== "" && after.startsWith(`.${extension}`)) return /[^\w.-]|^$/.test(stem) || before !== "/";
  if (/^[./]\w/.test(after) && !isCode(path)) return false;
  // A name of several words is no accident.
  return (
    isQuoted ||
    (/[^-_][-_][^-_]/.test(stem) && (before !== "/" || isCode(path))) ||
    (before === "/" && inCode) ||
    after.startsWith("]]")
  );
}

function occurs(text: string, name: Name, inCode: boolean): boolean {
  for (let at = text.indexOf(name.stem); at >= 0; at = text.indexOf(name.stem, at + name.stem.length)) {
    if (isNamedAt(text, at, name, inCode)) return true;
  }
  return false;
}

/** Makes a search for those of `files`, and of their folders, that a text names. */
export function nameSearch(skill: Skill, files: ReadonlySet<string>): (text: string, inCode: boolean) => string[] {
  const names = namesOf(skill, files);
  const byFirstWord = names.length > FEW ? groupBy(names, ({ stem }) => stem.match(WORD)?.[0]) : undefined;
  return (source, inCode) => {
    const text = folded(source);
    const candidates = byFirstWord
      ? [...new Set(text.match(WORD))].flatMap((word) => byFirstWord.get(word) ?? [])
      : names;
    return candidates
      .slice(0, MOST_CANDIDATES)
      .filter((name) => occurs(text, name, inCode))
      .map(({ path }) => path);
  };
}
