import { languageOf, type ScriptImport, scriptImports } from "../../../src/analysis/scripts/script-imports.ts";
import type { Skill, Span, TextFile } from "../../../src/kit.ts";
import { basename } from "../../../src/skill/paths.ts";
import { folderOf } from "./conventions.ts";
import { inventory } from "./inventory.ts";
import { searchesOutside, searchesOwnFolders } from "./python-path.ts";
import { joined, lookUp } from "./resolve.ts";

/** A file that a script loads from beside itself. */
export interface LocalModule extends Span {
  readonly written: string;
  /** From the skill's folder, without the ending that a loader adds. */
  readonly path: string;
  /** What the loader would accept for it. */
  readonly tried: readonly string[];
}

/** Each spares the other scripts a reading. */
const MAY_IMPORT = {
  node: /["']\.\.?\//,
  python: /\bfrom +\.|\b(?:from|import) +_?(?:libs?|utils|helpers|common|shared)\b/,
};
const NODE_ENDINGS = ["", ...".js .mjs .cjs .ts .mts .cts .jsx .tsx .json .node .d.ts".split(" ")];
/** Nobody installs a package of these names. */
const OWN_PACKAGE = /^_?(?:lib|libs|utils|helpers|common|shared)(?:\.|$)/;
const OWN_FILE = String.raw`(?:0|BASH_SOURCE(?:\[0\])?)`;
const OWN_FOLDER = String.raw`(?:\$\(dirname (?:-- )?"?\$\{?${OWN_FILE}\}?"?\)|\$\{${OWN_FILE}%/\*\})`;
const SOURCES = new RegExp(
  String.raw`^(?:source|\.) +"?(?:${OWN_FOLDER}|\$\{?(\w+)\}?)"?/([\w./-]+)"?[ \t]*\r?$`,
  "gm",
);
const MOST_SOURCES = 100;
const SETS_OWN_FOLDER = new RegExp(String.raw`^"?(?:${OWN_FOLDER}|\$\(cd "?${OWN_FOLDER}"? && pwd(?: -P)?\))"?\s*$`);

/** TypeScript names `x.ts` as `x.js`. */
function nodeModule(folder: string, { start, end, specifier }: ScriptImport): LocalModule {
  const path = joined(folder, specifier.replace(/[?#].*/, ""));
  const tried = [path, path.replace(/\.[cm]?jsx?$/, "")].flatMap((stem) => NODE_ENDINGS.map((ending) => stem + ending));
  return { start, end, written: specifier, path, tried };
}

function pythonModule(skill: Skill, { start, end }: Span, written: string, path: string): LocalModule {
  const beside = inventory(skill).children.get(folderOf(path)) ?? [];
  const compiled = beside.filter((one) => one.startsWith(`${path}.`) && /\.(?:so|pyd|pyx|pyc)$/.test(one));
  return { start, end, written, path, tried: [path, `${path}.py`, ...compiled] };
}

/** The packages beside a script, which Python takes before any that is installed. */
function packagesIn(skill: Skill, folder: string): string[] {
  const beside = inventory(skill).children.get(folder) ?? [];
  return beside.filter((path) => skill.bundle.files.has(`${path}/__init__.py`)).map((path) => basename(path));
}

/** Whether an absolute import can only mean a module of the skill's, and the skill has none of that name. */
function isOwnAndAbsent(skill: Skill, folder: string, name: string): boolean {
  const parts = name.split(".");
  // Python looks beside the script that was started, which need not be this one.
  const last = (parts.at(-1) as string).toLowerCase();
  if ([last, `${last}.py`].some((listed) => inventory(skill).names.has(listed)) || searchesOutside(skill)) return false;
  // Where nothing changes the search, `assets/undeclared-dependency` reports a bare name.
  if (parts.length === 1) return OWN_PACKAGE.test(name) && searchesOwnFolders(skill);
  return OWN_PACKAGE.test(name) || packagesIn(skill, folder).includes(parts[0] as string);
}

function pythonModules(skill: Skill, folder: string, one: ScriptImport): LocalModule[] {
  const { specifier, names, isRelative } = one;
  const name = specifier.replace(/^\.+/, "");
  const path = joined(
    folder,
    "../".repeat(Math.max(0, specifier.length - name.length - 1)) + name.replaceAll(".", "/"),
  );
  if (!isRelative && !isOwnAndAbsent(skill, folder, name)) return [];
  if (name !== "") return [pythonModule(skill, one, specifier, path)];
  // In `from . import x`, a package's own code could define the name.
  const init = lookUp(skill, joined(path, "__init__.py"));
  if (init && skill.open(init.target)?.text.trim() !== "") return [];
  return names.flatMap((each) =>
    /^[a-z]\w*$/.test(each) ? pythonModule(skill, one, specifier + each, joined(path, each)) : [],
  );
}

/** Only a `source` at the top level, from the script's own folder, and with no test or fallback beside it. */
function* sourcedFiles(folder: string, { text }: TextFile): Generator<LocalModule> {
  const isOwnFolder = (variable: string): boolean => {
    const [, value, again] = text.split(`${variable}=`, 3);
    return again === undefined && SETS_OWN_FOLDER.test(value?.split("\n", 1)[0] ?? "");
  };
  // What follows a here-document's start may be the text of another script.
  const [own = ""] = text.split(/<<-? ?["']?[A-Z]/, 1);
  for (const { 0: line, 1: variable, 2: written = "", index } of [...own.matchAll(SOURCES)].slice(0, MOST_SOURCES)) {
    if ((variable && !isOwnFolder(variable)) || !/\.(?:ba|z)?sh$/.test(written)) continue;
    const start = index + line.lastIndexOf(written);
    const path = joined(folder, written);
    yield { start, end: start + written.length, written, path, tried: [path] };
  }
}

/** Ruby's `require_relative`, at the top level and before any here-document or block of comments. */
function requiredFiles(folder: string, { text }: TextFile): LocalModule[] {
  const [own = ""] = text.split(/<<[-~]?["']?[A-Z]|^=begin|^__END__/m, 1);
  const lines = [...own.matchAll(/^require_relative[ (]["']([\w./-]+)["']\)?\r?$/gm)].slice(0, MOST_SOURCES);
  return lines.map(({ 0: line, 1: written = "", index }) => {
    const [start, path] = [index + line.lastIndexOf(written), joined(folder, written)];
    return { start, end: start + written.length, written, path, tried: [path, `${path}.rb`, `${path}.so`] };
  });
}

/** What a script cannot run without, and expects in the skill. */
export function localModules(skill: Skill, path: string, file: TextFile): LocalModule[] {
  const [language, folder] = [languageOf(file), folderOf(path)];
  if (language === "shell") return [...sourcedFiles(folder, file)];
  if (!language) return path.endsWith(".rb") ? requiredFiles(folder, file) : [];
  const hasPackages = language === "python" && packagesIn(skill, folder).length > 0;
  if (!hasPackages && !MAY_IMPORT[language].test(file.text)) return [];
  return scriptImports(file).flatMap((one) => {
    if (one.isGuarded || one.isTypeOnly) return [];
    if (language === "python") return pythonModules(skill, folder, one);
    return one.isRelative ? nodeModule(folder, one) : [];
  });
}
