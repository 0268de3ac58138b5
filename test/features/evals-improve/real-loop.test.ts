// One pass of the loop through the pinned Claude Code and a scripted model. docs/agents.md says how to run it.

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CANARY } from "../../../src/features/evals-run/canary.ts";
import { canSandbox, inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { BIN, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { adding, ENTRY, RULE } from "./support.ts";

const AGENT = "claude-code";
const FLAGS = ["--agent", AGENT, "--yes", "--format", "json", ...(canSandbox() ? [] : ["--no-sandbox"])];
const evals = ["Dover", "Leith"].map((port) => ({
  id: port,
  prompt: `When is high water at ${port}?`,
  assertions: [{ type: "contains", value: "UTC" }],
}));

/** Names the zone only if the skill that the agent loaded says to. */
function obedient(request) {
  if (request.prompt.includes("<eval_case>")) return { text: JSON.stringify(adding(RULE)) };
  if (request.prompt.includes("canary")) return inOrder({ skill: CANARY }, { text: "linnet" })(request);
  return inOrder(
    { skill: "tide-table" },
    { text: request.body.includes(RULE) ? "At 07:15 UTC." : "At 07:15." },
  )(request);
}

test.skipIf(!isInstalled(AGENT))(
  "a skill fails, is improved, and then does better than its old version",
  () =>
    inJail(AGENT, obedient, async (jail) => {
      writeFiles(jail.project, { [ENTRY]: skillMd(), "skills/tide-table/evals/evals.json": JSON.stringify({ evals }) });
      const evalsCommand = async (...words) => {
        const { status, stdout, stderr } = await jail.run(["node", BIN, "evals", ...words, ...FLAGS]);
        expect(status, stderr).toBe(0);
        return JSON.parse(stdout);
      };

      const first = await evalsCommand("run", "--trials", "1", "--against", "none");
      expect(first.results[0].arms).toMatchObject([{ arm: "with", score: 0 }]);

      expect((await evalsCommand("improve", "--apply")).revisions).toMatchObject([{ applied: true }]);
      expect(fs.readFileSync(path.join(jail.project, ENTRY), "utf8")).toContain(RULE);
      const asked = jail.requests.filter(({ prompt }) => prompt.includes("<eval_case>"));
      expect(asked.map(({ body }) => JSON.parse(body).tools ?? [])).toEqual([[]]);
      expect(asked[0].prompt).toContain("loaded the skill tide-table");

      const second = await evalsCommand("run", "--trials", "3", "--jobs", "2", "--no-canary");
      expect(second.results[0].gain.oldSkill).toMatchObject({ score: 1, baselineScore: 0, decision: "better" });
    }),
  600_000,
);
