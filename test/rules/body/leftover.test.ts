import { expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const described = (description, rule = "body/leftover") =>
  check(rule, { "tide-table/SKILL.md": skillMd({ description: JSON.stringify(description) }) }).findings;
const bundled = (path, text) =>
  check("body/leftover", { "tide-table/SKILL.md": skillMd({ body: "Read ports.md." }), [`tide-table/${path}`]: text })
    .findings;

test.each([
  "<what it does>",
  "{{description}}",
  "Prints tide times. TODO: say when to use it.",
  "Prints tide times. [TODO: add triggers]",
  "Prints tide times. Use when [the occasion].",
  "Prints tide times. Use when TBD",
])("the description %j is unfinished, which is its one finding", (description) => {
  expect(described(description)).toHaveLength(1);
  expect(described(description, "description/trigger")).toEqual([]);
});

test.each([
  "Finds `[TODO: …]` notes in a log. Use when a log is reviewed.",
  "Keeps a list. TODO: comments are gathered from the code.",
  "Prints tide times. Use when <harbour> appears in a chart's XML.",
])("the description %j is finished", (description) => {
  expect(described(description)).toEqual([]);
});

test.each(["references/offsets.md", "ports.md"])("scaffold text in %s is one finding", (path) => {
  const findings = bundled(path, "# Ports\n\n[TODO: list them]\n\nTBD\n");
  expect(findings).toMatchObject([{ file: `tide-table/${path}`, line: 3, size: 2 }]);
});

test.each(["references/log-template.md", "assets/log.md", "evals/notes.md", "ROADMAP.md"])(
  "%s may have slots",
  (path) => {
    expect(bundled(path, "[TODO: the day's tides]\n")).toEqual([]);
  },
);

test("a conflict in a reference counts", () => {
  expect(bundled("references/a.md", "<<<<<<< HEAD\nDover\n=======\nOban\n>>>>>>> north\n")).toHaveLength(1);
});

test.each([
  ["**TODO**: write this section", 1],
  ["Offsets: [TODO: list them]", 1],
  ["| Port | Offset |\n| - | - |\n| Dover | [TODO: fill in] |", 1],
  ["[Add your content here]", 1],
  ["Mark a gap with: `[TODO: add a source]`", 0],
  ["**TODO**: marks work that is left", 0],
  ["> Offsets: [TODO: list them]", 0],
])("%j in a reference gives %i", (text, count) => {
  expect(bundled("references/ports.md", `# Ports\n\n${text}\n`)).toHaveLength(count);
});
