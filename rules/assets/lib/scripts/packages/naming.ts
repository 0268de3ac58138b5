import { fact } from "../../../../../src/kit.ts";
import { DISTRIBUTIONS, ORDINARY } from "./known.ts";
import type { Runtime } from "./needed.ts";
import type { Source } from "./sources.ts";

/** How the names of Python's distributions are compared. */
export function normal(name: string): string {
  return name.toLowerCase().replace(/[_. ]/g, "-");
}

const INSTALLS = /install|\b(?:uv|poetry|pnpm|yarn|bun|conda|npm|pdm) (?:add|i)\b|--with\b|\bpip3?\b|安装/i;
const SAYS_NEEDED =
  /\b(?:requires?(?![(\w.])|required|requirements?|prerequisites?|depend(?:s|enc\w+)|deps)\b|依赖|依存|의존/i;
const SAYS_PACKAGE = /\b(?:librar(?:y|ies)|packages?|modules?|sdk|compatibility|needs?)\b|库/i;
const SETS_OFF = /[`,:(["'*] ?$|\b(?:and|requires|needs|with|on|plus) $/i;
/** How far a line is read on each side of a name, and how far above a list its title is looked for. */
const REACH = 400;
const MOST_HITS = 200;

/** Whether the name at an offset is given as a package, by its line or by the title of the list that it is in. */
function isGivenAsPackage({ kind, text }: Source, start: number, end: number): boolean {
  const above = text.slice(Math.max(0, start - REACH), start).replace(/\\\r?\n/g, " ");
  const before = above.slice(above.lastIndexOf("\n") + 1);
  const after = text.slice(end, end + REACH).split("\n", 1)[0] as string;
  const isImport =
    /\b(?:import|from|require\()\s*["']?$/.test(before) && /^\s*(?:import|from|const|let|var)\b/.test(before);
  if (isImport) return kind === "prose";
  if (/(?:```|~~~|[./])$/.test(before) || /^(?:\.\w|[/(])/.test(after)) return false;
  if (INSTALLS.test(before) || /^["'`]? ?(?:[=>~]=|@\^?)\s?\d/.test(after)) return true;
  const isItem = /^[\s#/*|"'`+-]*$/.test(before) && /^(?:["'`*[]|\s*$|\s*[,:(|#—–-])/.test(after);
  if (isItem && (SAYS_NEEDED.test(above) || INSTALLS.test(above) || (kind === "prose" && SAYS_PACKAGE.test(above))))
    return true;
  if (kind === "code") return SAYS_NEEDED.test(before);
  // In a sentence, "YAML" is the format, and "the user requests" a verb.
  if (/^`?\s+(?:Python )?(?:librar|package|module|sdk|(?:is |must be )?installed)/i.test(after)) return true;
  if (!/[a-z]/.test(text.slice(start, end))) return false;
  if (/\b(?:uses|using|imports|via|python|built (?:on|with)|relies on) [`*]*$/i.test(before)) return true;
  const isSetOff = SETS_OFF.test(before) && /^(?:[`,.;)\]"'*]|\s*$| \(| and )/.test(after);
  return isSetOff && [SAYS_NEEDED, SAYS_PACKAGE, INSTALLS].some((cue) => cue.test(before + after));
}

const folded = fact(({ text }: Source): string => text.replace(/[A-Z_. ]+/g, normal));

/** A name may start a longer one, as `psycopg2` starts `psycopg2-binary`, or end it, as in `python3-yaml`. */
function holds(source: Source, name: string): boolean {
  const wanted = normal(name);
  const text = folded(source);
  const isEnough = source.kind === "manifest" || (source.kind === "prose" && !ORDINARY.has(wanted));
  let at = text.indexOf(wanted);
  for (let hits = 0; at >= 0 && hits < MOST_HITS; hits++, at = text.indexOf(wanted, at + 1)) {
    const end = at + wanted.length;
    if (/[a-z\d]/.test(text[at - 1] ?? "") || /[a-z]/.test(text[end] ?? "")) continue;
    const neighbours = `${source.text[end] ?? ""} ${source.text.slice(Math.max(0, at - 8), at)}`;
    const isPart = ORDINARY.has(wanted) && /^[-_]|(?<!python3?|py3)[-_]$/.test(neighbours);
    if (!isPart && (isEnough || isGivenAsPackage(source, at, end))) return true;
  }
  return false;
}

/** Whether any of the sources names a module, or a distribution that holds it. */
export function isNamed(sources: readonly Source[], name: string, runtime: Runtime): boolean {
  if (runtime === "node") return sources.some((source) => holds(source, name));
  const known = DISTRIBUTIONS.get(name);
  const others = (known ?? [`py${name}`, name.replace(/^py|_?(?:py|sdk|client)$/g, "")]).filter(
    (one) => one !== name && one.length > 2,
  );
  // Code has no other reason to spell a distribution's name.
  const distribution = known?.[0] === name ? undefined : known?.[0];
  const spells = (source: Source): boolean =>
    distribution !== undefined && folded(source).includes(normal(distribution));
  return sources.some((source) => spells(source) || [name, ...others].some((one) => holds(source, one)));
}

const INSTALL_COMMAND =
  /\b(?:pip[3x]?|uv|poetry|conda|mamba) (?:install|add) ((?:[^\n`#&|;)\\]|\\\r?\n){1,600})|--with[ =](\S{1,100})/g;
const DEPENDENCY_LIST = /\bdependencies ?= ?\[((?:[^[\]]|\[[\w, -]{0,80}\]){0,4000})\]/g;
const REQUIREMENT = /^([a-z][\w.-]*)(?:\[[\w, -]*\])? ?(?:[=<>~!;#@]|\r?$)/gim;

/** The Python distributions that a source has installed. A file of requirements is a source of its own. */
export const installedBy = fact(({ kind, text }: Source): string[] => {
  const commands = [...text.matchAll(INSTALL_COMMAND)].flatMap(([, many, one]) => (many ?? one ?? "").split(/[\s,]+/));
  const lists = [...text.matchAll(DEPENDENCY_LIST)].flatMap(([, list = ""]) => list.match(/["'][a-z][\w.-]*/gi) ?? []);
  const isList = kind === "manifest" && !/^\s*[[{]/m.test(text.slice(0, 2000).replace(/\n\s+/g, "\n"));
  const lines = isList ? [...text.matchAll(REQUIREMENT)].map(([, name = ""]) => name) : [];
  const names = [...commands, ...lists, ...lines].flatMap((word) => /^["']?([a-z.][\w.-]*)/i.exec(word)?.[1] ?? []);
  return [...new Set(names.filter((name) => !name.endsWith(".txt")).map(normal))];
});
