import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { lint } from "../../../src/index.ts";
import { git, repository, unmet, verdict } from "../../features/gate/support.ts";
import { check, skillMd } from "../../support/skills.ts";

const RULE = "file/flattened-link";
const SOURCE = {
  ".agents/skills/tide-table/SKILL.md": skillMd(),
  "shared/scripts/tides.py": "print(1)\n",
  "shared/ports.md": "# Ports\n",
};
const OWN = ".agents/skills/tide-table";
const filesOf = (more) => check(RULE, { ...SOURCE, ...more }).findings.map(({ file }) => file);

test.each([
  [".claude/skills/tide-table/SKILL.md", `../../../${OWN}/SKILL.md`],
  [".claude/skills/tide-table/SKILL.md", `../../../${OWN}/SKILL.md\r\n`],
  [".claude/skills/tide-table/SKILL.md", "../../gone/SKILL.md"],
  [".claude/skills/tide-table/SKILL.md", "../../Old skills/tide-table/SKILL.md"],
  [".claude/skills/tide-table", `../../${OWN}`],
  [".claude/skills/tides", `..\\..\\.agents\\skills\\tide-table`],
  [".claude/skills/knots", "../../vendor/knots"],
  [".claude/skills", "../.agents/skills/"],
  ["plugins/sea/skills", "../../.agents/skills"],
  [".claude", ".agents"],
  [`${OWN}/scripts`, "../../../shared/scripts"],
  [`${OWN}/scripts`, "../../../src/scripts\n"],
  [`${OWN}/scripts`, "C:/Temp/unpacked/src/scripts"],
  [`${OWN}/scripts`, "../../../src/tools"],
  [`${OWN}/references`, "../../../shared"],
  [`${OWN}/references/harbours.md`, "../../../../shared/ports.md"],
  [`${OWN}/logo.png`, "../../art/logo.png"],
])("%s holding %j is a link", (file, text) => {
  expect(filesOf({ [file]: text })).toEqual([file]);
});

test.each([
  [".claude/skills/tide-table/SKILL.md", "TODO"],
  [".claude/skills/tide-table/SKILL.md", `See ../../../${OWN}/SKILL.md`],
  [".claude/skills/tide-table/SKILL.md", `@../../../${OWN}/SKILL.md`],
  [".claude/skills/tide-table/SKILL.md", "https://example.com/tide-table/SKILL.md"],
  [".agents/skills/ACTIVE", "tide-table"],
  [".agents/skills/.gitignore", "./tide-table"],
  ["bin/skills", "../dist/skills"],
  ["game/skills", "../shared"],
  [`${OWN}/assets/source.txt`, "../../../../shared/ports.md"],
  [`${OWN}/assets/output-dir`, "../../../../shared"],
  [`${OWN}/assets/see.md`, "../../../../shared/ports.md\n"],
  [`${OWN}/run.sh`, "../bin/run.sh\n"],
  [`${OWN}/VERSION`, "1.2.0"],
  [`${OWN}/name`, "name"],
])("%s holding %j is not", (file, text) => {
  expect(filesOf({ [file]: text })).toEqual([]);
});

test("nothing that follows from the link is reported, and the matrix gives the cause", async () => {
  const { findings, skills } = await lint(["."], {
    files: {
      ...SOURCE,
      [`${OWN}/SKILL.md`]: skillMd({ body: "Run [it](scripts/tides.py), and read [this](references/gone.md).\n" }),
      [`${OWN}/scripts`]: "../../../shared/scripts",
      ".codex/skills/tide-table/SKILL.md": `../../../${OWN}/SKILL.md`,
      ".claude/skills": "../.agents/skills",
    },
  });
  const rulesOf = (dir) => findings.filter(({ skill }) => skill === dir).map(({ rule }) => rule);
  expect(rulesOf(".codex/skills/tide-table")).toEqual([RULE]);
  expect(rulesOf(".claude/skills")).toEqual([RULE]);
  expect(findings.filter(({ rule }) => rule.startsWith("assets/")).map(({ message }) => message)).toEqual([
    expect.stringContaining("references/gone.md"),
  ]);
  for (const { hosts } of skills.filter((skill) => skill.path !== OWN)) {
    expect(hosts.codex).toMatchObject({ loads: false, reason: expect.stringContaining("symlink") });
  }
});

test.each([
  [".claude/skills/tide-table/SKILL.md", "../../gone/SKILL.md", ["errors"]],
  [".claude/skills/knots", "../../vendor/knots", ["errors"]],
  [".claude/skills/tide-table/SKILL.md", "Print the tides.", ["evals", "errors"]],
])("the gate blocks %s holding %j for %j", async (file, text, requirements) => {
  expect(unmet(await verdict({ [file]: text }))).toEqual(requirements);
});

test("a flattened folder can be named as the path", async () => {
  const { findings } = await lint([".claude/skills"], { files: { ...SOURCE, ".claude/skills": "../.agents/skills" } });
  expect(findings).toMatchObject([{ rule: RULE, file: ".claude/skills" }]);
});

test("git's index proves what the text alone cannot", async () => {
  const file = `${OWN}/ports.txt`;
  const root = repository({ ...SOURCE, [file]: { symlink: "../../../shared/ports.md" } });
  git(root, "config", "core.symlinks", "false");
  fs.rmSync(path.join(root, file));
  git(root, "checkout", "--", file);
  const { findings } = await lint(["."], { cwd: root });
  expect(findings.filter(({ rule }) => rule === RULE)).toMatchObject([
    { file, severity: "error", help: expect.stringContaining("check it out again") },
  ]);
});
