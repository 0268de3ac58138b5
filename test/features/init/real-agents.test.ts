// The hooks that `init` writes, in the pinned agents. docs/agents.md says how to run these.

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { cli, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { git } from "../gate/support.ts";
import { installed } from "./support.ts";

vi.setConfig({ testTimeout: 600_000 });

/** How each is started by a user who has trusted the hook, and what its tool says of a write that worked. */
const HOSTS = {
  "claude-code": { start: "claude -p --permission-mode acceptEdits", saved: "File created successfully" },
  codex: {
    start: "cd skills && codex exec --sandbox danger-full-access --dangerously-bypass-hook-trust",
    saved: "Script completed",
  },
  "copilot-cli": { start: "cd skills && copilot --model gpt-4.1 --allow-all-tools", saved: "Created file" },
  "gemini-cli": {
    start: "GEMINI_CLI_TRUST_WORKSPACE=true gemini --approval-mode yolo",
    saved: "Successfully created",
  },
  opencode: { start: "cd skills && opencode run --title test", saved: "Wrote file successfully" },
};
const ALL = Object.keys(HOSTS).join();

const EDITS = {
  "skills/empty/SKILL.md": skillMd({ name: "empty", description: "Feeds hens. Use when asked about grain.", body: "" }),
  "skills/untested/SKILL.md": skillMd({ name: "untested" }),
  "skills/notes.txt": "Not a skill.\n",
};
const count = (text: string, part: string): number => text.split(part).length - 1;

/** Has the agent make the three edits, and gives the model's request after each. */
function edit(id: string, hooks: string, { flags = [] as string[], isMissing = false } = {}) {
  let project = "";
  const writes = () => Object.entries(EDITS).map(([file, content]) => ({ write: `${project}/${file}`, content }));
  return inJail(
    id,
    (request) => inOrder(...writes(), { text: "Done." })(request),
    async (jail) => {
      project = jail.project;
      git(project, "init", "-q");
      writeFiles(project, installed());
      // Copilot CLI makes no folders.
      for (const file of Object.keys(EDITS)) fs.mkdirSync(path.join(project, path.dirname(file)), { recursive: true });
      expect(cli(project, ["init", "--agent-hook", hooks, ...flags]).status).toBe(0);
      if (isMissing) fs.rmSync(path.join(project, "node_modules"), { recursive: true });
      writeFiles(jail.home, { ".copilot/config.json": JSON.stringify({ trustedFolders: [project] }) });
      if (id === "codex")
        fs.appendFileSync(
          path.join(jail.home, ".codex/config.toml"),
          `\n[projects."${project}"]\ntrust_level = "trusted"\n`,
        );

      const { status, stderr } = await jail.run(["sh", "-c", HOSTS[id].start], { input: "Write the skills." });
      expect(status, stderr).toBe(0);
      const after = [1, 2, 3].map((edits) => jail.requests.find(({ results }) => results.length === edits));
      for (const result of after[2].results) expect(result).toContain(HOSTS[id].saved);
      expect(after[2].body).not.toContain('"is_error":true');
      expect(Object.keys(EDITS).filter((file) => !fs.existsSync(path.join(project, file)))).toEqual([]);
      return after.map(({ body }) => body);
    },
  );
}

function expectFindingsOnce([afterError, afterWarning, afterOther]: string[]): void {
  expect(count(afterError, "[body/empty]")).toBe(1);
  expect(count(afterWarning, "skill-doctor found 0 errors and 1 warning")).toBe(1);
  expect(afterWarning).toMatch(/untested\/SKILL\.md:2:7: warning: /);
  expect(count(afterOther, "skill-doctor found")).toBe(2);
}

for (const id of Object.keys(HOSTS)) {
  describe.skipIf(!isInstalled(id))(id, () => {
    test("hears of errors, and of warnings alone, once, with every host's hook set up", async () => {
      expectFindingsOnce(await edit(id, ALL));
    });

    test.each([
      ["the project's copy", []],
      ["the command", ["--command", "skill-doctor"]],
    ])("edits as usual where %s is not installed", async (_, flags) => {
      const [, , last] = await edit(id, ALL, { flags, isMissing: true });
      expect(last).not.toMatch(/skill-doctor (?:found|did not start)|skill-doctor: (?:command )?not found/);
    });

    if (id === "copilot-cli") {
      test("hears of them through Claude Code's hook alone", async () => {
        expectFindingsOnce(await edit(id, "claude-code"));
      });
    }
  });
}
