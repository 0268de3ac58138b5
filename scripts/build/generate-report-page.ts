import fs from "node:fs";
import { build } from "esbuild";

async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`src/report/html/${entry}`],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
    logLevel: "error",
  });
  return JSON.stringify(outputFiles[0]?.text.trim());
}

/** The HTML report's script and styles, as the strings that it puts into each page. */
export default async function generateReportPage(): Promise<void> {
  const entries = { SCRIPT: "browser/main.ts", STYLE: "style/page.css", THEME: "style/theme.css" };
  const lines = Object.entries(entries).map(
    async ([name, entry]) => `export const ${name} = ${await bundled(entry)};\n`,
  );
  fs.writeFileSync("src/generated/report-page.ts", (await Promise.all(lines)).join(""));
}
