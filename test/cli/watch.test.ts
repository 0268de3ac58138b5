import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { attempt } from "../../src/base/errors.ts";
import { eventually, startEditor } from "../lsp/client.ts";
import { BIN, cleanEnv, tempTree, writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";

const SUITE = JSON.stringify({
  evals: [{ id: 1, prompt: "When is high water at Gull Haven?", expected_output: "07:15 local time" }],
});

const BROKEN = "assets/broken-reference";
const LINKED = skillMd({ body: "Read [the notes](references/notes.md) before you answer.\n" });

function startWatching(cwd, ...paths) {
  const child = spawn(process.execPath, [BIN, "lint", "--watch", "--format", "json", ...paths], {
    cwd,
    env: cleanEnv(),
  });
  onTestFinished(() => child.kill());
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (data) => {
      output[stream] += data;
    });
  }
  const latest = () => JSON.parse(output.stdout.split(/^(?=\{$)/m).at(-1));
  const skills = () => latest().skills.map(({ name, evals }) => `${name} ${evals.status}`);
  return { child, output, latest, skills, rules: () => latest().findings.map(({ rule }) => rule) };
}

test("--watch reports everything once, and then only what changed", async () => {
  const root = tempTree({ "a/one/SKILL.md": skillMd({ name: "one" }), "b/two/SKILL.md": skillMd({ name: "two" }) });
  const { output, latest, skills } = startWatching(root);
  await eventually(skills).toEqual(["one none", "two none"]);

  writeFiles(root, { "b/two/SKILL.md": skillMd({ name: "two", body: "" }) });
  await eventually(skills).toEqual(["two none"]);
  expect(latest().findings.map(({ rule }) => rule)).toContain("body/empty");

  writeFiles(root, { "evals/one/evals.json": SUITE });
  await eventually(skills).toEqual(["one usable"]);

  writeFiles(root, { "c/three/SKILL.md": skillMd({ name: "three" }) });
  await eventually(skills).toEqual(["three none"]);

  fs.rmSync(path.join(root, "c"), { recursive: true });
  await eventually(() => output.stderr).toContain("c/three is no longer a skill");

  writeFiles(root, { "skill-doctor.config.json": '{ "rules": { "body/empty": "off" } }' });
  await eventually(skills).toEqual(["one usable", "two none"]);
  expect(latest().findings.map(({ rule }) => rule)).not.toContain("body/empty");
});

test.runIf(process.platform === "linux")(
  "one skill is watched with its evals, and without its repository",
  async () => {
    const others = Array.from({ length: 300 }, (_, at) => [`src/part-${at}/file.txt`, ""]);
    const root = tempTree({ ".git/HEAD": "", "skills/tide-table/SKILL.md": skillMd(), ...Object.fromEntries(others) });
    const { child, skills } = startWatching(root, "skills/tide-table");
    await eventually(skills).toEqual(["tide-table none"]);
    const infos = fs
      .readdirSync(`/proc/${child.pid}/fdinfo`)
      .map((fd) => attempt(() => fs.readFileSync(`/proc/${child.pid}/fdinfo/${fd}`, "utf8")));
    expect(infos.join("").match(/inotify wd:/g)?.length).toBeLessThan(30);

    writeFiles(root, { "evals/tide-table/evals.json": SUITE });
    await eventually(skills).toEqual(["tide-table usable"]);
    fs.renameSync(path.join(root, "evals"), path.join(root, "old"));
    await eventually(skills).toEqual(["tide-table none"]);
  },
);

test("a linked skill is followed, also to where its link is turned", async () => {
  const link = "app/.claude/skills/tide-table";
  const root = tempTree({
    "one/tide-table/SKILL.md": skillMd(),
    "two/tide-table/SKILL.md": skillMd({ body: "" }),
    [link]: { symlink: "../../../one/tide-table" },
  });
  const { rules } = startWatching(path.join(root, "app"), ".claude/skills/tide-table");
  await eventually(rules).not.toContain(BROKEN);
  writeFiles(root, { "one/tide-table/SKILL.md": LINKED });
  await eventually(rules).toContain(BROKEN);

  fs.rmSync(path.join(root, link));
  writeFiles(root, { [link]: { symlink: "../../../two/tide-table" } });
  await eventually(rules).toContain("body/empty");
  writeFiles(root, { "two/tide-table/SKILL.md": LINKED });
  await eventually(rules).toContain(BROKEN);
});

test("a linked file is followed, and so is a folder that takes the place of another", async () => {
  const root = tempTree({
    ".git/HEAD": "",
    "sources/tide.md": skillMd(),
    "skills/tide-table/SKILL.md": { symlink: "../../sources/tide.md" },
    "skills/tide-table/loop": { symlink: "loop" },
  });
  const { rules } = startWatching(root, "skills/tide-table");
  await eventually(rules).not.toContain("body/empty");
  fs.rmSync(path.join(root, "sources"), { recursive: true });
  writeFiles(root, { "sources/tide.md": skillMd({ body: "" }) });
  await eventually(rules).toContain("body/empty");
  writeFiles(root, { "sources/tide.md": skillMd() });
  await eventually(rules).not.toContain("body/empty");
});

test("the language server's own watcher sees behind a linked skill", async () => {
  const file = ".claude/skills/tide-table/SKILL.md";
  const files = {
    "checkout/tide-table/SKILL.md": LINKED,
    ".claude/skills/tide-table": { symlink: "../../checkout/tide-table" },
  };
  const editor = await startEditor(files, { reportsChanges: false });
  await editor.type(file);
  expect(editor.codes(file)).toContain(BROKEN);
  // A request is answered only once the server is watching.
  await editor.ask("hover", file, { position: { line: 0, character: 0 } });
  writeFiles(editor.root, { "checkout/tide-table/references/notes.md": "Notes.\n" });
  await eventually(() => editor.codes(file)).not.toContain(BROKEN);
  fs.rmSync(path.join(editor.root, "checkout/tide-table/references/notes.md"));
  await eventually(() => editor.codes(file)).toContain(BROKEN);
});

test("while the config is broken each change says so, and its mending is seen", async () => {
  const config = (text) => writeFiles(root, { "skill-doctor.config.json": text });
  const root = tempTree({ "tide-table/SKILL.md": skillMd() });
  const { output, rules } = startWatching(root);
  await eventually(rules).toContain("evals/missing");
  config("{");
  await eventually(() => output.stderr).toContain("error: skill-doctor.config.json");
  output.stderr = "";
  writeFiles(root, { "tide-table/SKILL.md": skillMd({ body: "" }) });
  await eventually(() => output.stderr).toContain("error: skill-doctor.config.json");
  expect(rules()).not.toContain("body/empty");
  config("{}");
  await eventually(rules).toContain("body/empty");
});

test("a save through a temporary file names only the file that was saved", async () => {
  const root = tempTree({ "tide-table/SKILL.md": skillMd() });
  const { output, rules } = startWatching(root);
  await eventually(rules).toContain("evals/missing");
  writeFiles(root, { "tide-table/draft": skillMd({ body: "" }) });
  fs.renameSync(path.join(root, "tide-table/draft"), path.join(root, "tide-table/SKILL.md"));
  await eventually(() => output.stderr).toContain("Changed: tide-table/SKILL.md\n");
});
