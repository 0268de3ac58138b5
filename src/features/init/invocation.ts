import fs from "node:fs";
import path from "node:path";
import { packageFile } from "../../base/runtime/package.ts";
import { absolute, ancestors, child, isInside, relative } from "../../skill/paths.ts";

/** How the files that `init` writes should start skill-doctor. Never through `npx`, which could fetch a stranger's package. */
export interface Invocation {
  /** `project`: from its `node_modules`. `path`: by name. `here`: by a path that only this machine has. */
  readonly kind: "project" | "path" | "here" | "given";
  /** The shell command, in the folder that is being set up. */
  readonly command: string;
  /** For `project`, the folder that holds `node_modules`. */
  readonly installedIn?: string;
}

/** What is being set up. */
export interface Place {
  readonly root: string;
  /** The top of its git repository. */
  readonly top: string | undefined;
  readonly invocation: Invocation;
}

export const PACKAGE = "@skill-doctor/cli";
export const LOCAL = "node_modules/.bin/skill-doctor";

/** `root` and the folders above it, as far as `top`. */
export function foldersUpTo(root: string, top: string): string[] {
  return [...ancestors(root)].filter((folder) => isInside(top, folder));
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w./@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function isOnPath(): boolean {
  // npm and npx put temporary folders on the PATH, which a hook will not have.
  const folders = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => folder && !folder.includes("node_modules"));
  return folders.some((folder) => fs.existsSync(path.join(folder, "skill-doctor")));
}

export function findInvocation(root: string, top: string, given: string | undefined): Invocation {
  if (given !== undefined) return { kind: "given", command: given };
  // A workspace keeps its packages' programs at its top.
  const installedIn = foldersUpTo(root, top).find((folder) => fs.existsSync(child(folder, LOCAL)));
  if (installedIn) return { kind: "project", command: relative(root, child(installedIn, LOCAL)), installedIn };
  if (isOnPath()) return { kind: "path", command: "skill-doctor" };
  const bin = absolute(packageFile("bin/skill-doctor.js")).replace(/["$`\\]/g, "\\$&");
  return { kind: "here", command: `node "${bin}"` };
}

/**
 * Starts the project's copy from any of its folders, and succeeds if there is none. Agents run hooks in sh, PowerShell
 * or cmd, which agree on neither variables nor quoted programs, so Node does the finding.
 */
export function portableCommand({ installedIn }: Invocation, projectVariable?: string): string {
  const isLinkOnly = installedIn !== undefined && !fs.existsSync(child(installedIn, `node_modules/${PACKAGE}`));
  const from = projectVariable ? `,{paths:[process.env.${projectVariable}||'.']}` : "";
  const bin = isLinkOnly
    ? `require.resolve('.bin/skill-doctor'${from})`
    : `require.resolve('${PACKAGE}/package.json'${from})+'/../bin/skill-doctor.js'`;
  return `node -e "try{require(${bin})}catch(e){console.error('skill-doctor did not start:',e.code)}" skill-doctor`;
}

/** The starts that `findInvocation` and `portableCommand` give, before a subcommand. */
const HERE = /^node "(?:[A-Za-z]:)?\/[^"]*\/bin\/skill-doctor\.js"(?= )/;
const FOUND = /^(?:node -e "try\{require[^"]*" |(?:\.\.\/)*node_modules\/\.bin\/)?skill-doctor(?= )/;

/**
 * A command that `init` wrote before, begun with `start` if that is better: any install beats one machine's path, and
 * `--command` beats them all. Its flags stay.
 */
export function restarted(command: string, { kind, command: own }: Invocation, start = own): string {
  if (kind === "here" || command.startsWith(`${start} `)) return command;
  const older = HERE.exec(command) ?? (kind === "given" ? FOUND.exec(command) : null);
  return older ? start + command.slice(older[0].length) : command;
}
