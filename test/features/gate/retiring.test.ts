import { describe, expect, test } from "vitest";
import { cli, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { git, repository } from "./support.ts";

const caller = (body) => ({ "skills/tides/SKILL.md": skillMd({ name: "tides", body }) });
const KNOTS = { name: "knot-guide", description: "Picks a knot. Use when the user asks how to tie rope." };
const FILES = {
  ...caller("Print the tides, then go on with `knot-guide`. Run `/coast:long-gone` last.\n"),
  "skills/knot-guide/SKILL.md": skillMd(KNOTS),
  ".claude-plugin/plugin.json": '{ "name": "coast", "skills": ["./skills/knot-guide", "./never-there"] }',
  "agents/mate.md": "---\nname: mate\nskills: [knot-guide]\n---\nHelps.\n",
  "CLAUDE.md": "Moor with /knot-guide.\n",
};
const STILL_NAMED = [".claude-plugin/plugin.json", "CLAUDE.md", "agents/mate.md", "skills/tides/SKILL.md"];

const run = (root, ...args) => cli(root, [...args, "--format", "json"]);
const filesOf = ({ findings }) => findings.map(({ file }) => file).sort();
const deleted = (files = FILES) => {
  const root = repository(files);
  git(root, "rm", "-rq", "skills/knot-guide");
  return root;
};

describe("deleting a skill", () => {
  test.each(["gate --since=main", "lint --staged"])(
    "shows under %s who still names it, and nothing older",
    (command) => {
      const { json } = run(deleted(), ...command.split(" "));
      expect([json.skills, filesOf(json)]).toEqual([[], STILL_NAMED]);
    },
  );

  test("is shown by the gate, and blocked only where warnings are", () => {
    const root = deleted();
    const { status, stdout } = cli(root, ["gate", "--since=main"]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("This change removes the skill `knot-guide`")]);
    expect(run(root, "gate", "--since=main", "--strict").status).toBe(1);
  });

  test("is no fault where another skill keeps the name", () => {
    const { json } = run(deleted({ ...FILES, "more/knot-guide/SKILL.md": skillMd(KNOTS) }), "gate", "--since=main");
    expect(filesOf(json)).toEqual([".claude-plugin/plugin.json"]);
  });

  test.each([
    ["by its path", caller("Read ../knot-guide/SKILL.md first.\n")],
    ["through its parent", caller("Run skills/knot-guide/scripts/tie.py.\n")],
    ["beside a word for old things", caller("Legacy rope was checked by `knot-guide`.\n")],
    ["in a block of settings", caller("```yaml\nnext: knot-guide\n```\n")],
    ["in a host's rules", { ".claude/rules/boats.md": "Moor with `knot-guide`.\n" }],
  ])("shows a use %s", (_, files) => {
    const root = deleted({ ...caller("Print.\n"), "skills/knot-guide/SKILL.md": skillMd(KNOTS), ...files });
    expect(filesOf(run(root, "gate", "--since=main").json)).toEqual(Object.keys(files));
  });

  test.each([
    "`knot-guide` is retired.",
    "See https://example.com/skills/knot-guide/SKILL.md.",
    "Fill in the `rope` column, and read ../rope/a.md.",
  ])("passes %s", (body) => {
    const root = deleted({
      ...caller(`${body}\n`),
      "skills/knot-guide/SKILL.md": skillMd(KNOTS),
      "skills/rope/SKILL.md": skillMd({ name: "rope" }),
    });
    git(root, "rm", "-rq", "skills/rope");
    expect(run(root, "gate", "--since=main").json.findings).toEqual([]);
  });

  test("honours a suppression in the caller", () => {
    const comment = "<!-- skill-doctor-ignore-file catalog/broken-reference: it is installed apart -->";
    const { json } = run(
      deleted({ ...FILES, ...caller(`${comment}\n\nGo on with \`knot-guide\`.\n`) }),
      "gate",
      "--since=main",
    );
    expect(filesOf(json)).toEqual(STILL_NAMED.slice(0, -1));
  });
});

test("renaming a skill gives its callers the new name", () => {
  const root = repository(FILES);
  git(root, "mv", "skills/knot-guide", "skills/ropes");
  writeFiles(root, { "skills/ropes/SKILL.md": skillMd({ ...KNOTS, name: "ropes" }) });
  const { findings } = run(root, "gate", "--since=main").json;
  expect(findings.filter(({ skill, file }) => file.startsWith(`${skill}/`) && skill === "skills/tides")).toMatchObject([
    { rule: "catalog/broken-reference", help: "Write `ropes`." },
  ]);
});

test("making a skill manual-only shows who invokes it", () => {
  const root = repository({ ...FILES, ...caller("Invoke the `knot-guide` skill.\n") });
  writeFiles(root, { "skills/knot-guide/SKILL.md": skillMd({ ...KNOTS, extra: "disable-model-invocation: true\n" }) });
  const { findings } = run(root, "gate", "--since=main").json;
  expect(findings.filter(({ file }) => file === "skills/tides/SKILL.md")).toMatchObject([
    { message: expect.stringContaining("the model is refused") },
  ]);
});

test("a change to the manifest alone is checked", () => {
  const root = repository(FILES);
  writeFiles(root, { ".claude-plugin/plugin.json": '{ "name": "coast", "skills": ["./typo"] }' });
  expect(run(root, "gate", "--since=main").json.findings).toMatchObject([
    { message: expect.stringContaining("./typo") },
  ]);
});
