import { describe, expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const MANUAL = "disable-model-invocation: true\n";
const policy = (value: unknown) => `policy:\n  allow_implicit_invocation: ${value}\n`;
const filesOf = (extra: string, yaml?: string, body?: string) => ({
  "tide-table/SKILL.md": skillMd({ extra, body }),
  ...(yaml && { "tide-table/agents/openai.yaml": yaml }),
});

describe("the switches", () => {
  const RULES = ["frontmatter/invocation", "frontmatter/unknown-field", "file/openai-yaml"];
  const BOTH = "claude-code,codex";

  test.each([
    [`${MANUAL}user-invocable: false\n`, "", BOTH, "invocation warning SKILL.md:4"],
    ['disable-model-invocation: "yes"\nuser-invocable: off\n', "", "claude-code", "invocation warning SKILL.md:4"],
    [`${MANUAL}user-invocable: true\n`, "", "claude-code", ""],
    [MANUAL, "", BOTH, "invocation warning SKILL.md:4"],
    [MANUAL, policy(true), "codex,pi", "invocation warning SKILL.md:4"],
    [MANUAL, policy(false), BOTH, ""],
    [MANUAL, "", "codex", "unknown-field warning SKILL.md:4"],
    [MANUAL, policy(false), "codex", "unknown-field info SKILL.md:4"],
    [MANUAL, policy('"false"'), BOTH, "openai-yaml error openai.yaml:2"],
    [MANUAL, "allow_implicit_invocation: false\n", BOTH, "openai-yaml warning openai.yaml:1"],
    [MANUAL, "", undefined, ""],
    [MANUAL, "interface:\n  display_name: Tides\n", undefined, "invocation warning SKILL.md:4"],
    ["", `# allow_implicit_invocation\n${policy(false)}`, BOTH, "invocation warning openai.yaml:3"],
    ["", policy(false), "codex", ""],
    ["", policy(false), undefined, ""],
    ["disable-model-invocation: false\n", policy(false), undefined, "invocation warning openai.yaml:2"],
    ["disable_model_invocation: true\n", policy(false), BOTH, "unknown-field warning SKILL.md:4"],
  ])("%j with %j for %s: %s", (extra, yaml, target, expected) => {
    const findings = RULES.flatMap((id) => check(id, filesOf(extra, yaml), { target }).findings);
    const brief = ({ rule, severity, file, line }) =>
      `${rule.split("/")[1]} ${severity} ${file.split("/").pop()}:${line}`;
    expect(findings.map(brief).join()).toBe(expected);
  });
});

describe("which hosts a skill is meant for, with no target", () => {
  const count = (files) => check("frontmatter/invocation", files).findings.length;
  const plugin = (skills: string) => ({
    ".claude-plugin/plugin.json": '{"name":"port"}',
    ".codex-plugin/plugin.json": JSON.stringify({ name: "port", skills }),
  });
  const manualInCodex = (dir: string) => ({
    [`${dir}/tide-table/SKILL.md`]: skillMd({ extra: "argument-hint: port\n" }),
    [`${dir}/tide-table/agents/openai.yaml`]: policy(false),
  });
  const manual = (dir: string) => ({ [`${dir}/tide-table/SKILL.md`]: skillMd({ extra: MANUAL }) });

  test("a plugin's copy for one host needs only that host's switch", () => {
    expect(count({ ...plugin("./codex"), ...manual("skills"), ...manualInCodex("codex") })).toBe(0);
  });

  test("a folder that both are given needs both", () => {
    expect(count({ ...plugin("./skills"), ...manual("skills") })).toBe(1);
    expect(count({ ...plugin("./skills"), ...manualInCodex("skills") })).toBe(1);
  });

  test("the shared folder counts once the project uses Codex", () => {
    expect(count(manual(".agents/skills"))).toBe(0);
    expect(count({ ...manual(".agents/skills"), ".codex/config.toml": "" })).toBe(1);
    expect(count({ ...manual(".claude/skills"), ".codex/config.toml": "" })).toBe(0);
  });
});

describe("a tool that is taken away", () => {
  const FORK = "context: fork\n";
  const messages = (extra: string, body: string) =>
    check("frontmatter/invocation", filesOf(extra, undefined, body)).findings.map(({ message }) => message);

  test.each([
    [FORK, "Confirm the harbour with `AskUserQuestion`.", "AskUserQuestion"],
    [FORK, "If there is no harbour, call AskUserQuestion.", "AskUserQuestion"],
    [FORK, "Never guess the harbour: use AskUserQuestion.", "AskUserQuestion"],
    [FORK, "```\nAskUserQuestion({ question: 'Where?' })\n```", "AskUserQuestion"],
    [`${FORK}allowed-tools: Read AskUserQuestion\n`, "Ask which harbour.", "AskUserQuestion"],
    [FORK, "AskUserQuestion で港を確認する。", "AskUserQuestion"],
    [FORK, "End with ExitPlanMode.", "ExitPlanMode"],
    [`${FORK}agent: Explore\n`, "Save the table with the Write tool.", "Write"],
    ["disallowed-tools: [WebFetch]\n", "Get the table with WebFetch.", "WebFetch"],
    ["disallowed-tools: Edit\n", "Use `Edit` to add a row.", "Edit"],
  ])("%j, and %j", (extra, body, tool) => {
    expect(messages(extra, body)).toEqual([expect.stringContaining(`asks for \`${tool}\``)]);
  });

  test.each([
    ["", "Call AskUserQuestion."],
    [FORK, "Save the table with the Write tool."],
    [`${FORK}allowed-tools: AskUserQuestion\n`, "Don't stop for AskUserQuestion."],
    [`${FORK}allowed-tools: AskUserQuestion\n`, "Print the tides."],
    [FORK, "Check that each `AskUserQuestion` block of the file has a header."],
    [`${FORK}agent: Plan\n`, "Is it in step with Agent tool changes?"],
    [FORK, "Never:\n\n- call AskUserQuestion"],
    [FORK, "AskUserQuestion must not be called."],
    [FORK, "Call AskUserQuestion.\n\nIf AskUserQuestion is unavailable, assume Dover."],
    [FORK, "Return the choices, which the caller shows with AskUserQuestion."],
    [FORK, "<!-- once used AskUserQuestion -->"],
    [FORK, "不要调用 AskUserQuestion。"],
    ["disallowed-tools: Write\n", "Write a short reply."],
    ["disallowed-tools: Bash(rm *)\n", "Use the Bash tool."],
  ])("but not %j, and %j", (extra, body) => expect(messages(extra, body)).toEqual([]));
});

describe("a key of agents/openai.yaml that Codex passes over", () => {
  const findings = (yaml: string) => check("file/openai-yaml", filesOf("", yaml)).findings;

  test.each([
    [
      "display_name: Tides\nicon_small: assets/a.png\n",
      "`display_name` and `icon_small` at the top level",
      "interface",
    ],
    ["policy:\n  default_prompt: Go\n", "`default_prompt` under `policy`", "interface"],
    ["interface:\n  policy:\n    allow_implicit_invocation: false\n", "under `interface.policy`", "policy"],
    ["policy.allow_implicit_invocation: false\n", "at the top level", "policy"],
    ["interface:\n  displayName: Tides\n", "`displayName` in that spelling", "interface"],
    ["policy:\n  allow_implicit_invocations: false\n", "in that spelling", "policy"],
    ["tools:\n  - { type: mcp, value: tides }\n", "`tools` at the top level", "dependencies"],
  ])("%j", (yaml, what, home) => {
    expect(findings(yaml)).toMatchObject([
      { severity: "warning", message: expect.stringContaining(what), help: expect.stringContaining(`\`${home}:\``) },
    ]);
  });

  test("a file named openai.yml is the one finding, unless the real one is there too", () => {
    const files = { ...filesOf(MANUAL), "tide-table/agents/openai.yml": policy(false) };
    expect(check("file/openai-yaml", files).findings).toMatchObject([{ file: "tide-table/agents/openai.yml" }]);
    expect(check("frontmatter/invocation", files, { target: "claude-code,codex" }).findings).toEqual([]);
    expect(check("file/openai-yaml", { ...files, ...filesOf(MANUAL, policy(false)) }).findings).toEqual([]);
  });

  test.each(["display_name: Tides\ninterface:\n  display_name: Tides\n", "version: 2\ntools: [shell]\n"])(
    "but not %j",
    (yaml) => expect(findings(yaml)).toEqual([]),
  );
});
