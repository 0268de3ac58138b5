import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { userCacheFolder } from "../../../src/engine/cache/folder.ts";
import { BOUNDS, evict } from "../../../src/engine/cache/store.ts";
import { BIN, cleanEnv, ROOT, tempTree } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { lint } from "./project.ts";

const TWO = { "skills/a/SKILL.md": skillMd({ name: "a" }), "skills/b/SKILL.md": skillMd({ name: "b" }) };
const onPosix = test.skipIf(process.platform === "win32");

async function warm() {
  const [root, cache] = [tempTree(TWO), tempTree()];
  const { report } = await lint(root, cache);
  return { root, cache, report, file: path.join(cache, fs.readdirSync(cache).join()) };
}

test.for([
  ["linux", { HOME: "/home/u" }, "/home/u/.cache/skill-doctor/findings"],
  ["linux", { HOME: "/home/u", XDG_CACHE_HOME: "/c" }, "/c/skill-doctor/findings"],
  ["linux", { HOME: "/home/u", XDG_CACHE_HOME: ".c" }, "/home/u/.cache/skill-doctor/findings"],
  ["linux", { HOME: "/home/u", SKILL_DOCTOR_NO_CACHE: "1" }, undefined],
  ["linux", {}, undefined],
  ["darwin", { HOME: "/Users/u" }, "/Users/u/Library/Caches/skill-doctor/findings"],
  ["win32", { LOCALAPPDATA: "C:\\Local" }, "C:\\Local\\skill-doctor\\findings"],
] as const)("the folder on %s with %o", ([platform, env, folder]) => {
  expect(userCacheFolder(env, platform)).toBe(folder);
});

test.for([
  ["emptied", () => ""],
  ["cut short", (text) => text.slice(0, -40)],
  ["changed", (text) => text.replace('"name":"a"', '"name":"z"')],
  ["of another version", (text) => text.replace("findings 1", "findings 2")],
] as const)("a file that is %s is discarded and written anew", async ([, damage]) => {
  const { root, cache, report, file } = await warm();
  fs.writeFileSync(file, damage(fs.readFileSync(file, "utf8")));
  expect(await lint(root, cache)).toMatchObject({ report, checked: 2 });
  expect(await lint(root, cache)).toMatchObject({ report, checked: 0 });
});

onPosix("a file or a folder that others can write to is not used", async () => {
  const { root, cache, file } = await warm();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  fs.chmodSync(file, 0o666);
  expect((await lint(root, cache)).checked).toBe(2);
  fs.chmodSync(cache, 0o777);
  expect((await lint(root, cache)).checked).toBe(2);
});

onPosix("a folder in the checkout is not used, even through a link", async () => {
  const root = tempTree({ ...TWO, ".git/HEAD": "ref: refs/heads/main\n" });
  const link = path.join(tempTree({ in: { symlink: root } }), "in");
  for (const base of [root, link]) await lint(root, path.join(base, "cache"), { paths: ["skills"] });
  expect(fs.readdirSync(root)).toEqual([".git", "skills"]);
});

test("a folder that cannot be made, or a file that cannot be replaced, is no error", async () => {
  const { root, cache, report, file } = await warm();
  expect((await lint(root, path.join(file, "below"))).report).toEqual(report);
  fs.rmSync(file);
  fs.mkdirSync(file);
  expect((await lint(root, cache)).report).toEqual(report);
  expect(fs.readdirSync(cache)).toHaveLength(1);
});

test("a file does not grow as skills are edited", async () => {
  const { root, cache, file } = await warm();
  const lines = () => fs.readFileSync(file, "utf8").split("\n").length;
  const before = lines();
  for (const name of ["x", "y", "a"]) {
    fs.writeFileSync(path.join(root, "skills/a/SKILL.md"), skillMd({ name }));
    await lint(root, cache);
  }
  expect(lines()).toBe(before);
});

test.for([{ folderBytes: 25 }, { files: 2 }, { days: 2.5 }])("eviction keeps to %o, and to its own files", (bounds) => {
  const names = ["1", "2", "3", "4"].map((digit) => digit.repeat(32));
  const folder = tempTree(Object.fromEntries([...names, "notes"].map((name) => [name, "ten bytes."])));
  [...names, "notes"].forEach((name, index) => {
    const used = Date.now() / 1000 - (index + 1) * 86_400;
    fs.utimesSync(path.join(folder, name), used, used);
  });
  evict(folder, { ...BOUNDS, ...bounds });
  expect(fs.readdirSync(folder)).toEqual([...names.slice(0, 2), "notes"]);
});

test("runs at once agree, and leave one file", async () => {
  const [cwd, home] = [tempTree(TWO), tempTree()];
  const run = () =>
    promisify(execFile)(process.execPath, [BIN, "lint"], { cwd, env: cleanEnv({ XDG_CACHE_HOME: home }) });
  const runs = [...(await Promise.all([run(), run(), run()])), await run()];
  expect(new Set(runs.map(({ stdout }) => stdout)).size).toBe(1);
  expect(fs.readdirSync(path.join(home, "skill-doctor/findings"))).toHaveLength(1);
});

test("another build does not use this one's results", async () => {
  const [cwd, home, install] = [tempTree(TWO), tempTree(), tempTree()];
  for (const part of ["bin", "dist"]) fs.cpSync(path.join(ROOT, part), path.join(install, part), { recursive: true });
  const bin = path.join(install, "bin/skill-doctor.js");
  const filesAfterRun = async () => {
    await promisify(execFile)(process.execPath, [bin, "lint"], { cwd, env: cleanEnv({ XDG_CACHE_HOME: home }) });
    return fs.readdirSync(path.join(home, "skill-doctor/findings")).length;
  };
  expect([await filesAfterRun(), await filesAfterRun()]).toEqual([1, 1]);
  fs.appendFileSync(path.join(install, "dist/host-yaml.cjs"), "\n");
  expect(await filesAfterRun()).toBe(2);
});
