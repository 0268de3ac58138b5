import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { rows } from "../features/split/support.ts";
import { cli, tempTree } from "../support/cli.ts";
import { BODY, skillMd } from "../support/skills.ts";

const FILE = "tide-table/SKILL.md";
const NOTES = "tide-table/notes.md";
const LONG = skillMd({ body: `${BODY}\n## Buoys\n\n${rows(300)}\n## Ports\n\n${rows(250)}` });
const FILES = { [FILE]: LONG, [NOTES]: "See [buoys](SKILL.md#buoys).\n" };

const contents = (root) =>
  Object.fromEntries(
    fs.readdirSync(root, { recursive: true, encoding: "utf8" }).map((name) => {
      const file = path.join(root, name);
      return [name.replaceAll("\\", "/"), fs.lstatSync(file).isFile() ? fs.readFileSync(file, "utf8") : null];
    }),
  );

test("--diff writes nothing and prints the patch of a split, which is done once", () => {
  const [root, patched] = [tempTree(FILES), tempTree(FILES)];
  const preview = cli(root, ["split", "tide-table", "--diff"]);
  expect(preview).toMatchObject({ status: 0, stderr: expect.stringContaining('Would move "Buoys" (302 lines)') });
  expect(contents(root)).toEqual(contents(patched));
  spawnSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: patched, input: preview.stdout });

  expect(cli(root, ["split", "tide-table"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Updated the links in ${NOTES}`),
  });
  expect(contents(root)[NOTES]).toBe("See [buoys](references/buoys.md#buoys).\n");
  expect(cli(root, ["split", "tide-table"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("within its limits"),
  });
  expect(cli(root, ["split", "tide-table", "--section", "Buoys"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("already"),
  });
  expect(contents(root)).toEqual(contents(patched));
});

test("a body that cannot be brought within its limits exits 1, with the reason", () => {
  const root = tempTree({ [FILE]: skillMd({ body: `${BODY}\n## Buoys\n\nFind $ARGUMENTS.\n\n${rows(500)}` }) });
  expect(cli(root, ["split", "."])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"Buoys" holds `$ARGUMENTS`'),
  });
});

test("a body with no section is not told to choose one", () => {
  const { status, stdout } = cli(tempTree({ [FILE]: skillMd({ body: rows(600) }) }), ["split", "."]);
  expect(status).toBe(1);
  expect(stdout).toContain("headings of their own, or shorten the text.");
});

test("the move of a guide is pointed out", () => {
  const root = tempTree({ [FILE]: LONG.replace("## Buoys", "## Before you start") });
  expect(cli(root, ["split", ".", "--section", "Before you start"]).stdout).toContain(
    'Every task may need "Before you start"',
  );
});

test.each([
  ["references/\n", true],
  ["*\n!*/\n!SKILL.md\n", true],
  ["*.log\n", false],
  // No commit has this skill at all.
  ["tide-table/\n", false],
])("under the .gitignore %j, a new file is said to be ignored: %s", (patterns, isSaid) => {
  const root = tempTree({ ...FILES, ".gitignore": patterns });
  spawnSync("git", ["init", "-q"], { cwd: root });
  const { status, stdout } = cli(root, ["split", "tide-table"]);
  expect([status, stdout.includes("Git ignores tide-table/references/buoys.md")]).toEqual([0, isSaid]);
});

describe.skipIf(process.platform === "win32")("on the disk", () => {
  test("the BOM, the line ends and the mode stay", () => {
    const root = tempTree({ [FILE]: `\ufeff${LONG.replaceAll("\n", "\r\n")}` });
    fs.chmodSync(path.join(root, FILE), 0o700);
    expect(cli(root, ["split", FILE]).status).toBe(0);
    const [body, made] = [FILE, "tide-table/references/buoys.md"].map((file) => path.join(root, file));
    expect(fs.readFileSync(body, "utf8")).toMatch(/^\ufeff(?:.*\r\n)+$/);
    expect(fs.readFileSync(made, "utf8")).toMatch(/^## Buoys(?:.*\r\n)+$/);
    expect([body, made].map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  test("a failure at the last file takes back the others", () => {
    const root = tempTree(FILES);
    fs.chmodSync(path.join(root, FILE), 0o444);
    const before = contents(root);
    expect(cli(root, ["split", FILE])).toMatchObject({ status: 2, stderr: expect.stringContaining("read-only") });
    expect(contents(root)).toEqual(before);
  });

  test.each([
    ["references", { [FILE]: LONG, "tide-table/references": { symlink: "../other" }, "other/a.md": "A\n" }],
    ["SKILL.md", { [FILE]: { symlink: "../other/a.md" }, "other/a.md": LONG }],
  ])("nothing is written through a linked %s", (name, files) => {
    const root = tempTree(files);
    const before = contents(root);
    expect(cli(root, ["split", "."])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`its ${name} is a link`),
    });
    expect(contents(root)).toEqual(before);
  });
});
