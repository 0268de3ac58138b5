// Packs the current build as a VS Code extension: tsx scripts/vsix.ts [FILE]
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { version } from "../package.json";
import { toArchive } from "./vsix/archive.ts";
import { extensionFiles } from "./vsix/files.ts";

const named = process.argv[2] && path.resolve(process.argv[2]);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const file = named ?? `skill-doctor-${version}.vsix`;
fs.writeFileSync(file, toArchive(await extensionFiles()));
console.log(file);
