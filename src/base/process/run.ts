import type { ChildProcess, SpawnOptions } from "node:child_process";
import { randomUUID } from "node:crypto";
import spawn from "cross-spawn";
import { onInterrupt } from "../runtime/interrupt.ts";
import { endGroup, endProcesses, MARK_VARIABLE } from "./tree.ts";

export interface ProcessRequest {
  /** Text is run by the shell. A list is a program and its arguments; a `.cmd` shim is found on Windows. */
  readonly command: string | readonly string[];
  /** A shell command that is given the command to run as its arguments, such as a sandbox. */
  readonly wrapper?: string | undefined;
  readonly cwd?: string | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** Written to standard input, which is then closed. */
  readonly input?: string | undefined;
  readonly seconds?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Takes standard output a line at a time, which is then not kept. */
  readonly onLine?: ((line: string) => void) | undefined;
  /** Takes standard error a line at a time. Its end is still kept. */
  readonly onErrorLine?: ((line: string) => void) | undefined;
  /** An abort first sends Ctrl-C, and waits so long for the program's last words. Not on Windows. */
  readonly graceSeconds?: number | undefined;
  /** The most characters of output to keep, or of one line. */
  readonly mostOutput?: number | undefined;
}

export interface ProcessResult {
  readonly ending: "exited" | "timeout" | "aborted" | "flooded" | "unstarted";
  /** The exit code, or the signal that ended it. */
  readonly status: number | string | undefined;
  readonly stdout: string;
  /** Its end alone. For a program that did not start, the reason. */
  readonly stderr: string;
}

const IS_WINDOWS = process.platform === "win32";
const MOST_OUTPUT = 4 * 2 ** 20;
const MOST_STDERR = 2 ** 16;
/** How long output may still arrive after the process and all that we could find of its tree have ended. */
const DRAIN_MS = 1000;

/** Starts the mark of every process of this run, so that a later run can end what a crash left behind. */
export const RUN_MARK = randomUUID();
let started = 0;

function start({ command, wrapper }: ProcessRequest, options: SpawnOptions): ChildProcess {
  if (wrapper === undefined) {
    if (typeof command === "string") return spawn(command, [], { ...options, shell: true });
    return spawn(command[0] as string, command.slice(1), options);
  }
  const shell = IS_WINDOWS ? ["cmd", "/d", "/s", "/c"] : ["/bin/sh", "-c"];
  const words = typeof command === "string" ? [...shell, command] : command;
  if (!IS_WINDOWS) return spawn("/bin/sh", ["-c", `${wrapper} "$@"`, "sh", ...words], options);
  // `cmd` has no "$@", so there the wrapper is a program and plain words.
  const [program = "", ...args] = (wrapper.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""));
  return spawn(program, [...args, ...words], options);
}

/** Runs a program to its end or its deadline. However it ends, all that it started ends too. */
export function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const { cwd, env = process.env, input = "", seconds, signal, graceSeconds } = request;
  const { onLine, onErrorLine, mostOutput = MOST_OUTPUT } = request;
  if (signal?.aborted) return Promise.resolve({ ending: "aborted", status: undefined, stdout: "", stderr: "" });
  const mark = `${RUN_MARK}.${++started}.`;
  const child = start(request, {
    cwd,
    env: { ...env, [MARK_VARIABLE]: mark },
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  let ending: ProcessResult["ending"] | undefined;
  let [stdout, stderr, errorLine] = ["", "", ""];
  const timers: NodeJS.Timeout[] = [];

  const endAll = (): void => {
    endProcesses(mark, child.exitCode === null && child.signalCode === null ? child.pid : undefined);
    if (child.pid) endGroup(child.pid);
  };
  const stop = (why: ProcessResult["ending"]): void => {
    ending ??= why;
    endAll();
  };
  const abort = (): void => {
    if (ending) return;
    ending = "aborted";
    if (graceSeconds && child.pid && !IS_WINDOWS) {
      endGroup(child.pid, "SIGINT");
      timers.push(setTimeout(endAll, graceSeconds * 1000));
    } else endAll();
  };

  const outcome = new Promise<ProcessResult>((resolve) => {
    if (seconds !== undefined) timers.push(setTimeout(() => stop("timeout"), Math.min(seconds * 1000, 2 ** 31 - 1)));
    let isFinished = false;
    const finish = (): void => {
      if (isFinished) return;
      isFinished = true;
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      child.stdout?.destroy();
      child.stderr?.destroy();
      if (onLine && stdout && ending === "exited") onLine(stdout);
      if (onLine) stdout = "";
      resolve({ ending: ending ?? "exited", status: child.exitCode ?? child.signalCode ?? undefined, stdout, stderr });
    };
    signal?.addEventListener("abort", abort);
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      stdout += text;
      if (onLine && text.includes("\n")) {
        const lines = stdout.split("\n");
        stdout = lines.pop() as string;
        for (const line of lines) onLine(line);
      }
      if (stdout.length <= mostOutput) return;
      stop("flooded");
      ending = "flooded";
      finish();
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-MOST_STDERR);
      if (!onErrorLine) return;
      const lines = (errorLine + text).split("\n");
      errorLine = (lines.pop() as string).slice(0, MOST_STDERR);
      for (const line of lines) onErrorLine(line);
    });
    child.on("error", ({ message }) => {
      [ending, stderr] = ["unstarted", message];
      finish();
    });
    child.on("exit", () => {
      stop("exited");
      // After a stall, timers fire before the pipes are read, so the end waits for one more turn of the loop.
      if (!isFinished) timers.push(setTimeout(() => setImmediate(finish), DRAIN_MS));
    });
    child.on("close", finish);
    // A program that does not read its input is judged by its exit code and its output.
    child.stdin?.on("error", () => {}).end(input);
  });
  return onInterrupt(endAll, () => outcome);
}

/** Why a process failed, to follow its name: "exited with 1: no such file". Undefined if it did not. */
export function whyFailed({ ending, status, stdout, stderr }: ProcessResult): string | undefined {
  if (ending === "exited" && status === 0) return undefined;
  if (ending === "unstarted") return `could not be started: ${stderr}`;
  if (ending === "flooded")
    return stdout ? `printed more than ${Math.floor(stdout.length / 2 ** 20)} MB` : "printed too long a line";
  if (ending === "timeout") return "ran out of time";
  const lines = (stderr.trim() || stdout.trim()).split("\n");
  // Node prints the error first, and then a stack that says little.
  const thrown = lines.slice(0, -3).findLast((line) => /^\w*Error(?: \[\w+\])?: /.test(line));
  const said = thrown && /^Node\.js v/.test(lines.at(-1) ?? "") ? thrown : lines.slice(-3).join("\n");
  return `${typeof status === "number" ? `exited with ${status}` : `was ended by ${status}`}${said && `: ${said}`}`;
}
