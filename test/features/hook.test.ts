import path from "node:path";
import { expect, test } from "vitest";
import { nativePath } from "../../src/features/hook/payload.ts";
import { cli, ROOT, tempTree, writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";
import { repository } from "./gate/support.ts";

const FILES = {
  "sick/tide-table/SKILL.md": skillMd({ body: "" }),
  "untested/tide-table/SKILL.md": skillMd(),
  "app.js": "",
};
const hook = (payload) => cli(ROOT, ["hook"], { input: JSON.stringify(payload) });
const edit = (event, cwd, file) => ({
  hook_event_name: event,
  cwd,
  tool_name: "Edit",
  tool_input: { file_path: file },
});

test("Claude Code is asked to act on an error, and only told of a warning", () => {
  const root = tempTree(FILES);
  expect(hook(edit("PostToolUse", root, path.join(root, "sick/tide-table/SKILL.md")))).toMatchObject({
    status: 0,
    json: { decision: "block", reason: expect.stringMatching(/^sick\/tide-table\/SKILL\.md:4:1: error: /m) },
  });
  expect(hook(edit("PostToolUse", root, "untested/tide-table/SKILL.md")).json).toEqual({
    hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: expect.stringContaining("[evals/missing]") },
  });
});

test("Gemini CLI gets added context, which keeps the tool's result", () => {
  expect(hook(edit("AfterTool", tempTree(FILES), "sick/tide-table/SKILL.md")).json).toEqual({
    hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: expect.stringContaining("[body/empty]") },
  });
});

test.each([
  ["postToolUse", { tool_name: "Write", tool_input: { file_path: "sick/tide-table/SKILL.md" } }],
  ["afterFileEdit", { file_path: "sick/tide-table/SKILL.md", edits: [] }],
])("Cursor's %s gets additional_context", (event, rest) => {
  const { json } = hook({ hook_event_name: event, workspace_roots: [tempTree(FILES)], ...rest });
  expect(json).toEqual({ additional_context: expect.stringContaining("[body/empty]") });
});

test("it is silent outside a skill, on a sound skill, and for a tool that edits nothing", () => {
  const root = tempTree({ ...FILES, "skill-doctor.config.json": "{ broken" });
  for (const payload of [
    edit("PostToolUse", root, "app.js"),
    edit("PostToolUse", ROOT, "examples/tide-table/SKILL.md"),
    { ...edit("PostToolUse", root, "sick/tide-table/SKILL.md"), tool_name: "Read" },
    { hook_event_name: "PostToolUse", tool_name: "Bash", tool_input: { command: "ls" } },
  ]) {
    const { status, stdout, stderr } = hook(payload);
    expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: "", stderr: "" });
  }
});

test("a broken config is told to the agent", () => {
  const root = tempTree({ ...FILES, "skill-doctor.config.json": '{ "rule": {} }' });
  const { status, json } = hook(edit("AfterTool", root, "sick/tide-table/SKILL.md"));
  expect(status).toBe(0);
  expect(json.hookSpecificOutput.additionalContext).toContain("Did you mean `rules`?");
});

test("input that is no payload is a usage error", () => {
  expect(cli(ROOT, ["hook"], { input: "hello" })).toMatchObject({ status: 2, stdout: "" });
});

test("a broken SKILL.md among a skill's test inputs is not the agent's to mend", () => {
  const sample = "untested/tide-table/evals/files/broken/SKILL.md";
  const { stdout } = hook(edit("PostToolUse", tempTree({ ...FILES, [sample]: "No frontmatter." }), sample));
  expect(stdout).toContain("found 0 errors");
  expect(stdout).not.toContain(sample);
});

test.each([
  ["its sibling", "skills/ebb", "skills/tide-table"],
  ["a skill in another folder that its host reads", ".gemini/skills/tide-table", ".agents/skills/tide-table"],
])("it reports a name that is shared with %s", (_, edited, other) => {
  const root = tempTree({
    [`${edited}/SKILL.md`]: skillMd(),
    [`${other}/SKILL.md`]: skillMd({ description: "Feeds hens." }),
  });
  expect(hook(edit("AfterTool", root, `${edited}/SKILL.md`)).stdout).toContain("[catalog/duplicate-name]");
});

test("a skill that is linked into a second host's folder does not clash with itself", () => {
  const root = tempTree({
    ".git/HEAD": "",
    ".agents/skills/tide-table/SKILL.md": skillMd(),
    ".gemini/skills/tide-table": { symlink: "../../.agents/skills/tide-table" },
  });
  for (const folder of [".agents", ".gemini"]) {
    const { stdout } = hook(edit("AfterTool", root, `${folder}/skills/tide-table/SKILL.md`));
    expect(stdout).toContain("[evals/missing]");
    expect(stdout).not.toContain("[catalog/");
  }
});

const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const SICK = "sick/tide-table/SKILL.md";
const plain = { additionalContext: expect.stringContaining("[body/empty]") };

test("Codex is told of every skill in a patch, and never blocked", () => {
  const command = patch(
    "*** Update File: app.js",
    `*** Move to: ${SICK}`,
    " *** Add File: quoted/tide-table/SKILL.md",
    "*** Delete File: untested/tide-table/references/gone.md",
  );
  const cwd = tempTree({ ...FILES, "quoted/tide-table/SKILL.md": skillMd() });
  const { json } = hook({ hook_event_name: "PostToolUse", cwd, tool_name: "apply_patch", tool_input: { command } });
  expect(Object.keys(json)).toEqual(["hookSpecificOutput"]);
  const folders = json.hookSpecificOutput.additionalContext.match(/^\w+(?=\/tide-table)/gm);
  expect(new Set(folders)).toEqual(new Set(["sick", "untested"]));
});

test.each([
  ["Copilot CLI", { toolName: "create", toolArgs: { path: SICK } }],
  ["Copilot CLI, with its arguments as text,", { toolName: "edit", toolArgs: JSON.stringify({ path: SICK }) }],
  ["Copilot CLI, with a patch,", { toolName: "apply_patch", toolArgs: patch(`*** Add File: ${SICK}`) }],
  ["OpenCode", { hook_event_name: "tool.execute.after", tool_name: "edit", tool_input: { filePath: SICK } }],
  [
    "OpenCode, with a patch,",
    { hook_event_name: "tool.execute.after", tool_input: { patchText: patch(`*** Update File: ${SICK}`) } },
  ],
])("%s gets additionalContext alone", (_, payload) => {
  expect(hook({ cwd: tempTree(FILES), ...payload }).json).toEqual(plain);
});

test("through Claude Code's file, Copilot CLI is answered only if it has no hook of its own", () => {
  const root = tempTree(FILES);
  const payload = { ...edit("PostToolUse", root, SICK), tool_result: {} };
  expect(hook(payload).json).toEqual(plain);
  cli(root, ["init", "--agent-hook", "copilot-cli"]);
  expect(hook(payload).stdout).toBe("");
  expect(hook(edit("PostToolUse", root, SICK)).json.decision).toBe("block");
});

test.each([
  ["/c:/Users/ann/SKILL.md", "win32", "c:/Users/ann/SKILL.md"],
  ["/D%3A/skills", "win32", "D:/skills"],
  ["/cd/skills", "win32", "/cd/skills"],
  ["/c:/skills", "linux", "/c:/skills"],
])("%s on %s is %s", (given, platform, native) => {
  expect(nativePath(given, platform)).toBe(native);
});

test.each([
  ["in a host's folder", ".claude/skills", (files) => tempTree({ ...files, ".git/HEAD": "" })],
  ["that git tracks", "plugins/sea", repository],
])("an edit to what a SKILL.md %s links to is an edit of that skill", (_, folder, make) => {
  const root = make({
    "sources/tides.md": skillMd({
      body: "Read [the ports](references/ports.md) and [the moon](references/moon.md).\n",
    }),
    "sources/references/moon.md": "It pulls.\n",
    "sources/notes.md": "",
    [`${folder}/tide-table/SKILL.md`]: { symlink: "../../../sources/tides.md" },
  });
  const { reason } = hook(edit("PostToolUse", root, "sources/tides.md")).json;
  expect(reason).toContain("`references/ports.md` is not in the skill");
  expect(reason).not.toContain("moon.md");
  expect(hook(edit("PostToolUse", root, "sources/notes.md")).stdout).toBe("");
});

test.each([
  ["tests/fixtures/tide-table", false],
  ["_template", false],
  ["skills/tide-table-workspace/iteration-1/outputs/tide-table", false],
  ["skills/tide-table-workspace/skill-snapshot", false],
  ["skills/templates/tide-table", true],
  [".claude/skills/fixtures", true],
  ["my-workspace/skills/tide-table", true],
])("as in lint, a broken skill in %s is the agent's to mend: %s", (folder, isTold) => {
  const root = repository({ "skills/ebb/SKILL.md": skillMd({ name: "ebb" }), ".gitignore": ".claude\n" });
  writeFiles(root, { [`${folder}/SKILL.md`]: skillMd({ body: "" }) });
  const { status, stdout } = hook(edit("PostToolUse", root, `${folder}/SKILL.md`));
  expect([status, stdout]).toEqual([0, isTold ? expect.stringContaining("[body/empty]") : ""]);
});
