import { describe, expect, test } from "vitest";
import { helpersIn, sharedHelpers } from "../../../src/features/evals-run/record/helpers.ts";
import { readingIn } from "../../../src/features/evals-run/record/reading.ts";

const PAGE = "references/ports.md";
const DIR = "./.claude/skills/tides";
const run = (command) => ({ type: "command", command });
const write = (path) => ({ type: "write", path });
const [LOAD, READ] = [
  { type: "skill", name: "tides" },
  { type: "read", path: `${DIR}/${PAGE}` },
];
const CODE = `import csv\n${"rows = [row for row in csv.reader(open('levels.csv')) if row]\n".repeat(4)}print(max(rows))\n`;

describe("a read", () => {
  const reading = (events, reads = [PAGE]) => readingIn(events, reads, { name: "tides", files: [PAGE] });

  test("is late after work, and not after a look around or what came before the skill", () => {
    expect(reading([LOAD, run("ls -la 2>/dev/null && cat a | head > /dev/null"), READ, write("a")])).toEqual({});
    expect(reading([write("a"), LOAD, READ, write("a")])).toEqual({});
    expect(reading([LOAD, write("a"), READ, write("b")])).toEqual({ late: [PAGE] });
  });

  test.each([write("./out.txt"), run("echo 1 > out.txt"), run("bash -lc 'python3 t.py Dover'")])(
    "leads to work done again: %j",
    (step) => expect(reading([LOAD, step, READ, step])).toEqual({ late: [PAGE], redone: [PAGE] }),
  );

  test.each([
    [run(`cat ${DIR}/references/*.md`), ["references"]],
    [run(`rg -n Dover ${DIR}`), ["."]],
    [run(`cd ${DIR} && grep -r Dover references/`), [".", "references"]],
    [{ type: "tool", name: "Grep", input: JSON.stringify({ pattern: "Dover", path: `${DIR}/${PAGE}` }) }, [PAGE]],
    [run("grep Dover *.csv"), undefined],
    [run(`ls ${DIR}/references`), undefined],
  ])("may hide in a search: %j", (step, searched) => {
    expect(reading([LOAD, step], []).searched).toEqual(searched);
  });
});

describe("a helper", () => {
  const helpers = (events, { prompt = "High water?", left = {}, showsWrites = true } = {}) => {
    const task = { prompts: [prompt], checks: [], setup: [], inputs: [{ to: "given.py" }] };
    return helpersIn({ events, task, files: ["scripts/own.py"], left: new Map(Object.entries(left)), showsWrites });
  };
  const names = (...args) => helpers(...args).map(({ name }) => name);

  test.each([
    [[write("/tmp/peak.py"), run("cd /tmp && TZ=UTC uv run python3 -u peak.py a.csv")], "peak.py"],
    [[run(`cat > peak.sh <<'EOF'\n${CODE}EOF\nchmod +x peak.sh; ./peak.sh`)], "peak.sh"],
    [[run(`cat <<EOF >"peak.js"\n${CODE}EOF`), run("node peak.js")], "peak.js"],
    [[run(`python3 - <<'PY'\n${CODE}PY`)], "inline python"],
    [[run(`python -c "${CODE}"`)], "inline python"],
  ])("is a script that is written and run (%#)", (events, name) => expect(names(events)).toEqual([name]));

  test("is not one that is unused, given, bundled, asked for, a test or a one-liner", () => {
    const used = (name) => [write(name), run(`python3 ${name}`)];
    expect(names([write("a.py"), run("cat a.py"), run("python3 -c 'print(1)'")])).toEqual([]);
    expect(names(["given.py", "own.py", "test_a.py"].flatMap(used))).toEqual([]);
    expect(names([{ type: "read", path: "a.py" }, ...used("a.py")])).toEqual([]);
    expect(names(used("a.py"), { prompt: "Put it in a.py" })).toEqual([]);
    expect(names(used("a.py"), { prompt: "Write me a script for tides", left: { "a.py": CODE } })).toEqual([]);
  });

  test("that a tool generated counts only where writes cannot be seen", () => {
    const [events, left] = [[run("python manage.py")], { "manage.py": CODE }];
    expect([names(events, { left }), names(events, { left, showsWrites: false })]).toEqual([[], ["manage.py"]]);
  });

  test("is known again by its code, or by its name if the code is gone", () => {
    const one = (name, code) => helpers([write(name), run(`python3 ${name}`)], { left: { [name]: code } });
    const runs = [one("a.py", CODE), one("b.py", `${CODE}# again`), one("a.py", "quite another job"), one("a.py")];
    expect([...sharedHelpers(new Map(runs.entries()))]).toEqual([0, 1, 3].map((at) => [at, ["a.py"]]));
  });
});
