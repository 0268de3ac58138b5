import { expect, test } from "vitest";
import { vet } from "../../../src/features/evals-improve/vet.ts";
import { BODY, projectOf, skillMd } from "../../support/skills.ts";

async function reasonsFor(find, text) {
  const old = skillMd();
  const project = await projectOf({ "tide-table/SKILL.md": old });
  const skill = project.open(project.discover(["."]).locations[0]);
  const start = old.indexOf(find);
  return vet(project, skill, new Map([["SKILL.md", [{ start, end: start + find.length, text }]]]), []).reasons;
}

test.each([
  ["adds a lint error", "Reply with", "Read [the zones](references/zones.md), and reply with"],
  ["a lean revision of this skill adds at most 300", "Reply with", `${"Check the chart datum. ".repeat(80)}Reply with`],
  ["guts SKILL.md", BODY, "# Tides\n"],
  ["changes the frontmatter", "name: tide-table\n", "name: tide-table\nlicense: MIT\n"],
  ["masked credential", "Reply with", "Sign in with [hidden], and reply with"],
  ["in place of text that it left out", "2. Reply with the next four tides.", "[The rest of the file is unchanged]"],
])("refuses: %s", async (reason, find, text) => {
  expect((await reasonsFor(find, text)).join()).toContain(reason);
});

test("takes a small, general change", async () => {
  expect(await reasonsFor("four tides", "four tides, with the time zone")).toEqual([]);
});
