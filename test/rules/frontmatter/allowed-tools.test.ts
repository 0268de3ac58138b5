import { describe, expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const RULE = "frontmatter/allowed-tools";
const skill = (tools: string, body?: string) => skillMd({ extra: tools && `allowed-tools: ${tools}\n`, body });
const messages = (files, target?: string) => check(RULE, files, { target }).findings.map(({ message }) => message);
const alone = (tools: string, body?: string) => messages({ "tide-table/SKILL.md": skill(tools, body) });
const inline = (command: string) => `Now: !\`${command}\`\n`;

describe("a grant that can never match", () => {
  test.each([
    ["Bash(tides:fetch:*)", "`:` is literal"],
    ["Bash(tides:* today)", "`:` is literal"],
    ['"Bash(tides: *)"', "`:` is literal"],
    ["Bash(gh pr:view *)", "`:` is literal"],
    ["Bash(git log:* --oneline)", "`:` is literal"],
    ["Bash(sh scripts/*:*)", "another `*` is literal"],
    ["Bash(*:*)", "another `*` is literal"],
    ["Bash(tides :*)", "must follow a word"],
    ["Bash(gh:*, jq:*)", "not a list"],
    ["Bash(gh:* jq:*)", "not a list"],
    ["Bash(gh, */tides.sh, jq:*)", "not a list"],
    ['Bash("tides fetch *")', "quotes are literal"],
    ["Bash(cd * && make *)", "matched by itself"],
    ["Bash({baseDir}/run.sh *)", "not filled in"],
    ["Bash (gh *)", "allows every command"],
    ["Read; Grep; Glob", "separates tools"],
    ["|\n  Read\n  Bash(gh *)", "separates tools"],
    ['"[Read, Grep]"', "brackets"],
    ["Read Bash(gh *", "not closed"],
    ["[Bash(gh *, jq *)]", "not closed"],
    ["Bash:gh", "name of a tool"],
    ["Write(notes/**)", "only `Edit(…)`"],
    ["Edit(notes:*)", "for commands"],
    ["WebFetch(example.com)", "`domain:`"],
    ["WebFetch(domain:example.com/tides)", "`domain:`"],
    ["mcp__*", "not for its name"],
  ])("%j", (tools, why) => expect(alone(tools)).toEqual([expect.stringContaining(why)]));

  test.each([
    "Bash(git log *), Bash(git log:*) Bash(git*) Bash(*) Bash()",
    "Bash(npm run tides:build) Bash(npm run tides:*) Bash(rails db:migrate:*) Bash(yarn test:* --watch)",
    "Bash(curl https://example.com/*) Bash(git push origin HEAD:main) Bash(docker run tides:latest)",
    "Bash(C:/tools/tides.exe *) Bash(PATH=a:b tides *) Bash(*/scripts/*)",
    "Bash(grep 'a|b' *) Bash(tides 2>&1) Bash(cd site && make) Bash(echo $(date))",
    "Agent(pilot, mate) Skill(coast:tides) Read(~/tides/**) Telescope shell(git:*)",
    "Write(notes/**) Edit(notes/**) Write(*) WebFetch(domain:*.example.com) mcp__tides mcp__tides__read_*",
    "Read (only the log)",
    "|\n  Read,\n  Grep",
  ])("but not %j", (tools) => expect(alone(tools)).toEqual([]));

  test("a colon in a later word takes the body's word for it", () => {
    const tools = "Bash(npx tides:fetch:*)";
    expect(alone(tools, "Run `npx tides fetch`.")).toHaveLength(1);
    expect(alone(tools, "Run `npx tides:fetch`, never `npx tides fetch`.")).toEqual([]);
  });

  test("those of one kind are one finding, at the first, with one unsafe fix", () => {
    const files = { "tide-table/SKILL.md": skill("Read Bash(git:add:*) Bash(git:push)") };
    const { findings, fixed } = check(RULE, files);
    expect(findings).toMatchObject([{ line: 4, column: 21, fix: { safe: false }, related: [{ column: 37 }] }]);
    expect(fixed["tide-table/SKILL.md"]).toBe(skill("Read Bash(git add *) Bash(git push)"));
  });

  test("other hosts, and frontmatter that Claude Code cannot read, are left alone", () => {
    expect(messages({ "tide-table/SKILL.md": skill("Bash(git:add)", inline("tides")) }, "codex")).toEqual([]);
    expect(alone('"Bash(tides *)", "Read"', inline("tides"))).toEqual([]);
  });
});

describe("a plugin's own server", () => {
  const servers = { "sea.level": { command: "level" } };
  const inPlugin = (tools: string, files: object = { ".mcp.json": JSON.stringify({ mcpServers: servers }) }) =>
    messages({
      ".claude-plugin/plugin.json": '{"name":"my-port"}',
      "skills/tide-table/SKILL.md": skill(tools),
      ...files,
    });

  test.each([
    "mcp__sea_level__read",
    "mcp__sea_level",
    "mcp__plugin_my_port_sea_level__*",
    "mcp__plugin_sea_level__read",
    "mcp__sea_level__read mcp__plugin_my-port_sea_level__reset",
  ])("is not matched by %s", (tools) => {
    expect(inPlugin(tools)).toEqual([expect.stringContaining("`mcp__plugin_my-port_sea_level__`")]);
  });

  test.each([
    "mcp__plugin_my-port_sea_level__read",
    "mcp__sea_level__read mcp__plugin_my-port_sea_level__*",
    "mcp__plugin_other_sea_level__read mcp__wind__read",
  ])("leaves %s alone", (tools) => expect(inPlugin(tools)).toEqual([]));

  test("may be declared in the manifest, but not only for another host", () => {
    const manifest = JSON.stringify({ name: "my-port", mcpServers: servers });
    expect(inPlugin("mcp__sea_level", { ".claude-plugin/plugin.json": manifest })).toHaveLength(1);
    expect(inPlugin("mcp__sea_level", { "gemini-extension.json": manifest })).toEqual([]);
  });
});

describe("an inline command", () => {
  test.each([
    ["", "tides today", "runs `tides today`"],
    ["Read bash(tides *)", "tides", "runs `tides`"],
    ["Bash(tides today)", "tides today --json", "runs `tides today --json`"],
    ["Bash(tides:*)", "tidesum", "runs `tidesum`"],
    ["Bash(tides *)", "tides 2>/dev/null | awk '{print $1}'", "runs `awk"],
    ["", "if test -f a; then git push; fi", "runs `git push`"],
    ["", 'echo "Now: $(tides)"', "runs `tides`"],
    ["", "timeout 5 tides", "runs `tides`"],
    ["", " + ", "no program"],
    ["", "tides $ARGUMENTS", "runs `tides $ARGUMENTS`"],
    ["", "find . -delete", "gives `find` `-delete`"],
    ["Bash(find *)", "find . -name '*.csv' -exec head -1 {} +", "gives `find` `-exec`"],
    ["", "git branch -D old", "runs `git branch"],
    ["", "git tag v2", "runs `git tag"],
    ["Bash(sh ${CLAUDE_SKILL_DIR}/a.sh)", "sh ${CLAUDE_SKILL_DIR}/b.sh", "runs `sh"],
    ["Bash(tides *)", 'tides "$PORT"', "holds `$PORT`"],
    ["Bash(tides *)", "tides ${PORT:-Oban}", "holds `${PORT:-Oban}`"],
    ["Bash(tides *)", "tides $(date +%F)", "holds `$(date +%F)`"],
    ["", "date >> seen.log", "writes to `seen.log`"],
  ])("is refused with %j: %s", (tools, command, why) => {
    expect(alone(tools, inline(command))).toEqual([expect.stringContaining(why)]);
  });

  test.each([
    ["", "git log -3 2>&1 | head -1 || echo 'none; tides $PORT'"],
    ["", "[ -f $HOME/a ] && node --version >/dev/null # tides"],
    ["", "git branch --contains HEAD; git tag -l 'v*'; git branch -vv; git tag v2 --list"],
    ["Bash", "tides $PORT > out"],
    ["Bash(tides *)", "tides"],
    ["Bash(tides at Oban)", "tides at $ARGUMENTS"],
    ["Bash(tides:*)", "nohup tides $1 ${CLAUDE_SESSION_ID}"],
    ["Bash(echo $PORT)", "echo $PORT"],
    ["Bash(${CLAUDE_SKILL_DIR}/bin/*)", '"${CLAUDE_SKILL_DIR}/bin/tides" -q'],
    ["Bash(*/.claude/skills/*)", "${CLAUDE_SKILL_DIR}/tides.sh"],
    ["", "case $x in a) tides;; esac"],
    ["", "tides 'open"],
  ])("is not reported with %j: %s", (tools, command) => expect(alone(tools, inline(command))).toEqual([]));

  test.each([
    ["command -v tides", "command -v"],
    ["gh release list --limit 3", "gh release list"],
    ["python3 -m tides Oban", "python3 -m tides"],
    ["sh tides.sh", "sh tides.sh"],
    ["tides $ARGUMENTS", "tides"],
  ])("the grant advised for %s is narrow, and enough", (command, prefix) => {
    const { findings } = check(RULE, { "tide-table/SKILL.md": skill("", inline(command)) });
    expect(findings).toMatchObject([{ help: expect.stringContaining(`\`Bash(${prefix} *)\``) }]);
    expect(alone(`Bash(${prefix} *)`, inline(command))).toEqual([]);
  });

  test("each line of a fence counts", () => {
    expect(alone("", "```!\n# when\ndate\ntides \\\n  today\n```\n")).toEqual([
      expect.stringContaining("`tides today`"),
    ]);
  });

  test("a named argument is no variable", () => {
    const extra = "arguments: [port]\nallowed-tools: Bash(tides *)\n";
    expect(messages({ "tide-table/SKILL.md": skillMd({ extra, body: inline("tides $port") }) })).toEqual([]);
  });

  test("the project's settings may grant it", () => {
    const withAllowed = (rule: string) =>
      messages({
        ".claude/settings.json": JSON.stringify({ permissions: { allow: [rule] } }),
        ".claude/skills/tide-table/SKILL.md": skill("", inline("tides today")),
      });
    expect(withAllowed("Bash(tides:*)")).toEqual([]);
    expect(withAllowed("Bash(wind:*)")).toHaveLength(1);
  });

  test("one cause gives one finding", () => {
    expect(alone("Bash(*:*)", inline("tides today"))).toEqual([expect.stringContaining("never match")]);
    expect(alone("Bash(tides:today)", inline("tides today"))).toEqual([expect.stringContaining("never match")]);
    expect(alone("", `\`\`\`markdown\n${inline("tides")}\`\`\`\n`)).toEqual([]);
  });

  test("nesting without end is not followed", () => {
    expect(alone("", inline(`echo ${"$( ".repeat(500)}tides${" )".repeat(500)}`))).toEqual([]);
  });
});
