import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { BIN, cleanEnv, tempTree } from "../support/cli.ts";

test.each([
  ["--help", "stdout", 0],
  ["--version", "stdout", 0],
  ["evals run --help", "stdout", 0],
  ["help lint", "stdout", 0],
  ["rules", "stdout", 0],
  ["lint --no-such-flag", "stderr", 2],
  ["evals", "stderr", 2],
])("%s with nobody reading %s exits %i in silence", async (line, closed, code) => {
  const child = spawn(process.execPath, [BIN, ...line.split(" ")], { cwd: tempTree(), env: cleanEnv() });
  child[closed].destroy();
  const [said, [status]] = await Promise.all([
    child[closed === "stdout" ? "stderr" : "stdout"].toArray(),
    once(child, "exit"),
  ]);
  expect([said.join(""), status]).toEqual(["", code]);
});

test("the language server ends in silence when its editor stops reading", async () => {
  const child = spawn(process.execPath, [BIN, "lsp", "--stdio"], { cwd: tempTree(), env: cleanEnv() });
  child.stdout.destroy();
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  child.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  const [said, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([said.join(""), status]).toEqual(["", 1]);
});
