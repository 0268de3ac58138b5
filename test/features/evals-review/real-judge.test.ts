// The blind judge through pinned agents and a scripted model. docs/agents.md says how to run these.

import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { canSandbox, inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { STORED_KEY } from "../../support/agents/real-agents.ts";
import { BIN, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { CASES, RESULTS, SKILL } from "../evals-run/support.ts";

vi.setConfig({ testTimeout: 600_000 });

function script(request) {
  const { prompt, lists } = request;
  if (prompt.includes("<run-a>")) {
    const better = prompt.slice(prompt.lastIndexOf("<run-b>")).includes("07:15") ? "B" : "A";
    return { text: JSON.stringify({ reason: `It has the time. ${STORED_KEY}`, better }) };
  }
  return lists("tide-table")
    ? inOrder({ skill: "tide-table" }, { text: "It is 07:15." })(request)
    : { text: "No idea." };
}

for (const id of ["claude-code", "codex"]) {
  test.skipIf(!isInstalled(id))(`${id} judges its own runs blind`, () =>
    inJail(id, script, async (jail) => {
      const suite = JSON.stringify({ evals: CASES.slice(0, 1) });
      writeFiles(jail.project, { [`${SKILL}/SKILL.md`]: skillMd(), [`${SKILL}/evals/evals.json`]: suite });
      const flags = ["--agent", id, "--yes", "--format", "json", ...(canSandbox() ? [] : ["--no-sandbox"])];
      await jail.run(["node", BIN, "evals", "run", "--trials", "1", "--no-canary", ...flags]);
      const { status, stdout, stderr } = await jail.run(["node", BIN, "evals", "review", "--blind", ...flags]);
      expect(status, stderr).toBe(0);
      expect(JSON.parse(stdout).comparison).toMatchObject({ with: 1, baseline: 0, ties: 0 });
      const asked = jail.requests.filter(({ prompt }) => prompt.includes("<run-a>"));
      expect(asked.map(({ body }) => body.includes("tide-table"))).toEqual([false, false]);
      expect(fs.readFileSync(path.join(jail.project, RESULTS, "comparison.json"), "utf8")).not.toContain(STORED_KEY);
    }),
  );
}
