import { execFile } from "node:child_process";
import { window } from "vscode";
import { type Copy, invocation } from "./copy.ts";

/** A notice may quote the workspace, and a link in one can run a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** For Restricted Mode, where VS Code opens no terminal. The command must ask nothing. */
export function runForNotice(copy: Copy, words: readonly string[], cwd: string): void {
  const { command, args, env } = invocation(copy, words);
  execFile(command, args, { cwd, env, windowsHide: true }, (error, stdout, stderr) => {
    const text = withoutLinks(`skill-doctor: ${`${stdout}${stderr}`.trim() || error?.message}`);
    void (error ? window.showErrorMessage(text) : window.showInformationMessage(text));
  });
}
