import { describe, expect, test } from "vitest";
import { filesOf, found, run } from "./support.ts";

describe("non-portable-path", () => {
  const BUNDLE = ["scripts/tides.py", "../shared/ports.md"];

  test.each([
    "Open /home/qwren/notes.md.",
    "Open `C:\\Users\\qwren\\notes.md`.",
    "[a](file:///Users/qwren/notes.md)",
    'Set `path = "C:\\\\Users\\\\qwren\\\\notes"`.',
    "Run `python scripts\\tides.py`.",
    "```powershell\npython .\\scripts\\tides.py\n```",
    "Read `${CLAUDE_SKILL_DIR}/../shared/ports.md`.",
    "[a](../shared/ports.md) and [b](../gone.md)",
  ])("%s is one finding", (body) => {
    expect(found("non-portable-path", body, BUNDLE)).toHaveLength(1);
  });

  test.each([
    "`/Users/<name>/a`, `/Users/you/a`, `/home/$USER/a`, `C:\\Users\\%USERNAME%\\a`, `/home/runner/work`",
    "https://example.com/home/news/today and app://home/product/1 and GET /Users/qwren",
    "For Windows:\n\n```powershell\npython .\\scripts\\tides.py\n```",
    "```powershell\npython .\\scripts\\tides.py\n```\n\n```sh\npython3 scripts/tides.py\n```",
    "On Windows, run `python scripts\\tides.py`.",
    "Import it from `../utils.js`.",
    "```\nError: cannot open /Users/qwren/a\n  at main (/Users/qwren/a.js:1:1)\n```",
    "`/home/miniconda3/bin`, `/home/weights/a`, `/home/deploy-agent/a.log`, `C:\\Users\\notes.txt`",
    "```md\n[a](../shared/ports.md)\n```",
    "[a](../tide-table/scripts/tides.py)",
  ])("%s is sound", (body) => {
    expect(found("non-portable-path", body, BUNDLE)).toEqual([]);
  });

  test("a home folder in a script counts", () => {
    const findings = found("non-portable-path", "Run a.py.", { "a.py": 'open("/Users/qwren/a")' });
    expect(filesOf(findings)).toEqual(["a.py"]);
  });

  test("one home folder is one finding, however many files name it", () => {
    const files = { "a.md": "Open /Users/qwren/a.", "b.py": 'open("/Users/qwren/b")' };
    expect(found("non-portable-path", "Read a.md and run b.py.", files)).toMatchObject([{ related: [{}] }]);
  });

  test("a path that stays in the skill's plugin is an info", () => {
    const files = { "../.claude-plugin/plugin.json": "{}", "../shared/ports.md": "" };
    expect(found("non-portable-path", "[a](../shared/ports.md)", files)).toMatchObject([{ severity: "info" }]);
    expect(found("non-portable-path", "[a](../shared/gone.md)", files)).toMatchObject([{ severity: "warning" }]);
  });

  test("an inner skill may use the files of the one that holds it", () => {
    expect(found("non-portable-path", "Reply.", { "inner/SKILL.md": "[a](../a.md)", "a.md": "" })).toEqual([]);
  });

  test("the fix keeps an escaped underscore", () => {
    const { fixed } = run("non-portable-path", "Read references\\spring\\_tides.md.", ["references/spring_tides.md"]);
    expect(fixed["tide-table/SKILL.md"]).toContain("Read references/spring\\_tides.md.");
  });
});

describe("script", () => {
  const script = (executable) => ({ "scripts/a.sh": { content: "#!/bin/sh\n", executable } });

  test.each([
    "Run `scripts/a.sh`.",
    "```bash\ncd x && PORT=1 scripts/a.sh\n```",
    '```bash\n"${CLAUDE_SKILL_DIR}/scripts/a.sh" dover\n```',
  ])("%s needs the execute bit, where there is one", (body) => {
    expect(found("script", body, script(false))).toHaveLength(1);
    expect(found("script", body, script(true))).toEqual([]);
    expect(found("script", body, script(undefined))).toEqual([]);
  });

  test("several lost bits are one finding", () => {
    const files = { ...script(false), "scripts/b.sh": { content: "#!/bin/sh\n", executable: false } };
    expect(found("script", "Run `scripts/a.sh`. Run `scripts/b.sh`.", files)).toMatchObject([{ size: 2 }]);
  });

  test("so does a hook", () => {
    const extra = 'hooks:\n  Stop:\n    - hooks:\n        - command: "./scripts/a.sh"\n';
    expect(found("script", "Reply.", script(false), { extra })).toHaveLength(1);
  });

  test.each([
    "`scripts/a.sh` prints the tides.",
    '```bash\nTOOL="sh ${CLAUDE_SKILL_DIR}/scripts/a.sh"\n```',
    "```bash\nlaunch --port 1 \\  # any port\n  scripts/a.sh dover\n```",
    "```bash\nOUT=$(bash scripts/a.sh dover)\n```",
    "```bash\nshellcheck \\\n  scripts/a.sh\n```",
    "```bash\nchmod +x scripts/a.sh\n./scripts/a.sh\n```",
    "```\nscripts/a.sh   prints the tides\n```",
  ])("%s does not", (body) => {
    expect(found("script", body, script(false))).toEqual([]);
  });

  test("CRLF is harmless in Python that is only run through its interpreter", () => {
    const files = { "scripts/a.py": { content: "#!/usr/bin/env python3\r\n", executable: false } };
    expect(found("script", "Run `python scripts/a.py`.", files)).toMatchObject([{ severity: "info" }]);
    expect(found("script", "Run `./scripts/a.py`.", files).map(({ severity }) => severity)).toEqual([
      "warning",
      "warning",
    ]);
  });

  test("the fix converts all of a shell script, and only the first line of Python", () => {
    const files = { "a.sh": "#!/bin/bash\r\nset -e\r\n", "b.py": "#!/usr/bin/env python3\r\nprint()\r\n" };
    expect(run("script", "Reply.", files).fixed).toEqual({
      "tide-table/a.sh": "#!/bin/bash\nset -e\n",
      "tide-table/b.py": "#!/usr/bin/env python3\nprint()\r\n",
    });
  });
});

test("a home folder given as an example is nobody's", () => {
  expect(found("non-portable-path", "Find the home, for example `C:/Users/Marit/.tides`.")).toEqual([]);
});

test("a path from a drive is given no slashes", () => {
  const body = "Read `references/pads.md`.\n\nSaved as D:\\yard\\tide-table\\references\\pads.md today.";
  expect(found("non-portable-path", body, ["references/pads.md"])).toEqual([]);
});

test("a script is not run directly for being wrapped onto a new line", () => {
  const files = { "scripts/tides.py": { content: "print(1)\n", executable: false } };
  expect(found("script", "Use `./scripts/tides.py --all` first.", files)).toHaveLength(1);
  expect(found("script", "Use `uv run\n./scripts/tides.py --all` first.", files)).toEqual([]);
});
