import { describe, expect, test } from "vitest";
import { filesOf, found } from "./support.ts";

const unused = (...args) => filesOf(found("unreferenced", ...args));

describe("a file is reached by", () => {
  test.each([
    ["[a][b]\n\n[b]: references/pads.md", "references/pads.md"],
    ['<img src="assets/map.png">', "assets/map.png"],
    ["[a](references/spring%20tides.md#may)", "references/spring tides.md"],
    ["[a](<references/spring tides.md>)", "references/spring tides.md"],
    ["Open `assets/Price list (2).pdf`.", "assets/Price list (2).pdf"],
    ["See **references/pads.md**.", "references/pads.md"],
    ["See references/spring\\_tides.md.", "references/spring_tides.md"],
    ["See @references/pads.md", "references/pads.md"],
    ["请阅读references/pads.md文件。", "references/pads.md"],
    ["请阅读指南.md文件。", "references/指南.md"],
    ["Read `references/caf\u00e9.md`.", "references/cafe\u0301.md"],
    ["Take the `publish` step last.", "steps/02-publish.md"],
    ["| Step | Does |\n|---|---|\n| publish   | Prints the table |", "steps/02-publish.md"],
    ["Read pads.md first.", "references/pads.md"],
    ["Apply the `async-parallel` rule.", "rules/async-parallel.md"],
    ["Run `python {baseDir}/scripts/a.py`.", "scripts/a.py"],
    ["Run `${CLAUDE_PLUGIN_ROOT}/skills/tide-table/scripts/a.py`.", "scripts/a.py"],
    ["Run `~/.claude/skills/tide-table/scripts/tides`.", "scripts/tides"],
    ["Run `python -m scripts.tides`.", "scripts/tides.py"],
    ["Use the borders folder.", "assets/borders/ivy.png"],
    ["Look in `${CLAUDE_SKILL_DIR}/data/`.", "data/deep/dover.csv"],
    ["Read `references/{dover,whitby}.md`.", "references/whitby.md"],
    ["Read `references/[port].md`.", "references/whitby.md"],
    ["Read `ports/<port>/notes.md`.", "ports/dover/notes.md"],
    ["Read `references/**/*.md`.", "references/dover.md"],
    ["Read `*.schema.json`.", "schemas/port.schema.json"],
    ["Load `ports.dat`.", "data/ports.dat"],
  ])("%s", (body, file) => {
    expect(unused(body, [file, "spare.md"])).toEqual(["spare.md"]);
  });

  test("a hook in the frontmatter", () => {
    const extra = "hooks:\n  Stop:\n    - hooks:\n        - command: ./hooks/stop.sh\n";
    expect(unused("Reply.", ["hooks/stop.sh"], { extra })).toEqual([]);
  });

  test("a path with a slot, from a variable in double braces", () => {
    expect(unused("Load @{{ROOT_DIR}}/ports/{name}.md first.", ["ports/dover.md", "spare.md"])).toEqual(["spare.md"]);
  });

  test("what the skill's own Python package imports", () => {
    const files = { "__init__.py": "from .scripts.tides import high", "scripts/tides.py": "", "spare.md": "" };
    expect(unused("Import `tide_table`.", files)).toEqual(["spare.md"]);
  });

  test("scenarios to test the skill on, beside SKILL.md", () => {
    expect(unused("Read the tides.", ["test-pressure.md", "references/test-plans.md"])).toEqual([
      "references/test-plans.md",
    ]);
  });

  test("agents/openai.yaml, or a README for a picture", () => {
    const files = {
      "agents/openai.yaml": 'interface:\n  icon_small: "./assets/small.svg"\n',
      "README.md": "![Demo](assets/demo.png) and [notes](notes.md)",
      "assets/small.svg": "",
      "assets/demo.png": "",
      "notes.md": "",
    };
    expect(unused("Update the project's README.md.", files)).toEqual(["notes.md"]);
  });

  test.each([
    ["main.py", "from . import (\n  first,\n  helper,\n)", "helper.py"],
    ["main.py", 'DATA = Path(__file__).parent / "tables"', "tables/dover.csv"],
    ["main.py", 'open(f"tables/{port}.csv")', "tables/dover.csv"],
    ["main.ts", 'import { a } from "./helper.js";', "helper.ts"],
    ["main.js", 'const a = require("./lib");', "lib/index.js"],
    ["main.sh", '. "$(dirname "$0")/helper.sh"', "helper.sh"],
    ["main.rb", "require_relative 'helper'", "helper.rb"],
    ["main.rs", "mod helper;", "helper.rs"],
    ["main.go", "package main", "helper.go"],
  ])("%s with %s", (script, text, file) => {
    const files = { [`scripts/${script}`]: text, [`scripts/${file}`]: "", "scripts/spare.lua": "" };
    expect(unused(`Run \`scripts/${script}\`.`, files)).toEqual(["scripts/spare.lua"]);
  });
});

describe("a file is not reached by", () => {
  test.each([
    ["The references say that tides vary.", "references/tides.md"],
    ["Search `**/*.md` in the project.", "references/pads.md"],
    ["Read `references/crop-*.md`.", "references/pads.md"],
    ["See https://example.com/pads.md", "references/pads.md"],
    ["Then publish the table.", "steps/02-publish.md"],
    ["Check the licence.", "references/license-rules.md"],
  ])("%s", (body, file) => {
    expect(unused(body, [file])).toEqual([file]);
  });

  test("another unused file, or a word in a comment", () => {
    const files = { "a.md": "[b](b.md)", "b.md": "[a](a.md)", "main.py": "# a helper\n", "helper.py": "" };
    expect(unused("Run main.py.", files)).toEqual(["a.md", "b.md", "helper.py"]);
  });
});

test("an unused folder is one finding, and so are many files in a used one", () => {
  const many = Array.from({ length: 8 }, (_, index) => `references/port${index}.md`);
  const files = ["vendor/a/one.xsd", "vendor/b/two.xsd", ...many];
  expect(unused("Read references/port0.md.", files)).toEqual(["references", "vendor"]);
});

test("tests, manifests, dot-files and what git ignores need no mention", () => {
  const names = ["tests/a.py", "scripts/test_a.py", "scripts/requirements.txt", ".skill-doctor-verdicts.json", "out/a"];
  expect(unused("Reply.", { ...Object.fromEntries(names.map((name) => [name, ""])), ".gitignore": "out/\n" })).toEqual(
    [],
  );
});

test("a skill that is a repository answers only for its customary folders", () => {
  expect(unused("Reply.", [".git/HEAD", "src/app.ts", "docs/a.md", "references/a.md"])).toEqual(["references/a.md"]);
});

test("an inner skill answers for its own files", () => {
  const findings = found("unreferenced", "Reply.", { "skills/inner/SKILL.md": "Reply.", "skills/inner/spare.md": "" });
  expect(findings.map(({ skill }) => skill)).toEqual(["tide-table/skills/inner"]);
});

test("many folders of one unused file each are one finding", () => {
  const files = [..."abcdefg"].map((port) => `references/${port}/tides.md`);
  const findings = found("unreferenced", "Read references/used.md.", ["references/used.md", ...files]);
  expect(findings).toMatchObject([{ size: 7 }]);
});

test("a translation of SKILL.md and a log of its making are about the skill", () => {
  expect(found("unreferenced", "Reply.", ["SKILL-ja.md", "CREATION-LOG.md"])).toEqual([]);
});

test("a script beside the skill that SKILL.md runs may use its files", () => {
  const files = { "../install.sh": 'cat "$1/references/rule.md"', "references/rule.md": "", "references/spare.md": "" };
  expect(unused("Run `bash ../install.sh`.", files)).toEqual(["references/spare.md"]);
});

test("an eval file needs no mention in any folder", () => {
  expect(unused("Reply.", ["references/evals.yaml", "references/spare.md"])).toEqual(["references/spare.md"]);
});

test("a folder that an eval case names as its starter needs no mention", () => {
  const evals = [{ prompt: "Add tides to this site", expected_output: "A tide page", starter: "small-site" }];
  const files = {
    "evals/evals.json": JSON.stringify({ skill_name: "tide-table", evals }),
    "templates/small-site/src/home.html": "",
    "templates/tide-table/spare.html": "",
  };
  expect(unused("Reply.", files)).toEqual(["templates/tide-table/spare.html"]);
});
