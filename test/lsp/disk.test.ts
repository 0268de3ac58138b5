import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";
import { eventually, startEditor } from "./client.ts";

const FILE = "tide-table/SKILL.md";
const NOTES = "tide-table/references/notes.md";
const CONFIG = "skill-doctor.config.json";
const LINKED = skillMd({ body: "For offsets, read [the notes](references/notes.md).\n" });
const BROKEN = "assets/broken-reference";

/** A request is answered only once the server has caught up, and so is watching. */
const caughtUp = (editor, file) => editor.ask("hover", file, { position: { line: 0, character: 0 } });

describe("what the editor does not watch is watched", () => {
  test.each([
    ["a file with no folder", null],
    ["a config above the folder", "tide-table"],
  ])("for %s", async (_, folder) => {
    const editor = await startEditor({ [FILE]: LINKED, [CONFIG]: "{}" }, { folder });
    await editor.type(FILE);
    expect(editor.codes(FILE)).toContain(BROKEN);
    await caughtUp(editor, FILE);
    writeFiles(editor.root, { [CONFIG]: JSON.stringify({ rules: { [BROKEN]: "off" } }) });
    await eventually(() => editor.codes(FILE)).not.toContain(BROKEN);
  });

  test("for a skill behind a link", async () => {
    const linked = ".claude/skills/tide-table/SKILL.md";
    const editor = await startEditor({ [FILE]: LINKED, ".claude/skills/tide-table": { symlink: "../../tide-table" } });
    await editor.type(linked);
    expect(editor.codes(linked)).toContain(BROKEN);
    await caughtUp(editor, linked);
    writeFiles(editor.root, { [NOTES]: "Notes.\n" });
    await eventually(() => editor.codes(linked)).not.toContain(BROKEN);
  });
});

describe("the tab of a file that is gone", () => {
  test("does not stand in for it, until it is typed in", async () => {
    const editor = await startEditor({ [FILE]: LINKED, [NOTES]: "Notes.\n" });
    await editor.type(FILE);
    await editor.type(NOTES);
    fs.rmSync(path.join(editor.root, "tide-table/references"), { recursive: true });
    await editor.changedOnDisk("tide-table/references");
    await editor.changedOnDisk(NOTES);
    await caughtUp(editor, NOTES);
    expect(editor.codes(FILE)).toContain(BROKEN);
    await editor.type(NOTES, "New notes.\n");
    await eventually(() => editor.codes(FILE)).not.toContain(BROKEN);
  });

  test("is no rival of the skill that was moved, and is checked again when that is back", async () => {
    const moved = "sea/tide-table/SKILL.md";
    const editor = await startEditor({ [FILE]: LINKED, "sea/README.md": "Skills of the sea.\n" });
    const move = async (from, to) => {
      fs.renameSync(path.join(editor.root, from), path.join(editor.root, to));
      await editor.changedOnDisk(from, to);
    };
    await editor.type(FILE);
    await move("tide-table", "sea/tide-table");
    await editor.type(moved);
    expect(editor.codes(moved).filter((code) => code.startsWith("catalog/"))).toEqual([]);
    expect(editor.codes(FILE)).toEqual([]);
    await move("sea/tide-table", "tide-table");
    await eventually(() => editor.codes(FILE)).toContain(BROKEN);
  });
});

test("a broken config has a diagnostic at each fault, until it is mended", async () => {
  const editor = await startEditor({ [FILE]: LINKED, [CONFIG]: '{\n  "rule": {},\n  "gat": {}\n}' });
  await editor.type(FILE);
  await caughtUp(editor, FILE);
  expect(editor.diagnostics(CONFIG)).toMatchObject([
    { range: { start: { line: 1, character: 2 } }, message: expect.stringContaining("`rules`") },
    { range: { start: { line: 2, character: 2 } }, message: expect.stringContaining("`gate`") },
  ]);
  writeFiles(editor.root, { [CONFIG]: "{}" });
  await editor.changedOnDisk(CONFIG);
  await eventually(() => editor.diagnostics(CONFIG)).toEqual([]);
});
