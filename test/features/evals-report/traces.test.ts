import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { outlineOf } from "../../../src/features/evals-report/outline.ts";
import { reportResults } from "../../../src/features/evals-report/report.ts";
import { AGENT_IDS, namedAgent } from "../../../src/features/evals-run/agents/open.ts";
import { summary, tasks } from "../../analysis/results/summaries.ts";
import { PORTS, skillFiles, summaryOf } from "../../analysis/results/traces/planted.ts";
import { eventually, startEditor } from "../../lsp/client.ts";
import { inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { BIN, cli, tempTree, writeFiles } from "../../support/cli.ts";
import { check, projectOf, skillOf } from "../../support/skills.ts";
import { project, RESULTS, SKILL } from "../evals-run/support.ts";
import { config, verdict } from "../gate/support.ts";

vi.setConfig({ testTimeout: 600_000, maxConcurrency: 2 });

const RULE = "evals/traces";
const ENTRY = `${SKILL}/SKILL.md`;
const FILES = skillFiles(PORTS.slice(0, 3));
const recorded = (...all) =>
  Object.fromEntries(
    all.map((one, at) => [`${SKILL}-workspace/iteration-${at + 1}/summary.json`, JSON.stringify(one)]),
  );

describe("through --agent-command", () => {
  /** Each run is seeded by its prompt and its turn, so their order does not matter. */
  const agent = (faults) => `
    import { act, seeded } from ${JSON.stringify(new URL("../../analysis/results/traces/agent.mjs", import.meta.url))};
    const turn = fs.readFileSync(LOG, "utf8").split(JSON.stringify(prompt)).length;
    const done = act(prompt, Boolean(skill), ${JSON.stringify(faults)}, seeded(prompt + turn));
    done.events.forEach(emit);
    for (const [name, code] of Object.entries(done.files)) fs.writeFileSync(name, code);
    say(done.answer);`;
  const run = (faults, ports, trials) => {
    const one = project({ files: skillFiles(ports), agent: agent(faults) });
    return { one, ...one.run("--against", "none", "--trials", trials, "--jobs", "1") };
  };

  test("a sound skill gets nothing", () => {
    expect(run({}, PORTS.slice(0, 3), "4").result.traces).toEqual([]);
  });

  test("each planted fault is found at its line, and again from the summary alone", () => {
    const all = { dead: PORTS, always: PORTS, late: PORTS, helper: PORTS, costly: ["Dover"] };
    const faults = { ...all, missed: ["Dover", "Whitby", "Oban"], unloaded: ["Poole"], failing: ["Hull"] };
    const { one, result } = run(faults, PORTS.slice(0, 5), "10");
    const lines = [
      ["did-not-load", "description", 3],
      ["loaded-and-failed", "body", 6],
      ["missed", "references/shifts.md", 10],
      ["late", "references/layout.md", 9],
      ["rewritten-helper", "peak.py", 13],
      ["always-read", "references/datum.md", 8],
      ["never-read", "references/history.md", 15],
      ["costly", "dover", 6],
    ];
    expect(result.traces.map(({ kind, subject, line }) => [kind, subject, line])).toEqual(lines);
    expect(result.failures.didNotLoad.cases).toContain("poole");

    const files = { ...skillFiles(PORTS.slice(0, 5)), ...recorded(one.json(`${RESULTS}/summary.json`)) };
    const linted = check(RULE, files).findings.map(({ data, line, severity }) => `${data.kind} ${line} ${severity}`);
    expect(linted.sort()).toEqual(
      lines
        .slice(0, -1)
        .map(([kind, , line]) => `${kind} ${line} info`)
        .sort(),
    );
    const clone = tempTree(files);
    for (const format of ["pretty", "markdown"]) {
      const { stdout } = cli(clone, ["evals", "report", "--format", format]);
      if (process.env.SHOW) console.log(stdout);
      expect(stdout).toMatch(
        /Failures by cause.*Did not load.*Loaded and failed.*What the traces show.*SKILL\.md:15: /s,
      );
    }
  });
});

describe("the rule", async () => {
  const skill = await skillOf(FILES);
  const reading = (...pages) =>
    summaryOf(skill, () => Array(3).fill({ reads: pages.map((one) => `references/${one}.md`) }));
  const kinds = (files, options = {}) =>
    check(RULE, { ...FILES, ...files }, { options }).findings.map(({ data }) => data.kind);
  const fresh = recorded(reading("datum"));

  test("speaks of fresh results only", () => {
    expect(kinds(fresh)).toEqual(["always-read", "never-read"]);
    expect(kinds({ ...fresh, [ENTRY]: `${FILES[ENTRY]}More.\n` })).toEqual([]);
    expect(kinds({ ...fresh, ...skillFiles(PORTS) })).toEqual([]);
    expect(kinds(fresh, { minRuns: 10 })).toEqual([]);
  });

  test("moves or deletes a file only if every agent agrees", () => {
    const other = { ...reading("datum", "history"), agent: { id: "pi" } };
    expect(kinds(recorded(reading("datum"), other))).toEqual(["always-read"]);
  });

  test("adds nothing that blocks a strict gate", async () => {
    const gated = (rules) => verdict({ ...FILES, ...fresh, ...config({ rules }) }, { strict: true });
    const off = await gated({ [RULE]: "off" });
    expect(await gated({})).toEqual(off);
    expect(await gated({ [RULE]: "warning" })).not.toEqual(off);
  });

  test.each([true, false])(
    "reaches the editor as results arrive, and leaves on an edit (it reports changes: %s)",
    async (reportsChanges) => {
      const editor = await startEditor(FILES, { reportsChanges });
      await editor.type(ENTRY);
      await editor.ask("hover", ENTRY, { position: { line: 0, character: 0 } });
      expect(editor.codes(ENTRY)).not.toContain(RULE);
      writeFiles(editor.root, fresh);
      if (reportsChanges) await editor.changedOnDisk(...Object.keys(fresh));
      await eventually(() => editor.codes(ENTRY)).toContain(RULE);
      await editor.type(ENTRY, `${FILES[ENTRY]}More.\n`);
      expect(editor.codes(ENTRY)).not.toContain(RULE);
    },
  );
});

describe("gains", () => {
  const version = (hash, verdicts) =>
    summary(tasks(4, { with: verdicts }), { skill: { name: "t", hash, suiteHash: "" } });
  const latest = async (...all) =>
    reportResults(await projectOf({ ...FILES, ...recorded(...all) }), [SKILL]).results[0];
  const [LOW, MID, HIGH] = ["f f f f f", "p p p f f", "p p p p p"];

  test("have stalled when two revisions move nothing", async () => {
    const result = await latest(version("a", LOW), version("b", MID), version("c", MID), version("d", MID));
    expect(result.stalled).toMatchObject({ since: "iteration-2", revisions: 2, points: 0 });
    expect(outlineOf(result, false).at(-1).items.at(-1).text).toContain("Gains have stalled");
  });

  test.each([
    ["one revision, run twice", version("a", MID), version("b", MID), version("b", MID)],
    ["a gain at first", version("a", LOW), version("b", MID), version("c", MID)],
    ["a gain at last", version("a", MID), version("b", MID), version("c", "p p p p f")],
    ["a fall", version("a", HIGH), version("b", HIGH), version("c", LOW)],
  ])("have not, after %s", async (_, ...all) => expect((await latest(...all)).stalled).toBeUndefined());
});

for (const id of AGENT_IDS) {
  test.skipIf(!isInstalled(id)).concurrent(`${id} shows a late read, and the helpers that it writes`, () => {
    const dir = `${namedAgent(id, { sandbox: false }).skillsFolder}/tide-table`;
    const script = inOrder(
      { skill: "tide-table" },
      { write: "peak.sh", content: "echo high water at 07:15\n" },
      { shell: "sh peak.sh" },
      { read: `${dir}/references/layout.md` },
      { shell: "sh peak.sh" },
      { shell: `node - <<'EOF'\n${"console.log(new Date(2030, 0, 1, 7, 15).toTimeString());\n".repeat(4)}EOF` },
      { text: "It is 07:15." },
    );
    return inJail(id, script, async (jail) => {
      writeFiles(jail.project, skillFiles(PORTS.slice(0, 2)));
      const flags = ["--agent", id, "--against", "none", "--trials", "1", "--no-canary", "--no-sandbox", "--yes"];
      const { status, stderr } = await jail.run(["node", BIN, "evals", "run", ...flags]);
      expect(status, stderr).toBe(0);
      const page = ["references/layout.md"];
      const runs = [{ loaded: true, reads: page, late: page, redone: page, helpers: ["peak.sh", "inline node"] }];
      const saved = JSON.parse(fs.readFileSync(path.join(jail.project, RESULTS, "summary.json"), "utf8"));
      expect(saved.tasks).toMatchObject([{ runs }, { runs }]);
    });
  });
}
