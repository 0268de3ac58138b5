// The whole command, through the pinned Claude Code and a scripted model. docs/agents.md says how to run it.

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { canSandbox, inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { BIN, writeFiles } from "../../support/cli.ts";
import { BAD, FILES, GOOD, HELD_BACK } from "./support.ts";

/** Chooses by the description that the agent really lists. */
function script(request) {
  const { prompt, body, lists } = request;
  if (prompt.includes("<misses>")) return { text: JSON.stringify({ descriptions: [GOOD] }) };
  const isListed = body.includes(`tide-table: ${GOOD}`) && lists("forecast");
  return isListed && prompt.includes("When is high water")
    ? inOrder({ skill: "tide-table" }, { text: "At 07:15." })(request)
    : { text: "No idea." };
}

test.skipIf(!isInstalled("claude-code"))("evals tune --agent claude-code", { timeout: 600_000 }, () =>
  inJail("claude-code", script, async (jail) => {
    writeFiles(jail.project, FILES);
    const flags = ["--agent", "claude-code", "--trials", "1", "--jobs", "2", "--no-canary", "--yes", "--apply"];
    const command = ["node", BIN, "evals", "tune", ...flags, "--format", "json"];
    const { status, stdout, stderr } = await jail.run([...command, ...(canSandbox() ? [] : ["--no-sandbox"])]);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      decision: "better",
      confirm: { before: { recall: { rate: 0 } }, after: { recall: { rate: 1 }, falseTriggers: { rate: 0 } } },
    });
    const entry = "skills/tide-table/SKILL.md";
    expect(fs.readFileSync(path.join(jail.project, entry), "utf8")).toBe(FILES[entry].replace(BAD, GOOD));
    const asked = jail.requests.filter(({ prompt }) => prompt.includes("<misses>"));
    expect(asked.map(({ tools }) => tools)).toEqual([[]]);
    expect(HELD_BACK.filter((port) => asked[0].body.includes(port))).toEqual([]);
  }),
);
