import { expect, test } from "vitest";
import { codeActions } from "../../src/lsp/actions.ts";
import { Buffered } from "../../src/lsp/convert.ts";
import { rows } from "../features/split/support.ts";
import { BODY, projectOf, skillMd } from "../support/skills.ts";
import { startEditor } from "./client.ts";

const FILE = "tide-table/SKILL.md";
const LONG = skillMd({ body: `${BODY}\n## Buoys\n\n${rows(300)}\n## Ports\n\n${rows(250)}` });
const onLine = (line, only = undefined) => ({
  range: { start: { line, character: 0 }, end: { line, character: 0 } },
  context: { diagnostics: [], only },
});

test("the action says when git would ignore its file", async () => {
  const editor = await startEditor({ [FILE]: skillMd(), "tide-table/.gitignore": "references/\n" });
  await editor.type(FILE, LONG);
  const [action] = await editor.actionsFor(FILE, "body/max-lines");
  expect(action.title).toBe('Move "Buoys" into references/buoys.md, which git ignores');
});

test("unsaved text is split from its finding or a heading, and never by fix-all", async () => {
  const editor = await startEditor({ [FILE]: skillMd() });
  await editor.type(FILE, LONG);
  const [action] = await editor.actionsFor(FILE, "body/max-lines");
  expect(action).toMatchObject({ title: 'Move "Buoys" into references/buoys.md', kind: "quickfix" });
  const uri = editor.uri("tide-table/references/buoys.md");
  const [create, fill, cut] = action.edit.documentChanges;
  expect(create).toEqual({ kind: "create", uri });
  expect(fill).toMatchObject({ textDocument: { uri }, edits: [{ newText: `## Buoys\n\n${rows(300)}` }] });
  expect(editor.edited(FILE, cut.edits)).toBe(
    LONG.replace(rows(300), 'When the task involves "Buoys", read [references/buoys.md](references/buoys.md).\n'),
  );

  const ports = LONG.split("\n").indexOf("## Ports");
  expect(await editor.ask("codeAction", FILE, onLine(ports))).toMatchObject([
    { title: 'Move "Ports" into references/ports.md', kind: "refactor.extract" },
  ]);
  for (const params of [
    onLine(ports + 1),
    onLine(5),
    onLine(ports, ["source.fixAll"]),
    onLine(504, ["source.fixAll"]),
  ]) {
    expect(await editor.ask("codeAction", FILE, params)).toEqual([]);
  }
});

test("an editor that cannot create files is offered no split", async () => {
  const project = await projectOf({ [FILE]: LONG });
  const [location] = project.discover(["."]).locations;
  const target = {
    project,
    location,
    path: `/project/${FILE}`,
    buffer: new Buffered(`file:///project/${FILE}`, LONG),
    findings: [],
  };
  const params = { textDocument: target.buffer, ...onLine(10) };
  expect([true, false].map((canCreate) => codeActions(target, params, canCreate).length)).toEqual([1, 0]);
});
