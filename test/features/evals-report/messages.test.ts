import { expect, test, vi } from "vitest";
import { cli, tempTree } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { CASES, committed, HELPED, has, project, SKILL, scripted } from "../evals-run/support.ts";

vi.setConfig({ testTimeout: 120_000 });

test("a skill that is the working folder goes by its name, and keeps its path in JSON", () => {
  const triggers = ["water", "tide", "rain", "wind"].flatMap((word, at) =>
    ["Dover", "Leith"].map((port) => ({ query: `How is the ${word} at ${port}?`, should_trigger: at < 2 })),
  );
  const root = tempTree({
    "SKILL.md": skillMd(),
    "evals/evals.json": JSON.stringify({ evals: CASES }),
    "evals/triggers.json": JSON.stringify(triggers),
  });
  const agent = ["--agent-command", scripted(HELPED).command, "--trials", "1"];
  const said = (...args) => {
    const { stdout, stderr } = cli(root, ["evals", ...args]);
    return stdout + stderr;
  };
  const run = said("run", ...agent, "--only", "tasks", "--yes");
  for (const words of ["installs tide-table: 1 skill", "tide-table: 3 tasks", "tide-table, iteration-1"])
    expect(run).toContain(words);
  expect(said("tune", ...agent, "--yes", "--max-runs", "1")).toContain("tide-table: no decision");
  expect(said("export", "--to", "harbor")).toContain("error: tide-table was not exported");
  expect(said("export", "--to", "harbor", "--out", tempTree())).toContain("tide-table: wrote 3");
  const [result] = cli(root, ["evals", "report", "--format", "json"]).json.results;
  expect(result).toMatchObject({ skill: ".", name: "tide-table" });
});

test("the old text is compared once, where the previous iteration ran it too", () => {
  const one = committed();
  one.run("--trials", "1");
  const revise = (line) => {
    one.write({ [`${SKILL}/SKILL.md`]: `${skillMd()}\n${line}\n` });
    const { result } = one.run("--trials", "1", "--against", "HEAD");
    expect(result.gain.previous).toBeDefined();
    return cli(one.root, ["evals", "report"]).stdout.match(/% against \d+%/g);
  };
  expect(revise("Give heights in metres.")).toHaveLength(1);
  expect(revise("Give heights in feet.")).toHaveLength(2);
});

test("one case gives no interval on other prompts", () => {
  const one = project({ cases: CASES.slice(0, 1) });
  one.run("--trials", "2");
  const { stdout } = cli(one.root, ["evals", "report"]);
  expect(stdout).toContain("interval on these cases");
  expect(stdout).not.toContain("prompts like these");
});

test("a long check keeps its evidence", () => {
  const one = project({ cases: [{ ...CASES[0], assertions: [has("high water ".repeat(20))] }] });
  expect(one.run("--trials", "1").result.failing[0].failures[0].evidence).toContain("in the answer");
});
