// The rules about permissions, hooks and invocation, held against the pinned agents. docs/agents.md says how to run these.

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { inJail, isInstalled, type Jail } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { writeFiles } from "../../support/cli.ts";
import { check, skillMd } from "../../support/skills.ts";

vi.setConfig({ testTimeout: 600_000 });

const DONE = { text: "Done." };
const isReported = (id: string, files) => check(id, files).findings.length > 0;

/** Each is typed in a turn of its own, as grants last for a turn. */
function invoke(jail: Jail, names: string[], ...flags: string[]) {
  const input = names.map(
    (name) => `${JSON.stringify({ type: "user", message: { role: "user", content: `/${name}` } })}\n`,
  );
  const streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  return jail.run(["claude", "-p", "--permission-mode", "default", ...streams, ...flags], { input: input.join("") });
}

describe.skipIf(!isInstalled("claude-code"))("Claude Code", () => {
  test("aborts just the skills that frontmatter/allowed-tools reports", () =>
    inJail("claude-code", inOrder(DONE), async (jail) => {
      const cases = [
        ["Read", "ls | head -1; date"],
        ["Read", "sh bin/a.sh"],
        ["Read", "command -v sh"],
        ["Bash(command -v *)", "command -v sh"],
        ["Read", "git tag v1 || true"],
        ["Bash(find *)", "find bin -exec cat {} +"],
        ["Bash(find *)", "find bin -name gone -delete"],
        ['Bash("sh *")', "sh bin/a.sh"],
        ["Read", "date > out.txt"],
        ["Bash(sh bin/a.sh:*)", "sh bin/a.sh x 2>/dev/null || echo none"],
        ["Bash(sh bin/*)", "timeout 9 sh bin/a.sh"],
        ["Bash(sh:bin/a.sh:*)", "sh bin/a.sh"],
        ["Bash(sh bin/*:*)", "sh bin/a.sh"],
        ["Bash(sh:*, awk:*)", "sh bin/a.sh"],
        ["Bash(sh * | awk *)", "sh bin/a.sh | awk 1"],
        ["Bash(sh *)", "sh bin/a.sh | awk 1"],
        ["Bash(sh *)", "sh bin/a.sh $PORT"],
        ["Bash(sh *)", "sh bin/a.sh $(date)"],
        ["Bash", "sh bin/a.sh $(date) $PORT"],
        ["|\n  Read\n  Bash(sh *)", "sh bin/a.sh"],
      ].map(([tools, command], at) => {
        const text = skillMd({
          name: `s${at}`,
          extra: `allowed-tools: ${tools}\n`,
          body: `Ran ${at}: !\`${command}\`\n`,
        });
        return { at, label: `${tools} ${command}`, files: { [`.claude/skills/s${at}/SKILL.md`]: text } };
      });
      writeFiles(jail.project, Object.assign({ "bin/a.sh": "echo a\n" }, ...cases.map(({ files }) => files)));
      await invoke(
        jail,
        cases.map(({ at }) => `s${at}`),
      );
      const aborted = cases.filter(({ at }) => !jail.requests.some(({ body }) => body.includes(`Ran ${at}:`)));
      const reported = cases.filter(({ files }) => isReported("frontmatter/allowed-tools", files));
      expect(reported.map(({ label }) => label)).toEqual(aborted.map(({ label }) => label));
    }));

  test("runs just the hooks that frontmatter/hooks does not report", () =>
    inJail("claude-code", inOrder({ shell: "true" }, DONE), async (jail) => {
      const paths = [
        "${CLAUDE_SKILL_DIR}",
        ".",
        "$CLAUDE_PROJECT_DIR",
        "$PWD",
        "${CLAUDE_SKILL_DIR:-.}",
        "${CLAUDE_PLUGIN_ROOT}",
        ".claude/skills/tide-table",
      ];
      const filesOf = (commands: string[]) => ({
        ".claude/skills/tide-table/mark.sh": 'touch "ran-$1"\n',
        ".claude/skills/tide-table/SKILL.md": skillMd({
          extra: `hooks: ${JSON.stringify({ PreToolUse: [{ hooks: commands.map((command) => ({ type: "command", command })) }] })}\n`,
        }),
      });
      const commands = paths.map((folder, at) => `sh ${folder}/mark.sh ${at}`);
      writeFiles(jail.project, filesOf(commands));
      await invoke(jail, ["tide-table"]);
      const failed = commands.filter((_, at) => !fs.existsSync(path.join(jail.project, `ran-${at}`)));
      expect(commands.filter((one) => isReported("frontmatter/hooks", filesOf([one])))).toEqual(failed);
    }));

  test.each([
    ["", true],
    ["context: fork\nallowed-tools: AskUserQuestion\n", false],
  ])("with %j, offers AskUserQuestion: %s", (extra, offered) =>
    inJail("claude-code", inOrder(DONE), async (jail) => {
      writeFiles(jail.project, { ".claude/skills/tide-table/SKILL.md": skillMd({ extra }) });
      await invoke(jail, ["tide-table"], "--permission-prompt-tool", "stdio");
      const request = jail.requests.find(({ body }) => body.includes("next four tides"));
      expect(request.tools.includes("AskUserQuestion")).toBe(offered);
    }),
  );
});

test.skipIf(!isInstalled("codex"))("Codex hides a skill only for the switch under `policy`", () =>
  inJail("codex", inOrder(DONE), async (jail) => {
    const off = "allow_implicit_invocation: false\n";
    const skills = { placed: `policy:\n  ${off}`, top: off, inner: `interface:\n  ${off}`, unset: "policy:\n" };
    for (const [name, yaml] of Object.entries(skills)) {
      writeFiles(jail.project, {
        [`.agents/skills/${name}/SKILL.md`]: skillMd({ name, extra: "disable-model-invocation: true\n" }),
        [`.agents/skills/${name}/agents/openai.yaml`]: yaml,
      });
    }
    await jail.run(["codex", "exec", "--skip-git-repo-check", "Hello"], { input: "" });
    expect(Object.keys(skills).filter(jail.requests.at(-1).lists)).toEqual(["top", "inner", "unset"]);
  }),
);
