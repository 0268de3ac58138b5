import { expect, test } from "vitest";
import { found } from "./support.ts";

const PAGE = [
  "# Ports",
  "## Dover & Calais",
  "## Offsets",
  "## Offsets",
  "## Île d'Yeu",
  "## `--all` *flag*",
  "## 潮汐表",
  "## Springs (twice a month)",
  "## Neaps {#slack}",
  "Buoys\n-----",
  '<a name="locks"></a>',
  "<slack_water>",
  "<h2>Tidal gates</h2>",
  "```md\n## Sample\n```",
].join("\n\n");
const on = (body, page = PAGE) => found("broken-reference", body, { "references/ports.md": page });

test.each([
  ...["dover--calais", "dover-calais", "Offsets", "offsets-1", "%C3%AEle-dyeu", "--all-flag", "潮汐表", "slack"],
  ...["buoys", "slack_water", "locks", "user-content-locks", "tidal-gates", "top", "L3-L9", "", "{port}"],
])("#%s is there", (fragment) => {
  expect(on(`Read [it](references/ports.md#${fragment}).`)).toEqual([]);
});

test.each([
  "Read [it](references/ports.md#berths).",
  "Read [it](./references/ports.md#offsets-2).",
  "Read [it](${CLAUDE_SKILL_DIR}/references/ports.md#berths).",
  "Read [it][ports].\n\n[ports]: references/ports.md#berths",
  'Read <a href="references/ports.md#berths">it</a>.',
  "Read `references/ports.md#berths`.",
  "Read references/ports.md#berths first.",
  "For example, see [it](references/ports.md#berths).",
  "Go [back](#berths), and [back again](#berths).",
])("%s is one warning", (body) => {
  expect(on(body)).toMatchObject([{ severity: "warning", message: expect.stringContaining("no heading") }]);
});

test.each([
  "Write `[it](#berths)`.",
  "```md\n[it](#berths)\n```",
  "Read [it](https://example.com/ports.md#berths).",
  "Read `references/ports.md#offsets`, or [references/ports.md#berths](references/ports.md#buoys).",
  "Read `references/ports.md#Tidal Gates`, or `references/ports.md#tidal gates`.",
  "Cite a page, e.g. `references/ports.md#berths`.",
  "[note]: #a-comment",
  "Link to each, e.g. [Dover](#dover).",
])("%s is no link to a bundled heading", (body) => {
  expect(on(body)).toEqual([]);
});

test("a reference's own links are followed from its folder", () => {
  const findings = on("Read `references/ports.md`.\n\n## Steps", "[a](../SKILL.md#steps) [b](../SKILL.md#stpes)");
  expect(findings).toMatchObject([
    { file: "tide-table/references/ports.md", help: expect.stringContaining("`#steps`") },
  ]);
});

test("a part of a longer heading, or a heading in a sample, is an info", () => {
  expect(on("Read [it](references/ports.md#sample).")).toMatchObject([{ severity: "info" }]);
  expect(on("Read [it](references/ports.md#springs).")).toMatchObject([{ severity: "info" }]);
});

test("a link within a reference is an info, and within a partial nothing", () => {
  expect(on("Read `references/ports.md`.", "[a](#berths)")).toMatchObject([{ severity: "info" }]);
  expect(found("broken-reference", "Read `references/_a.md`.", { "references/_a.md": "[a](#berths)" })).toEqual([]);
});

test("a heading that a nested fence hides from the parser still counts", () => {
  expect(on("[a](#after)\n\n```md\n```sh\nls\n```\n```\n\n## After\n\n```sh\nls\n```\n")).toEqual([]);
});

test("a stale table of contents is one finding", () => {
  expect(on([..."abcdef"].map((name) => `- [${name}](#port-${name})`).join("\n"))).toMatchObject([{ size: 6 }]);
});

test("an absent page is not also blamed for its heading", () => {
  expect(on("Read [it](references/berths.md#fees).")).toMatchObject([{ severity: "error" }]);
});

test("a question mark is part of a name, unless it starts a query", () => {
  const files = ["references/why-neaps?.md", "references/ports.md"];
  const body =
    "Read [a](references/why-neaps?.md), [b](references/ports.md?plain=1) and [c](references/ports.md?v=1.2).";
  expect(found("broken-reference", body, files)).toEqual([]);
});

test("a reference that sends the agent to a section of its own is a warning", () => {
  expect(on("Read `references/ports.md`.", "For fees, see [berths](#berths).")).toMatchObject([
    { severity: "warning" },
  ]);
});

test("a heading that was reworded is offered", () => {
  expect(on("Read [it](references/ports.md#springs-twice-each-month).")[0].help).toContain("#springs-twice-a-month");
});
