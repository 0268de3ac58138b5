import { expect, test } from "vitest";
import { applyEdits } from "../../../src/base/text/span.ts";
import { parseAnswer } from "../../../src/features/evals-improve/answer.ts";
import { editsOf, openingLine } from "../../../src/features/evals-improve/edits.ts";
import { pagesOf } from "../../../src/features/evals-improve/pages.ts";
import { redactor } from "../../../src/llm/redact.ts";
import { skillMd, skillOf } from "../../support/skills.ts";

const BODY = '# Tides\n\n1. Ask which harbour.\n2. Reply with the tides.\n\n```json\n{ "text": "an example" }\n```\n';
const OLD = skillMd({ body: BODY });
const [find, replace] = ["2. Reply with the tides.", "2. Reply with the tides, in UTC."];
const NEW = OLD.replace(find, replace);
const json = JSON.stringify;

async function revise(said, old = OLD) {
  const skill = await skillOf({ "tide-table/SKILL.md": old, "tide-table/run.py": "print(1)\n" });
  const pages = pagesOf(skill, new Set(), redactor({ MY_KEY: "hunter2hunter2" }));
  const answer = parseAnswer(said, openingLine(pages[0]), pages[0].shown);
  const edits = answer && editsOf(pages, answer.changes);
  return typeof edits === "object" ? applyEdits(old, edits.get("SKILL.md") ?? []) : edits;
}

test.each([
  ["edits", json({ summary: "Zones.", edits: [{ file: "SKILL.md", find, replace }] })],
  [
    "edits in a fence, after thought",
    `<think>{"edits":[]}</think>Here:\n\`\`\`json\n${json({ edits: [{ find, replace }] })}\n\`\`\``,
  ],
  [
    "a bare list with other keys",
    json([{ path: "skills/tide-table/SKILL.md", old_string: find, new_string: replace }]),
  ],
  ["an edit with other spacing", json({ changes: [{ old: "2.  Reply with\nthe tides. ", new: replace }] })],
  ["a file in JSON", json({ skill_md: NEW })],
  ["files by their names", json({ files: { "SKILL.md": NEW } })],
  ["a body in JSON", json({ rationale: "Zones.", body: BODY.replace(find, replace) })],
  ["a bare file", NEW],
  ["a bare file amid talk", `Here it is.\n\n${NEW}\nLet me know what you think.`],
  ["a bare file with an account of it", `${NEW}\nI added the zone. Say if you want more!\n\nThanks.`],
  ["a bare file with a list of changes", `${NEW}\n---\n\n**Changes made:**\n- The zone.`],
  ["a file in a fence like its own", `Here it is.\n\n\`\`\`markdown\n${NEW}\`\`\`\n\nThat adds the zone.`],
  ["a body in a longer fence", `\`\`\`\`md\n${BODY.replace(find, replace)}\`\`\`\`\n`],
  ["a file in a CLI's wrapper", json({ type: "result", result: NEW })],
  [
    "a diff",
    `\`\`\`diff\n--- a/SKILL.md\n+++ b/SKILL.md\n@@ -1,2 +1,2 @@\n 1. Ask which harbour.\n-${find}\n+${replace}\n\`\`\``,
  ],
  ["search and replace", `<<<<<<< SEARCH\n${find}\n=======\n${replace}\n>>>>>>> REPLACE`],
])("reads %s", async (_, said) => {
  expect(await revise(said)).toBe(NEW);
});

test("a last paragraph of the author's own is not taken for talk", async () => {
  const end = "\nI have found that harbours change their names.\n";
  expect(await revise(NEW + end, OLD + end)).toBe(NEW + end);
});

test("knows a whole file that was cut off from one whose end was revised", () => {
  const old = `${OLD}\n## Limits\n\nNever guess a height.\n\nName the source of each table.\n`;
  const isCutOff = (said) => parseAnswer(said, "# Tides", old).isCutOff === true;
  const upTo = (words) => old.slice(0, old.indexOf(words));
  for (const said of [upTo("its"), upTo("## Limits"), upTo("ch table"), `\`\`\`md\n${upTo("an example")}`])
    expect(isCutOff(said), said).toBe(true);
  for (const said of [old, `${old}\nUse UTC.`, old.replace("each", "every"), json({ skill_md: upTo("## Limits") })])
    expect(isCutOff(said), said).toBe(false);
});

test("an empty `find` adds to the end, and no edits change nothing", async () => {
  expect(await revise(json({ edits: [{ find: "", replace: "Use UTC." }] }))).toBe(`${OLD}\nUse UTC.\n`);
  expect(await revise(json({ summary: "The check is wrong.", edits: [] }))).toBe(OLD);
});

test("says why an edit cannot be made", async () => {
  expect(await revise("I cannot help with that.")).toBeUndefined();
  expect(await revise(json([{ find: "Ask the moon", replace }]))).toContain("does not hold");
  expect(await revise(json([{ find: "harbour", replace }]))).toContain("more than once");
  for (const file of ["run.py", "../../.bashrc"])
    expect(await revise(json([{ file, find: "", replace }]))).toContain("only SKILL.md can be changed");
});

test("a whole file keeps the line ends and the masked lines of the old one", async () => {
  const real = (text) => `${text}\nSign in with hunter2hunter2.\n`.replaceAll("\n", "\r\n");
  expect(await revise(`${NEW}\nSign in with [hidden].\n`, real(OLD))).toBe(real(NEW));
});
