import { expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const at = (...dirs) => Object.fromEntries(dirs.map((dir) => [`${dir}/SKILL.md`, skillMd()]));
const found = (files, target?) => check("file/location", files, { target }).findings;
const plugin = (more = {}) => JSON.stringify({ name: "sea", ...more });

test.each([
  [".claude/skills/sea/tide-table", undefined, /^Claude Code never finds.*2 folders below \.claude\/skills/],
  ["app/.gemini/skills/sea/tide-table", undefined, /^Gemini CLI never/],
  [".agents/skills/sea/tide-table", "codex,gemini-cli", /^Gemini CLI never/],
  [".codex/skills/a/b/c/d/e/f/tide-table", undefined, /stops after 6 folders/],
  [".codex/skills/.sea/tide-table", undefined, /starts with a dot/],
  [".agents/skills/.tide-table", undefined, /^Codex, Gemini CLI.* never find .*dot/],
  [".claude/skills", undefined, /straight in \.claude\/skills/],
  [".claude/skills/synced", undefined, /reserved/],
  [".claude/skill/tide-table", undefined, /lies in \.claude\/skill, and skills are read from \.claude\/skills/],
  [".github/Skills/tide-table", undefined, /^Copilot CLI never/],
  [".claude/tide-table", undefined, /lies in \.claude,/],
  [".claude", undefined, /lies in \.claude,/],
])("%s is out of reach", (dir, target, message) => {
  expect(found(at(dir), target)).toMatchObject([{ file: `${dir}/SKILL.md`, message: expect.stringMatching(message) }]);
});

test.each([
  [".claude/skills/.tide-table", undefined],
  [".codex/skills/sea/tide-table", undefined],
  [".codex/skills/.system/tide-table", undefined],
  [".agents/skills/sea/tide-table", undefined],
  [".claude/skills/sea/tide-table", "opencode"],
  [".claude/skills/sea/tide-table", "codex"],
  [".claude/skills/_parked/tide-table", undefined],
  [".claude/skills/archive/tide-table", undefined],
  [".claude/skills/synced/account/tide-table", undefined],
  [".claude/skills-disabled/tide-table", undefined],
  [".claude/worktrees/x/.claude/skills/tide-table", undefined],
  [".opencode/skill/tide-table", undefined],
  [".gemini/skills", undefined],
  [".github/tide-table", undefined],
  ["skills/sea/tide-table", "claude-code"],
])("%s is left alone, with the target %s", (dir, target) => {
  expect(found(at(dir), target)).toEqual([]);
});

test("a shared folder is judged for a host that the project has set up", () => {
  const files = { ...at(".agents/skills/sea/tide-table"), ".gemini/settings.json": "{}" };
  expect(found(files)).toMatchObject([{ data: { hosts: ["gemini-cli"] } }]);
});

test.each([
  ["a link", { ".claude/skills/tides": { symlink: "sea/tide-table" } }],
  ["a linked file", { ".claude/skills/tides/SKILL.md": { symlink: "../sea/tide-table/SKILL.md" } }],
  ["a copy", at(".claude/skills/tide-table")],
  ["an outer skill", at(".claude/skills/sea")],
  ["its own manifest", { ".claude/skills/sea/.claude-plugin/plugin.json": plugin({ skills: "./tide-table" }) }],
  ["the project's manifest", { ".claude-plugin/plugin.json": plugin({ skills: ["./.claude/skills/sea"] }) }],
])("%s accounts for a deep skill", (_, more) => {
  expect(found({ ...at(".claude/skills/sea/tide-table"), ...more })).toEqual([]);
});

test("a plugin is found only directly in the skills folder", () => {
  const inside = (root) => ({ ...at(`${root}/skills/tide-table`), [`${root}/.claude-plugin/plugin.json`]: plugin() });
  expect(found(inside(".claude/skills/sea"))).toEqual([]);
  expect(found(inside(".claude/skills/vendor/sea"))).toHaveLength(1);
});

test("a skill is judged by the links that install it", () => {
  const source = at("src/sea/tide-table");
  const file = { symlink: "../../../src/sea/tide-table/SKILL.md" };
  expect(found({ ...source, ".codex/skills/tide-table/SKILL.md": file })[0].message).toMatch(/^Codex.*link to a file/);
  expect(found({ ...source, ".claude/skills/tide-table/SKILL.md": file })).toEqual([]);
  expect(found({ ...source, ".claude/skills": { symlink: "../src" } })[0].message).toMatch(/skills\/sea\/tide-table/);
  expect(found({ ...source, ".claude/skills": { symlink: "../src/sea" } })).toEqual([]);
});

test("a SKILL.md at the top hides the others from a host that stops there", () => {
  expect(found(at(".github/skills"))).toEqual([]);
  expect(found(at(".github/skills", ".github/skills/tide-table"))).toMatchObject([
    { file: ".github/skills/SKILL.md", message: expect.stringContaining("the skills beside this file") },
  ]);
});

test("skills saved as lone files are reported together, and a page is not", () => {
  const inFolder = (root) => ({
    ...at(`${root}/a`, `${root}/b`),
    [`${root}/knots.md`]: skillMd({ name: "knots" }),
    [`${root}/moorings.md`]: skillMd({ name: "moorings" }),
    [`${root}/notes.md`]: "# Notes\n",
  });
  expect(found(inFolder(".claude/skills"))).toMatchObject([{ file: ".claude/skills/knots.md" }]);
  const commanded = { ...inFolder(".claude/skills"), ".claude/commands/knots.md": "Follow ../skills/knots.md.\n" };
  expect(found(commanded)).toMatchObject([{ file: ".claude/skills/moorings.md" }]);
  expect(found(inFolder(".pi/skills"))).toEqual([]);
});
