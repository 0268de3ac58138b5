import { describe, expect, it } from "vitest";
import { scriptImports } from "../../../src/analysis/scripts/script-imports.ts";
import { TextFile } from "../../../src/skill/text-file.ts";

/** Each specifier, with a letter for relative, guarded, type-only and conditional. */
function importsOf(name: string, ...lines: string[]): string[] {
  const file = new TextFile(`/kiln/${name}`, new TextEncoder().encode(lines.join("\n")));
  return scriptImports(file).map((one) => {
    expect(file.text.slice(one.start, one.end)).toBe(one.specifier);
    const marks = [one.isRelative && "r", one.isGuarded && "g", one.isTypeOnly && "t", one.isConditional && "c"];
    return [one.specifier, marks.filter(Boolean).join(""), one.names.join("+")].filter(Boolean).join(" ");
  });
}

describe("Python", () => {
  it("reads every form of statement", () => {
    const lines = ["import a.b as c, \\\r", "  d; import e", "from . import f", "from ..g.h import (i as j,", "  k,)"];
    expect(importsOf("a.py", ...lines)).toEqual(["a.b", "d", "e", ". r f", "..g.h r i+k"]);
  });

  it("skips comments, strings and other uses of `from`", () => {
    const lines = ['"""', "import a", '"""', "# import b", "x = r'\\'; import c'", "raise E from d", "import e"];
    expect(importsOf("a.py", ...lines)).toEqual(["e"]);
  });

  it("knows guards, branches and imports for types", () => {
    const lines = [
      ...["try: import a", "except (OSError, ImportError):", "  import b", "try:", "  import c", "except KeyError:"],
      ...["  pass", "with suppress(ImportError):", "  import d", "if typing.TYPE_CHECKING:", "  import e"],
      ...["def f():", "  import g", "if __name__ == '__main__':", "  import h"],
    ];
    expect(importsOf("a.py", ...lines)).toEqual(["a g", "b gc", "c", "d g", "e tc", "g c", "h"]);
  });

  it("goes by the shebang, and gives nothing for a file that does not parse", () => {
    expect(importsOf("fire", "#!/usr/bin/env python3", "import a")).toEqual(["a"]);
    expect(importsOf("a.py", "import a", "print(")).toEqual([]);
  });
});

describe("JavaScript and TypeScript", () => {
  it("reads every form of statement", () => {
    const lines = [
      'import "a"',
      "import b, * as c from './b.js'",
      'export { d } from "../d"',
      "const e = require(`e`)",
    ];
    expect(importsOf("a.mjs", ...lines, 'await import("f")')).toEqual(["a", "./b.js r", "../d r", "e", "f"]);
  });

  it("skips comments, strings, patterns, methods and computed names", () => {
    const lines = ['// import "a"', '/* require("b") */', 'x = `${y ? `import "c"` : 1} require("d")`', "z = /[/'`]/"];
    expect(importsOf("a.js", ...lines, 'w.require("e"); require("f" + g); require("h")')).toEqual(["h"]);
  });

  it("knows guards, branches and imports for types", () => {
    const lines = [
      ...['import type A from "a"', 'import { type B } from "b"', 'import { type C, d } from "c"'],
      ...['try { require("e") } catch { require("f") }', 'await import("g").then(h).catch(i)'],
      ...['function j() { require("k") }', 'type L = typeof import("l")'],
    ];
    expect(importsOf("a.ts", ...lines)).toEqual(["a t", "b t", "c", "e g", "f gc", "g g", "k c", "l t"]);
  });
});
