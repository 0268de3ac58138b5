import { describe, expect, it } from "vitest";
import { check, skillMd } from "../../../support/skills.ts";
import { found } from "../support.ts";

const RUN = "Run `python3 scripts/fire.py` or `node scripts/fire.mjs`.\n\n";
const importsOf = (findings) => findings.flatMap(({ data }) => data.imports);
const python = (source: string, text = "", files = {}, settings = {}) =>
  importsOf(found("undeclared-dependency", RUN + text, { "scripts/fire.py": source, ...files }, settings));
const node = (source: string, text = "", files = {}) =>
  importsOf(found("undeclared-dependency", RUN + text, { "scripts/fire.mjs": source, ...files }));

describe("Python", () => {
  it.each([
    ["import os, yaml", "", "yaml"],
    ["import yaml", "Requires a YAML file, such as `kiln.yaml`.\n\n```yaml\na: 1\n```", "yaml"],
    ["import requests", "When the user requests a firing, it sends 3 requests.", "requests"],
    ["def load():\n    from bs4 import Tag", "", "bs4"],
    ["from bs4 import BeautifulSoup", "", "bs4"],
    ["try:\n    import lxml.etree\nexcept KeyError:\n    pass", "", "lxml"],
    ['# /// script\n# dependencies = ["requests"]\n# ///\nimport requests, yaml', "", "yaml"],
    ["import docx", "Writes a .docx file. First `pip install requests`.", "docx"],
    ["import astral", "", "astral"],
  ])("reports %j beside %j", (source, text, name) => expect(python(source, text)).toEqual([name]));

  it.each([
    ["import yaml", "Needs PyYAML."],
    ["from PIL import Image", "Draws with Pillow."],
    ["import bs4", "Parses with Beautiful Soup."],
    ["import requests", "## Requirements\n\n- Python 3\n- requests"],
    ["import requests", "It calls the `requests` library."],
    ["import requests, rich", "```sh\npip install \\\n  requests rich\n```"],
    ["import yaml", "`apt install python3-yaml`"],
    ["import click", "`uv run --with click scripts/fire.py`"],
    ["import numpy", "`pip install seaborn`"],
    ["import requests", "`pip install kiln-cloud-sdk`"],
    ["import oddname", "`pip install some-kit`"],
    ['"""Fires.\n\nRequirements:\n    requests\n"""\nimport requests', ""],
    ['# /// script\n# dependencies = [\n#   "rich>=13",\n#   "click",\n# ]\n# ///\nimport rich, click', ""],
    ["from __future__ import annotations\nimport tomllib, imp, annotationlib, fire\nfrom . import x", ""],
    ['"""\nimport yaml\n"""\n# import lxml\nprint("import bs4")', ""],
    ["try:\n    import tomllib\nexcept ModuleNotFoundError:\n    import tomli", ""],
    ["if TYPE_CHECKING:\n    import pandas\nif WINDOWS:\n    import win32api", ""],
    ["def load():\n    import yaml\ntry:\n    load()\nexcept ImportError:\n    pass", ""],
    ['import sys\nsys.path.insert(0, "../../lib")\nimport kilnlib', ""],
  ])("accepts %j beside %j", (source, text) => expect(python(source, text)).toEqual([]));

  it.each([
    { "requirements.txt": "PyYAML==6.0\n" },
    { "scripts/requirements-base.txt": "pyyaml\n" },
    { "pyproject.toml": '[project]\ndependencies = ["pyyaml>=6"]\n' },
    { "scripts/setup.sh": "python3 -m pip install pyyaml\n" },
    { "vendor/yaml/__init__.py": "" },
  ])("accepts %j", (files) => expect(python("import yaml", "", files)).toEqual([]));

  it("reports what a requirements file leaves out", () => {
    const files = { "requirements.txt": "requests>=2\n" };
    expect(python("import requests, yaml", "`pip install -r requirements.txt`", files)).toEqual(["yaml"]);
  });

  it("accepts `compatibility`", () => {
    expect(python("import requests", "", {}, { extra: "compatibility: Python 3.10+, requests\n" })).toEqual([]);
  });

  it("gives one finding, with the distributions to install", () => {
    const files = { "scripts/fire.py": "import yaml\nimport chart\n", "scripts/chart.py": "import PIL, yaml\n" };
    const [finding, another] = found("undeclared-dependency", RUN, files);
    expect(another).toBeUndefined();
    expect(finding.data.imports.toSorted()).toEqual(["PIL", "yaml"]);
    expect(finding.help).toMatch(/pip install (?:PyYAML Pillow|Pillow PyYAML)/);
  });
});

describe("Node", () => {
  it("reports a package by its name", () => {
    const source = 'import a from "@kiln/core/x.js";\nconst b = require("sharp");';
    expect(node(source, "Keep the edges sharp.", { "package.json": '{"type":"module"}' })).toEqual([
      "@kiln/core",
      "sharp",
    ]);
  });

  it.each([
    ['import "node:test"; import "fs/promises"; import "./a.js"; import "#a"; import "@/a"; import "npm:a"', ""],
    ['import type { A } from "zod"; try { await import("chalk") } catch {}', ""],
    ['#!/usr/bin/env bun\nimport "zod"', ""],
    ['import "sharp"', "First `npm i -g sharp`."],
    ['import "zod"', "First `npm install -g @kiln/tide-table@latest`."],
    ['import "playwright"', "It drives Playwright."],
  ])("accepts %j beside %j", (source, text) => expect(node(source, text)).toEqual([]));

  it("accepts package.json", () => {
    expect(node('import "sharp"', "", { "scripts/package.json": '{"dependencies":{"sharp":"*"}}' })).toEqual([]);
  });
});

describe("whose scripts count", () => {
  const countsFor = (body: string, files) => found("undeclared-dependency", body, files).length > 0;

  it.each([
    ["Run `python tests/check.py`.", "tests/check.py"],
    ["Run `python assets/app/main.py`.", "assets/app/main.py"],
    ["See `scripts/test_fire.py`.", "scripts/test_fire.py"],
    ["See `references/client.py`.", "references/client.py"],
    ["See `client.py`.", "client.py"],
    ["Copy `scripts/hook.py` to the project.", "scripts/hook.py"],
    ["`scripts/rate.py` is the reference Python implementation.", "scripts/rate.py"],
    ["Nothing names it.", "scripts/stray.py"],
    ["- `scripts/hook.py`: receiver template", "scripts/hook.py"],
  ])("not %j", (body, path) => expect(countsFor(body, { [path]: "import flask\n" })).toBe(false));

  it.each([
    ["Use `scripts/fire.py` to start.", "scripts/fire.py"],
    ["Run `python scripts/fill_template.py`.", "scripts/fill_template.py"],
    ["Run `python3 jobs/fire.py`.", "jobs/fire.py"],
  ])("%j", (body, path) => expect(countsFor(body, { [path]: "import flask\n" })).toBe(true));

  it("a module that a script imports", () => {
    expect(
      countsFor("Run `python fire.py`.", { "fire.py": "import core.web\n", "core/web.py": "import flask\n" }),
    ).toBe(true);
  });
});

describe("in a plugin", () => {
  const within = (files) =>
    check("assets/undeclared-dependency", {
      "kiln/.claude-plugin/plugin.json": '{"name":"kiln"}',
      "kiln/skills/fire/SKILL.md": skillMd({ name: "fire", body: RUN }),
      "kiln/skills/fire/scripts/fire.py": "import requests\n",
      ...files,
    }).findings.length;

  it.each([
    { "kiln/requirements.txt": "requests\n" },
    { "kiln/README.md": "Run `pip install requests`.\n" },
    { "kiln/hooks/start.sh": "pip install -q requests\n" },
    { "kiln/skills/setup/SKILL.md": skillMd({ name: "setup", body: "Run `pip install requests`.\n" }) },
  ])("accepts %j", (files) => expect(within(files)).toBe(0));

  it("accepts a shared module that is named like a package, where the search path is changed", () => {
    const shared = { "kiln/lib/requests.py": "" };
    const script = 'import sys\nsys.path.append("../../lib")\nimport requests\n';
    expect(within(shared)).toBe(1);
    expect(within({ ...shared, "kiln/skills/fire/scripts/fire.py": script })).toBe(0);
  });

  it("does not accept another plugin's list", () => expect(within({ "glaze/requirements.txt": "requests\n" })).toBe(1));
});

it("follows what a named package brings through others", () => {
  const files = { "scripts/a.py": "import six\n" };
  const on = (words) => found("undeclared-dependency", `Run \`python3 scripts/a.py\`. ${words}`, files);
  expect(on("First run `pip install markitdown`.")).toEqual([]);
  expect(on("It has six steps.")).toMatchObject([{ help: expect.stringContaining("pip install six") }]);
});
