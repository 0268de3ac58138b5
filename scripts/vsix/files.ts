import fs from "node:fs";
import { build } from "esbuild";
import { description, license, version } from "../../package.json";
import contributed from "../../src/vscode/manifest.json";
import { filesBelow } from "../build/files.ts";
import { licencesOf } from "../build/licences.ts";
import { hintsOnly } from "./hints.ts";

export type Files = Record<string, string | Uint8Array>;

export const manifest = { ...contributed, description, license, version };

/** The library, this machine's compiled code, and the native parser, without which one file suits every platform. */
const LEFT_OUT = /^dist\/(?:types\/|cache\/|satteri\.|[^/]*\.js$)/;

function below(folder: string, suffix = ""): string[] {
  return filesBelow(folder, suffix)
    .map((file) => `${folder}/${file}`)
    .filter((file) => !LEFT_OUT.test(file) && fs.statSync(file).isFile());
}

async function client(): Promise<Files> {
  const { outputFiles, metafile } = await build({
    entryPoints: ["src/vscode/extension.ts"],
    external: ["vscode"],
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    mainFields: ["module", "main"],
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  return {
    "extension.cjs": outputFiles.map(({ text }) => text).join(""),
    "THIRD-PARTY-LICENCES.txt": licencesOf(Object.keys(metafile.inputs)),
  };
}

/** The extension is laid out as the package is, so the command inside finds its files as it always does. */
export async function extensionFiles(): Promise<Files> {
  const command = [...below("bin"), ...below("dist"), ...below("rules", ".md")];
  const schemas = ["schemas/evals.schema.json", "schemas/trigger-set.schema.json"];
  return {
    ...Object.fromEntries(command.map((file) => [file, fs.readFileSync(file)])),
    ...Object.fromEntries(
      schemas.map((file) => [file, JSON.stringify(hintsOnly(JSON.parse(fs.readFileSync(file, "utf8"))))]),
    ),
    ...(await client()),
    "package.json": JSON.stringify(manifest, null, 2),
    "README.md": fs.readFileSync("src/vscode/README.md"),
    "LICENSE.txt": fs.readFileSync("LICENSE"),
  };
}
