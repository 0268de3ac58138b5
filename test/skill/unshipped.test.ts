import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { commit, git, repository, skill } from "../features/gate/support.ts";
import { cli, tempTree, writeFiles } from "../support/cli.ts";
import { projectOf, skillMd } from "../support/skills.ts";

const S = skillMd();
const SHIPPED = { "skills/tide/SKILL.md": S };
const plugin = (manifest = {}) => ({ ".claude-plugin/plugin.json": JSON.stringify({ name: "harbour", ...manifest }) });
const market = (...plugins) => ({ ".claude-plugin/marketplace.json": JSON.stringify({ plugins }) });

/** Why the skill in `dir` is passed over, or "checked". */
async function fateOf(dir, files = {}, paths = ["."]) {
  const project = await projectOf({ ...SHIPPED, [posix.join(dir, "SKILL.md")]: S, ...files });
  const { locations, passedOver } = project.discover(paths);
  const isIt = (one) => project.show(one.dir) === dir;
  return locations.some(isIt) ? "checked" : passedOver.find(isIt)?.reason;
}

describe("what does not ship is passed over", () => {
  test.each([
    ["tools/fixtures/bare", {}, "fixture"],
    ["src/__fixtures__/bare", {}, "fixture"],
    ["pkg/testdata/app/.claude/skills/bare", {}, "fixture"],
    ["tests/broken", {}, "fixture"],
    ["tests/sample/skills/bare", { "tests/sample/.claude-plugin/plugin.json": "{}" }, "fixture"],
    ["template", plugin({ skills: ["./skills/"] }), "template"],
    ["_template", { "_template/SKILL.md": skillMd({ description: "<what it does>" }) }, "template"],
    ["templates/starter", { "templates/starter/SKILL.md": skillMd({ name: "Skill Name" }) }, "template"],
    ["catalog/TEMPLATE", { "catalog/ports/SKILL.md": S }, "template"],
    ["templates/_template", {}, "template"],
    ["starter/{{cookiecutter.name}}", {}, "template"],
    ["docs/de/skills/tide", plugin(), "translation"],
    ["skills-zh/tide", market({ source: "./", skills: ["./skills/tide"] }), "translation"],
    ["examples/minimal", { "gemini-extension.json": "{}" }, "example"],
    ["archive/moorings", { "package.json": '{"pi":{"skills":["./skills"]}}' }, "retired"],
  ])("%s", async (dir, files, reason) => {
    expect(await fateOf(dir, files)).toBe(reason);
  });
});

describe("what ships is checked, whatever its folders are called", () => {
  test.each([
    ["skills/fixtures/bare", plugin()],
    ["skills/template", plugin()],
    [".claude/skills/tests/bare", {}],
    ["tests/fixtures/bare", plugin({ skills: "./tests/fixtures" })],
    ["tests/fixtures/bare", plugin({ skills: ["./tests/*/bare"] })],
    ["tests/fixtures/bare", market({ source: "./", skills: ["./tests/fixtures/bare"] })],
    ["examples/demo/skills/bare", market({ source: "./examples/demo" })],
    ["examples/demo/skills/bare", market({ source: { source: "local", path: "./examples/demo" } })],
    ["tests/fixtures/bare", { ".claude/skills/bare": { symlink: "../../tests/fixtures/bare" } }],
    ["tests/fixtures/bare", { ".agents/skills": { symlink: "../tests/fixtures" } }],
    ["tests/fixtures/bare", { "skills/bare/SKILL.md": { symlink: "../../tests/fixtures/bare/SKILL.md" } }],
    ["test/unit", { "build/bundle/SKILL.md": S }],
    ["plugins/docs/skills/write", { ...plugin(), "plugins/docs/.claude-plugin/plugin.json": "{}" }],
    ["e2e/.claude/skills/record", plugin()],
    ["src/templates/skills/review", {}],
    ["examples/minimal", { "package.json": "{}" }],
    ["examples/minimal", { ".claude-plugin/plugin.json": "{ broken" }],
    ["docs/de/skills/tide", {}],
    ["ai/prompts", plugin()],
    ["packages/evals/skills/grade", {}],
    ["skills/tide/examples/ports", market({ source: "./", skills: ["./skills/tide/examples/ports"] })],
    ["templates/todo", { "templates/todo/SKILL.md": skillMd({ description: "TODO list keeper. Use when asked." }) }],
    [".pi/skills/tide", plugin()],
    ["extra/moorings", plugin()],
  ])("%s %j", async (dir, files) => {
    expect(await fateOf(dir, files)).toBe("checked");
  });
});

test("a fixture is checked when it is named, or is all there is", async () => {
  const dir = "tests/fixtures/bare";
  for (const paths of [[dir], [`${dir}/SKILL.md`], ["tests"], [".", "tests/fixtures"], ["tests/fixtures", "."]]) {
    expect(await fateOf(dir, {}, paths), paths.join(" ")).toBe("checked");
  }
});

test("the report says what was passed over, and a suppression for it is not called unused", () => {
  const suppress = [{ rule: "frontmatter/missing", files: ["tests/**"], reason: "Broken on purpose" }];
  const root = tempTree({
    ...skill("tide"),
    "tests/fixtures/bare/SKILL.md": "# Bare\n",
    "skill-doctor.config.json": JSON.stringify({ suppress }),
  });
  const { json, stderr } = cli(root, ["lint", "--format", "json"]);
  expect(json.passedOver).toEqual([{ path: "tests/fixtures/bare", reason: "fixture" }]);
  expect(stderr).toContain("1 test fixture (tests/fixtures)");
  expect(json.findings.map(({ rule }) => rule)).not.toContain("suppression/unused");
});

describe("where only changes are checked", () => {
  const files = { ...skill("tide"), "examples/ports/SKILL.md": S, "tests/fixtures/bare/SKILL.md": S };
  const gate = (root, flag = "--since=main") => cli(root, ["gate", flag, "--format", "json"]).json;
  const checked = ({ skills }) => skills.map(({ path }) => path);

  test("a skill that turns into a sample is listed, and is still checked if it changed", () => {
    const root = repository(files);
    expect(gate(root).notices.join()).not.toContain("Passed over");
    writeFiles(root, { ...plugin(), "tests/fixtures/bare/SKILL.md": "" });
    expect(gate(root).loosenings.map(({ file }) => file)).toEqual(["examples/ports/SKILL.md"]);
    expect(checked(gate(root))).toEqual([]);
    writeFiles(root, { "examples/ports/SKILL.md": `${S}More.\n` });
    expect(checked(gate(root))).toEqual(["examples/ports"]);
  });

  test.each([
    ["a manifest", plugin({ skills: ["./skills", "./tests/fixtures/bare"] })],
    ["a link", { "skills/bare": { symlink: "../tests/fixtures/bare" } }],
  ])("a sample that %s starts to ship counts as changed", (_, change) => {
    const root = repository({ ...files, ...plugin() });
    writeFiles(root, change);
    git(root, "add", "-A");
    expect(checked(gate(root, "--staged"))).toEqual(["tests/fixtures/bare"]);
    commit(root);
    expect(checked(gate(root))).toEqual(["tests/fixtures/bare"]);
  });
});

test("a page at the top that only lists the skills is no skill", async () => {
  const files = (text) => ({ "SKILL.md": text, "skills/ports/SKILL.md": S });
  expect(await fateOf(".", files("# Index\n\n- tide\n- ports\n"))).toBe("index");
  expect(await fateOf(".", files("# Harbour\n\nAsk which harbour.\n"))).toBe("checked");
  expect(await fateOf(".", files(`${S}\n- tide\n- ports\n`))).toBe("checked");
});
