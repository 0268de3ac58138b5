import fs from "node:fs";
import { expect, test } from "vitest";
import { claimOf } from "../../../rules/assets/lib/claim.ts";
import { evidenceFor } from "../../../rules/assets/lib/evidence.ts";
import { fileGraph } from "../../../rules/assets/lib/graph.ts";
import { REASONS } from "../../../rules/assets/lib/reasons.ts";
import { skillMd, skillOf } from "../../support/skills.ts";
import { found, run } from "./support.ts";

const PAGE = fs.readFileSync(new URL("../../../rules/assets/broken-reference.md", import.meta.url), "utf8");
const BUNDLE = ["references/pads.md", "scripts/tides.py"];
const USES = "Read `references/pads.md` and run `scripts/tides.py`.\n\n";
const severities = (...args) => found("broken-reference", ...args).map(({ severity }) => severity);

test.each(REASONS)("the example of '$name' is on the page, and no other reason excuses it", async (reason) => {
  expect(PAGE.split("\n").find((line) => line.startsWith(`| ${reason.name} |`))).toContain(reason.example);
  const name = reason.name.includes("being written") ? "skill-writer" : "tide-table";
  const skill = await skillOf({
    [`${name}/SKILL.md`]: skillMd({ name, body: reason.example }),
    "references/shared.md": "",
  });
  const [document] = fileGraph(skill).documents;
  const claim = claimOf(skill, document, document.mentions.at(-1));
  expect(evidenceFor(claim)).toBe("certain");
  expect(REASONS.filter((one) => one.applies(claim))).toEqual([reason]);
});

test.each([
  "If `references/surge.md` exists, it holds the surge.",
  "Check `references/surge.md`, if present.",
  "```sh\n[ -f references/surge.md ] && echo yes\n```",
  "First create `references/surge.md`.",
  "Save the heights to references/surge.md.",
  "```sh\ntides --surge > references/surge.md\n```",
  "The project's `references/surge.md` holds the surge.",
  "Keep `references/surge.md` in your project.",
  "In the user's project, find `references/surge.md`.",
])("%s covers every mention, in any document", (words) => {
  const orders = "Read `references/surge.md`.\n\nSee [the surge](references/surge.md).\n\n";
  expect(severities(USES + orders, BUNDLE)).toEqual(["error"]);
  expect(severities(USES + orders + words, BUNDLE)).toEqual([]);
  expect(severities(USES + orders, { "references/pads.md": words, "scripts/tides.py": "" })).toEqual([]);
  expect(severities(`${USES}Read \`references/ebb.md\`.\n\n${words}`, BUNDLE)).toEqual(["error"]);
});

test("a longer path elsewhere covers the short form", () => {
  const body = `${USES}Run \`scripts/list_ports.py\`.\n\n`;
  expect(severities(body, BUNDLE)).toEqual(["warning"]);
  expect(severities(`${body}It is \`$ALMANAC/scripts/list_ports.py\`.`, BUNDLE)).toEqual([]);
});

test.each([
  "Read [the guide](references/gone.md) before you change the project's files.",
  "To find tides in the codebase, read [the guide](references/gone.md).",
  "Follow the harbour's [guide](references/gone.md).",
  "Read `references/gone.md` when there are two ports.",
  "Read `references/gone.md` if any port is closed.",
  "See `references/gone.md` for how heights are generated.",
  "Write tables that conform to [the guide](references/gone.md).",
  "Create `gone.md`. Then read `references/gone.md`.",
])("words that are not about the path do not excuse it: %s", (body) => {
  expect(severities(body)).toEqual(["error"]);
});

test.each([
  "Run `python scripts/build.py`.",
  "Run the project's checks:\n\n```sh\npython scripts/find_gaps.py\n```",
  "> Stale entry in [Dover](ports/dover.md)",
  'Reply: "Too long, see [the table](table.md)"',
  "## Output format\n\n- [Dover](dover.md)",
  "Run `node ${CLAUDE_SKILL_DIR}/dist/index.js`.",
  "Copy the scripts into the project. Run `python scripts/sea/tides.py`.",
])("%s is not about a bundled file", (body) => {
  expect(severities(USES + body, BUNDLE)).toEqual([]);
});

test.each([
  ["[a](src/ports.ts)", "info"],
  ["[a](docs/ports.md)", "warning"],
  ["[a](CHANGELOG.md)", "warning"],
  ["[a](guides/ports.md)", "error"],
  ["> Source: [a](ports.md)", "error"],
  ["Run `node scripts/surge.js`.", "info"],
])("the evidence for %s makes it one %s", (body, severity) => {
  expect(severities(USES + body, BUNDLE)).toEqual([severity]);
});

test("a symlink to nothing outside the skill is one error, and one to a file is only not portable", () => {
  const link = { "references/ports.md": { symlink: "../../shared/ports.md" } };
  const body = "Read `references/ports.md`.";
  expect(severities(body, link)).toEqual(["error"]);
  expect(found("non-portable-path", body, link)).toEqual([]);
  const sound = { ...link, "../shared/ports.md": "" };
  expect(severities(body, sound)).toEqual([]);
  expect(found("non-portable-path", body, sound)).toHaveLength(1);
});

test.each([
  "Then create `references/PADS.md`.",
  "Write the log to references/PADS.md.\n\nRead `references/PADS.md` back.",
  "Add a row for each port in a new `references/PADS.md`.",
  "Start a fresh log and name it `references/PADS.md`.",
  "Make `references/PADS.md` for the user.",
  "Read `references/PADS.md` in the user's project.",
  "```sh\ntides > references/PADS.md\n```",
  "```sh\ncp references/pads.md references/PADS.md\n```",
  "```sh\ncat > references/PADS.md <<EOF\nDover\nEOF\n```",
  "Create these files:\n\n- `references/PADS.md`",
  "## Output\n\n- [The log](references/PADS.md)",
  "In cmd.exe use `Scripts\\Tides.py 6`.",
  "Or use `Scripts\\Tides.py 6`.",
])("no fix respells %s", (words) => {
  expect(run("broken-reference", USES + words, BUNDLE).fixed).toEqual({});
});

test.each([
  "In cmd.exe use `scripts\\tides.py 6`.",
  "Use `python scripts\\tides.py` in PowerShell.",
  "From a command prompt:\n\n```\npython scripts\\tides.py\n```",
  "## Windows\n\nOpen a shell.\n\nRun `python scripts\\tides.py`.",
  "| sh | cmd |\n|---|---|\n| `cat references/pads.md` | `type references\\pads.md` |",
  "On a PC, run `python scripts\\tides.py`.",
  "```\nPS> .\\scripts\\tides.py\n```",
  "Run `Get-Content references\\pads.md`.",
  "Run `more references\\pads.md`.",
  "Run `.\\scripts\\tides.py`.",
])("no fix touches the backslashes of %s", (words) => {
  expect(run("non-portable-path", USES + words, BUNDLE).fixed).toEqual({});
});

test("backslashes after an interpreter are fixed where nothing hints at Windows", () => {
  const { fixed } = run("non-portable-path", "Run `python scripts\\tides.py`.", BUNDLE);
  expect(fixed["tide-table/SKILL.md"]).toContain("python scripts/tides.py");
});

test("a Markdown sample in a guide to writing skills names the files of the skill being written", () => {
  const body = `${USES}\`\`\`markdown\nRun \`python3 \${CLAUDE_SKILL_DIR}/scripts/surge.py\`.\n\`\`\`\n`;
  expect(severities(body, BUNDLE, { name: "skill-writer" })).toEqual([]);
  expect(severities(body, BUNDLE)).toEqual(["error"]);
});

test("a home folder in a line that calls itself an example is not opened", () => {
  expect(found("non-portable-path", "**Example for `/Users/marta/tides/plan.md`:**\n")).toEqual([]);
  expect(found("non-portable-path", "Open `/Users/marta/tides/plan.md`.\n")).toHaveLength(1);
});

test("a script that is named after the skill is its own", () => {
  expect(severities("Run `python scripts/tide_tables.py`.")).toEqual(["warning"]);
  expect(severities("Run `python scripts/list_ports.py`.")).toEqual(["info"]);
});

test("a plan or an example in a table is not a file to open", () => {
  const table = (title) => `| Kind | ${title} |\n|---|---|\n| Notes | \`references/surge.md\` |\n`;
  expect(severities(USES + table("File"), BUNDLE)).toHaveLength(1);
  expect(severities(USES + table("Example"), BUNDLE)).toEqual([]);
  expect(severities(`${USES}## Future work\n\n${table("File")}`, BUNDLE)).toEqual([]);
});

test("a list that is introduced as a plan names no file to open", () => {
  const list = (lead) => `${USES}## References\n\n${lead}\n- \`references/surge.md\`: storm surges\n`;
  expect(severities(list("Pages:"), BUNDLE)).toEqual(["error"]);
  expect(severities(list("Planned pages:"), BUNDLE)).toEqual([]);
  expect(severities(list("**Coming soon:**"), BUNDLE)).toEqual([]);
});

test.each(["Do not use `python scripts/list_ports.py` here.", "Use `'references/surge.md'` as the key."])(
  "a path that is only cited is no file to open: %s",
  (words) => expect(severities(USES + words, BUNDLE)).toEqual([]),
);
