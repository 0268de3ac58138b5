import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type BuildOptions, build, type OutputFile } from "esbuild";
import { filesBelow } from "./files.ts";
import { writeLicences } from "./licences.ts";
import { importBuiltInsOnce, skipUnusedImports, toAscii } from "./start-up.ts";

const COMMON: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  plugins: [skipUnusedImports],
  metafile: true,
  write: false,
  logLevel: "error",
};

/** The command is CommonJS, because only that can run from V8's code cache on Node 20. */
function commonJs(entryPoints: Record<string, string>, moduleUrl = "pathToFileURL(__filename)"): BuildOptions {
  return {
    entryPoints,
    format: "cjs",
    plugins: [skipUnusedImports, importBuiltInsOnce],
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.url": "__moduleUrl" },
    banner: { js: `"use strict";var __moduleUrl=(({pathToFileURL})=>${moduleUrl})(require("node:url")).href;` },
  };
}

/** Where satteri is installed. `require.resolve` would start Node's module resolver to read its `exports`. */
const SATTERI_INDEX =
  '((fs)=>fs.realpathSync.native(require.resolve.paths("satteri").map((dir)=>dir+"/satteri/index.js").find(fs.existsSync)))(require("node:fs"))';

const LIBRARY: BuildOptions = {
  entryPoints: { index: "src/index.ts", kit: "src/published-kit.ts", testing: "src/testing/index.ts" },
  format: "esm",
  splitting: true,
  chunkNames: "library-[hash]",
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";var require=__createRequire(import.meta.url);',
  },
};

/** The first line names the content, so the code cache need not hash it at every start. */
function writeStamped({ path: file, text }: OutputFile): void {
  const stamp = createHash("sha256").update(text).digest("hex").slice(0, 32);
  fs.writeFileSync(file, `//${stamp}\n${toAscii(text)}`);
}

export async function bundle(): Promise<void> {
  const { satteri, ...chunks } = Object.fromEntries(
    filesBelow("src", ".chunk.ts").map((file) => [path.basename(file, ".chunk.ts"), `src/${file}`]),
  );
  const builds: BuildOptions[] = [
    // Cached code cannot use `import()`, so there it becomes `require`.
    { ...commonJs({ launch: "src/cli/launch.ts", cli: "src/cli/main.ts" }), supported: { "dynamic-import": false } },
    commonJs(chunks),
    LIBRARY,
  ];
  if (satteri && fs.existsSync("node_modules/satteri/package.json")) {
    // satteri finds its native binding from its own folder, so its chunk must believe that it lives there.
    builds.push(commonJs({ satteri }, `pathToFileURL(${SATTERI_INDEX})`));
  }
  const results = await Promise.all(builds.map((options) => build({ ...COMMON, ...options })));
  for (const stale of fs.readdirSync("dist").filter((name) => /\.c?js$/.test(name))) fs.rmSync(`dist/${stale}`);
  for (const file of results.flatMap(({ outputFiles }) => outputFiles ?? [])) writeStamped(file);
  writeLicences(results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {})));
}
