import { describe, expect, it } from "vitest";
import { frontmatterData } from "../../src/skill/facts/frontmatter-data.ts";
import { MemoryTree } from "../../src/skill/memory-tree.ts";
import { hooksIn } from "../../src/skill/plugins/hooks.ts";
import { agentsOf, commandsOf, hooksOf, serversOf } from "../../src/skill/plugins/parts.ts";
import { declaredPaths, pluginAt, pluginOf } from "../../src/skill/plugins/plugin.ts";
import { Repo } from "../../src/skill/repo.ts";
import { skillMd, skillOf } from "../support/skills.ts";

const json = JSON.stringify;
const MANIFEST = ".claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const pluginIn = (files, root = "/p") => pluginAt(new Repo(new MemoryTree("/p", files), "/p"), root);
const written = ({ file, span }) => file.text.slice(span.start, span.end);

describe("the plugin of a skill", () => {
  it.each([
    ["a manifest", { [MANIFEST]: json({ name: "coast" }) }, "skills/tides"],
    ["a listed folder", { [MANIFEST]: json({ name: "coast", skills: "./sea" }) }, "sea/tides"],
    ["a marketplace alone", { [MARKETPLACE]: json({ plugins: [{ name: "coast", source: "./a" }] }) }, "a/skills/tides"],
    ["a skill at the root", { [`a/${MANIFEST}`]: json({ name: "coast" }) }, "a"],
    ["an entry for one skill", { [MARKETPLACE]: json({ plugins: [{ name: "coast", source: "./a" }] }) }, "a"],
    ["an extension", { "gemini-extension.json": json({ name: "coast" }) }, "skills/tides"],
    [
      "Codex's marketplace",
      { ".agents/plugins/marketplace.json": json({ plugins: [{ name: "coast", source: { path: "./a" } }] }) },
      "a/skills/tides",
    ],
    [
      "a bare source under pluginRoot",
      { [MARKETPLACE]: json({ metadata: { pluginRoot: "./all" }, plugins: [{ name: "coast", source: "a" }] }) },
      "all/a/skills/tides",
    ],
  ])("is found through %s", async (_, files, dir) => {
    expect(pluginOf(await skillOf({ ...files, [`${dir}/SKILL.md`]: skillMd() }))?.name).toBe("coast");
  });

  it("is not the plugin whose repository merely uses the skill", async () => {
    const files = { [MANIFEST]: json({ name: "coast" }), ".claude/skills/tides/SKILL.md": skillMd() };
    expect(pluginOf(await skillOf(files))).toBeUndefined();
  });
});

describe("what a plugin holds", () => {
  it("goes by its manifest's name before its entry's", () => {
    const marketplace = json({ plugins: [{ name: "outer", source: "./" }] });
    expect(pluginIn({ [MANIFEST]: json({ name: "inner" }), [MARKETPLACE]: marketplace }).names).toEqual([
      "inner",
      "outer",
    ]);
  });

  it("says what each path leads to, and looks up none outside", () => {
    const skills = ["./sea", "./sea/a.md", "./gone", "../b"];
    const plugin = pluginIn({ [`a/${MANIFEST}`]: json({ skills }), "a/sea/a.md": "", "b/x": "" }, "/p/a");
    expect(declaredPaths(plugin).map(({ found }) => found)).toEqual(["folder", "file", "absent", "outside"]);
  });

  it("names agents by their frontmatter, and commands by their files", () => {
    const part = "---\nname: pilot\n---\n";
    const plugin = pluginIn({ [MANIFEST]: "{}", "agents/crew/a.md": part, "commands/boat/moor.md": part });
    expect([...agentsOf(plugin), ...commandsOf(plugin)].map(({ name }) => name)).toEqual(["crew:pilot", "boat:moor"]);
  });

  it("finds hooks and servers in files and in the manifest, with their places", () => {
    const on = (command) => ({ Stop: [{ hooks: [{ type: "command", command }] }] });
    const plugin = pluginIn({
      [MANIFEST]: json({ hooks: ["./more.json", on("c")], mcpServers: { buoys: { url: "https://example.com" } } }),
      "hooks/hooks.json": json({ description: "x", hooks: on("a") }),
      "more.json": json(on("b")),
      ".mcp.json": json({ charts: { command: "node" } }),
    });
    expect(hooksOf(plugin).map(({ action }) => written(action))).toEqual(['"a"', '"b"', '"c"']);
    expect(serversOf(plugin).map(({ name }) => name)).toEqual(["charts", "buoys"]);
  });

  it.each(["{", "null", "[1]", '{"skills":7,"hooks":[[]],"mcpServers":[null]}'])("survives the manifest %s", (text) => {
    const plugin = pluginIn({ [MANIFEST]: text });
    expect([plugin.name, declaredPaths(plugin), hooksOf(plugin), serversOf(plugin)]).toEqual(["p", [], [], []]);
  });

  it("reads a skill's own hooks the same way", async () => {
    const extra = "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - command: ./guard.sh\n";
    const { entry } = await skillOf({ "a/SKILL.md": skillMd({ extra }) });
    const [hook] = hooksIn(frontmatterData(entry).get("hooks"));
    expect([hook.event, hook.matcher, written(hook.action)]).toEqual(["PreToolUse", "Bash", "./guard.sh"]);
  });
});
