import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { canSandbox, inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { BIN, cli, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { CASES, committed, project, SKILL } from "../evals-run/support.ts";
import { bodyOf, INERT, NEEDED, PLANTED, UNTESTED } from "./support.ts";

const FILE = `${SKILL}/SKILL.md`;
const FOLLOWS = `say(skill?.includes("07:15") ? "It is 07:15." : "No idea.");`;
const decisionsIn = ({ parts }) => Object.fromEntries(parts.map(({ title, decision }) => [title, decision]));

function planted({ body = PLANTED, agent = FOLLOWS, make = project } = {}) {
  const one = make({ agent, files: { [FILE]: skillMd({ body }) } });
  const ablate = (...more) => {
    const { status, stdout, stderr } = cli(one.root, [
      "evals",
      "ablate",
      SKILL,
      "--agent-command",
      one.agent.command,
      ...more,
    ]);
    return { status, stdout, stderr, report: stdout.startsWith("{") ? JSON.parse(stdout) : undefined };
  };
  return { ...one, ablate, run: (...more) => ablate("--yes", "--format", "json", ...more) };
}

test("finds what is planted, resumes after a cap, and changes the skill only with --apply", () => {
  const one = planted({ make: committed });
  const capped = one.run("--trials", "5", "--max-runs", "50", "--apply");
  expect([capped.status, capped.report.diff, one.agent.calls().length]).toEqual([2, undefined, 50]);
  expect(new Set(Object.values(decisionsIn(capped.report)))).toEqual(new Set(["cannot-tell"]));

  const { status, report, stderr } = one.run("--trials", "5", "--resume");
  expect(status, stderr).toBe(0);
  expect(report.parts).toMatchObject([
    { skill: SKILL, title: "General advice", line: 12, endLine: 14, decision: "removable" },
    { title: "Printing", decision: "untested" },
    { title: "Times", decision: "needed" },
  ]);
  expect(report.skills).toMatchObject([{ decision: "needed", tokensSaved: report.parts[0].tokens }]);
  expect(report.diff).toContain("-## General advice");
  // Five versions are screened, and two confirmed.
  expect(one.agent.calls()).toHaveLength(7 * 15);
  expect(one.git("status", "--porcelain")).toBe("");

  const applied = one.ablate("--yes", "--trials", "5", "--resume", "--apply");
  expect(applied.stdout).toMatch(/removable +General advice \(lines 12-14, \d+ tokens\)[\s\S]*-## General advice/);
  expect(applied.stdout).toMatch(/A rule that no check\s+looks at/);
  expect(one.read(FILE)).toBe(skillMd({ body: bodyOf(NEEDED, UNTESTED) }));
  expect(one.agent.calls()).toHaveLength(7 * 15);
});

test("its runs are no iteration, and a skill that one of them wrote is not found", () => {
  const writes = `fs.writeFileSync("SKILL.md", "Made by a run."); fs.writeFileSync("grading.json", "{}"); ${FOLLOWS}`;
  const one = planted({ body: bodyOf(NEEDED), agent: writes });
  expect(one.run("--trials", "1", "--case", "1").status).toBe(0);
  expect(cli(one.root, ["evals", "report"]).stderr).toContain("No complete, graded results");
  expect(JSON.parse(cli(one.root, ["lint", "--format", "json"]).stdout).skills).toHaveLength(1);
  cli(one.root, one.args("--trials", "1", "--case", "1"));
  expect(one.exists(`${SKILL}-workspace/iteration-1/summary.json`)).toBe(true);
});

test("shows its cost first, and starts nothing unasked", () => {
  const one = planted();
  const { report } = one.ablate("--trials", "2", "--dry-run", "--format", "json");
  expect(report.plan.runs).toEqual({ least: 30, most: 114 });
  const unasked = one.ablate("--trials", "2", "--top", "1");
  expect(unasked.status).toBe(2);
  expect(unasked.stderr).toMatch(/without each of 1 part: 18 to 102 runs\n +Line 12: General advice/);
  expect(unasked.stderr).toContain("never that it can go");
  expect(one.ablate("--yes", "--against", "main").stderr).toContain("cannot name a git ref");
  expect(one.agent.calls()).toEqual([]);
});

test("the plan is priced by the last ablation, where there is no iteration", () => {
  const usage = JSON.stringify({ type: "usage", costUsd: 0.25 });
  const one = planted({ agent: `fs.appendFileSync(process.env.SKILL_DOCTOR_TRACE, '${usage}\\n'); ${FOLLOWS}` });
  const planned = () => one.ablate("--trials", "2", "--dry-run", "--format", "json").report.plan.skills[0].usd;
  expect(planned().basis).toBe("assumed");
  one.run("--trials", "1", "--case", "1", "--top", "0");
  expect(planned()).toEqual({ least: 7.5, most: 28.5, basis: "earlier runs" });
});

test("says when a skill has no parts, and how to try fewer of many", () => {
  const flat = planted({ body: bodyOf("Give each high water as 07:15 UTC.\n") });
  const { stdout, stderr } = flat.ablate("--yes", "--trials", "1", "--case", "1");
  for (const text of [stdout, stderr]) expect(text).toContain("It has no parts");
  const long = planted({ body: bodyOf(...Array.from({ length: 11 }, (_, at) => `## Port ${at}\n\nAdd ${at}.\n`)) });
  expect(long.ablate("--dry-run").stdout).toContain("--top N");
  expect(long.ablate("--dry-run", "--top", "11").stdout).not.toContain("--top N");
});

test("a retired skill's evals still run, where no agent would load it", () => {
  const one = planted();
  fs.mkdirSync(path.join(one.root, "archive"));
  fs.renameSync(path.join(one.root, SKILL), path.join(one.root, "archive/tide-table"));
  one.write({ ".claude-plugin/plugin.json": JSON.stringify({ name: "harbour" }) });
  const { status, stdout } = cli(one.root, one.args("archive/tide-table", "--trials", "2"));
  expect([status, JSON.parse(stdout).results[0].gain.noSkill.decision]).toEqual([0, "better"]);
});

test.skipIf(!isInstalled("claude-code"))(
  "through Claude Code, each run gets its own version of the skill",
  { timeout: 600_000 },
  () => {
    const follows = (request) =>
      request.lists("tide-table")
        ? inOrder(
            { skill: "tide-table" },
            { text: request.body.includes("07:15 UTC") ? "It is 07:15." : "No idea." },
          )(request)
        : { text: "No idea." };
    return inJail("claude-code", follows, async (jail) => {
      writeFiles(jail.project, {
        [FILE]: skillMd({ body: bodyOf(NEEDED, INERT) }),
        [`${SKILL}/evals/evals.json`]: JSON.stringify({ evals: CASES.slice(0, 2) }),
      });
      const flags = [
        "--agent",
        "claude-code",
        "--trials",
        "2",
        "--jobs",
        "2",
        "--no-canary",
        "--yes",
        "--format",
        "json",
      ];
      const { status, stdout, stderr } = await jail.run([
        "node",
        BIN,
        "evals",
        "ablate",
        SKILL,
        ...flags,
        ...(canSandbox() ? [] : ["--no-sandbox"]),
      ]);
      expect(status, stderr).toBe(0);
      // So few runs cannot prove the other part idle. They do show that it loaded, or it would be untested.
      expect(JSON.parse(stdout).parts).toMatchObject([
        { title: "General advice", decision: "cannot-tell", points: 0 },
        { title: "Times", decision: "needed", points: -100 },
      ]);
    });
  },
);
