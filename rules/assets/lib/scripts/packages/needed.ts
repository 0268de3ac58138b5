import { languageOf, type ScriptImport, scriptImports } from "../../../../../src/analysis/scripts/script-imports.ts";
import type { Skill, TextFile } from "../../../../../src/kit.ts";
import { extensionOf } from "../../../../../src/skill/file-kinds.ts";
import { stemOf } from "../../conventions.ts";
import { isOwnFile } from "../../inventory.ts";
import { isBuiltIn } from "./built-in.ts";
import { isForElsewhere } from "./own-scripts.ts";

export type Runtime = "python" | "node";

/** An import of something that is neither built in nor bundled. */
export interface Need {
  /** A top-level module, or an npm package. */
  readonly name: string;
  readonly runtime: Runtime;
  readonly path: string;
  readonly file: TextFile;
  readonly at: ScriptImport;
  /** The script may well run without it. */
  readonly isOptional: boolean;
}

const MAY_IMPORT = /^(?:py|[cm]?[jt]s|)$/;
/** Finds every import, and some text that only looks like one. It spares most scripts a closer reading. */
const ROUGH = {
  python: /(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([^\n#;]{1,200}))/gm,
  node: /\b(?:from|import|require)[\s(]{0,20}["'`]([^"'`\n]{1,200})["'`]/g,
};
/** Not a path, a URL, an alias such as `@/lib`, or a specifier with its own version. */
const NPM_NAME = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/;
const HANDLES_ABSENCE =
  /\b(?:ImportError|ModuleNotFoundError|find_spec|MODULE_NOT_FOUND|ERR_MODULE_NOT_FOUND|require\.resolve)\b/;

function packageIn(specifier: string, runtime: Runtime): string | undefined {
  return (runtime === "python" ? /^\w+/ : NPM_NAME).exec(specifier)?.[0];
}

/** Search paths are set at run time, so a Python module anywhere in the skill may be the one that is meant. */
function bundledNames({ bundle }: Skill): Set<string> {
  const modules = [...bundle.files.keys()].filter((path) => /^(?:pyi?|so|pyd|)$/.test(extensionOf(path)));
  return new Set([...modules, ...bundle.folders].map((path) => stemOf(path).replace(/\..*/, "")));
}

/** What the skill's scripts import from outside, samples and tests apart. */
export function needsOf(skill: Skill): Need[] {
  const needs: Need[] = [];
  let bundled: Set<string> | undefined;
  for (const path of skill.bundle.files.keys()) {
    const file =
      MAY_IMPORT.test(extensionOf(path)) && !isForElsewhere(path) && isOwnFile(skill, path) && skill.open(path);
    const runtime = file && languageOf(file);
    if (!file || (runtime !== "python" && runtime !== "node")) continue;
    bundled ??= bundledNames(skill);
    const outside = (specifier: string): string | undefined => {
      const name = packageIn(specifier, runtime);
      return name === undefined || isBuiltIn(name, runtime) || bundled?.has(name) ? undefined : name;
    };
    const rough = [...file.text.matchAll(ROUGH[runtime])].flatMap(([, one, many]) => (one ?? many ?? "").split(","));
    if (!rough.some((specifier) => outside(specifier.trim()))) continue;

    // A function that imports may be called under a guard, or only after a test.
    const isWary = HANDLES_ABSENCE.test(file.text);
    for (const at of scriptImports(file)) {
      const name = at.isTypeOnly ? undefined : outside(at.specifier);
      const isOptional = at.isGuarded || at.isInBranch || (at.isConditional && isWary);
      if (name !== undefined) needs.push({ name, runtime, path, file, at, isOptional });
    }
  }
  return needs;
}
