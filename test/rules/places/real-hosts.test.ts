// The pinned programs themselves, against a scripted model. docs/agents.md says how to run these.

import { describe, expect, test, vi } from "vitest";
import { BUILT_INS } from "../../../src/analysis/hosts/built-ins.ts";
import { inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { writeFiles } from "../../support/cli.ts";
import { check, skillMd } from "../../support/skills.ts";

vi.setConfig({ testTimeout: 300_000 });

const HOSTS = [
  ["claude-code", ".claude/skills", "claude -p hi"],
  ["codex", ".codex/skills", "codex exec --skip-git-repo-check hi"],
  ["gemini-cli", ".gemini/skills", "GEMINI_CLI_TRUST_WORKSPACE=true gemini skills list --all 2>&1"],
] as const;

/** All that the host printed or sent to its model. */
function shownBy(id: string, command: string, files: object): Promise<string> {
  return inJail(id, inOrder({ text: "Done." }), async ({ project, run, requests }) => {
    writeFiles(project, files);
    const { stdout } = await run(["sh", "-c", command], { input: "" });
    return stdout + requests.map(({ body }) => body).join("\n");
  });
}

for (const [id, root, command] of HOSTS) {
  describe.skipIf(!isInstalled(id))(`the real ${id}`, () => {
    test("misses the skills that file/location reports, and ships the skills that are listed", async () => {
      const dirs = [
        `${root}/probe-plain`,
        `${root}/sea/probe-deep`,
        `${root}/.probe-dot`,
        `${root.slice(0, -1)}/probe-near`,
      ];
      const nameOf = (dir: string): string => dir.slice(dir.indexOf("probe-"));
      const files = Object.fromEntries(dirs.map((dir) => [`${dir}/SKILL.md`, skillMd({ name: nameOf(dir) })]));
      const shown = await shownBy(id, command, files);
      const reported = check("file/location", files).findings.map(({ skill }) => skill);
      expect(dirs.filter((dir) => !shown.includes(nameOf(dir))).sort()).toEqual(reported.sort());
      // Claude Code keeps some of its own from the model.
      const bundled = id === "claude-code" ? ["simplify", "loop"] : [...Object.values(BUILT_INS[id])[0]];
      expect(bundled.filter((name) => !shown.includes(name))).toEqual([]);
    });
  });
}

test.skipIf(!isInstalled("claude-code")).each(["simplify", "context"])(
  "in the real Claude Code, /%s runs a project's skill of that name",
  async (name) => {
    const files = { [`.claude/skills/${name}/SKILL.md`]: skillMd({ name, body: "Mind the ebb.\n" }) };
    expect(await shownBy("claude-code", `claude -p /${name}`, files)).toContain("Mind the ebb.");
  },
);
