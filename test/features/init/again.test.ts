import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cli, tempTree, writeFiles } from "../../support/cli.ts";
import { repository } from "../gate/support.ts";
import { installed, read } from "./support.ts";

const FLAGS = ["init", "--vscode", "--git-hook", "--agent-hook", "claude-code,copilot-cli,gemini-cli,opencode"];
const FILES = [
  ".vscode/tasks.json",
  ".git/hooks/pre-commit",
  ".claude/settings.json",
  ".github/hooks/skill-doctor.json",
  ".gemini/settings.json",
  ".opencode/plugins/skill-doctor.js",
];
const HERE = ["--command", 'node "/opt/a clone/bin/skill-doctor.js"'];
const GIVEN = ["--command", "pnpm exec skill-doctor"];

/** The files after a run with each list of flags, in a project with its own copy. */
function after(...runs: string[][]): string[] {
  const root = repository(installed());
  for (const flags of runs) expect(cli(root, [...FLAGS, ...flags]).status).toBe(0);
  return FILES.map((file) => read(root, file));
}

test("one machine's path gives way to the project's copy", () => {
  const plain = (texts) => texts.map((text) => text.replace("; exit 0", ""));
  expect(plain(after(HERE, []))).toEqual(plain(after([])));
});

test("--command replaces what was found before, and is then kept", () => {
  const fresh = after(GIVEN);
  expect(after(HERE, GIVEN)).toEqual(fresh);
  expect(after([], GIVEN, GIVEN, [])).toEqual(fresh);
});

test("a command that begins with our name is not doubled", () => {
  const flags = ["--command", "skill-doctor --no-color"];
  expect(after(flags, flags)).toEqual(after(flags));
});

test("a kept workflow that was written for another folder is pointed out", () => {
  const root = repository({ "a/notes.md": "", "b/notes.md": "" });
  const run = (folder) => cli(path.join(root, folder), ["init", "--workflow"]).stderr;
  expect(run("a") + run("a")).not.toContain("Check that it gates");
  expect(run("b")).toContain("Check that it gates ./b");
});

test.each([
  ['{ "hooks": {}, "hooks": { "Stop": [] } }', "`hooks` twice"],
  ['{ "hooks": { "PostToolUse": [], "PostToolUse": [] } }', "`PostToolUse` twice"],
])("%s is refused, since the host would not read the hook", (settings, why) => {
  const root = tempTree({ ".claude/settings.json": settings });
  const run = cli(root, ["init", "--agent-hook", "claude-code"]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(why) });
  expect(read(root, ".claude/settings.json")).toBe(settings);
});

test("what keeps a hook from being written, or from running, is named", () => {
  const root = tempTree({ ".claude": "" });
  const run = () => cli(root, ["init", "--agent-hook", "claude-code"]).stderr;
  expect(run()).toContain(".claude is a file");
  fs.rmSync(path.join(root, ".claude"));
  writeFiles(root, { ".claude/settings.json": '{ "disableAllHooks": true }' });
  expect(run()).toContain("will not run");
});
