import { describe, expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";
import { rows, split, splitBody } from "./support.ts";

const OPENING = "# Tides\n\nAsk for the port.\n\n";
const BUOYS = { titles: ["Buoys"] };
const moveBuoys = async (text, after = "", others = {}) =>
  (await splitBody(`${OPENING}## Buoys\n\n${text}\n${after}`, BUOYS, others)).files;

describe("the choice", () => {
  const body = `${OPENING}## Workflow\n\n${rows(60)}\n## Rules\n\n${rows(60)}\n## Buoys\n\n${rows(40)}\n## Examples\n\n${rows(30)}`;

  test.each([
    [500, []],
    [200, ["Examples"]],
    [160, ["Buoys", "Examples"]],
    [100, ["Workflow", "Buoys", "Examples"]],
    // Nothing would reach this limit, so the workflow and the rules are not given up for it.
    [10, ["Buoys", "Examples"]],
  ])("under %i lines it is %j, which the rule names", async (max, titles) => {
    expect((await splitBody(body, { max })).moved).toEqual(titles);
    const [finding] = check(
      "body/max-lines",
      { "tide-table/SKILL.md": skillMd({ body }) },
      { options: { max } },
    ).findings;
    expect([...(finding?.help ?? "").matchAll(/"(\w+)"/g)].map(([, title]) => title)).toEqual(titles);
  });

  test("steps move one by one, so that their order stays in the body", async () => {
    const steps = [20, 60, 20].map((size, at) => `### Step ${at + 1}: Ask\n\n${rows(size)}\n`).join("");
    const { files, moved } = await splitBody(`${OPENING}## Workflow\n\n${steps}## Rules\n\n${rows(60)}`, { max: 150 });
    expect(moved).toEqual(["Step 2: Ask"]);
    expect(files["SKILL.md"]).toContain(
      "### Step 2: Ask\n\nWhen you reach this point, read [references/step-2-ask.md]",
    );
  });

  test("a body within its lines is split for its tokens", async () => {
    const { moved } = await splitBody(
      `${OPENING}## Ports\n\nDover.\n\n## Buoys\n\n${"The buoy is green. ".repeat(1200)}\n`,
    );
    expect(moved).toEqual(["Buoys"]);
  });

  test("what moves for the tokens makes a move for the lines needless", async () => {
    const wordy = rows(40, "The green buoy lies off the pier. ".repeat(20));
    const long = `${OPENING}## Examples\n\n${rows(30)}\n## Workflow\n\n${wordy}\n## Rules\n\n${rows(30)}`;
    expect((await splitBody(long, { max: 110 })).moved).toEqual(["Workflow"]);
  });

  test("a title that repeats is chosen by its anchor", async () => {
    const twice = `${OPENING}## Dover\n\n### Notes\n\nOne.\n\n## Oban\n\n### Notes\n\nTwo.\n`;
    await expect(splitBody(twice, { titles: ["notes"] })).rejects.toThrow('"#notes" (line 12) or "#notes-1" (line 18)');
    expect((await splitBody(twice, { titles: ["#notes-1"] })).files["references/oban-notes.md"]).toBe(
      "### Notes\n\nTwo.\n",
    );
  });
});

describe("what works only in SKILL.md", () => {
  test.each([
    ["Look up $ARGUMENTS.", "`$ARGUMENTS`"],
    ["```sh\ntides $1\n```", "`$1`"],
    ["Today is !`date`.", "an inline command"],
    [`Run \`ls \${CLAUDE_SKILL_DIR}\`.`, "CLAUDE_SKILL_DIR"],
    ["Follow @docs/ports.md now.", "`@docs/ports.md`"],
    ["<!-- skill-doctor-ignore-file body/no-op: meant -->\n\nAsk.", "a suppression"],
    ["<!-- skill-doctor-ignore body/no-op: meant -->\nBe thorough.", "would cause suppression"],
    ["```sh\nls\n\n## Later", "never closed"],
    ["Start <b>here.\n\n## Later\n\nEnd</b> there.", "a tag whose partner"],
    ["```md\n```sh\nls\n```\n\n## Later\n\n```\n\n```\nls\n```", "inside a sample"],
  ])("%j keeps its section", async (text, why) => {
    await expect(moveBuoys(text)).rejects.toThrow(why);
  });

  test("a price and an awk field do not", async () => {
    const text = "A buoy costs $5.\n\n```sh\nawk '{print $1}' buoys\n```";
    expect((await moveBuoys(text))["references/buoys.md"]).toBe(`## Buoys\n\n${text}\n`);
  });

  test("nor does a subsection keep its siblings", async () => {
    const body = `${OPENING}## Buoys\n\n### Red\n\n$ARGUMENTS\n${rows(50)}\n### Green\n\n${rows(40)}\n## Rules\n\n${rows(40)}`;
    expect((await splitBody(body, { max: 130 })).moved).toEqual(["Green"]);
  });

  test("a wrapper's closing tag, and what leads to the next heading, stay", async () => {
    const rest = '</sea_marks>\n\n---\n\n<a id="next"></a>\n## Next\n\nGo.\n';
    const { files } = await splitBody(`${OPENING}<sea_marks>\n\n## Buoys\n\nGreen.\n${rest}`, BUOYS);
    expect(files["references/buoys.md"]).toBe("## Buoys\n\nGreen.\n");
    expect(files["SKILL.md"]).toContain(`(references/buoys.md).\n\n${rest}`);
  });

  test.each([
    ["Green.\n", "\n---\n\n**Remember**: ask first.\n\n> Always.\n"],
    ["Green.\n", "\n---\n\nFollow these steps:\n\n## Next\n\nGo.\n"],
    ["Green.\n", "\n**Then do these:**\n\n## Next\n\nGo.\n"],
    ["Green.\n\n---\n\n### Red\n\nPort.\n", "\n---\n\nSail safely.\n"],
    ["Green.\n\n---\n\nRed.\n\n---\n\nYellow.\n", ""],
    [`Green.\n\n---\n\n${"Red is to port. ".repeat(30)}\n`, ""],
    ["<sea_marks>\n\nGreen.\n\n---\n\nRed.\n</sea_marks>\n", ""],
    ["---\n\nGreen.\n", ""],
  ])("%j moves, and %j stays", async (own, rest) => {
    const { files } = await splitBody(`${OPENING}## Buoys\n\n${own}${rest}`, BUOYS);
    expect(files["references/buoys.md"]).toBe(`## Buoys\n\n${own}`);
    expect(files["SKILL.md"].split("(references/buoys.md)")[1].replace(/.*\n/, "")).toBe(rest);
  });

  test("a section stays if its move would uncover an error", async () => {
    const hidden = "<!-- skill-doctor-ignore-file assets/broken-reference: built later -->\n";
    const body = `${OPENING}${hidden}\n## Buoys\n\nRead [it](references/absent.md).\n${rows(50)}\n## Ports\n\n${rows(40)}`;
    expect((await splitBody(body, { max: 90 }, { "references/a.md": "A\n" })).moved).toEqual(["Ports"]);
  });
});

describe("links", () => {
  test.each([
    [
      "[a](scripts/a.sh) `scripts/a.sh` [b](url) [c](/top.md)",
      "[a](../scripts/a.sh) `scripts/a.sh` [b](url) [c](/top.md)",
    ],
    ['<img src=a.png srcset="a.png 1x, b.png 2x">', '<img src=../a.png srcset="../a.png 1x, ../b.png 2x">'],
    [
      "<img alt=a src=./a.png> <a href=scripts/a.sh>b</a> \\<img src=./a.png> src=./a.png",
      "<img alt=a src=../a.png> <a href=../scripts/a.sh>b</a> \\<img src=./a.png> src=./a.png",
    ],
    ["[![a](a.png)](a%20b.png 'c')", "[![a](../a.png)](../a%20b.png 'c')"],
    ["<details>\n[a](a.png) `[b](b.png)`\n</details>", "<details>\n[a](../a.png) `[b](b.png)`\n</details>"],
    [
      '<a id="red"></a> [a](#red) [b](#tides) [c](#top)',
      '<a id="red"></a> [a](#red) [b](../SKILL.md#tides) [c](../SKILL.md#top)',
    ],
  ])("%j becomes %j", async (before, after) => {
    const others = { "scripts/a.sh": "ls\n", "a.png": "a", "b.png": "b", "a b.png": "c" };
    expect((await moveBuoys(before, "", others))["references/buoys.md"]).toBe(`## Buoys\n\n${after}\n`);
  });

  test("a path to a moved heading is mended in prose too", async () => {
    const files = await moveBuoys("### Red\n\nPort side.", "", {
      "docs/a.md": "Read `SKILL.md#red`, not SKILL.md#tides.\n",
    });
    expect(files["docs/a.md"]).toBe("Read `references/buoys.md#red`, not SKILL.md#tides.\n");
  });

  test("a fixture keeps its words", async () => {
    const fixture = { "evals/files/a.md": "Read `SKILL.md#red`.\n" };
    expect(await moveBuoys("### Red\n\nPort side.", "", fixture)).toMatchObject(fixture);
  });

  test("a definition follows its only use, and still overrules a later one", async () => {
    const body = `${OPENING}[a]: https://example.com/1\n\n## Buoys\n\nSee [a].\n\n[a]: https://example.com/2\n`;
    const { files } = await splitBody(body, BUOYS);
    expect(files["references/buoys.md"]).toMatch(/^\[a\]: https:\/\/example.com\/1\n\n## Buoys/);
    expect(files["SKILL.md"]).not.toContain("example.com");
  });
});

describe("the pointer", () => {
  const STEPS = ["Step 1: Ask", "Step 2: Look", "Step 3: Tell"];
  test.each([
    [["Buoys", ...STEPS], "Buoys", "Before you start, read"],
    [STEPS.toSpliced(1, 0, "Buoys"), "Buoys", "When you reach this point"],
    [[...STEPS, "Buoys"], "Buoys", "When the task involves"],
    [STEPS.toSpliced(1, 0, "Examples"), "Examples", "When you need an example"],
    [["Task 1: Buoys", "Task 2: Ports"], "Task 2: Ports", "When you reach this point"],
    [["First: the port", "Buoys"], "First: the port", "When you reach this point"],
    [[...STEPS, "Verification checklist"], "Verification checklist", "Before you start, read"],
    [["Buoys", "Survey output format"], "Survey output format", "Before you start, read"],
  ])("among %j, that to %j opens %j", async (titles, title, opening) => {
    const body = OPENING + titles.map((one) => `## ${one}\n\nGreen.\n\n`).join("");
    expect((await splitBody(body, { titles: [title] })).files["SKILL.md"]).toContain(`## ${title}\n\n${opening}`);
  });

  test("sets no condition on a section that says it comes first", async () => {
    expect((await moveBuoys("**Before any other action:** count them."))["SKILL.md"]).toContain(
      "Before you start, read [references/buoys.md](references/buoys.md) and follow it.",
    );
  });

  test("leaves out the numbers of subsections, and the signs after them", async () => {
    expect((await moveBuoys("### 1.1 — Red\n\nPort.\n\n### 1.2: Green\n\nGo."))["SKILL.md"]).toContain(
      "It covers: Red; Green.",
    );
  });

  test("lists the subsections, and names a document that would become deep", async () => {
    const body = `${OPENING}## Buoys\n\n### Red\n\nFor lights, read \`references/lights.md\`.\n\n### 2. Green\n\nGo.\n`;
    const { files, added } = await splitBody(body, BUOYS, { "references/lights.md": "Flashing.\n" });
    expect(files["SKILL.md"]).toContain(
      '## Buoys\n\nWhen the task involves "Buoys", read [references/buoys.md](references/buoys.md). It covers: Red; Green. It refers to `references/lights.md`.\n',
    );
    expect(added).toEqual([]);
  });

  test.each([
    ["浮标", "先询问用户所在的港口，然后查看浮标的颜色。", "需要“浮标”时，请阅读 [references/浮标.md]"],
    ["ブイ", "港をたずねてから、ブイの色を確認します。", "「ブイ」が必要なときは、[references/ブイ.md]"],
    [
      "Señales",
      "Pregunta por el puerto y mira las boyas con una linterna.",
      "Cuando necesites «Señales», lee [references/senales.md]",
    ],
    ["Poijut", "Kysy ensin satama ja tarkista sitten poijujen värit.", "Poijut → [references/poijut.md]"],
  ])("to %s is in the skill's language", async (title, text, pointer) => {
    const { files, added } = await splitBody(`${text}\n\n## Ohje\n\n${text}\n\n## ${title}\n\n${text}\n`, {
      titles: [title],
    });
    expect(files["SKILL.md"]).toContain(pointer);
    expect(added).toEqual([]);
  });
});

test.each([
  ["Buoys", { "references/BUOYS.md": "Mine.\n" }, "references/buoys-2.md"],
  ["Buoys", { "notes.md": "Write buoys.md.\n" }, "references/buoys-2.md"],
  ["Buoys", { "References/a.md": "Mine.\n" }, "References/buoys.md"],
  ["Lights that are shown by a buoy at the northernmost pier", {}, "references/lights-that-are-shown-by-a-buoy.md"],
  ["Claude", {}, "references/claude-section.md"],
  ["../../🌊", {}, "references/section.md"],
])("the section %s, beside %j, goes to %s", async (title, others, path) => {
  const before = { "SKILL.md": skillMd({ body: `${OPENING}## ${title}\n\nGreen.\n` }), ...others };
  const { files } = await split(before, { titles: [title] });
  expect(files).toEqual({
    ...before,
    "SKILL.md": expect.stringContaining(`](${path})`),
    [path]: `## ${title}\n\nGreen.\n`,
  });
});
