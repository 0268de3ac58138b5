import { expect, test } from "vitest";
import { Session } from "../../../src/engine/live/session.ts";
import { check as checkSelection, select } from "../../../src/engine/run.ts";
import { lint } from "../../../src/index.ts";
import { MemoryTree } from "../../../src/skill/memory-tree.ts";
import { check, projectOf, skillMd } from "../../support/skills.ts";

const RULE = "catalog/mirror-drift";
const dirOf = (host) => `.${host}/skills/tide-table`;
const copies = (bodies: Record<string, string>) =>
  Object.fromEntries(Object.entries(bodies).map(([host, body]) => [`${dirOf(host)}/SKILL.md`, skillMd({ body })]));
const START = "# Tides\n\nAsk which harbour is meant.\n\n";
const pair = (claude, codex) => check(RULE, copies({ claude: START + claude, codex: START + codex })).findings;
const DRIFTED = copies({ claude: "Round to ten minutes.\n", codex: "Round to five minutes.\n" });
const own = ({ findings }) => findings.filter(({ rule }) => rule === RULE).map(({ file }) => file);

test.each([
  ["Round to ten minutes.", "Round to five minutes."],
  ["Warn of spring tides.", ""],
  ["", "Warn of spring tides."],
  ["1. Fetch the table.\n2. Clear the cache.", "1. Clear the cache.\n2. Fetch the table."],
  ["Claude rounds to ten minutes.", "Codex rounds to five minutes."],
  ["```sh\n.claude/skills/tide-table/t.py -n 2\n```", "```sh\n.codex/skills/tide-table/t.py -n 6\n```"],
  ["| Depth |\n|---|\n| < 2 m |", "| Depth |\n|---|\n| > 2 m |"],
  ["Round each time to ten minutes.", "Generated file, do not edit.\n\nRound each time to five minutes."],
  ["Then run /plan-trip.", "Then run /book-berth."],
  ["Shift each time by -2 hours.", "Shift each time by 2 hours."],
  ["Fetch [the table](https://example.com/v1).", "Fetch [the table](https://example.com/v2)."],
])("%j and %j differ", (claude, codex) => {
  expect(pair(claude, codex)).toMatchObject([{ file: `${dirOf("codex")}/SKILL.md` }]);
});

test.each([
  ["Round to\nten minutes.\n\n- Be *brief*.", "Round to ten minutes.\r\n\r\n* Be **brief**\r\n"],
  ["See [the docs](https://example.com/claude/skills).", "See [the docs](https://example.org/codex)."],
  ["Give 2-4 tides.", "Give 2–4 tides."],
  ["Read CLAUDE.md, as Claude Code does.", "Read AGENTS.md, as Codex does."],
  ["Run `${CLAUDE_SKILL_DIR}/t.py`.", "Run `~/.codex/skills/tide-table/t.py`."],
  ["Stop, and call AskUserQuestion about the date.", "Ask the user about the date. Wait for the reply."],
  ["When the table is ready, run `/sea:trip` next.", "When the table is ready, run `$sea-plan-trip` next."],
  ["## 1. Fetch\n\nRun `skills/tide-table/t.py`.", "## Fetch\n\nRun `.codex/skills/tide-table/t.py`."],
  ["Be brief.", "Be brief. In Codex, ask for network access first."],
  ["Be brief.", "Be brief.\n\n## Codex notes\n\nAsk for network access first."],
  ["Be brief.", "<!-- Made by sync.sh -->\n\n> Generated from the original. Do not edit.\n\nBe brief."],
  ["Be brief.", "Follow `.claude/skills/tide-table/SKILL.md`."],
])("%j and %j are in step", (claude, codex) => {
  expect(pair(claude, codex)).toEqual([]);
});

test("references are compared where both copies have them", () => {
  const files = { ...copies({ claude: START, codex: START }), [`${dirOf("codex")}/ports.md`]: "Prefer Dover.\n" };
  expect(own(check(RULE, files))).toEqual([]);
  const both = { ...files, [`${dirOf("claude")}/ports.md`]: "Prefer Calais.\n" };
  expect(own(check(RULE, both))).toEqual([`${dirOf("codex")}/ports.md`]);
});

test("many copies give one finding", () => {
  const files = copies({ claude: "Use feet.\n", codex: "Use feet.\n", cursor: "Use metres.\n", kiro: "Use ells.\n" });
  expect(check(RULE, files).findings).toMatchObject([
    { skill: dirOf("cursor"), help: expect.stringContaining(dirOf("kiro")) },
  ]);
});

test("other projects, ignored copies and skills written apart are no mirrors", () => {
  const [[claude, first], [codex, second]] = Object.entries(DRIFTED);
  expect(own(check(RULE, { [claude]: first, [`app/${codex}`]: second }))).toEqual([]);
  expect(own(check(RULE, { ...DRIFTED, ".gitignore": ".codex/\n" }))).toEqual([]);
  expect(own(check(RULE, { ...DRIFTED, [codex]: skillMd({ description: "Draws a tide curve." }) }))).toEqual([]);
});

test.each(["claude", "codex"])("it is found when only the copy in .%s is checked or changed", async (host) => {
  const file = `${dirOf(host)}/SKILL.md`;
  expect(own(await lint([dirOf(host)], { files: DRIFTED }))).toEqual([file]);
  const tree = new MemoryTree("/project", DRIFTED);
  const { project, selection } = await select({ cwd: "/project", tree, changed: true, staged: false }, [file]);
  expect(own(await checkSelection(project, selection))).toEqual([file]);
});

test("in an editor, mending one copy clears the finding on the other", async () => {
  const session = new Session(await projectOf(DRIFTED));
  const { locations } = session.project.discover(["."]);
  const dirs = new Set(locations.map(({ dir }) => dir));
  const after = (rechecked) => {
    for (const location of rechecked) session.check(location);
    session.compare(dirs);
    return own(session.report(dirs, []));
  };
  expect(after(locations)).toHaveLength(1);
  session.project = await projectOf({ ...DRIFTED, ...copies({ claude: "Round to five minutes.\n" }) });
  expect(after([locations[0]])).toEqual([]);
});
