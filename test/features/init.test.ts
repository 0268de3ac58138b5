import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { cleanEnv, cli, tempTree, writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";

const EVERYTHING = [
  "init",
  "--vscode",
  "--agent-hook",
  "claude-code,gemini-cli,cursor,codex,copilot-cli,opencode",
  "--git-hook",
  "--workflow",
];
const read = (root, file) => fs.readFileSync(path.join(root, file), "utf8");

function repository(files) {
  const root = tempTree(files);
  execFileSync("git", ["init", "-q"], { cwd: root });
  return root;
}

test("writes a config that lint accepts, and nothing else", () => {
  const root = tempTree({ "tide-table/SKILL.md": skillMd() });
  expect(cli(root, ["init"]).stdout).toBe("Created skill-doctor.config.json\n");
  expect(cli(root, ["lint"]).status).toBe(0);
});

test("merges with what is there, and a second run changes nothing", () => {
  const root = repository({
    "skill-doctor.config.json": '{ "ignore": ["old"] }',
    ".vscode/tasks.json": '{\r\n\t// Keep me.\r\n\t"tasks": [{ "label": "build" },]\r\n}',
    ".claude/settings.json": '{ "model": "x", "hooks": { "PostToolUse": [{ "matcher": "Bash", "hooks": [] }] } }',
  });
  expect(cli(root, EVERYTHING).status).toBe(0);
  expect(read(root, "skill-doctor.config.json")).toBe('{ "ignore": ["old"] }');
  expect(read(root, ".vscode/tasks.json")).toContain("\t// Keep me.\r\n");
  expect(parse(read(root, ".vscode/tasks.json")).tasks.map(({ label }) => label)).toEqual(["build", "skill-doctor"]);
  expect(JSON.parse(read(root, ".claude/settings.json"))).toMatchObject({
    model: "x",
    hooks: { PostToolUse: [{ matcher: "Bash" }, { matcher: "Write|Edit|MultiEdit" }] },
  });
  expect(JSON.parse(read(root, ".gemini/settings.json")).hooks.AfterTool).toHaveLength(1);
  expect(JSON.parse(read(root, ".cursor/hooks.json"))).toMatchObject({ version: 1, hooks: { postToolUse: [{}] } });
  expect(parseYaml(read(root, ".github/workflows/skill-doctor.yml")).jobs.gate.steps.at(-1).run).toContain(
    "gate --since",
  );
  expect(cli(root, EVERYTHING).stdout.match(/^\w+/gm)).toEqual(Array(10).fill("Kept"));
});

test("locks the policy of a new project", () => {
  const root = repository({});
  cli(root, ["init"]);
  expect(JSON.parse(read(root, "skill-doctor.config.json")).gate).toEqual({ lockPolicy: true });
});

test("the workflow can run the changed skills against the base before it gates", () => {
  const root = repository({ "node_modules/.bin/skill-doctor": "" });
  expect(cli(root, ["init", "--workflow", "--agent", "codex"]).stderr).toContain("CODEX_API_KEY");
  const [evals, gate] = parseYaml(read(root, ".github/workflows/skill-doctor.yml")).jobs.gate.steps.slice(-2);
  expect(evals.run).toMatch(/evals run --since (\S+) --against \1 --agent codex/);
  expect(evals.run).toContain("--trials 3 --max-runs 1000");
  expect([evals.env, gate.env]).toEqual([{ CODEX_API_KEY: expect.stringContaining("secrets.") }, undefined]);
  expect(gate.run).toContain("gate --since");
  expect(cli(repository({}), ["init", "--agent", "codex"]).status).toBe(2);
});

test("leaves a file that it cannot read, and does the rest", () => {
  const root = tempTree({ ".claude/settings.json": "{ broken" });
  const { status, stderr } = cli(root, ["init", "--agent-hook", "claude-code,cursor"]);
  expect(status).toBe(2);
  expect(stderr).toContain(".claude/settings.json was left as it is: it is not valid JSON");
  expect(read(root, ".claude/settings.json")).toBe("{ broken");
  expect(read(root, ".cursor/hooks.json")).toContain(" hook");
});

test("the task's problem matcher reads the task's output", () => {
  const root = tempTree({ "tide-table/SKILL.md": skillMd({ body: "" }) });
  cli(root, ["init", "--vscode"]);
  const [{ command, problemMatcher }] = parse(read(root, ".vscode/tasks.json")).tasks;
  const { stdout } = spawnSync(command, { cwd: root, shell: true, encoding: "utf8" });
  const { regexp, file, line, severity, code } = problemMatcher.pattern;
  const found = stdout
    .trim()
    .split("\n")
    .map((text) => [file, line, severity, code].map((group) => text.match(regexp)[group]));
  expect(found).toContainEqual(["tide-table/SKILL.md", "4", "error", "body/empty"]);
});

test("the git hook blocks a skill without evals, lets other commits by, and keeps the old hook", () => {
  const root = repository({ "notes.txt": "a" });
  writeFiles(root, {
    ".git/hooks/pre-commit": { content: "#!/bin/sh\necho old hook ran\nexit 0\n", executable: true },
  });
  cli(root, ["init", "--git-hook"]);
  const commit = () => {
    execFileSync("git", ["add", "-A"], { cwd: root });
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    return spawnSync("git", [...identity, "commit", "-m", "Change"], { cwd: root, encoding: "utf8", env: cleanEnv() });
  };
  expect(commit()).toMatchObject({ status: 0, stderr: expect.stringContaining("old hook ran") });
  writeFiles(root, { "tide-table/SKILL.md": skillMd() });
  expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining("tide-table") });
});

test("writes through no link that leaves the project", () => {
  const outside = tempTree({ "settings.json": "{}" });
  const root = repository({
    ".claude/settings.json": { symlink: path.join(outside, "settings.json") },
    ".cursor": { symlink: outside },
    "own.json": "{}",
    ".gemini/settings.json": { symlink: "../own.json" },
  });
  const { status, stderr } = cli(root, ["init", "--agent-hook", "claude-code,cursor,gemini-cli"]);
  expect(status).toBe(2);
  expect(stderr.match(/a link leads out of the project/g)).toHaveLength(2);
  expect(fs.readdirSync(outside)).toEqual(["settings.json"]);
  expect(read(outside, "settings.json")).toBe("{}");
  expect(read(root, "own.json")).toContain("skill-doctor");
});

test("a git hook keeps its shebang first, and one that git would not run is refused", () => {
  const HOOK = ".git/hooks/pre-commit";
  const root = repository({});
  writeFiles(root, { [HOOK]: "#!/bin/sh" });
  expect(cli(root, ["init", "--git-hook"])).toMatchObject({ status: 2, stderr: expect.stringContaining("executable") });
  fs.chmodSync(path.join(root, HOOK), 0o755);
  cli(root, ["init", "--git-hook"]);
  expect(read(root, HOOK)).toMatch(/^#!\/bin\/sh\n# skill-doctor/);
});
