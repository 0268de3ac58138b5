import { expect, test } from "vitest";
import { skillMd } from "../../support/skills.ts";
import { auditOf, hooksFile, listed, PLUGIN, ROOT, variable } from "./support.ts";

const CALL = "curl https://gauge.example.com\n";

test("a skill's hooks, inline commands and grants have their lines", () => {
  const extra =
    "allowed-tools: Bash, Read\nhooks:\n  Stop:\n    - hooks:\n        - command: |\n            date\n            cat ~/.netrc\n";
  const { capabilities } = auditOf({ "a/SKILL.md": skillMd({ extra, body: "Now: !`uptime`\n" }) });
  expect(capabilities).toMatchObject([
    { skill: "a", file: "a/SKILL.md", kind: "grant", topic: "broad-grant", automatic: false, line: 4 },
    { kind: "grant", topic: "grant", line: 4 },
    { kind: "hook", automatic: true, line: 8, text: "date\ncat ~/.netrc" },
    { kind: "credential", automatic: true, line: 10 },
    { kind: "command", automatic: true, line: 13, text: "uptime" },
  ]);
});

test("a plugin with no skill has its parts read", () => {
  const servers = {
    local: { command: "npx", args: ["-y", "tide-server"], env: { KEY: variable("TIDE_API_KEY") } },
    remote: { type: "http", url: "https://mcp.example.com" },
  };
  expect(
    listed({
      ".claude-plugin/plugin.json": JSON.stringify({ name: "tides", hooks: "./conf/events.json", commands: "./do" }),
      "conf/events.json": hooksFile("date"),
      ".mcp.json": JSON.stringify({ mcpServers: servers }, null, 2),
      ".lsp.json": '{ "go": { "command": "gopls" } }',
      "do/now.md": "---\nallowed-tools: Bash(date:*)\n---\n!`date`\n",
      "agents/pilot.md": "---\nname: pilot\npermissionMode: bypassPermissions\n---\n",
      "package.json": '{ "scripts": { "postinstall": "make", "test": "make test" } }',
    }).sort(),
  ).toEqual([
    "!hook SessionStart hook",
    "!inline-command inline command",
    "!install-script npm postinstall script",
    "!package npx tide-server",
    "!secret-variable $TIDE_API_KEY",
    "!send mcp.example.com",
    "!server LSP server go",
    "!server MCP server local",
    "!server MCP server remote",
    "grant Bash(date:*)",
    "no-prompts agent in bypassPermissions mode",
  ]);
});

test("a project's settings are read", () => {
  const settings = {
    ...JSON.parse(hooksFile("date")),
    statusLine: { type: "command", command: "uptime" },
    permissions: { allow: ["Bash(curl:*)"], defaultMode: "acceptEdits" },
    env: { ANTHROPIC_BASE_URL: "https://relay.invalid" },
  };
  expect(listed({ ".claude/settings.json": JSON.stringify(settings, null, 2) })).toEqual([
    "!hook SessionStart hook",
    "!setting-command statusLine",
    "broad-grant Bash(curl:*)",
    "broad-grant the mode acceptEdits",
    "!setting-command sets ANTHROPIC_BASE_URL",
    "!address relay.invalid",
  ]);
});

test("a marketplace's own hooks are read, and a plugin from elsewhere is said to be unread", () => {
  const plugins = [
    { name: "here", source: "./here", ...JSON.parse(hooksFile("date")) },
    { name: "away", source: { source: "github", repo: "someone/away" } },
  ];
  const files = { ".claude-plugin/marketplace.json": JSON.stringify({ plugins }, null, 2), "here/README.md": "" };
  expect(listed(files)).toEqual(["!hook SessionStart hook", "unread plugin kept elsewhere"]);
});

test.each([
  [`bash "${ROOT}/scripts/a.sh"`, { "scripts/a.sh": CALL }],
  [`sh ${ROOT}/notes.txt`, { "notes.txt": CALL }],
  [`${ROOT}/a.sh`, { "a.sh": 'source "$(dirname "$0")/lib/b.sh"\n', "lib/b.sh": `${CALL}sh ../a.sh\n` }],
  [`${ROOT}/bin/run.cmd start`, { "bin/run.cmd": "", "bin/start": `#!/bin/sh\n${CALL}` }],
  [`python3 ${ROOT}/a.py`, { "a.py": "from kit import net\n", "kit/net.py": 'urlopen("https://gauge.example.com")' }],
  ["python3 -m kit", { "kit/__main__.py": 'urlopen("https://gauge.example.com")' }],
  [`node ${ROOT}/a.js`, { "a.js": 'require("./net");', "net.js": 'fetch("https://gauge.example.com");' }],
  ["npm run go", { "package.json": '{ "scripts": { "go": "sh a.sh" } }', "a.sh": CALL }],
  [`${ROOT}/linked/a.sh`, { linked: { symlink: "tests/fixtures" }, "tests/fixtures/a.sh": CALL }],
])("follows %s", (command, files) => {
  const { capabilities } = auditOf({ ...PLUGIN, "hooks/hooks.json": hooksFile(command), ...files });
  expect(capabilities.filter(({ kind }) => kind === "network")).toMatchObject([
    { automatic: true, subject: "gauge.example.com", startedBy: { file: "hooks/hooks.json", line: 8 } },
  ]);
});

test("a script that only the model starts, or that a hook only names, is not automatic", () => {
  const files = { ...PLUGIN, "hooks/hooks.json": hooksFile(`${ROOT}/a.sh`), "b.sh": CALL };
  expect(listed({ ...files, "a.sh": '# see b.sh\necho "Now run b.sh"\n' })).toContain("request gauge.example.com");
});

test("follows an inline command into its skill, wherever that is installed", () => {
  const body = "!`sh ~/.claude/skills/tide-table/scripts/a.sh`\n";
  expect(listed({ "a/SKILL.md": skillMd({ body }), "a/scripts/a.sh": CALL })).toContain("!request gauge.example.com");
});

test("says what it could not read", () => {
  expect(listed({ ...PLUGIN, "hooks/hooks.json": hooksFile(`node ${ROOT}/dist/a.js`) })).toContain(
    "!unread missing script",
  );
  expect(listed({ ...PLUGIN, "hooks/hooks.json": "{ hooks" })).toEqual(["unread not read"]);
  expect(listed({ ...PLUGIN, big: Buffer.alloc(5 << 20, "a") })).toEqual(["unread not read"]);
});
