import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { EventEmitter, type Pseudoterminal, window } from "vscode";
import { type Copy, invocation } from "./copy.ts";

const CTRL_C = "\x03";
const BACKSPACE = "\x7f";

/**
 * Runs skill-doctor in a terminal of our own. A shell would read a skill's name as code, and so would VS Code, which
 * expands `${command:…}` in the arguments of a task or a terminal, and adds the workspace's settings to its environment.
 */
export function runInTerminal(name: string, copy: Copy, words: readonly string[], cwd: string): void {
  const written = new EventEmitter<string>();
  const closed = new EventEmitter<void>();
  const write = (text: string): void => written.fire(text.replace(/\r?\n/g, "\r\n"));
  let child: ChildProcessWithoutNullStreams | undefined;
  let line = "";

  const press = (key: string): void => {
    if (key === CTRL_C) child?.kill("SIGINT");
    else if (key === "\r") {
      write("\n");
      child?.stdin.write(`${line}\n`);
      line = "";
    } else if (key === BACKSPACE) {
      if (line) write("\b \b");
      line = line.slice(0, -1);
    } else if (/^[ -~]+$/.test(key)) {
      write(key);
      line += key;
    }
  };

  const pty: Pseudoterminal = {
    onDidWrite: written.event,
    onDidClose: closed.event,
    open() {
      const { command, args, env } = invocation(copy, words);
      child = spawn(command, args, { cwd, env: { ...env, SKILL_DOCTOR_INTERACTIVE: "1" }, windowsHide: true });
      for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", write);
      // It may end without reading what was typed.
      child.stdin.on("error", () => {});
      child.on("error", ({ message }) => write(`${message}\n`));
      child.on("close", (code, signal) => {
        child = undefined;
        write(`\nEnded with ${signal ?? `exit code ${code}`}. Press Enter to close.\n`);
      });
    },
    handleInput(typed) {
      if (child) for (const key of typed.split(/(\r)/)) press(key);
      else if (typed === "\r") closed.fire();
    },
    close: () => void child?.kill("SIGINT"),
  };
  window.createTerminal({ name, pty }).show();
}
