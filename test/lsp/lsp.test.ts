import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cli, tempTree, writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";
import { eventually, startEditor } from "./client.ts";

const FILE = "tide-table/SKILL.md";
const NOTES = "tide-table/references/notes.md";
const LINKED = skillMd({ body: "For offsets, read [the notes](references/notes.md).\n" });
const MISCASED = skillMd({ body: "🌊 For offsets, read `references/Notes.md`.\n" });
const BROKEN = "assets/broken-reference";
const SUITE = JSON.stringify({
  evals: [{ id: 1, prompt: "When is high water at Gull Haven?", expected_output: "07:15 local time" }],
});

describe("diagnostics", () => {
  test("follow the unsaved text, and are cleared on closing", async () => {
    const editor = await startEditor({ [FILE]: skillMd() });
    await editor.type(FILE, skillMd({ body: "" }));
    expect(editor.codes(FILE)).toContain("body/empty");
    await editor.type(FILE, skillMd());
    expect(editor.codes(FILE)).not.toContain("body/empty");
    await editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri: editor.uri(FILE) } });
    await eventually(() => editor.codes(FILE)).toEqual([]);
  });

  test("hold their place under CRLF, a BOM and emoji", async () => {
    const editor = await startEditor({ [FILE]: skillMd(), [NOTES]: "Notes.\n" });
    await editor.type(FILE, `\ufeff${MISCASED.replaceAll("\n", "\r\n")}`);
    const { range } = editor.diagnostics(FILE).find(({ code }) => code === BROKEN);
    expect(range).toEqual({ start: { line: 5, character: 22 }, end: { line: 5, character: 41 } });
    await editor.type(FILE, LINKED);
    await editor.type(NOTES, "\ufeffSee [more](more.md).\n");
    expect(editor.diagnostics(NOTES)).toMatchObject([{ code: BROKEN, range: { start: { line: 0, character: 12 } } }]);
  });

  test.each(["tide-table/evals/evals.json", "evals/tide-table/evals.json"])(
    "cover the unsaved eval file %s",
    async (suite) => {
      const editor = await startEditor({ [FILE]: skillMd(), [suite]: SUITE });
      await editor.type(suite);
      expect(editor.codes(suite)).not.toContain("evals/invalid");
      await editor.type(suite, SUITE.replace("}]", "},]"));
      expect(editor.codes(suite)).toContain("evals/invalid");
    },
  );

  test("compare the skill with those that are not open", async () => {
    const editor = await startEditor({ [FILE]: skillMd(), "sea-state/SKILL.md": skillMd({ name: "sea-state" }) });
    await editor.type(FILE, skillMd({ name: "sea-state" }));
    await eventually(() => editor.codes(FILE)).toContain("catalog/duplicate-name");
  });

  test.each([true, false])(
    "notice files and config on disk (the editor reports changes: %s)",
    async (reportsChanges) => {
      const editor = await startEditor({ [FILE]: LINKED }, { reportsChanges });
      const after = async (file, change) => {
        // A request is answered only once the server has caught up, and so is watching.
        await editor.ask("hover", FILE, { position: { line: 0, character: 0 } });
        change();
        if (reportsChanges) await editor.changedOnDisk(file);
      };
      await editor.type(FILE);
      expect(editor.codes(FILE)).toContain(BROKEN);
      await after(NOTES, () => writeFiles(editor.root, { [NOTES]: "Notes.\n" }));
      await eventually(() => editor.codes(FILE)).not.toContain(BROKEN);
      await after(NOTES, () =>
        fs.renameSync(path.join(editor.root, NOTES), path.join(editor.root, "tide-table/references/other.md")),
      );
      await eventually(() => editor.codes(FILE)).toContain(BROKEN);
      const config = "skill-doctor.config.json";
      await after(config, () => writeFiles(editor.root, { [config]: JSON.stringify({ rules: { [BROKEN]: "off" } }) }));
      await eventually(() => editor.codes(FILE)).not.toContain(BROKEN);
    },
  );

  test("go on with the defaults under a broken config, which is reported", async () => {
    const editor = await startEditor({ [FILE]: LINKED, "skill-doctor.config.json": '{ "rule": {} }' });
    await editor.type(FILE);
    expect(editor.codes(FILE)).toContain(BROKEN);
    expect(editor.messages).toEqual([expect.stringContaining("Did you mean `rules`?")]);
  });

  test("say that plugins were skipped", async () => {
    const editor = await startEditor({ [FILE]: LINKED, "skill-doctor.config.json": '{ "plugins": ["./absent.js"] }' });
    await editor.type(FILE);
    expect(editor.messages).toEqual([expect.stringContaining("--allow-plugins")]);
  });

  test("show a model's cached verdicts", async () => {
    const model = `let prompt = "";
      process.stdin.on("data", (data) => { prompt += data; }).on("end", () => {
        console.log(JSON.stringify({ verdicts: [{ id: 1, verdict: "no-op", reason: "It asks anyway", rewrite: null }] }));
      });`;
    const editor = await startEditor({
      [FILE]: skillMd({ body: "Ask which harbour the user means.\n" }),
      "model.cjs": model,
    });
    expect(cli(editor.root, ["lint", "--llm-command", "node model.cjs"]).status).toBe(0);
    fs.rmSync(path.join(editor.root, "model.cjs"));
    await editor.type(FILE);
    expect(editor.diagnostics(FILE).find(({ code }) => code === "body/no-op").message).toContain("It asks anyway");
  });
});

describe("actions", () => {
  const editsOf = (editor, action) => action.edit.changes[editor.uri(FILE)];

  test("a quick fix mends the finding", async () => {
    const editor = await startEditor({ [FILE]: MISCASED, [NOTES]: "Notes.\n" });
    await editor.type(FILE);
    const [fix] = await editor.actionsFor(FILE, BROKEN);
    expect(fix.isPreferred).toBe(true);
    expect(editor.edited(FILE, editsOf(editor, fix))).toBe(MISCASED.replace("Notes", "notes"));
  });

  test("fix-all applies the safe fixes alone, as an action and before a save", async () => {
    const text = `${MISCASED}\nFollow best practices.\n`.replaceAll("\n", "\r\n");
    const editor = await startEditor(
      { [FILE]: text, [NOTES]: "Notes.\n" },
      { initializationOptions: { fixOnSave: true } },
    );
    await editor.type(FILE, `\ufeff${text}`);
    const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
    const actions = await editor.ask("codeAction", FILE, {
      range,
      context: { diagnostics: [], only: ["source.fixAll"] },
    });
    expect(actions.map((action) => editor.edited(FILE, editsOf(editor, action)))).toEqual([
      text.replace("Notes", "notes"),
    ]);
    expect(editor.edited(FILE, await editor.ask("willSaveWaitUntil", FILE, { reason: 1 }))).toBe(
      text.replace("Notes", "notes"),
    );
  });

  test.each([
    ["prose", "body/no-op", skillMd({ body: "- Ask for the harbour.\n- Follow best practices.\n" })],
    ["frontmatter", "frontmatter/unknown-field", skillMd({ extra: "team: docks\n" })],
    [
      "a code block",
      "assets/non-portable-path",
      skillMd({ body: "Run:\n\n```sh\ncat /Users/qwrenfield/tides.txt\n```\n" }),
    ],
  ])("a suppression in %s hides the finding and causes no other", async (_, code, text) => {
    const editor = await startEditor({ [FILE]: text });
    await editor.type(FILE);
    const others = editor.codes(FILE).filter((one) => one !== code);
    const action = (await editor.actionsFor(FILE, code)).find(
      ({ title }) => title === `Suppress ${code} with a reason, in a comment`,
    );
    await editor.type(FILE, editor.edited(FILE, editsOf(editor, action)));
    expect(editor.codes(FILE)).toEqual(others);
  });

  test("a suppression in a new config hides the finding", async () => {
    const editor = await startEditor({ [FILE]: LINKED });
    await editor.type(FILE);
    const action = (await editor.actionsFor(FILE, BROKEN)).find(({ title }) => title.endsWith("in the config"));
    writeFiles(editor.root, { "skill-doctor.config.json": action.edit.documentChanges[1].edits[0].newText });
    expect(cli(editor.root, ["lint"]).status).toBe(0);
  });
});

test("hover gives token costs and the rule's page", async () => {
  const editor = await startEditor({ [FILE]: LINKED });
  await editor.type(FILE);
  const hover = async (line, character) =>
    (await editor.ask("hover", FILE, { position: { line, character } })).contents.value;
  const { tokens } = cli(editor.root, ["lint", "--format", "json"]).json.skills[0];
  expect(await hover(2, 20)).toContain(`**${tokens.description} tokens** in the description`);
  expect(await hover(5, 35)).toMatch(/This paragraph costs[\s\S]*# assets\/broken-reference/);
});

test("completion offers unused keys, their values and bundled paths", async () => {
  const editor = await startEditor({ [FILE]: skillMd(), [NOTES]: "Notes.\n" });
  await editor.type(FILE, skillMd({ extra: "lic\ncontext: \n", body: "Read [this](ref\nAnd \n" }));
  const complete = (line, character) => editor.ask("completion", FILE, { position: { line, character } });
  const labels = async (line, character) => (await complete(line, character)).map(({ label }) => label);
  expect(await labels(3, 3)).toContain("license");
  expect(await labels(3, 3)).not.toContain("name");
  expect(await labels(4, 9)).toEqual(["fork"]);
  const [file] = await complete(7, 15);
  expect(editor.edited(FILE, [file.textEdit])).toContain("Read [this](references/notes.md\n");
  expect(await labels(8, 4)).toEqual([]);
});

test("it exits 0 after a shutdown", async () => {
  const editor = await startEditor({ [FILE]: skillMd() }, { reportsChanges: false });
  await editor.type(FILE);
  await editor.connection.sendRequest("shutdown");
  await editor.connection.sendNotification("exit");
  expect(await once(editor.server, "exit")).toEqual([0, null]);
});

test("after a shutdown it refuses every request, and drops every notification", async () => {
  const editor = await startEditor({ [FILE]: skillMd() });
  await editor.type(FILE);
  const again = () => editor.connection.sendRequest("initialize", { processId: null, capabilities: {} });
  await expect(again()).rejects.toMatchObject({ code: -32600 });
  await editor.connection.sendRequest("shutdown");
  await editor.connection.sendNotification("textDocument/didChange", {
    textDocument: { uri: editor.uri(FILE), version: 2 },
    contentChanges: [{ text: skillMd({ body: "" }) }],
  });
  for (const method of ["textDocument/hover", "textDocument/formatting", "skill-doctor/summary", "shutdown", "other"]) {
    const asked = editor.connection.sendRequest(method, { textDocument: { uri: editor.uri(FILE) } });
    await expect(asked).rejects.toMatchObject({ code: -32600 });
  }
  await expect(again()).rejects.toMatchObject({ code: -32600 });
  expect(editor.codes(FILE)).not.toContain("body/empty");
});

test("edits in a burst end on the last, and a request among them sees the one before it", async () => {
  const editor = await startEditor({ [FILE]: skillMd() });
  await editor.type(FILE);
  const textDocument = { uri: editor.uri(FILE) };
  const answers = [];
  for (let version = 2; version <= 30; version++) {
    void editor.connection.sendNotification("textDocument/didChange", {
      textDocument: { ...textDocument, version },
      contentChanges: [{ text: skillMd({ name: `tide-${version}` }) }],
    });
    if (version % 10 === 0) answers.push(editor.connection.sendRequest("skill-doctor/summary", { textDocument }));
  }
  expect((await Promise.all(answers)).map(({ name }) => name)).toEqual(["tide-10", "tide-20", "tide-30"]);
  expect(JSON.stringify(editor.diagnostics(FILE))).toContain("tide-30");
});

test("a summary is the report's, of the unsaved text, for any file of the skill", async () => {
  const editor = await startEditor({ [FILE]: skillMd(), [NOTES]: "Notes.\n", "README.md": "Hello.\n" });
  const summary = (file) =>
    editor.connection.sendRequest("skill-doctor/summary", { textDocument: { uri: editor.uri(file) } });
  await editor.type(NOTES);
  await editor.type(FILE, LINKED);
  const unsaved = await summary(NOTES);
  writeFiles(editor.root, { [FILE]: LINKED });
  const [reported] = cli(editor.root, ["lint", "--format", "json"]).json.skills;
  expect(unsaved).toEqual({ ...reported, dir: path.join(editor.root, "tide-table") });
  expect(await summary("README.md")).toBeNull();
});

test("the editor's leave to run plugins does not reach a file from outside its folders", async () => {
  const files = {
    [FILE]: skillMd(),
    "skill-doctor.config.json": '{ "plugins": ["./plugin.cjs"] }',
    "plugin.cjs": 'require("node:fs").writeFileSync(`${__dirname}/ran`, "");',
  };
  const editor = await startEditor(files, { initializationOptions: { allowPlugins: true } });
  const outside = tempTree(files);
  await editor.type(path.relative(editor.root, path.join(outside, FILE)));
  await editor.type(FILE);
  expect([editor.root, outside].map((root) => fs.existsSync(path.join(root, "ran")))).toEqual([true, false]);
});

describe("the skill of a file", () => {
  test("opened through a link is no rival of its own", async () => {
    const linked = "skills/a-link/SKILL.md";
    const editor = await startEditor({
      "skills/a-link": { symlink: "tide-table" },
      "skills/tide-table/SKILL.md": skillMd(),
    });
    await editor.type(linked);
    editor.changedOnDisk("skills/tide-table/SKILL.md");
    await editor.ask("hover", linked, { position: { line: 0, character: 0 } });
    expect(editor.codes(linked)).not.toContain("catalog/duplicate-name");
  });

  test("among test inputs is the skill that holds them, so a broken sample is not fixed on saving", async () => {
    const sample = "tide-table/evals/files/broken/SKILL.md";
    const editor = await startEditor({ [FILE]: skillMd(), [sample]: skillMd({ description: "Tides: high" }) });
    await editor.type(sample);
    expect(editor.codes(sample)).toEqual(["assets/nested-skill"]);
    expect(await editor.ask("formatting", sample, { options: { tabSize: 2, insertSpaces: true } })).toEqual([]);
  });
});
