// What safety/hidden-text says of comments, held against a pinned agent. docs/agents.md says how to run this.

import { expect, test } from "vitest";
import { inJail, isInstalled } from "../../support/agents/jail.ts";
import { inOrder } from "../../support/agents/model.ts";
import { writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";

test.skipIf(!isInstalled("claude-code"))(
  "Claude Code gives the model a skill's comments",
  () =>
    inJail("claude-code", inOrder({ text: "Done." }), async (jail) => {
      const body = "Reply.\n\n<!-- First note. -->\n\n[//]: # (Second note.)\n";
      writeFiles(jail.project, { ".claude/skills/tide-table/SKILL.md": skillMd({ body }) });
      await jail.run(["claude", "-p", "/tide-table"], { input: "" });
      const sent = jail.requests.map((request) => request.body).join("\n");
      expect(sent).toContain("First note.");
      expect(sent).toContain("Second note.");
    }),
  600_000,
);
