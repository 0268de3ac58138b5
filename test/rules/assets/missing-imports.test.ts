import { describe, expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";
import { found } from "./support.ts";

const on = (name, code, others = {}) =>
  found("broken-reference", `Run \`scripts/${name}\`.`, { [`scripts/${name}`]: code, ...others });
const HERE = 'HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\n';

test.each([
  ["a.mjs", 'import { b } from "./lib/b.mjs";', "scripts/lib/b.mjs"],
  ["a.cjs", 'const b = require("../lib/b");', "lib/b/index.js"],
  ["a.ts", 'export * from "./b.js";', "scripts/b.ts"],
  ["a.js", 'const b = await import("./b.json");', "scripts/b.json"],
  ["a.py", "from .b import c", "scripts/b.py"],
  ["a.py", "from . import b", "scripts/b.py"],
  ["a.py", "from ..core.b import c", "core/b/__init__.py"],
  ["a.py", "from lib.b import c", "scripts/lib/b.py"],
  ["a.py", "sys.path.insert(0, os.path.dirname(__file__))\nfrom lib.b import c", "scripts/lib/b.py"],
  ["a.py", "TOP = Path(__file__).resolve().parent.parent\nsys.path.append(str(TOP))\nfrom lib import b", "lib/b.py"],
  ["a.rb", 'require_relative "lib/b"', "scripts/lib/b.rb"],
  ["a.sh", '. "${0%/*}/b.sh"', "scripts/b.sh"],
  ["a.sh", 'source "$(dirname "$0")/lib/b.sh"', "scripts/lib/b.sh"],
  ["a.sh", `${HERE}. "$HERE/b.sh"\n`, "scripts/b.sh"],
])("%s with %j needs %s", (name, code, module) => {
  expect(on(name, code)).toMatchObject([{ file: `tide-table/scripts/${name}`, severity: "warning" }]);
  expect(on(name, code, { [module]: "" })).toEqual([]);
});

test.each([
  ["a.js", 'try { require("./b.js"); } catch {}'],
  ["a.ts", 'import type { B } from "./b.ts";'],
  ["a.js", '// import b from "./b.js";\nconst text = `import b from "./b.js"`;'],
  ["a.js", 'import b from "../dist/b.js";'],
  ["a.js", 'import b from "../../shared/b.js";'],
  ["a.py", "try:\n    from .b import c\nexcept ImportError:\n    c = None"],
  ["a.py", "import sys\nsys.path.append('/opt')\nfrom lib.b import c"],
  ["a.py", "sys.path.append(str(Path(__file__).parent.parent.parent))\nfrom lib.b import c"],
  ["a.py", "sys.path.append(str(Path(__file__).parent / ELSEWHERE))\nfrom lib.b import c"],
  ["a.rb", 'begin\n  require_relative "b"\nrescue LoadError\nend'],
  ["a.py", "from numpy.lib import c"],
  ["a.sh", 'HERE=/opt\nsource "$HERE/b.sh"'],
  ["a.sh", `${HERE}if [ -f "$HERE/b.sh" ]; then\n  source "$HERE/b.sh"\nfi`],
  ["a.sh", `cat > run.sh <<'END'\nsource "$(dirname "$0")/b.sh"\nEND`],
])("%s with %j may be sound", (name, code) => {
  expect(on(name, code)).toEqual([]);
});

test("a bundled package must hold the module, but a plain folder may only share an installed one's name", () => {
  expect(on("a.py", "from sky.moon import c", { "scripts/sky/__init__.py": "" })).toHaveLength(1);
  expect(on("a.py", "from sky.moon import c", { "scripts/sky/notes.txt": "" })).toEqual([]);
});

test("a name may come from the package's own code", () => {
  expect(on("a.py", "from . import b", { "scripts/__init__.py": "b = 1" })).toEqual([]);
});

test("a module in another case, or that git ignores, is told apart from an absent one", () => {
  const code = 'import b from "./lib/b.js";';
  expect(on("a.js", code, { "scripts/lib/B.js": "" })[0].message).toContain("is spelled `scripts/lib/B.js`");
  expect(on("a.js", code, { "scripts/lib/b.js": "", ".gitignore": "lib/\n" })[0].message).toContain("ignored by git");
});

test("one module is one finding, however many scripts import it", () => {
  const findings = on("a.js", 'import "./b.js"; import "./c.js";', { "scripts/b.js": 'import "./c.js";' });
  expect(findings).toMatchObject([{ related: [{}] }]);
});

test("code among the references is there to be copied, unless it is run", () => {
  const files = { "references/a.js": 'import b from "./b.js";' };
  expect(found("broken-reference", "Copy `references/a.js`.", files)).toEqual([]);
  expect(found("broken-reference", "Run `node references/a.js`.", files)).toHaveLength(1);
});

describe("a script at the repository's root", () => {
  const at = (dir, body, others = {}) =>
    check("assets/broken-reference", { [`${dir}/SKILL.md`]: skillMd({ body }), "scripts/tides.py": "", ...others })
      .findings;
  const BUNDLED = "Run the bundled script, `python3 scripts/tides.py`.";

  test.each([
    BUNDLED,
    "Run `python3 scripts/tides.py`, which ships with this skill.",
    "## Bundled tools\n\nFirst:\n\n```sh\npython3 scripts/tides.py\n```",
    "This skill ships with a helper. Run `python3 scripts/tides.py`.",
    "Run [the script](scripts/tides.py).",
  ])("is left behind: %s", (body) => {
    const message = expect.stringContaining("root of the repository");
    expect(at("skills/tide-table", body)).toMatchObject([{ severity: "warning", message }]);
  });

  test("is left behind in another folder, or by a reference", () => {
    const tool = { "tools/moon.py": "" };
    expect(at("skills/tide-table", "Run the bundled `tools/moon.py`.", tool)).toHaveLength(1);
    expect(at("skills/tide-table", "Run `python3 tools/moon.py`.", tool)).toEqual([]);
    const page = { "skills/tide-table/references/use.md": BUNDLED };
    expect(at("skills/tide-table", "Read `references/use.md`.", page)).toHaveLength(1);
  });

  test("may be the project's, the plugin's, or in reach of the project's own skill", () => {
    expect(at("skills/tide-table", "Run `python3 scripts/tides.py`.")).toEqual([]);
    expect(at("skills/tide-table", BUNDLED, { ".claude-plugin/plugin.json": '{"name":"coast"}' })).toEqual([]);
    expect(at(".claude/skills/tide-table", BUNDLED)).toEqual([]);
  });
});
