import path from "node:path";
import { expect, test } from "vitest";
import { diskTree } from "../../src/skill/disk-tree.ts";
import { entriesIn } from "../../src/skill/plugins/marketplace.ts";
import { pluginAt } from "../../src/skill/plugins/plugin.ts";
import { claudeSkills } from "../../src/skill/plugins/skills.ts";
import { Repo } from "../../src/skill/repo.ts";
import { inJail, isInstalled } from "../support/agents/jail.ts";
import { inOrder } from "../support/agents/model.ts";
import { writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";

const PLUGINS = [
  { name: "picked", source: "./", skills: ["./skills/a"] },
  { name: "added", source: "./added", skills: ["./more/b", "./gone"] },
  { name: "covered", source: "./covered" },
  { name: "alone", source: "./alone" },
];
const SKILLS =
  "skills/a skills/b added/skills/a added/skills/deep/c added/more/b added/more/d covered/skills covered/skills/a alone";
const FILES = {
  ".claude-plugin/marketplace.json": JSON.stringify({ name: "harbour", owner: { name: "Harbour" }, plugins: PLUGINS }),
  ...Object.fromEntries(SKILLS.split(" ").map((dir) => [`${dir}/SKILL.md`, skillMd({ name: path.basename(dir) })])),
  "added/skills/manual/SKILL.md": skillMd({ name: "manual", extra: "disable-model-invocation: true\n" }),
};

test.skipIf(!isInstalled("claude-code"))(
  "the real Claude Code loads the skills that we say, and refuses a manual-only one",
  { timeout: 180_000 },
  () =>
    inJail("claude-code", inOrder({ skill: "added:manual" }, { text: "Done" }), async ({ root, run, requests }) => {
      const market = path.join(root, "market");
      writeFiles(market, FILES);
      await run(["claude", "plugin", "marketplace", "add", market]);
      for (const { name } of PLUGINS) await run(["claude", "plugin", "install", `${name}@harbour`]);
      const { stdout } = await run(
        "claude -p Hello --allowedTools Skill --output-format stream-json --verbose".split(" "),
      );
      const { skills } = JSON.parse(stdout.split("\n").find((line) => line.includes('"subtype":"init"')));

      const repo = new Repo(diskTree, market);
      const ours = entriesIn(repo, market).flatMap((entry) =>
        claudeSkills(pluginAt(repo, entry.root), entry).map((dir) => `${entry.name}:${path.basename(dir)}`),
      );
      expect(ours.sort()).toEqual(skills.filter((name) => name.includes(":")).sort());
      expect(requests.at(-1).results[0]).toContain("disable-model-invocation");
    }),
);
