import { describe, expect, test } from "vitest";
import { grantsIn, toolRule } from "../../../src/analysis/permissions/grants.ts";
import { inlineCommands } from "../../../src/analysis/permissions/inline-commands.ts";
import { TextFile } from "../../../src/skill/text-file.ts";
import { skillMd } from "../../support/skills.ts";

const fileOf = (text: string) => new TextFile("/project/SKILL.md", Buffer.from(text));

describe("a list of tools", () => {
  test.each([
    ["Read Bash(git log *),Grep", ["Read", "Bash(git log *)", "Grep"]],
    ["[Read, 'Bash(a, b)', Read]", ["Read", "Bash(a, b)", "Read"]],
    ["\n  - Read Grep\n  - Bash(ls:*)\n  - 3", ["Read", "Grep", "Bash(ls:*)"]],
    [">\n  Read\n  Grep", ["Read", "Grep"]],
    ["Bash(ls Read", ["Bash(ls Read"]],
    ["Bash(echo (a) b)", ["Bash(echo (a)", "b)"]],
    ["", []],
  ])("%j is split as Claude Code splits it, and each entry is placed", (value, entries) => {
    const file = fileOf(skillMd({ extra: `tools: ${value}\n` }));
    const grants = grantsIn(file, "tools");
    expect(grants.map(({ text }) => text)).toEqual(entries);
    expect(grants.map(({ start, end }) => file.text.slice(start, end))).toEqual(entries);
    expect(new Set(grants.map(({ start }) => start)).size).toBe(entries.length);
  });

  test("an entry that is not typed as it is read has the span of the value", () => {
    const file = fileOf(skillMd({ extra: "tools: |\n  Read\n  Grep\n" }));
    const [{ text, start, end }] = grantsIn(file, "tools");
    expect([text, file.text.slice(start, end)]).toEqual(["Read\nGrep", "|\n  Read\n  Grep"]);
  });

  test.each([
    ["Bash(git log:*)", "Bash", "git log:*"],
    ["Bash(*)", "Bash", undefined],
    ["Bash()", "Bash", undefined],
    ["mcp__tides__read", "mcp__tides__read", undefined],
    ["Bash(ls", "Bash(ls", undefined],
  ])("%s names a tool and a pattern", (text, tool, pattern) => {
    expect(toolRule(text)).toEqual({ text, tool, pattern });
  });
});

describe("inline commands", () => {
  test.each([
    ["Today: !`date`", ["date: claude-code opencode"]],
    ["(!`date`)", ["date: opencode"]],
    ["Type `a !` and `b`", ["and: opencode"]],
    ["<!-- !`date` -->\n\n```sh\n!`pwd`\n```", ["date: claude-code opencode", "pwd: claude-code opencode"]],
    ["!`date\npwd`", ["date\npwd: claude-code opencode"]],
    ["```!\ndate\npwd\n```", ["date\npwd: claude-code"]],
    ["```!\ndate", []],
    ["~~~!\ndate\n~~~", []],
    ["!` `", []],
  ])("in %j", (body, expected) => {
    const found = inlineCommands(fileOf(skillMd({ body })));
    expect(found.map(({ command, hosts }) => `${command}: ${hosts.join(" ")}`)).toEqual(expected);
  });

  test("the span holds the marks, and the frontmatter is not searched", () => {
    const file = fileOf(skillMd({ description: "Runs !`pwd`", body: "Today: !`date`" }));
    expect(inlineCommands(file).map(({ start, end }) => file.text.slice(start, end))).toEqual(["!`date`"]);
  });
});
