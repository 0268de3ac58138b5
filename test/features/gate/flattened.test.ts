import { expect, test } from "vitest";
import { cli, tempTree } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { blockers, config } from "./support.ts";

test.each([
  ["error", ["errors"]],
  ["warning", ["evals"]],
  ["off", ["evals"]],
])("a flattened skill is blocked with its rule set to %s", (severity, expected) => {
  const root = tempTree({
    ".claude/skills/tide-table/SKILL.md": "../../../skills/tide-table/SKILL.md",
    "skills/tide-table/SKILL.md": skillMd(),
    ...config({ rules: { "file/flattened-link": severity } }),
  });
  const { json } = cli(root, ["gate", ".claude", "--format", "json"]);
  expect(blockers(json)).toEqual({ ".claude/skills/tide-table": expected });
});
