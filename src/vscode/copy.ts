import fs from "node:fs";
import path from "node:path";
import { workspace } from "vscode";

const BIN = "bin/skill-doctor.js";

/** One install of skill-doctor. */
export interface Copy {
  readonly bin: string;
  readonly isProjects: boolean;
}

export function settings() {
  return workspace.getConfiguration("skillDoctor");
}

export function bundledCopy(extensionPath: string): Copy {
  return { bin: path.join(extensionPath, BIN), isProjects: false };
}

/** Never looked for above a folder, as Node would: the user has not said that they trust what lies there. */
export function projectCopy(): Copy | undefined {
  if (!workspace.isTrusted || settings().get("useProjectCopy") !== true) return undefined;
  const bin = workspace.workspaceFolders
    ?.map(({ uri }) => path.join(uri.fsPath, "node_modules/@skill-doctor/cli", BIN))
    .find((file) => fs.existsSync(file));
  return bin === undefined ? undefined : { bin, isProjects: true };
}

/** Runs a copy on the editor's own Node, so that none need be installed. */
export function invocation({ bin }: Copy, args: readonly string[]) {
  // Without the last, Windows would take a `git.exe` in the workspace for git.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1", NoDefaultCurrentDirectoryInExePath: "1" };
  return { command: process.execPath, args: [bin, ...args], env };
}
