import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { executablePath } from "../support/chromium.ts";
import { ROOT, writeFiles } from "../support/cli.ts";

/** The conda environment that holds code-server. */
const PREFIX = process.env.SKILL_DOCTOR_TEST_CODE_SERVER ?? "";
export const HAS_CODE_SERVER = PREFIX !== "";

const IS_ROOT = process.getuid?.() === 0;
const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";
const PORT = 8080;

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.wordWrap": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export function packExtension(folder: string): string {
  const file = path.join(folder, "skill-doctor.vsix");
  execFileSync(process.execPath, ["--import", "tsx", "scripts/vsix.ts", file], { cwd: ROOT });
  return file;
}

/**
 * VS Code with the .vsix installed, and a browser for it. They share a network of their own with only loopback. The
 * editor's environment is emptied, and its PATH has no Node and no agent.
 */
export async function startCodeServer() {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "code-server-")));
  const at = (name: string): string => path.join(home, name);
  writeFiles(home, {
    "data/User/settings.json": JSON.stringify(SETTINGS),
    "config.yaml": `bind-addr: 127.0.0.1:${PORT}\nauth: none\n`,
    "bin/sh": { symlink: "/bin/sh" },
  });
  const unshare = [
    ...["--net", ...(IS_ROOT ? [] : ["--map-root-user"])],
    ...["sh", "-c", 'ip link set lo up && PATH=$HOME/bin exec "$@"', "sh"],
    ...[path.join(PREFIX, "bin/node"), path.join(PREFIX, "share/code-server/out/node/entry.js")],
    ...["--config", at("config.yaml"), "--user-data-dir", at("data"), "--extensions-dir", at("extensions")],
  ];
  // VSCODE_CLI stops it from asking a login shell for the machine's PATH.
  const options = { cwd: home, env: { PATH: SYSTEM_PATH, HOME: home, LANG: "C.UTF-8", VSCODE_CLI: "1" } };
  execFileSync("unshare", [...unshare, "--install-extension", packExtension(home)], { ...options, stdio: "pipe" });

  const server = spawn("unshare", [...unshare, "--disable-telemetry", "--disable-update-check"], {
    ...options,
    detached: true,
  });
  const exited = once(server, "exit");
  const stop = async (): Promise<void> => {
    if (server.exitCode === null) process.kill(-(server.pid as number), "SIGKILL");
    await exited;
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  try {
    let log = "";
    await new Promise((resolve, reject) => {
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (chunk) => {
          log += chunk;
          if (log.includes("HTTP server listening")) resolve(undefined);
        });
      }
      void exited.then(() => reject(new Error(`code-server ended:\n${log}`)));
    });
    const enter = `nsenter --target ${server.pid} --net ${IS_ROOT ? "" : "--user --preserve-credentials"}`;
    writeFiles(home, { browser: { content: `#!/bin/sh\nexec ${enter} "${executablePath}" "$@"\n`, executable: true } });
    const browser = await chromium.launch({ executablePath: at("browser"), env: options.env });
    return { browser, home, url: `http://localhost:${PORT}`, close: () => browser.close().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}

export type CodeServer = Awaited<ReturnType<typeof startCodeServer>>;
