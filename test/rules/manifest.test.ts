import { describe, expect, test } from "vitest";
import { check, skillMd } from "../support/skills.ts";

const json = JSON.stringify;
const skills = (...dirs) =>
  Object.fromEntries(dirs.map((dir) => [`${dir}/SKILL.md`, skillMd({ name: dir.split("/").at(-1) })]));
const manifest = (more = {}, at = ".claude-plugin") => ({ [`${at}/plugin.json`]: json({ name: "coast", ...more }) });
const market = (...plugins) => ({ ".claude-plugin/marketplace.json": json({ name: "harbour", plugins }) });
const entry = (more = {}) => ({ name: "coast", source: "./", ...more });
const found = (files, settings = {}) => check("catalog/manifest", files, settings).findings;
const said = (files) => found(files).map(({ message, help }) => `${message}. ${help}`);
const TWO = skills("skills/tides", "skills/knots");

describe("a fault in a manifest is reported once", () => {
  test.each([
    ["a dead path", manifest({ skills: ["./sea/tides"] }), /does not exist.*Did you mean `\.\/skills\/tides`/],
    ["a dead agent", manifest({ agents: ["./agents/pilot.md"] }), /`agents` does not exist/],
    ["dead hooks", manifest({ hooks: "./hooks.json" }), /`hooks` does not exist/],
    ["files for folders", manifest({ skills: Object.keys(TWO).map((one) => `./${one}`) }), /is a file.*1 more path/],
    ["a bare path", manifest({ skills: "skills" }), /refuses to install.*Write `\.\/skills`/],
    ["a glob", manifest({ skills: ["./skills/*"] }), /literally/],
    ["a way out", manifest({ skills: ["./../skills"] }), /leaves the plugin/],
    ["a folder of agents", { ...manifest({ agents: "./agents" }), "agents/a.md": "x" }, /only `\.md` files/],
    ["a folder with no skill", { ...manifest({ skills: "./docs" }), "docs/a.md": "x" }, /holds no SKILL\.md/],
    ["objects", manifest({ skills: [{ name: "tides" }] }), /other than paths/],
    ["bad JSON", { ".claude-plugin/plugin.json": '{"name": "coast",}' }, /not valid JSON.*comma/],
    ["a bad marketplace", { ".claude-plugin/marketplace.json": "{" }, /not valid JSON/],
    ["a dead source", market(entry(), entry({ name: "hills", source: "./hills" })), /cannot install `hills`/],
    ["a kind of source for one", market(entry({ source: "github", repo: "a/b" })), /"source": "github", "repo"/],
    ["a source that climbs", market(entry({ source: "../hills" })), /leaves the marketplace's folder/],
    [
      "a plugin that is not offered",
      {
        ...market(entry({ source: "./all/a" })),
        ...skills("all/a/skills/x", "all/b/skills/y", "all/b/skills/z"),
        ...manifest({ name: "b" }, "all/b/.claude-plugin"),
      },
      /beside `\.\/all\/b` but not that one/,
    ],
    ["a skill that no entry offers", market(entry({ source: "./skills/tides" })), /beside `\.\/skills\/knots`/],
    ["a bare source", { ...market(entry({ source: "hills" })), "hills/a.md": "x" }, /does not start with/],
    [
      "a path under pluginRoot",
      {
        ".claude-plugin/marketplace.json": json({
          metadata: { pluginRoot: "./all" },
          plugins: [entry({ source: "./hills" })],
        }),
        "all/hills/a.md": "x",
      },
      /only before a bare name.*Write `\.\/all\/hills`/,
    ],
    ["two manifests", { ...manifest(), ...market(entry({ strict: false, skills: "./skills" })) }, /conflicts/],
    ["Codex's dead path", manifest({ skills: "./sea" }, ".codex-plugin"), /nothing is loaded/],
    [
      "a plugin with no skill of its own",
      { ...market(entry(), entry({ name: "hills", source: "./hills", commands: "./walks" })), "hills/a.md": "x" },
      /`commands` does not exist/,
    ],
  ])("%s", (_, files, words) => {
    expect(said({ ...TWO, ...files })).toEqual([expect.stringMatching(words)]);
  });

  test("at the path itself", () => {
    const text = '{\n  "skills": [\n    "./gone"\n  ]\n}';
    const [{ file, line, column }] = found({ ...TWO, ".claude-plugin/plugin.json": text });
    expect([file, line, column]).toEqual([".claude-plugin/plugin.json", 3, 5]);
  });

  test("only for a target that reads the manifest", () => {
    const files = { ...TWO, ...manifest({ skills: "./gone" }) };
    expect(["codex", "claude-code"].map((target) => found(files, { target }).length)).toEqual([0, 1]);
  });
});

describe("a skill is left out", () => {
  const where = (files) => found(files).map(({ file }) => file);

  test.each([
    ["of the root's list", { ...TWO, ...market(entry({ skills: ["./skills/tides"] })) }, "skills/knots"],
    ["of its neighbours' list", { ...skills("sea/a", "sea/b"), ...manifest({ skills: ["./sea/a"] }) }, "sea/b"],
    ["a level too deep", { ...skills("skills/a", "skills/sea/b"), ...manifest() }, "skills/sea/b"],
    ["below a stray SKILL.md", { ...skills("skills", "skills/b"), ...manifest() }, "skills/b"],
    ["at the root, with no list", { ...skills("b"), ...manifest() }, "b"],
    ["in a misspelt folder", { ...skills("skill/b"), ...manifest() }, "skill/b"],
    ["of a plugin with nothing else", { ...skills(".claude/skills/b"), ...manifest() }, ".claude/skills/b"],
    ["beside the manifest", { ...skills(".claude-plugin/skills/b"), ...manifest() }, ".claude-plugin/skills/b"],
  ])("%s", (_, files, dir) => {
    expect(where(files)).toEqual([`${dir}/SKILL.md`]);
  });

  test("with many of its folder, in one finding", () => {
    const files = { ...skills(...["a", "b", "c", "d"].map((name) => `skills/sea/${name}`)), ...manifest() };
    expect(said(files)).toEqual([expect.stringMatching(/^4 skills in `\.\/skills\/sea`/)]);
  });

  test("by a rename, which is one finding", () => {
    const files = { ...TWO, ...market(entry({ skills: ["./skills/tides", "./skills/ropes"] })) };
    expect(where(files)).toEqual([".claude-plugin/marketplace.json"]);
  });
});

test.each([
  ["a manifest's list, which adds", { ...TWO, ...manifest({ skills: ["./skills/tides"] }), ...market(entry()) }],
  [
    "skills shared among entries",
    { ...TWO, ...market(entry({ skills: ["./skills/tides"] }), entry({ name: "rope", skills: ["./skills/knots"] })) },
  ],
  [
    "a skill that another plugin links to",
    {
      ...TWO,
      ...market(entry({ skills: ["./skills/tides"] }), entry({ name: "rope", source: "./rope" })),
      "rope/skills/knots": { symlink: "../../skills/knots" },
    },
  ],
  ["a remote source", { ...TWO, ...market(entry({ source: { source: "github", repo: "a/b" }, skills: ["./x"] })) }],
  ["what a build writes", { ...TWO, ...manifest({ skills: "./dist/skills" }), ".gitignore": "dist/\n" }],
  ["a submodule", { ...TWO, ...market(entry({ source: "./far" })), ".gitmodules": "[submodule]\n\tpath = far\n" }],
  ["names in some tool's plugin.json", { ...TWO, "plugin.json": json({ name: "coast", skills: ["tides"] }) }],
  ["a command's twin", { ...skills("skills/for-codex/b"), "commands/b.md": "x", ...manifest() }],
  ["a withheld group", { ...skills("skills/a", "skills/deprecated/b"), ...manifest() }],
  ["a list that picks", { ...skills("skills/sea/a", "skills/own/b"), ...manifest({ skills: ["./skills/sea/a"] }) }],
  ["the repository's own skill", { ...TWO, ...skills(".claude/skills/release"), ...manifest() }],
  ["the own skill of a plugin of commands", { ...skills(".claude/skills/b"), "commands/a.md": "x", ...manifest() }],
  [
    "a sample plugin that is not offered",
    {
      ...market(entry({ source: "./all/a" })),
      ...skills("all/a/skills/x", "all/example/skills/y"),
      ...manifest({ name: "b" }, "all/example/.claude-plugin"),
    },
  ],
  [
    "what the README calls retired",
    { ...TWO, ...market(entry({ source: "./skills/tides" })), "README.md": "`knots` is deprecated.\n" },
  ],
  ["a skill inside a skill", { ...skills("skills/a", "skills/a/parts/b"), ...manifest() }],
  ["nested skills for Codex", { ...skills("skills/sea/b"), ...manifest({ skills: "./skills/" }, ".codex-plugin") }],
])("passes %s", (_, files) => {
  expect(said(files)).toEqual([]);
});
