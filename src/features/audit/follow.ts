import { scriptImports } from "../../analysis/scripts/script-imports.ts";
import { extensionOf, isCode, isScript } from "../../skill/file-kinds.ts";
import { absolute, child, dirname } from "../../skill/paths.ts";
import { jsonAt } from "../../skill/plugins/manifests.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { isRemark, lineBefore } from "./effects/passage.ts";
import type { Scope } from "./scope.ts";

const WORD = /[\w@.~/\\-]{2,300}/g;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", "/index.js", "/index.ts"];
const MODULE_ENDINGS = [".py", "/__init__.py"];
/** What follows one of these is run, whatever its name. */
const RUNNER =
  /(?:(?<![\w.-])(?:(?:ba|z)?sh|source|python[\d.]*|node|ruby|perl|bun)|(?:^|[;&])\s*\.) +(?:-\w+ +)?["']?(?:\$\S*)?$/;
const PRINTS = /^\s*(?:echo|printf|print\(|console\.\w+\(|["'](?!\$))[^|`]*$/;
const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn|bun)\b[^\n;&|]{0,200}/g;

/** A path often starts with a variable or with where the skill is installed, so each of its ends is tried. */
function resolve(scope: Scope, word: string, bases: readonly string[], endings: readonly string[]): string | undefined {
  const parts = word.replaceAll("\\", "/").split("/");
  const isRooted = /^(?:[/~]|[A-Z_]+\/|\.\w+\/)/.test(word);
  for (let skipped = 0; skipped < (isRooted ? parts.length : 1); skipped++) {
    for (const base of bases) {
      const path = absolute(base, `./${parts.slice(skipped).join("/")}`);
      const real = endings.map((ending) => scope.listed(path + ending)).find(Boolean);
      if (real) return real;
    }
  }
  return undefined;
}

/** The bundled files that a command or a script names as code. `bases` are where its paths may start, nearest first. */
export function filesStartedBy(scope: Scope, text: string, from: readonly string[], isCommand: boolean): string[] {
  const bases = [...from];
  const found = new Set<string>();
  const tried = new Set<string>();
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!isCommand && !/[/.]\w/.test(word)) continue;
    const before = lineBefore(text, index);
    if (isRemark(text, index) || (PRINTS.test(before) && /\w ["']?$/.test(before) && !before.includes("$("))) continue;
    const isRun = RUNNER.test(before);
    const isModule = /\s-m $/.test(before);
    if (!isRun && !isModule && tried.size === tried.add(word).size) continue;
    const path = isModule
      ? resolve(
          scope,
          word.replaceAll(".", "/"),
          [...bases, ...bases.map((base) => child(base, "src"))],
          ["/__main__.py", ".py"],
        )
      : (resolve(scope, word, bases, word.startsWith(".") || isRun ? ENDINGS : [""]) ??
        // TypeScript imports a source by its output's name.
        (word.endsWith(".js") ? resolve(scope, word.slice(0, -3), bases, [".ts"]) : undefined));
    if (path === undefined) continue;
    if (!isRun && (!isCode(path) || (extensionOf(path) === "" && !isProgram(scope.open(path))))) continue;
    found.add(path);
    // A launcher is given its sibling by name: `run-hook.cmd session-start`.
    if (isCommand) bases.unshift(dirname(path));
  }
  return [...found];
}

function isProgram(file: TextFile): boolean {
  return file.text.startsWith("#!") || file.encoding === "binary" || file.problem !== undefined;
}

/** The scripts of the nearest package.json that a command runs by name. */
export function packageScriptsOf(scope: Scope, command: string, bases: readonly string[]): string[] {
  const words = (command.match(PACKAGE_SCRIPT) ?? []).flatMap((call) => call.split(/\s+/).slice(1));
  const manifest =
    words.length > 0 ? bases.map((base) => child(base, "package.json")).find((path) => scope.has(path)) : undefined;
  const scripts = manifest === undefined ? undefined : jsonAt(scope.repo, manifest)?.data.get("scripts");
  return words.flatMap((word) => scripts?.scalar(word)?.text ?? []);
}

/** What a script starts or imports in its turn. */
export function filesUsedBy(scope: Scope, file: TextFile): string[] {
  const bases = scope.upFrom(dirname(file.path));
  const roots = bases.flatMap((base) => ["", "/lib", "/scripts", "/src"].map((folder) => base + folder));
  const modules = scriptImports(file).flatMap(({ specifier, names }) => {
    if (!file.path.endsWith(".py") && isScript(file.path)) return [];
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const path = specifier.slice(dots).replaceAll(".", "/");
    const from = dots > 0 ? bases.slice(dots - 1, dots) : roots;
    const candidates = [path, ...names.map((name) => `${path}/${name}`.replace(/^\//, ""))].filter(Boolean);
    return candidates.flatMap((one) => resolve(scope, one, from, MODULE_ENDINGS) ?? []);
  });
  return [...modules, ...filesStartedBy(scope, file.text, bases, false)];
}

/** A script that a command takes from its own plugin or skill, and that is not there to read. */
export function missingScripts(scope: Scope, command: string, bases: readonly string[]): string[] {
  const paths = [...command.matchAll(/\$\{?\w{0,20}(?:PLUGIN_ROOT|SKILL_DIR)\}?"?(\/[\w./-]{1,200})/g)];
  return paths.flatMap(([, path = ""]) => (isScript(path) && !resolve(scope, path, bases, [""]) ? path.slice(1) : []));
}
