import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { check, select } from "../../../src/engine/run.ts";
import { builtInRules } from "../../../src/generated/rules.ts";
import * as parser from "../../../src/skill/facts/markdown/parser.ts";
import { LIMITS } from "../../../src/skill/limits.ts";
import { type SkillRule, skillRule } from "../../../src/skill/rule.ts";
import { cli, tempTree, writeFiles } from "../../support/cli.ts";
import { BODY, skillMd } from "../../support/skills.ts";
import { checkout, git, hasGit, json, lint } from "./project.ts";

const TWO = { "skills/a/SKILL.md": skillMd({ name: "a" }), "skills/b/SKILL.md": skillMd({ name: "b" }) };
const stored = (cache) =>
  fs
    .readdirSync(cache)
    .map((name) => fs.readFileSync(path.join(cache, name), "utf8"))
    .join("");

/** Lints, edits, and lints again. The report must change, and be a fresh one's. Gives how many skills were checked. */
async function afterEdit(root, edit: () => unknown, options = {}) {
  const cache = tempTree();
  const before = await lint(root, cache);
  edit();
  const after = await lint(root, cache, options);
  expect(after.report).toEqual((await lint(root, undefined, options)).report);
  expect(after.report).not.toEqual(before.report);
  return after.checked;
}

test("only the edited skill is checked again, even if its size and time are as before", async () => {
  const root = tempTree(TWO);
  const file = path.join(root, "skills/b/SKILL.md");
  fs.utimesSync(file, 1000, 1000);
  const edit = () => {
    fs.writeFileSync(file, skillMd({ name: "B" }));
    fs.utimesSync(file, 1000, 1000);
  };
  expect(await afterEdit(root, edit)).toBe(1);
});

test("a skill that hands work to another depends on that one's name, and not on the rest of it", async () => {
  const caller = skillMd({ name: "a", body: `${BODY}\nThen use the kit:harbour skill.\n` });
  const root = tempTree({
    ".claude-plugin/plugin.json": json({ name: "kit" }),
    "skills/a/SKILL.md": caller,
    "skills/b/SKILL.md": skillMd({ name: "harbour" }),
  });
  const rewrite = (parts) => () => writeFiles(root, { "skills/b/SKILL.md": skillMd(parts) });
  expect(await afterEdit(root, rewrite({ name: "harbour", body: `${BODY}3. Stop.\n` }))).toBe(1);
  expect(await afterEdit(root, rewrite({ name: "port" }))).toBe(2);
});

test("the size of a file that is too large to read counts", async () => {
  const large = (more) => ({ "skills/b/SKILL.md": "x".repeat(LIMITS.fileBytes + more) });
  const root = tempTree({ ...TWO, ...large(1) });
  expect(await afterEdit(root, () => writeFiles(root, large(2)))).toBe(1);
});

test("a file that was looked for and absent counts", async () => {
  const root = checkout({
    ...TWO,
    "skills/b/SKILL.md": skillMd({ name: "b", body: "Read [it](../../docs/it.md).\n" }),
    "docs/x.md": "",
  });
  expect(await afterEdit(root, () => writeFiles(root, { "docs/it.md": "# It\n" }))).toBeGreaterThan(0);
});

test.skipIf(!hasGit && !process.env.CI)(
  "git's index counts, for a skill that was not the first to ask (needs git)",
  async () => {
    const root = checkout();
    await afterEdit(root, () => git(root, "add", "-f", "kit/skills/gamma/aux.local"));
  },
);

test("the target and the config count", async () => {
  const root = tempTree(TWO);
  expect(await afterEdit(root, () => {}, { target: "codex" })).toBe(2);
  expect(await afterEdit(root, () => writeFiles(root, { "skill-doctor.config.json": json({ target: "pi" }) }))).toBe(2);
});

test("the verdicts of a model count", async () => {
  const [cwd, cache] = [tempTree(TWO), tempTree()];
  const { project, selection } = await select({ cwd }, []);
  for (const verdict of ["keep", "no-op"] as const) {
    const entries = new Map([["key", { verdict, reason: "" }]]);
    await check(project.with({ verdicts: { model: "m", entries } }), selection, { cache });
  }
  expect(fs.readdirSync(cache)).toHaveLength(2);
});

test("a baseline applies to cached findings", async () => {
  const root = checkout(TWO);
  await afterEdit(root, () => cli(root, ["baseline", "--no-cache"]));
});

test("what threads record is used, and notices a shared file", async () => {
  const names = Array.from({ length: 40 }, (_, index) => `s${index}`);
  const body = `${BODY}\nThen use the kit:extra skill.\n`;
  const skills = names.map((name) => [`skills/${name}/SKILL.md`, skillMd({ name, body })]);
  const [root, cache] = [
    tempTree({ ...Object.fromEntries(skills), ".claude-plugin/plugin.json": json({ name: "kit" }) }),
    tempTree(),
  ];
  const run = (...flags) =>
    cli(root, ["lint", "--format", "json", ...flags], { env: { XDG_CACHE_HOME: cache } }).stdout;
  const folder = path.join(cache, "skill-doctor/findings");
  const inode = () => fs.statSync(path.join(folder, fs.readdirSync(folder).join())).ino;
  const [first, written] = [run("--jobs", "3"), inode()];
  expect([run(), inode()]).toEqual([first, written]);
  writeFiles(root, { "commands/extra.md": "Do more.\n" });
  expect(run()).not.toBe(first);
  expect(run()).toBe(run("--no-cache"));
});

test("a crash is not kept", async () => {
  const [root, cache] = [tempTree(TWO), tempTree()];
  const crash = vi.spyOn(builtInRules["body/empty"] as SkillRule, "check").mockImplementationOnce(() => {
    throw new Error("once");
  });
  expect((await lint(root, cache)).report.failures).toHaveLength(1);
  crash.mockRestore();
  expect(await lint(root, cache)).toMatchObject({ checked: 1, report: { failures: [] } });
});

test("a parse that ran out of time is not kept", async () => {
  const [root, cache] = [tempTree(TWO), tempTree()];
  const slow = vi.spyOn(parser, "parseMarkdown").mockImplementationOnce(() => {
    throw new Error("timed out");
  });
  expect(JSON.stringify((await lint(root, cache)).report)).toContain("too tangled");
  slow.mockRestore();
  expect((await lint(root, cache)).report).toEqual((await lint(root)).report);
});

test("a run with a plugin's rule is not cached", async () => {
  const [cwd, cache] = [tempTree(TWO), tempTree()];
  const { project, selection } = await select({ cwd }, []);
  const own = skillRule({ summary: "Ours.", severity: "info", check: () => [] });
  await check(project.with({ rules: { ...project.rules, "team/own": own } }), selection, { cache });
  expect(fs.readdirSync(cache)).toEqual([]);
});

const SECRET = ["q7Zk2Lw9", "Xv4Tn8Rb", "3Hs6Jd1F", "m5Pc0Yg7", "Ue2A"].join("");
test.for([
  ["the description", { description: `Prints tides. Use with ghp_${SECRET} when asked about water.` }],
  ["the name", { name: `ghp_${SECRET}` }],
  ["the body", { body: `${BODY}\nSet api_key = ${SECRET} first.\n` }],
  ["a path that is looked up", { body: `${BODY}\nSet api_key = ${SECRET} and read [it](../${SECRET}/it.md).\n` }],
  ["a suppression", { body: `${BODY}\n<!-- skill-doctor-disable body/no-op -- ghp_${SECRET} -->\n` }],
] as const)("a credential in %s is not stored", async ([, parts]) => {
  const [root, cache] = [checkout({ ...TWO, "skills/c/SKILL.md": skillMd({ name: "c", ...parts }) }), tempTree()];
  const first = await lint(root, cache);
  expect(stored(cache)).toContain("skills/a");
  expect(stored(cache).toLowerCase()).not.toContain(SECRET.slice(4, 20).toLowerCase());
  expect((await lint(root, cache)).report).toEqual(first.report);
});

test.for(["lint", "gate", "assess", "baseline"])("%s keeps a cache, unless told not to", (command) => {
  const [root, home] = [tempTree(TWO), tempTree()];
  const env = { XDG_CACHE_HOME: home };
  cli(root, [command, "--no-cache"], { env });
  const fresh = cli(root, [command], { env: { ...env, SKILL_DOCTOR_NO_CACHE: "1" } });
  expect(fs.readdirSync(home)).toEqual([]);
  const runs = [1, 2].map(() => cli(root, [command], { env }).stdout);
  expect(runs).toEqual([fresh.stdout, fresh.stdout]);
  expect(fs.readdirSync(path.join(home, "skill-doctor/findings"))).toHaveLength(1);
});
