import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BIN, cli, writeFiles } from "../support/cli.ts";
import { BODY, skillMd } from "../support/skills.ts";
import { type CodeServer, HAS_CODE_SERVER, startCodeServer } from "./code-server.ts";
import { eventually, openWindow } from "./window.ts";

const DIR = ".claude/skills/tide-table";
const FILE = `${DIR}/SKILL.md`;
const NOTES = `${DIR}/references/notes.md`;
const SUITE = `${DIR}/evals/evals.json`;
const OWN_COPY = "node_modules/@skill-doctor/cli/bin/skill-doctor.js";
const SETTINGS = ".vscode/settings.json";
const MISCASED = "For offsets, read `references/Notes.md`.\n";
const SKILL = { [FILE]: skillMd({ body: `${BODY}\n${MISCASED}` }), [NOTES]: "Add an hour in summer.\n" };

const leavesMark = (name: string) => `require("node:fs").writeFileSync(__filename + ".${name}", "");`;

describe.skipIf(!HAS_CODE_SERVER)("the .vsix in VS Code (SKILL_DOCTOR_TEST_CODE_SERVER)", { timeout: 400_000 }, () => {
  let server: CodeServer;
  beforeAll(async () => {
    server = await startCodeServer();
  }, 400_000);
  afterAll(() => server?.close());

  test("checks and fixes a skill's files as they are typed, with no trust", async () => {
    // A spelling that the schema does not list and the reader knows.
    const suite = '{"evals": [\n{"input": "When is high water at Dover?", "expected_output": "07:15"},\n{}\n]}';
    const files = { ...SKILL, [SUITE]: suite, [SETTINGS]: '{ "skillDoctor.fixOnSave": true }' };
    const editor = await openWindow(server, files, FILE);
    const { page } = editor;
    const figures = () => {
      const [{ tokens, testability }] = cli(editor.root, ["lint", "--format", "json"]).json.skills;
      return `${tokens.description} + ${tokens.body} tokens · testability ${testability.score}/6`;
    };
    await eventually(editor.problems).toContain("assets/broken-reference");
    expect(await page.locator('[id="status.editor.mode"]').innerText()).toContain("Skill");
    await eventually(editor.status).toContain(figures());

    await editor.goTo(11, 25);
    await editor.command("Show or Focus Hover");
    await page.locator(".monaco-hover h2", { hasText: "Paths" }).first().waitFor({ state: "attached" });
    await editor.screenshot("hover");
    await editor.act("Control+.", "references/notes.md");
    await eventually(editor.problems).not.toContain("assets/broken-reference");

    const before = await editor.status();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(`\nBe thorough and careful.\n\n${MISCASED.replace("offsets", "summer time")}`);
    await eventually(editor.problems).toMatch(/body\/no-op/);
    await eventually(editor.problems).toContain("assets/broken-reference");
    await eventually(editor.status).not.toBe(before);
    await editor.screenshot("findings");
    await page.keyboard.press("Control+s");
    await eventually(() => editor.read(FILE)).toContain("summer time, read `references/notes.md`");
    expect(editor.read(FILE)).toContain("Be thorough and careful.");
    await eventually(editor.status).toContain(figures());

    await editor.open(NOTES);
    await page.keyboard.insertText("Read [the ports](references/ports.md).\n");
    await eventually(editor.problems).toContain("ports.md");

    await editor.open(SUITE);
    await eventually(editor.problems).toContain("This case has no prompt");
    await editor.goTo(3, 2);
    await eventually(editor.suggestions).toContain("assertions");
    await editor.screenshot("schema");
    await page.keyboard.press("Escape");
    await page.keyboard.insertText('"input": "Tides at Wick?"');
    await eventually(editor.problems).not.toContain("This case has no prompt");
    expect(await editor.problems()).not.toMatch(/Missing property|Incorrect type|schema/);
  });

  test("drafts slots with no trust, and leaves alone a skill whose file only another extension has opened", async () => {
    // The built-in npm extension reads every package.json for its scripts.
    const template = "sea-state/templates/package.json";
    const other = { "sea-state/SKILL.md": skillMd({ name: "sea-state" }), [template]: '{"scripts": {"swell": "x"}}' };
    const editor = await openWindow(server, { ...SKILL, ...other, "package.json": "{}" }, NOTES);
    await eventually(editor.status).toContain("tokens");
    await editor.command("skill-doctor: Draft Evals");
    await editor.pick("Slots");
    await eventually(editor.notices).toContain("evals.json");
    expect(editor.has(SUITE)).toBe(true);

    await editor.trust();
    await editor.open(NOTES);
    await editor.command("Focus on NPM Scripts View");
    const script = editor.page.locator(".sidebar .monaco-list-row", { hasText: "swell" });
    await script.waitFor();
    await editor.goTo(1);
    await editor.page.keyboard.insertText("Read [the ports](references/ports.md).\n");
    await eventually(editor.problems).toContain("ports.md");
    expect(await editor.problems()).not.toContain("sea-state");
    await script.click();
    await eventually(editor.problems).toContain("sea-state");
  });

  test("splits a long body", async () => {
    const rows = (kind: string, count: number) =>
      Array.from({ length: count }, (_, index) => `- ${kind} ${index}: ${index % 60} minutes\n`).join("");
    const body = `${BODY}\n## Buoys\n\n${rows("Buoy", 300)}\n## Ports\n\n${rows("Port", 250)}`;
    const editor = await openWindow(server, { [FILE]: skillMd({ body }) }, FILE);
    await eventually(editor.problems).toContain("body/max-lines");
    const { line } = cli(editor.root, ["lint", "--format", "json"]).json.findings.find(
      ({ rule }) => rule === "body/max-lines",
    );
    await editor.goTo(line);
    await editor.act("Control+.", "into references/buoys.md");
    await eventually(editor.problems).not.toContain("body/max-lines");
    await editor.screenshot("split");
    await eventually(() => editor.read(FILE)).toContain("(references/buoys.md)");
    await eventually(() => editor.read(`${DIR}/references/buoys.md`)).toContain(rows("Buoy", 300));
    await eventually(editor.problems).not.toContain("assets/");
  });

  test("runs the project's copy and plugins only once it is trusted, and outlives a broken copy", async () => {
    const files = {
      ...SKILL,
      [OWN_COPY]: `${leavesMark("ran")} require(${JSON.stringify(BIN)});`,
      "plugin.cjs": `${leavesMark("ran")} module.exports = { name: "own", rules: {} };`,
      "skill-doctor.config.json": '{ "plugins": ["./plugin.cjs"] }',
      // As in a fork of VS Code, SKILL.md is Markdown.
      [SETTINGS]: JSON.stringify({
        "skillDoctor.allowPlugins": true,
        "files.associations": { "SKILL.md": "markdown" },
        "editor.codeActionsOnSave": { "source.fixAll": "explicit" },
      }),
    };
    const editor = await openWindow(server, files, FILE);
    const ran = () => [OWN_COPY, "plugin.cjs"].map((file) => editor.has(`${file}.ran`));
    await eventually(editor.problems).toContain("assets/broken-reference");
    expect(await editor.page.locator('[id="status.editor.mode"]').innerText()).toContain("Markdown");
    await eventually(editor.notices).toContain("turn on skillDoctor.allowPlugins");
    await editor.command("skill-doctor: Run Evals");
    await eventually(editor.notices).toContain("trust the workspace first");
    await editor.command("skill-doctor: Draft Evals");
    await eventually(editor.choices).toContain("Slots");
    expect(await editor.choices()).not.toContain("Codex");
    await editor.screenshot("restricted");
    expect(ran()).toEqual([false, false]);

    await editor.trust();
    await editor.open(FILE);
    await eventually(ran).toEqual([true, true]);

    writeFiles(editor.root, { [OWN_COPY]: "process.exit(1);" });
    await editor.command("skill-doctor: Restart Server");
    await eventually(editor.notices).toContain("own copy did not start");
    await eventually(editor.problems).toContain("assets/broken-reference");
    expect(await editor.notices()).not.toContain("connection");
    await editor.screenshot("broken-copy");
    await editor.goTo(1);
    await editor.page.keyboard.press("Control+s");
    await eventually(() => editor.read(FILE)).toContain("references/notes.md");

    await editor.open("skill-doctor.config.json");
    await editor.goTo(1, 2);
    await eventually(editor.suggestions).toContain("gate");
  });

  test("drafts and runs evals in a terminal, whatever the skill's folder is called", async () => {
    const dir = "--yes $(echo>a) `echo>b`;echo>c ${env:HOME} '";
    const editor = await openWindow(server, { [`${dir}/SKILL.md`]: skillMd() }, `${dir}/SKILL.md`);
    const { page } = editor;
    await editor.trust();
    await editor.open(`${dir}/SKILL.md`);
    await eventually(editor.status).toContain("tokens");
    await page.locator('[id="skill-doctor.skill-doctor.status"]').click();
    await editor.pick("Draft Evals");
    await editor.pick("Slots");
    await eventually(editor.terminal).toContain("exit code 0");
    expect(editor.has(`${dir}/evals/evals.json`)).toBe(true);
    await editor.screenshot("draft");

    fs.rmSync(path.join(editor.root, dir, "evals"), { recursive: true });
    const evals = [{ prompt: "When is high water at Dover?", assertions: [{ type: "contains", value: "07:15" }] }];
    writeFiles(editor.root, { [`${dir}/evals/evals.json`]: JSON.stringify({ evals }) });
    const seen = path.join(server.home, "path-of-agent");
    const ask = async (agent: string) => {
      await editor.command("skill-doctor: Run Evals");
      await editor.pick("Another command");
      await editor.answer(agent);
      await eventually(editor.terminal).toMatch(/Start\? \[y\/N\]\s*$/);
    };
    await ask(`echo "$PATH" >${seen}; echo 07:15`);
    await editor.screenshot("plan");
    expect(fs.existsSync(seen)).toBe(false);
    await page.keyboard.type("y\n");
    await eventually(editor.terminal).toContain("exit code 0");
    await editor.screenshot("run");
    const folders = fs.readFileSync(seen, "utf8").trim().split(":");
    expect(folders.filter((folder) => fs.existsSync(path.join(folder, "node")))).toEqual([]);
    expect(fs.readdirSync(editor.root).sort()).toEqual([dir, "tide-table-workspace"]);

    fs.rmSync(seen);
    await ask(`echo >${seen}; /bin/sleep 600`);
    await page.keyboard.type("y\n");
    await eventually(() => fs.existsSync(seen)).toBe(true);
    await page.keyboard.press("Control+c");
    await eventually(editor.terminal).toMatch(/Interrupted.*Ended with/);
  });
});
