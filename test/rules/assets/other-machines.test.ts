import { describe, expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";
import { found } from "./support.ts";

describe("names", () => {
  const on = (...files) => found("non-portable-path", "Reply.", files);

  test.each(["a:b.md", "a*.md", "why?.md", 'a"b', "<a>.md", "a|b", "aux.md", "NUL", "com1.tar.gz", "a.", "a /b.md"])(
    "Windows forbids %s",
    (name) => {
      expect(on(`references/${name}`)).toMatchObject([{ message: expect.stringContaining("checkout") }]);
    },
  );

  test("names that only look like those are fine", () => {
    expect(on("auxiliary.md", "console.md", "com10.md", "a.con", "a b.md", ".keep", "潮：表.md")).toEqual([]);
  });

  test("all are one finding, in which a folder counts once", () => {
    expect(on("a:b/c.md", "a:b/d.md", "e?.md")).toMatchObject([{ size: 2 }]);
  });

  test("the skill's own folder counts", () => {
    expect(found("non-portable-path", "Reply.", [], { name: "coast:tides" })).toHaveLength(1);
  });

  test("a file that git ignores is not checked out", () => {
    const files = { ".gitignore": "*.Identifier\n", "a.md:Zone.Identifier": "" };
    expect(found("non-portable-path", "Reply.", files)).toEqual([]);
  });

  test("paths that differ only in case clash", () => {
    expect(on("Ports.md", "ports.md")).toMatchObject([{ message: expect.stringContaining("only in case") }]);
    expect(on("Docs/a.md", "docs/b.md")).toEqual([]);
  });
});

describe("the skill's own install place", () => {
  const on = (body, dir = "skills/tide-table", others = {}) => {
    const files = { [`${dir}/SKILL.md`]: skillMd({ body }), [`${dir}/scripts/tides.py`]: "", ...others };
    return check("assets/non-portable-path", files).findings;
  };
  const RUN = "Run `python3 ~/.claude/skills/tide-table/scripts/tides.py`.";

  test.each([
    "~/.claude/skills",
    "$HOME/.codex/skills",
    "${HOME}/.config/opencode/skills",
    "$CODEX_HOME/skills",
    ".agents/skills",
    "./.github/skills",
    "/mnt/skills/user",
    "~/.claude/plugins/cache/coast/coast/1.0.0/skills",
  ])("%s is one", (place) => {
    const command = `python3 ${place}/tide-table/scripts/tides.py`;
    expect(on(`Run \`${command}\`, then \`${command} --all\`.`)).toMatchObject([{ size: 2 }]);
  });

  test("so is one that is written for Windows", () => {
    const body = "```bat\npython %USERPROFILE%\\.claude\\skills\\tide-table\\scripts\\tides.py\n```";
    expect(on(body)).toMatchObject([{ message: expect.stringContaining("its own files") }]);
  });

  test("a hook in a host's settings is not told to use a relative path", () => {
    const body = '```json\n{ "command": "~/.claude/skills/tide-table/scripts/tides.py" }\n```';
    expect(on(body)[0].help).toContain("CLAUDE_PLUGIN_ROOT");
  });

  test("so is entering it, or naming it in a script", () => {
    expect(on("```sh\ncd ~/.claude/skills/tide-table && python3 scripts/tides.py\n```")).toHaveLength(1);
    const script = { "skills/tide-table/a.sh": "python3 ~/.claude/skills/tide-table/scripts/tides.py\n" };
    expect(on("Run `sh a.sh`.", undefined, script)).toMatchObject([{ file: "skills/tide-table/a.sh" }]);
  });

  test.each([
    "Run `python3 ${CLAUDE_PLUGIN_ROOT}/skills/tide-table/scripts/tides.py`.",
    "Run `python3 ~/.claude/skills/moon-phase/scripts/tides.py`.",
    "Keep notes in `~/.claude/skills/tide-table/notes.json`.",
    "Put this folder in `~/.claude/skills/tide-table/`.",
    "## Installation\n\n```sh\npython3 ~/.claude/skills/tide-table/scripts/tides.py --check\n```",
    "## Codex only\n\nRun `python3 ~/.codex/skills/tide-table/scripts/tides.py`.",
    '```sh\nfor p in ./tides.py \\\n  "$HOME/.claude/skills/tide-table/scripts/tides.py"; do\n```',
    '```sh\nTIDES="${TIDES:-$HOME/.claude/skills/tide-table/scripts/tides.py}"\n```',
    "```sh\nfind /mnt/skills -name tides.py\n```\n\n```sh\nPYTHONPATH=/mnt/skills/tide-table python3 mine.py\n```",
    "The script is usually at `~/.claude/skills/tide-table/scripts/tides.py`.",
    `${RUN} In Codex, run \`python3 ~/.codex/skills/tide-table/scripts/tides.py\`.`,
  ])("%s is sound", (body) => {
    expect(on(body)).toEqual([]);
  });

  test("a skill that lies where it is used may name that place", () => {
    expect(on(RUN, ".claude/skills/tide-table")).toEqual([]);
    expect(on(RUN, "skills/tide-table", { "settings.json": "{}" })).toEqual([]);
  });
});

test("a path with backslashes is one finding, however many commands give it", () => {
  const body = "```sh\npython scripts\\tides.py Dover\npython scripts\\tides.py Oban\n```";
  expect(found("non-portable-path", body, ["scripts/tides.py"])).toMatchObject([
    { related: [{}], fix: { edits: [{}, {}] } },
  ]);
});
