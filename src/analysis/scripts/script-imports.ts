import { fact } from "../../base/fact.ts";
import type { Span } from "../../base/text/span.ts";
import { extensionOf } from "../../skill/file-kinds.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { nodeImports } from "./node-imports.ts";
import { nodeTokens } from "./node-tokens.ts";
import { pythonImports } from "./python-imports.ts";
import { pythonTokens } from "./python-tokens.ts";

export type Language = "python" | "node" | "shell";

/** The span is the specifier's, without quotes. */
export interface ScriptImport extends Span {
  /** As written: `os.path`, `..lib.dates`, `.`, `./dates.js` or `node:fs`. */
  readonly specifier: string;
  /** What a Python `from` statement takes, any of which may be a module. */
  readonly names: readonly string[];
  readonly isRelative: boolean;
  /** The script handles its failure, or it is the fallback for another. */
  readonly isGuarded: boolean;
  /** It is never loaded at run time. */
  readonly isTypeOnly: boolean;
  /** It stands in a function or a branch, so a run may not reach it. */
  readonly isConditional: boolean;
  /** It stands in a branch, as for one platform or one setting. */
  readonly isInBranch: boolean;
}

export type Setting = Pick<ScriptImport, "isGuarded" | "isTypeOnly" | "isConditional" | "isInBranch">;

/** By its extension, or without one by its shebang. */
export function languageOf(file: TextFile): Language | undefined {
  const name = extensionOf(file.path) || (/^#![^\n]{0,200}/.exec(file.text)?.[0] ?? "");
  if (/^py$|^#!.*\b(?:python[\d.]*|uv run)\b/.test(name)) return "python";
  if (/^[cm]?[jt]s$|^#!.*\b(?:node|bun|deno|tsx|ts-node)\b/.test(name)) return "node";
  return /^(?:ba|z)?sh$|^#!.*\b(?:ba|z|da)?sh\b/.test(name) ? "shell" : undefined;
}

/** What a Python, JavaScript or TypeScript file imports by a literal name. Nothing, if it cannot be read for sure. */
export const scriptImports = fact((file: TextFile): readonly ScriptImport[] => {
  const language = languageOf(file);
  if (language !== "python" && language !== "node") return [];
  const tokens = language === "python" ? pythonTokens(file) : nodeTokens(file);
  if (!tokens.isSound) return [];
  return language === "python" ? pythonImports(tokens) : nodeImports(tokens);
});
