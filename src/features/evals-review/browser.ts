import { spawn } from "node:child_process";
import os from "node:os";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

/** The address has been printed too, so a machine without a browser is no failure. */
export function openBrowser(url: string): void {
  // Windows looks for a program in the current folder first, which may be a stranger's repository.
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { cwd: os.homedir(), stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
