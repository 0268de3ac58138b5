import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { runProcess, whyFailed } from "../../src/base/process/run.ts";

const node = (code: string): string[] => [process.execPath, "-e", code];
const FOREVER = "setInterval(() => {}, 1000)";

/** A zombie has ended, and waits only for a parent to notice. */
function isRunning(pid: string): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);
}

/** Starts a child in a session of its own, and prints its id. */
function detaching(more = ""): string {
  return `const child = require("child_process").spawn(process.execPath, ["-e", "${FOREVER}"],
    { detached: true, stdio: "inherit", ${more} }); child.unref(); console.log(child.pid);`;
}

/** Aborts at the first line. */
async function aborted(code: string, more = {}) {
  const controller = new AbortController();
  const lines: string[] = [];
  const onLine = (line: string): void => {
    lines.push(line);
    controller.abort();
  };
  return { lines, ...(await runProcess({ command: node(code), signal: controller.signal, onLine, ...more })) };
}

test("input goes in, and output and the exit code come back", async () => {
  const result = await runProcess({ command: "cat; echo oh >&2; exit 4", input: "héllo" });
  expect(result).toEqual({ ending: "exited", status: 4, stdout: "héllo", stderr: "oh\n" });
  expect(whyFailed(result)).toBe("exited with 4: oh");
});

test("lines are whole, the last one too", async () => {
  const [lines, errors] = [[], []];
  const command = "printf a; sleep 0.05; printf 'b\\nc'; printf d >&2; sleep 0.05; echo e >&2";
  await runProcess({ command, onLine: (line) => lines.push(line), onErrorLine: (line) => errors.push(line) });
  expect([lines, errors]).toEqual([["ab", "c"], ["de"]]);
});

test("a program may leave its input unread, or be absent", async () => {
  expect((await runProcess({ command: "true", input: "x".repeat(2 ** 22) })).status).toBe(0);
  expect((await runProcess({ command: ["no-such-program-here"] })).ending).toBe("unstarted");
});

test("the deadline ends a program that ignores signals", async () => {
  expect((await runProcess({ command: "trap '' TERM INT; sleep 600", seconds: 0.1 })).ending).toBe("timeout");
});

test("a daemon that holds the pipes ends with the program that started it", async () => {
  const { ending, stdout } = await runProcess({ command: node(detaching()) });
  expect(ending).toBe("exited");
  await expect.poll(() => isRunning(stdout.trim()), { timeout: 30_000 }).toBe(false);
});

test("an abort ends a grandchild that has its own session and an emptied environment", async () => {
  const { ending, lines } = await aborted(`${detaching("env: {}")} ${FOREVER}`);
  expect(ending).toBe("aborted");
  await expect.poll(() => isRunning(lines[0]), { timeout: 30_000 }).toBe(false);
});

test("a grace lets a program say its last words, and ends one that will not go", async () => {
  const on = (handler: string) => `process.on("SIGINT", () => { ${handler} }); console.log("up"); ${FOREVER}`;
  const polite = await aborted(on('console.log("bye"); process.exit()'), { graceSeconds: 600 });
  expect(polite).toMatchObject({ ending: "aborted", lines: ["up", "bye"] });
  expect((await aborted(on(""), { graceSeconds: 0.1 })).status).toBe("SIGKILL");
});

test("nothing starts after an abort", async () => {
  expect(await runProcess({ command: "echo", signal: AbortSignal.abort() })).toMatchObject({
    ending: "aborted",
    stdout: "",
  });
});

test("a flood is cut off, be it of lines or in one", async () => {
  expect((await runProcess({ command: "yes", mostOutput: 1e5 })).ending).toBe("flooded");
  expect((await runProcess({ command: "yes | tr -d '\\n'", mostOutput: 1e5, onLine() {} })).ending).toBe("flooded");
});

test("a wrapper gets the words as they are", async () => {
  const wrapper = "env WRAPPED='a b'";
  expect((await runProcess({ command: ["printf", "%s|", "$x 'y'", ""], wrapper })).stdout).toBe("$x 'y'||");
  expect((await runProcess({ command: 'echo "$WRAPPED"', wrapper })).stdout).toBe("a b\n");
});

test.skipIf(process.platform === "win32")(
  "output is not lost when this process stalls as the program exits",
  async () => {
    const stall = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    const stallTwice = () => {
      stall(1200);
      setImmediate(() => stall(1200));
    };
    const first = runProcess({ command: "echo first", onLine: stallTwice });
    const second = runProcess({ command: "sleep 0.9; echo answer" });
    stall(500);
    expect((await second).stdout).toBe("answer\n");
    await first;
  },
);
