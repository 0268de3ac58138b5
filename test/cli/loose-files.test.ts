import { expect, test } from "vitest";
import { cli, tempTree } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";

test.each([".", ".claude", ".claude/skills", ".claude/skills/x.md"])(
  "lint %s says where a lone file belongs",
  (path) => {
    const { status, stderr } = cli(tempTree({ ".claude/skills/x.md": "Read the tides.\n" }), ["lint", path]);
    expect(status).toBe(2);
    expect(stderr).toContain(".claude/skills/x.md has no folder of its own. Move it to .claude/skills/x/SKILL.md.");
  },
);

test("other pages are not taken for skills", () => {
  const files = {
    ".claude/skills/README.md": "",
    ".claude/agents/a.md": skillMd(),
    "skills/cv.md": "# CV\n",
    "skills/b.md": skillMd(),
  };
  expect(cli(tempTree(files), ["gate"]).stderr.match(/\S+(?= has no folder)/g)).toEqual(["skills/b.md"]);
});
