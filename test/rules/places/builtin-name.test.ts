import { expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const at = (dir, more = {}) => ({ [`${dir}/SKILL.md`]: skillMd({ name: dir.split("/").at(-1), ...more }) });
const found = (files, settings = {}) =>
  check("catalog/builtin-name", files, settings).findings.map(({ severity, message }) => `${severity}: ${message}`);

test.each([
  [".claude/skills/verify", undefined, /^warning: In Claude Code this skill replaces the bundled skill `verify`$/],
  [".claude/skills/compact", undefined, /^warning: .*`\/compact` runs this skill instead/],
  [".gemini/skills/docs", undefined, /^warning: In Gemini CLI `\/docs` runs the built-in command/],
  [".codex/skills/imagegen", undefined, /^warning: In Codex the model is shown/],
  ["skills/review", "opencode,copilot-cli", /^warning: In OpenCode and Copilot CLI/],
  ["skills/debug", undefined, /^warning: In Claude Code/],
  ["skills/export", undefined, /^info: In Claude Code/],
])("%s clashes", (dir, target, message) => {
  expect(found(at(dir), { target })).toEqual([expect.stringMatching(message)]);
});

test.each([
  ".claude/skills/verify-tides",
  ".claude/skills/sea/verify",
  ".claude/skills",
  ".codex/skills/verify",
  ".agents/skills/verify",
  ".agents/skills/docs",
  ".kiro/skills/verify",
  "skills/research",
  ".system/skill-creator",
  "packages/bot/src/skills/verify",
  "skills",
])("%s does not", (dir) => {
  expect(found(at(dir))).toEqual([]);
});

test("each host goes by its own idea of the name", () => {
  expect(found(at(".claude/skills/tides", { name: "verify" }))).toEqual([]);
  expect(found(at(".claude/skills/verify", { name: "tides" }))).toHaveLength(1);
  expect(found(at(".gemini/skills/tides", { name: "docs" }))).toHaveLength(1);
});

test("a link installs a skill under the link's name", () => {
  const link = { ".claude/skills/verify": { symlink: "../../.agents/skills/tides" } };
  expect(found({ ...at(".agents/skills/tides"), ...link })).toEqual([expect.stringContaining("`verify`")]);
});

test.each(["sea", ".claude/skills/sea"])("the skills of the plugin in %s are namespaced", (root) => {
  const files = { ...at(`${root}/skills/verify`), [`${root}/.claude-plugin/plugin.json`]: '{ "name": "sea" }' };
  expect(found(files, { target: "claude-code" })).toEqual([]);
});

test("a skill that wants no command loses none, and a name can be allowed", () => {
  expect(found(at(".github/skills/review", { extra: "user-invocable: false\n" }))).toEqual([]);
  expect(found(at(".claude/skills/verify"), { options: { allow: ["verify"] } })).toEqual([]);
});

test("the help names the link through which a plugin's skill clashes", () => {
  const { findings } = check("catalog/builtin-name", {
    ...at("skills/docs"),
    ".claude-plugin/plugin.json": '{"name":"port"}',
    ".gemini/skills/docs": { symlink: "../../skills/docs" },
  });
  expect(findings).toMatchObject([{ help: expect.stringContaining("its link at .gemini/skills/docs") }]);
});
