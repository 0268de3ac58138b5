import { createRequire } from "node:module";
import { runWithCodeCache } from "./code-cache.ts";
import { packageFile } from "./package.ts";

/**
 * Loads `NAME.chunk.ts`, which the build bundles apart so that a run that does not need it never reads it.
 * A chunk has its own copy of whatever it imports: pass it data, and keep shared state out of it.
 */
export function loadChunk<Exports>(name: string): Exports {
  return createRequire(import.meta.url)(packageFile(`dist/${name}.cjs`));
}

const loaded = new Map<string, unknown>();

/** For a chunk that a lint often needs, whose compiled code is worth keeping. It may not use `import()`. */
export function loadHotChunk<Exports>(name: string): Exports {
  if (!loaded.has(name)) loaded.set(name, runWithCodeCache(packageFile(`dist/${name}.cjs`)));
  return loaded.get(name) as Exports;
}
