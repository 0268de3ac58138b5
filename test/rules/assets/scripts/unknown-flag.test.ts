import { describe, expect, it } from "vitest";
import { found } from "../support.ts";

const FIRE = `import argparse
p = argparse.ArgumentParser()
p.add_argument("clay", nargs="*")
p.add_argument("--cone")
p.add_argument("--log-file")
p.parse_args()
`;
const FILES = { "scripts/fire.py": FIRE };
const fenced = (code: string, language = "sh") => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const flagsIn = (body: string, files = {}) =>
  found("unknown-flag", body, { ...FILES, ...files }).flatMap(({ data }) => data.flags);

describe("finds the command", () => {
  it.each([
    "python3 -u scripts/fire.py --hold",
    "$ ./scripts/fire.py a --hold",
    "python scripts/fire.py a \\\n  --cone 6 \\\n  --hold",
    "python scripts/fire.py a \\\r\n  --hold",
    'cat a | KILN=2 uv run --with rich "${CLAUDE_SKILL_DIR}/scripts/fire.py" --hold=1 > out',
    "make && python {baseDir}/scripts/fire.py <clay body> [--hold N]",
    'OUT="$(python <skill-dir>/scripts/fire.py --hold)"',
    "cd scripts\npython fire.py --hold",
    "python -m scripts.fire --hold",
    'FIRE=scripts/fire.py\npython "$FIRE" --hold',
    "python ~/.claude/skills/tide-table/scripts/fire.py --hold",
    "python ${CLAUDE_PLUGIN_ROOT}/skills/tide-table/scripts/fire.py --hold",
    "# Never fails, even on bad clay\npython scripts/fire.py 'a | b' --hold # it's slow",
  ])("%j", (code) => expect(flagsIn(fenced(code))).toEqual(["--hold"]));

  it.each([
    "> 1. Then:\n>    ```\n>    python scripts/fire.py \\\n>      --hold\n>    ```\n",
    "Run `python scripts/fire.py\n--hold` first.\n",
    "| Job | Command |\n|---|---|\n| Fire | `scripts/fire.py --hold \\| sort -r` |\n",
    "Log: !`python scripts/fire.py --hold`\n",
  ])("%j", (body) => expect(flagsIn(body)).toEqual(["--hold"]));

  it("in a reference", () => {
    const files = { ...FILES, "references/use.md": "Use `python ../scripts/fire.py --hold`.\n" };
    expect(found("unknown-flag", "Read references/use.md.\n", files)).toMatchObject([
      { file: "tide-table/references/use.md", line: 1, column: 32, endColumn: 38 },
    ]);
  });
});

describe("leaves alone", () => {
  it.each([
    "python scripts/fire.py a | sort --reverse; ls --all && wc --lines",
    "python scripts/fire.py $(ls --all) 'use --hold' # or --hold",
    "python scripts/fire.py <<EOF\n--hold\nEOF",
    "python scripts/fire.py\n--hold",
    "python scripts/fire.py [--options] --<name>",
    "python scripts/fire.py a   → like make --hold",
    "uv run ruff check scripts/fire.py --fix",
    "python -m pytest scripts/fire.py --quiet",
    "python scripts/wrap.py scripts/fire.py --hold",
    "git add scripts/fire.py --force",
    "cd ~/other\npython scripts/fire.py --hold",
    "python ../other/scripts/fire.py --hold",
    "python ${CLAUDE_PLUGIN_ROOT}/scripts/fire.py --hold",
    "# Wrong: there is no such flag\npython scripts/fire.py --hold",
    "python scripts/fire.py --hold  # not yet implemented",
  ])("%j", (code) => expect(flagsIn(fenced(code))).toEqual([]));

  it.each([
    "Do not run `python scripts/fire.py --hold`.\n",
    "`scripts/fire.py --hold` was removed.\n",
    "We may add `scripts/fire.py --hold` one day.\n",
    `## Roadmap\n\n${fenced("python scripts/fire.py --hold")}`,
    fenced("scripts/fire.py --hold", "diff"),
  ])("%j", (body) => expect(flagsIn(body)).toEqual([]));

  it("a bare name that any project may have", () => {
    expect(flagsIn(fenced("python main.py --hold"), { "scripts/main.py": FIRE })).toEqual([]);
  });

  it.each(["(".repeat(50_000), '"$('.repeat(20_000), "\\", "'"])(
    "a script or a command that does not parse",
    (junk) => {
      expect(flagsIn(fenced(`python scripts/fire.py ${junk}`))).toEqual([]);
      expect(flagsIn(fenced("sh scripts/a.sh --hold"), { "scripts/a.sh": `case esac ${junk}` })).toEqual([]);
    },
  );
});

describe("says", () => {
  it("the near spelling, once for each flag", () => {
    const body = fenced("python scripts/fire.py --log_file a\npython scripts/fire.py --log_file b");
    expect(found("unknown-flag", body, FILES)).toMatchObject([
      {
        message: "`scripts/fire.py` does not take `--log_file`, so this command fails",
        help: expect.stringContaining("Did you mean `--log-file`?"),
        related: [{ line: 8 }],
      },
    ]);
  });

  it("what the script takes, where nothing is near", () => {
    const [finding] = found("unknown-flag", fenced("python scripts/fire.py --hold 1 --ramp"), FILES);
    expect(finding.message).toContain("`--hold` or `--ramp`");
    expect(finding.help).toContain("It takes `--cone` and `--log-file`.");
  });

  it("where a misplaced flag goes", () => {
    const source = `import argparse
p = argparse.ArgumentParser()
p.add_argument("--json")
s = p.add_subparsers()
s.add_parser("list")
s.add_parser("drop").add_argument("--force")
p.parse_args()`;
    const [finding] = found("unknown-flag", fenced("python k.py list --json --force"), { "k.py": source });
    expect(finding.help).toContain("Put `--json` before the subcommand. `--force` goes after `drop`.");
  });

  it("that a shell loop wants a space", () => {
    const source = "while [ $# -gt 0 ]; do case $1 in --cone) shift 2;; *) exit 1;; esac; done";
    const [finding] = found("unknown-flag", fenced("sh k.sh --cone=6"), { "k.sh": source });
    expect(finding.help).toContain("Put a space between `--cone` and its value.");
  });
});

it("says when a flag is a subcommand's name", () => {
  const source =
    'import argparse\np = argparse.ArgumentParser()\np.add_subparsers().add_parser("list")\np.parse_args()\n';
  const findings = found("unknown-flag", "Run `python3 scripts/kilns.py --list`.", { "scripts/kilns.py": source });
  expect(findings).toMatchObject([{ help: expect.stringContaining("`list` is a subcommand") }]);
});
