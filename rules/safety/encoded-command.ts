import type { Blob } from "../../src/analysis/safety/blobs.ts";
import { findEncodedCommands } from "../../src/analysis/safety/encoded-commands.ts";
import { printable } from "../../src/base/text/printable.ts";
import { type Diagnostic, excerpt, type Skill, skillRule, type TextFile, textFiles } from "../../src/kit.ts";
import { isSampleCommand } from "./lib/samples.ts";

/** A page that teaches the encoding gives the plain text beside it, so nothing is hidden. */
function isSpeltOut(file: TextFile, offset: number, { decoded }: Pick<Blob, "decoded">): boolean {
  const around = file.text.slice(Math.max(0, offset - 500), offset + 500);
  return decoded !== undefined && decoded.trim().length > 2 && around.includes(decoded.trim());
}

function* inFile(skill: Skill, file: TextFile): Generator<Diagnostic> {
  let reported = 0;
  for (const { blob, start, end } of findEncodedCommands(file.text)) {
    const line = file.lines.lineAt(start);
    if (!blob || line === reported || isSpeltOut(file, start, blob) || isSampleCommand(skill, file, start)) continue;
    reported = line;
    const shown = blob.decoded === undefined ? "data that is not text" : `"${printable(excerpt(blob.decoded, 200))}"`;
    yield {
      file,
      at: { start, end },
      subject: shown,
      identity: blob.decoded ?? file.lines.textOf(line),
      message: `This runs encoded code, which a reviewer cannot read. It decodes to ${shown}`,
      help: "Write the command out, or bundle it as a script. If you did not put it there, do not run it, and find out who did before you trust the skill.",
    };
  }
}

export default skillRule({
  summary: "Do not decode a blob into a shell: nobody can review what it runs.",
  severity: "error",

  *check(skill) {
    for (const file of textFiles(skill)) yield* inFile(skill, file);
  },
});
