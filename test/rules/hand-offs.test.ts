import { describe, expect, test } from "vitest";
import { check, skillMd } from "../support/skills.ts";

const PLUGIN = { ".claude-plugin/plugin.json": '{ "name": "coast" }' };
const OTHERS = {
  "skills/knot-guide/SKILL.md": skillMd({ name: "knots" }),
  "skills/cast-off/SKILL.md": skillMd({ name: "cast-off", extra: "disable-model-invocation: true\n" }),
  "agents/a.md": "---\nname: pilot\n---\nSteers.\n",
  "commands/boat/wash.md": "Washes the boat.\n",
};

function found(body, files = {}, settings = {}) {
  const all = { ...PLUGIN, ...OTHERS, "skills/tide-table/SKILL.md": skillMd({ body: `${body}\n` }), ...files };
  return check("catalog/broken-reference", all, settings).findings;
}
const said = (...given) => found(...given).map(({ severity, message, help }) => `${severity}: ${message}. ${help}`);

test.each([
  "Then run `/coast:berths`.",
  "Invoke coast:berths for the mooring.",
  'Call `Skill(skill: "coast:berths", args: "Dover")`.',
  '```\nTask(subagent_type="coast:berths")\n```',
  "The `coast:berths` agent picks the place.",
  "```\n/coast:berths Dover\n```",
  "Call Skill(berths).",
  "Use the `berths` skill to moor.",
  "Hand the boat over to the **free-berths** skill.",
  "Use the free-berths skill to moor.",
  'Hand off to the "free-berths" skill.',
  "Call the Skill tool with `berths`.",
  "Load `berths` through the Skill tool.",
  "Delegate the night's mooring to the `berths` skill.",
  "Use the `knots` and `berths` skills.",
  "Use the `berths`, `pilot` and `knots` skills.",
  "**REQUIRED SUB-SKILL:** Use free-berths",
  "Once the log is merged, invoke `coast:berths` with the previous tide.",
])("warns of %s", (body) => {
  expect(said(body)).toEqual([expect.stringMatching(/^warning: .*berths.* leads nowhere/)]);
});

test.each([
  "Invoke `coast:knot-guide`, `/coast:knots`, the `pilot` skill or `/coast:boat:wash`.",
  "Use `hills:walks`, or Skill(hills:walks).",
  "Write it to `berths`, and label it `coast:ready`.",
  "Use the `berths` skill if it is installed.",
  "For example, use the `berths` skill.",
  "A `/coast:berths` command is planned.",
  "Run `/coast:<name>`, `/coast:knot-*` or `/coast:skill-name`.",
  "Call `coast:get_berths` on the server.",
  'Use `coast:berths`:\n\n```ts\nimport { all } from "coast:berths";\n```',
  "```markdown\nUse the `berths` skill.\n```",
  "Coast fires events. Use `coast:page-load` to start.",
  "```\nCandidates:\n1. /coast:berths\n```",
  "Invoked through the Skill tool by /coast:cast-off.",
  "The block ends at `<!-- /coast:berths -->`.",
  "Use the `pdf` skill to print it.",
  "This is a **read-only** skill.",
  "Use the port-specific skill for that.",
  "Use the two-step skill format.",
  "Rope is the job of knot-guide. Use the `guide` skill for it.",
  "Call the Skill tool with `args` set to the port.",
  "Invoke `berths` in a shell.",
  "Use `/coast:knots` (was `/coast:berths`).",
  "Next steps to suggest:\n\n- Leave port: run the `cast-off` skill",
  '```sh\necho "No boat. Use the cast-off skill first."\n```',
  "Tell the user to run `/coast:cast-off`.",
  "Never invoke the `cast-off` skill.",
])("passes %s", (body) => {
  expect(said(body)).toEqual([]);
});

test("a name is one finding, with its other places and the likely spelling", () => {
  const [finding, ...others] = found("Run `/coast:knot-guides`.\n\nThen `/coast:knot-guides` again.");
  expect([others, finding.line, finding.related.map(({ line }) => line)]).toEqual([[], 6, [8]]);
  expect(finding.help).toContain("Did you mean `coast:knot-guide`?");
});

test("a prefix that is mostly used for absent names may be another plugin's", () => {
  const severities = (body) => found(body).map(({ severity }) => severity);
  expect(severities("Run `/coast:berths`, `/coast:sails` and `/coast:flags`.")).toEqual(["info", "info", "info"]);
  expect(severities("Run `/coast:berths` and `/coast:sails`.")).toEqual(["warning", "warning"]);
});

test("names that only share a word are not near", () => {
  expect(found("Run `/coast:boat-guide`.")[0].help).not.toContain("Did you mean");
});

describe("a name with no prefix", () => {
  test("is only advice where skills come from elsewhere too", () => {
    expect(said("Use the `berths` skill.\n\nThen call Skill(hills:walks).")).toEqual([expect.stringMatching(/^info/)]);
  });

  test("is known if the README has it", () => {
    expect(said("Use the `berths` skill.", { "README.md": "You also need berths.\n" })).toEqual([]);
  });

  test("may be anywhere in the repository", () => {
    expect(said("Use the `berths` skill.", { "hills/skills/berths/SKILL.md": skillMd() })).toEqual([]);
  });

  test("cannot be judged for a skill that stands alone", () => {
    const files = { "tide-table/SKILL.md": skillMd({ body: "Use the `berths` skill.\n" }) };
    expect(check("catalog/broken-reference", files).findings).toEqual([]);
  });
});

describe("a manual-only skill", () => {
  test.each([
    "Call `Skill(coast:cast-off)`.",
    "Then invoke the `cast-off` skill.",
    "Invoke `/cast-off` next.",
    "Hand off to the `cast-off` skill.",
  ])("is refused: %s", (body) => {
    expect(said(body)).toEqual([expect.stringContaining("the model is refused")]);
    expect(said(body, {}, { target: "codex" })).toEqual([]);
  });
});

test("references, agents and commands are read, each once", () => {
  const files = {
    "skills/tide-table/references/ports.md": "Run `/coast:berths`.\n",
    "agents/b.md": "---\nname: mate\nskills: [knots, ropes]\n---\nHelps.\n",
    "commands/go.md": "Run `/coast:sails`.\n",
  };
  expect(
    found("Print the tides.", files)
      .map(({ file }) => file)
      .sort(),
  ).toEqual(Object.keys(files).sort());
});
