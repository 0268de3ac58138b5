import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { lint } from "../../../src/index.ts";
import { check, skillMd } from "../../support/skills.ts";

const RULE = "file/upload";
const ENTRY = "tide-table/SKILL.md";
const filesNamed = (names) => Object.fromEntries(names.map((name) => [name, name.endsWith(".md") ? skillMd() : "{}"]));
const many = (count, folder = "data") => Array.from({ length: count }, (_, n) => `tide-table/${folder}/${n}.json`);

async function zipped(names, target = "claude-ai") {
  const entries = Object.entries(filesNamed(names)).map(([name, text]) => [name, Buffer.from(text as string)]);
  const files = { "a.zip": zipSync(Object.fromEntries(entries)) };
  const { findings, skills } = await lint(["a.zip"], { files, target });
  return {
    findings: findings.filter(({ rule }) => rule === RULE),
    loads: skills.some(({ hosts }) => hosts["claude-ai"]?.loads),
  };
}

test.each([
  [[ENTRY, "b/tide-table/SKILL.md"], /2 SKILL\.md files/],
  [[ENTRY, "tide-table/examples/x/SKILL.md"], /2 SKILL\.md files/],
  [[`main/${ENTRY}`], /not directly in the top folder/],
  [[ENTRY, "LICENSE"], /its top holds `tide-table` and `LICENSE`/],
  [[ENTRY, "tide-table/.claude-plugin/plugin.json"], /plugin manifest/],
  [[`skills/${ENTRY}`, ".claude-plugin/plugin.json"], /top folder; it holds a plugin manifest/],
  [[ENTRY, ...many(200, "evals")], /201 files/],
])("archive %# is refused, in one finding and in the matrix", async (names, message) => {
  expect(await zipped(names)).toMatchObject({
    findings: [{ file: "a.zip", severity: "error", message: expect.stringMatching(message) }],
    loads: false,
  });
});

test("a SKILL.md at the very top is only doubted", async () => {
  expect(await zipped(["SKILL.md"])).toMatchObject({ findings: [{ severity: "warning" }], loads: true });
});

test("200 files pass, and what macOS adds is not counted", async () => {
  expect(await zipped([ENTRY, ...many(199), "__MACOSX/tide-table/._a"])).toEqual({ findings: [], loads: true });
});

test("other targets are not concerned", async () => {
  expect((await zipped([ENTRY, `b/${ENTRY}`], "claude-code")).findings).toEqual([]);
});

test("a folder is judged as the packager would zip it", () => {
  const count = (names, more = {}, options = {}) =>
    check(RULE, { ...filesNamed([ENTRY, ...names]), ...more }, { target: "claude-ai", options }).findings.length;
  expect(count(many(200))).toBe(1);
  expect(count(many(200), {}, { maxFiles: 300 })).toBe(0);
  expect(count(many(200), { ".gitignore": "data/\n" })).toBe(0);
  expect(count([...many(200, "evals"), "tide-table/evals/x/SKILL.md"])).toBe(0);
  expect(count(["tide-table/assets/SKILL.md"])).toBe(1);
  expect(count(["knots/SKILL.md", ".claude-plugin/plugin.json"])).toBe(0);
});
