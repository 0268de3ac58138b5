/** A script, with arguments that it takes and arguments that it refuses. */
export interface Sample {
  readonly title: string;
  readonly parser: "argparse" | "click" | "typer" | "node" | "commander" | "bash";
  readonly source: string;
  readonly takes: readonly string[];
  readonly refuses: readonly string[];
}

function samples(parser: Sample["parser"], head: string, all: Record<string, [string, string, string?]>): Sample[] {
  return Object.entries(all).map(([title, [source, takes, refuses]]) => ({
    title: `${parser}: ${title}`,
    parser,
    source: `${head}\n${source.replace(/^\n/, "")}\n`,
    takes: takes.split(" | "),
    refuses: refuses?.split(" | ") ?? [],
  }));
}

/** What the samples import from beside them. */
export const HELPERS = {
  "shared.py": `import argparse
def extend(parser): parser.add_argument("--far")
def make():
    parser = argparse.ArgumentParser(add_help=False)
    extend(parser)
    return parser
def far(command):
    import click
    return click.option("--far")(command)
`,
  "shared.mjs": `export const extend = (program) => program.option("--far <x>");
export const common = { far: { type: "string" } };
`,
};

const argparse = samples("argparse", "import argparse, sys, shared\np = argparse.ArgumentParser()", {
  "spellings, clusters and abbreviations": [
    `
# p.add_argument("--hold")
p.add_argument("-c", "--cone", help="not --ramp")
p.add_argument("-v", action="store_true")
p.add_argument("--out-dir"); p.add_argument("--out-kind")
p.add_argument("--vent", action=argparse.BooleanOptionalAction)
p.add_argument("rest", nargs="*")
p.parse_args()`,
    "--cone 6 | --cone=6 | --con 6 | -vc6 | -c -4 | --no-vent | --out-d x | -- --hold | --hold --help",
    "--hold 1 | --ramp | --cones=6 | -x | -vx | --out x | --no-cone | --out_dir x",
  ],
  subcommands: [
    `
def common(one): one.add_argument("--quiet", action="store_true")
base = argparse.ArgumentParser(add_help=False)
base.add_argument("--kiln")
p.add_argument("--log")
sub = p.add_subparsers()
s = sub.add_parser("fire", aliases=["f"], parents=[base])
s.add_mutually_exclusive_group().add_argument("--cone")
common(s)
s = sub.add_parser("cool")
s.add_argument("--rate")
for name in ("open", "shut"):
    s = sub.add_parser(name)
    s.add_argument("--door")
p.parse_args()`,
    "--log x fire --cone 6 --quiet | --log cool fire --cone 6 | f --kiln a | cool --rate 2 | open --door 1",
    "fire --rate 2 | f --rate 2 | fire --log x | --cone=6 fire | open --lid 1",
  ],
  "a variable that is bound again in a loop": [
    `
sub = p.add_subparsers()
a = sub.add_parser("fire")
s = sub.add_parser("cool")
for n, s in enumerate([a]):
    s.add_argument("--cone")
p.parse_args()`,
    "fire --cone 6",
    "fire --rate 1",
  ],
  "a parser built in a function": [
    `
class Quiet(argparse.ArgumentParser): pass
def build():
    q = Quiet()
    q.add_argument("--cone")
    return q
def other(q): return abs(q)
def main(argv=None): build().parse_args(sys.argv[1:] if argv is None else argv)
main()`,
    "--cone 6",
    "--far 1",
  ],
  parse_known_args: ["p.parse_known_args()", "--far 1"],
  "a remainder": [`p.add_argument("rest", nargs=argparse.REMAINDER)\np.parse_args()`, "x --far"],
  "computed flags": [`for n in ["far"]: p.add_argument(f"--{n}")\np.parse_args()`, "--far 1"],
  "a parser handed to imported code": ["def mine(one): shared.extend(one)\nmine(p)\np.parse_args()", "--far 1"],
  "an imported parser": ["p = shared.make()\np.parse_args()", "--far 1"],
  "an imported parent": ["argparse.ArgumentParser(parents=[shared.make()]).parse_args()", "--far 1"],
  "its own look at argv": [`if "--far" in sys.argv: sys.exit()\np.parse_args()`, "--far"],
  "filtered arguments": ["words = sys.argv[2:]\np.parse_args(words)", "--far"],
});

const exact = samples("argparse", "import argparse", {
  "no abbreviations": [
    `p = argparse.ArgumentParser(allow_abbrev=False)\np.add_argument("--cone")\np.parse_args()`,
    "--cone 6",
    "--con 6",
  ],
});

const click = samples("click", "import click, shared", {
  "one command": [
    `
@click.command()
@click.version_option("1")
@click.option("-c", "--cone", "level")
@click.option("--vent/--shut")
def main(**given): pass
main()`,
    "--cone 6 | -c6 | --shut | --version | --cone --odd",
    "--con 6 | --level 6 | --no-vent",
  ],
  "a group": [
    `
@click.group()
@click.option("--log")
def cli(log): pass
@cli.command()
@click.option("--cone")
def fire_up(cone): pass
@cli.command("cool")
@click.pass_context
def other(context): pass
cli()`,
    "--log x fire-up --cone 6",
    "cool --cone 6 | fire-up --log x",
  ],
  "an imported decorator": ["@click.command()\n@shared.far\ndef main(far): pass\nmain()", "--far 1"],
  "unknown options ignored": [
    `@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})\ndef main(): pass\nmain()`,
    "--far",
  ],
});

const typer = samples("typer", "import typer\nfrom typing import Annotated", {
  "one function": [
    `
def main(clay: str, dry_run: bool = False, cone: int = typer.Option(6, "--heat", "-c"),
         rate: Annotated[int, typer.Option(help="x")] = 1): pass
typer.run(main)`,
    "a --dry-run | a --no-dry-run | a --heat 4 | a -c 4 | a --rate 2",
    "a --dry_run | a --cone 4 | a --clay b",
  ],
  commands: [
    `
app = typer.Typer()
@app.command()
def fire(cone: int = 6): pass
@app.command()
def cool(): pass
app()`,
    "fire --cone 4",
    "cool --cone 4",
  ],
  "a type alias": [
    `Far = Annotated[int, typer.Option("--far")]\ndef main(x: Far = 1): pass\ntyper.run(main)`,
    "--far 1",
  ],
});

const node = samples("node", `import { parseArgs } from "node:util";\nimport { common } from "./shared.mjs";`, {
  "strict by default": [
    `const options = { cone: { type: "string", short: "c" }, "dry-run": { type: "boolean", short: "n" } };
parseArgs({ args: process.argv.slice(2), options, allowPositionals: true });`,
    "--cone 6 | --cone=6 | -nc6 | --dry-run | -- --far",
    "--con 6 | --dryRun | -x",
  ],
  "not strict": ["parseArgs({ options: {}, strict: false });", "--far"],
  "spread options": ["parseArgs({ options: { ...common } });", "--far 1"],
  "other arguments": ["const [, , , ...args] = process.argv;\nparseArgs({ args, options: {} });", "--far"],
});

const commander = samples(
  "commander",
  `import { Command, Option } from "commander";\nimport { extend } from "./shared.mjs";\nconst program = new Command();`,
  {
    "options and commands": [
      `program.version("1").option("-c, --cone <n>").option("--no-vent").addOption(new Option("--log [file]"));
program.command("fire").requiredOption("--kiln <id>", "not --far").action(() => {});
program.parse();`,
      "fire --kiln a -c 6 --no-vent --log | --version",
      "fire --kiln a --far | fire --kiln a --vent | fire --kiln a --con 6",
    ],
    "unknown options allowed": [`program.option("-a").allowUnknownOption().allowExcessArguments().parse();`, "--far"],
    "a program handed to imported code": [`extend(program);\nprogram.option("-a").parse();`, "--far 1"],
  },
);

const bash = samples("bash", "#!/bin/bash\nusage() {\n  cat <<EOF\nIt's not: --far)\nEOF\n  exit 2\n}", {
  "a case loop": [
    `
while [[ $# -gt 0 ]]; do
  case "$1" in
    -c|--cone) CONE="$2"; shift 2 ;;
    --log=*) LOG="\${1#*=}"; shift ;;
    "--vent") shift ;;
    --) shift; break ;;
    -*) echo "Unknown: $1" >&2; usage ;;
    *) FILES+=("$1"); shift
  esac
done`,
    "--cone 6 a | -c --odd | --log=x | --vent | -- --far",
    "--far | a --far | --cone=6 | --log x | --con 6 | --vent -x",
  ],
  "a loop behind main, after a subcommand": [
    `
read_flags() {
  for word in "$@"; do
    case $word in --vent) ;; --*) exit 1 ;; esac
  done
}
function main {
  if [ "$1" = --version ]; then exit 0; fi
  shift
  read_flags "$@"
}
main "$@"`,
    "fire --vent | --version | --odd | fire -x",
    "fire --far",
  ],
  getopts: [
    `while getopts ":c:v" flag; do\n  case $flag in c|v) ;; \\?) usage ;; esac\ndone`,
    "-c 6 -v | -vc6 | -c -x | a -x",
    "-x | -vx | --far",
  ],
  "a loop that stops at a command": [
    `while [ $# -gt 0 ]; do case $1 in -v) shift ;; -*) usage ;; *) break ;; esac; done`,
    "-v ls --far",
    "--far ls",
  ],
  "a loop that keeps unknown words": [`for a; do case $a in -v) ;; *) REST="$REST $a" ;; esac; done`, "--far"],
  "a refusal only of a second word": [
    `for a; do case $a in *) if [ -n "$X" ]; then usage; fi; X=$a ;; esac; done`,
    "--far",
  ],
  "a hand-over before the loop": [
    `[ "$1" = raw ] && exec true "$@"\nfor a; do case $a in *) usage ;; esac; done`,
    "raw --far",
  ],
});

const loops = samples("node", "const args = process.argv.slice(2);", {
  "a switch of its own": [
    `for (let i = 0; i < args.length; i++) {
  switch (args[i]) {
    case "--cone": i++; break;
    default: throw new Error(\`Unknown option \${args[i]}\`);
  }
}`,
    "--cone 6",
    "--hold | --con 6",
  ],
  "a chain of tests": [
    `for (const arg of args) {
  if (arg === "--fast" || arg === "-f") continue;
  else if (arg.startsWith("--cone=")) { continue; }
  else if (arg.startsWith("--")) { console.error("Unknown flag", arg); process.exit(2); }
}`,
    "clay --fast | --cone=6",
    "clay --hold",
  ],
  "a loop that only warns": [
    `for (const arg of args) { if (arg === "--fast") continue; else console.error("Unknown flag", arg); }`,
    "--hold",
  ],
  "a loop that takes a family of flags": [
    `for (const arg of args) {
  if (arg === "--fast") continue;
  if (arg.startsWith("--no-")) continue;
  throw new Error("Unknown flag");
}`,
    "--no-hold",
  ],
});

export const SAMPLES = [...argparse, ...exact, ...click, ...typer, ...node, ...commander, ...bash, ...loops];
