import type { Plugin } from "esbuild";

/** Imports that cost more than parsing a skill, and that most runs make no use of. */
const STAND_INS: { importer: RegExp; path: string; contents: string }[] = [
  {
    // For subcommands that are programs of their own. It brings sockets and streams with it.
    importer: /node_modules.commander/,
    path: "node:child_process",
    contents: 'module.exports = new Proxy({}, { get: (_, key) => require("node:child_process")[key] });',
  },
  {
    // For guessing at the terminal, which src/cli/terminal.ts does itself.
    importer: /node_modules.chalk/,
    path: "#supports-color",
    contents: "export default { stdout: false, stderr: false };",
  },
];

export const skipUnusedImports: Plugin = {
  name: "skip-unused-imports",
  setup(build) {
    for (const { importer, path, contents } of STAND_INS) {
      const filter = new RegExp(`^${path}$`);
      build.onResolve({ filter }, (found) =>
        importer.test(found.importer) ? { path, namespace: "stand-in" } : undefined,
      );
      build.onLoad({ filter, namespace: "stand-in" }, () => ({ contents, resolveDir: "." }));
    }
  },
};

/** In CommonJS, esbuild copies a built-in's exports for each file that imports it. Through one module, it does so once. */
export const importBuiltInsOnce: Plugin = {
  name: "import-built-ins-once",
  setup(build) {
    const namespace = "built-in";
    build.onResolve({ filter: /^node:(?:fs|path)$/ }, (found) =>
      found.kind === "import-statement" && found.namespace !== namespace ? { path: found.path, namespace } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, async ({ path }) => ({
      contents: `export { ${Object.keys(await import(path)).join(", ")} } from "${path}";`,
    }));
  },
};

/** esbuild leaves regexes as they are, and one wide character makes V8 decode and hold the whole bundle as UTF-16. */
export function toAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
