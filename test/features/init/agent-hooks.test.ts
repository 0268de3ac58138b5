import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cli, tempTree } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { repository } from "../gate/support.ts";
import { findProgram, installed, lacks, read } from "./support.ts";

const FILES = {
  "claude-code": ".claude/settings.json",
  codex: ".codex/hooks.json",
  "copilot-cli": ".github/hooks/skill-doctor.json",
  cursor: ".cursor/hooks.json",
  "gemini-cli": ".gemini/settings.json",
};
const init = (root, hosts = Object.keys(FILES).join(), ...flags) =>
  cli(root, ["init", "--agent-hook", hosts, ...flags]);
const commandsIn = (root, host): string[] =>
  [...read(root, FILES[host]).matchAll(/"(?:command|bash)": ?(".*?[^\\]")/g)].map(([, text]) => JSON.parse(text));
const nested = (event, ...commands) =>
  JSON.stringify({ hooks: { [event]: [{ matcher: "Write", hooks: commands.map((command) => ({ command })) }] } });

const PWSH = findProgram("pwsh");

for (const [name, shell] of [
  ["sh", ["/bin/sh", "-c"]],
  ["PowerShell", [PWSH, "-NoProfile", "-NonInteractive", "-Command"]],
] as const) {
  describe.skipIf(lacks(shell[0]))(`in ${name}`, () => {
    test.each(["claude-code", "codex", "gemini-cli"])("%s's hook finds the project's copy, or passes", (host) => {
      const root = path.join(
        tempTree({ ...installed("it's $here"), "it's $here/a/SKILL.md": skillMd({ body: "" }) }),
        "it's $here",
      );
      init(root, host);
      const run = () =>
        spawnSync(shell[0], [...shell.slice(1), commandsIn(root, host)[0]], {
          // Claude Code starts a hook wherever the agent last went.
          cwd: host === "claude-code" ? tempTree() : path.join(root, "a"),
          env: {
            PATH: path.dirname(process.execPath),
            HOME: tempTree(),
            CLAUDE_PROJECT_DIR: root,
            POWERSHELL_TELEMETRY_OPTOUT: "1",
            POWERSHELL_UPDATECHECK: "Off",
            DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
          },
          input: JSON.stringify({ cwd: root, tool_input: { file_path: "a/SKILL.md" } }),
          encoding: "utf8",
        });
      expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining("[body/empty]") });
      fs.rmSync(path.join(root, "node_modules"), { recursive: true });
      expect(run()).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("did not start") });
    });
  });
}

test("the hooks of an earlier release are upgraded in place, with their flags", () => {
  const fresh = tempTree(installed());
  init(fresh);
  // As in a fresh clone, nothing is installed.
  const root = tempTree({
    [FILES["claude-code"]]: nested(
      "PostToolUse",
      "fmt",
      '"$CLAUDE_PROJECT_DIR/node_modules/.bin/skill-doctor" hook --target pi',
    ),
    [FILES["gemini-cli"]]: nested("AfterTool", "node_modules/.bin/skill-doctor hook", "skill-doctor hook"),
  });
  init(root);
  expect(commandsIn(root, "claude-code")).toEqual(["fmt", `${commandsIn(fresh, "claude-code")} --target pi`]);
  expect(commandsIn(root, "gemini-cli")).toEqual([...commandsIn(fresh, "gemini-cli"), "skill-doctor hook; exit 0"]);
  expect(init(root).stdout).not.toMatch(/Created|Updated/);
});

test("a hook that its owner built on is kept, and another use of skill-doctor is no hook", () => {
  const own = nested("AfterTool", "node_modules/.bin/skill-doctor hook | tee log");
  const root = tempTree({
    [FILES["gemini-cli"]]: own,
    [FILES.codex]: nested("PostToolUse", "skill-doctor lint --fix"),
  });
  init(root);
  expect(read(root, FILES["gemini-cli"])).toBe(own);
  expect(commandsIn(root, "codex")).toEqual(["skill-doctor lint --fix", expect.stringMatching(/ hook$/)]);
});

test("a command of any name is added once", () => {
  const root = tempTree();
  init(root, undefined, "--command", "./check");
  expect(init(root, undefined, "--command", "./check").stdout).not.toMatch(/Created|Updated/);
});

test("the user is told what to trust", () => {
  const { stderr } = init(tempTree());
  for (const host of ["Claude Code", "Codex", "Copilot CLI", "Cursor", "Gemini CLI"]) {
    expect(stderr).toMatch(new RegExp(`${host} .* trust`));
  }
});

test("from a subfolder, Copilot's hook lies at the top and starts there", () => {
  const root = repository(installed("tools"));
  init(path.join(root, "tools"), "copilot-cli");
  expect(JSON.parse(read(root, FILES["copilot-cli"])).hooks.postToolUse).toMatchObject([{ cwd: "tools" }]);
});

test("another plugin of the same name is left alone", () => {
  const root = tempTree({ ".opencode/plugins/skill-doctor.js": "export const Mine = 1;" });
  expect(init(root, "opencode").status).toBe(2);
  expect(read(root, ".opencode/plugins/skill-doctor.js")).toBe("export const Mine = 1;");
});
