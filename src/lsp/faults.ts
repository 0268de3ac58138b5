import type { Diagnostic } from "vscode-languageserver";

const PLACED = /^(.+?):(\d+):(\d+): (.+)$/gm;

/** The lines of an error that name a place. A notice goes by, and these stay for as long as the file is broken. */
export function placedFaults(error: string): { file: string; diagnostic: Diagnostic }[] {
  return [...error.matchAll(PLACED)].map(([, file = "", line, column, message]) => {
    const start = { line: Number(line) - 1, character: Number(column) - 1 };
    const diagnostic: Diagnostic = {
      range: { start, end: start },
      severity: 1,
      source: "skill-doctor",
      message: `${message} This file is not used until it is mended.`,
    };
    return { file, diagnostic };
  });
}
