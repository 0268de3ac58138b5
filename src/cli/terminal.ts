import fs from "node:fs";
import { Chalk, type ChalkInstance } from "chalk";
import { sleepSync } from "../base/runtime/sleep.ts";
import { maskSecrets } from "../base/safety/secrets.ts";
import { printable } from "../base/text/printable.ts";
import { formatCount } from "../base/text/wording.ts";

const STDOUT = 1;
const STDERR = 2;
const BUFFERED_CHARS = 1 << 16;

function mayBeTerminal(descriptor: 1 | 2): boolean {
  if (process.platform === "win32") return true;
  const found = fs.fstatSync(descriptor);
  return found.isCharacterDevice() && found.rdev !== fs.statSync("/dev/null", { throwIfNoEntry: false })?.rdev;
}

export function isTerminal(descriptor: 1 | 2): boolean {
  // Asking a stream makes Node build it, which a pipe or a file need not pay for.
  return mayBeTerminal(descriptor) && (descriptor === STDOUT ? process.stdout : process.stderr).isTTY === true;
}

export function outputColor(): ChalkInstance {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== "0" : TERM !== "dumb" && isTerminal(STDOUT);
  return new Chalk({ level: wanted && !NO_COLOR ? 1 : 0 });
}

export function outputStyle(): { color: ChalkInstance; width: number } {
  const width = isTerminal(STDOUT) ? Math.max(40, Math.min(process.stdout.columns || 100, 140)) : 120;
  return { color: outputColor(), width };
}

/** False once the reader has gone, as with `| head`. That is no failure, and the exit code stays the check's. */
function writeAll(descriptor: 1 | 2, text: string): boolean {
  if (process.platform === "win32" && isTerminal(descriptor)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(text);
    return true;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "EOF" || code === "ECONNRESET") return false;
      if (code !== "EAGAIN") throw error;
      sleepSync(1);
    }
  }
  return true;
}

/** Writes to standard output, which is for the report alone. */
export function print(pieces: string | Iterable<string>): void {
  let buffered = "";
  for (const piece of typeof pieces === "string" ? [pieces] : pieces) {
    buffered += piece;
    if (buffered.length < BUFFERED_CHARS) continue;
    if (!writeAll(STDOUT, buffered)) return;
    buffered = "";
  }
  writeAll(STDOUT, buffered);
}

/** Writes a message to standard error. It may quote a skill. */
export function tell(message: string): void {
  writeAll(STDERR, `${maskSecrets(message).split("\n").map(printable).join("\n")}\n`);
}

export interface Progress {
  update(done: number, total: number, detail?: string): void;
  end(): void;
}

/** A counter on standard error, shown only on a terminal. */
export function progress(label: string): Progress {
  let shown = false;
  return {
    update(done, total, detail = "") {
      shown ||= isTerminal(STDERR) && process.env.TERM !== "dumb";
      if (shown) writeAll(STDERR, `\r\x1b[K${label} ${formatCount(done)}/${formatCount(total)} ${detail}`);
    },
    end() {
      if (shown) writeAll(STDERR, "\r\x1b[K");
    },
  };
}

export function withProgress<Result>(
  label: string,
  work: (update: Progress["update"]) => Promise<Result>,
): Promise<Result> {
  const { update, end } = progress(label);
  return work(update).finally(end);
}

export async function readStandardInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk);
  return Buffer.concat(chunks);
}
