import { describe, expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const PLACES = {
  alone: ["tide-table", {}],
  project: [".claude/skills/tide-table", { "tools/lint.sh": "" }],
  plugin: ["skills/tide-table", { ".claude-plugin/plugin.json": '{"name":"port"}', "hooks/log.sh": "", gradlew: "" }],
} as const;

function findingsOf(place: keyof typeof PLACES, handlers: (string | object)[], target?: string) {
  const [dir, others] = PLACES[place];
  const hooks = handlers.map((one) => ({ type: "command", ...(typeof one === "string" ? { command: one } : one) }));
  const extra = `hooks:\n  Stop:\n    - hooks:\n${hooks.map((one) => `        - ${JSON.stringify(one)}\n`).join("")}`;
  const files = { ...others, [`${dir}/SKILL.md`]: skillMd({ extra }), [`${dir}/scripts/check.sh`]: "" };
  return check("frontmatter/hooks", files, { target }).findings;
}

describe("a hook that cannot find its script", () => {
  test.each([
    ["alone", 'sh "$CLAUDE_SKILL_DIR"/scripts/check.sh', "not set", "`${CLAUDE_PLUGIN_ROOT}`"],
    ["alone", "${CLAUDE_SKILL_DIR}/a/x.sh || ${CLAUDE_SKILL_DIR}/b/x.sh", "not set", "ROOT}`"],
    ["plugin", "cd ${SKILL_DIR} && make", "not set", "ROOT}/skills/tide-table`"],
    ["alone", { command: "sh", args: ["${CLAUDE_SKILL_DIR}/scripts/check.sh"] }, "not set", "ROOT}`"],
    ["alone", "./scripts/check.sh --all", "user's project", "ROOT}/scripts/check.sh"],
    ["project", "jq . | A=1 bash -e scripts/check.sh", "user's project", "ROOT}/scripts/check.sh"],
    ["alone", '"$CLAUDE_PROJECT_DIR"/scripts/check.sh', "user's project", "ROOT}/scripts/check.sh"],
    ["alone", 'cd "$CLAUDE_PROJECT_DIR" && sh scripts/check.sh', "user's project", "ROOT}/scripts/check.sh"],
    ["alone", "$(pwd)/scripts/check.sh", "user's project", "ROOT}/scripts/check.sh"],
    ["alone", "sh ${CLAUDE_SKILL_DIR:-.}/scripts/check.sh", "user's project", "ROOT}/scripts/check.sh"],
    ["alone", "bash -lc 'sh ./scripts/check.sh --all'", "user's project", "ROOT}/scripts/check.sh"],
    ["plugin", "sh hooks/log.sh", "user's project", "ROOT}/hooks/log.sh"],
    ["plugin", "${CLAUDE_PLUGIN_ROOT}/scripts/check.sh", "plugin `port`", "ROOT}/skills/tide-table/scripts/check.sh"],
    ["plugin", "node $CLAUDE_PLUGIN_ROOT/hooks/gone.js", "plugin `port`", "add the file"],
    ["project", "${CLAUDE_PLUGIN_ROOT}/skills/tide-table/scripts/check.sh", "skill's folder", "ROOT}/scripts/check.sh"],
    ["project", "$CLAUDE_PROJECT_DIR/.claude/hooks/gone.sh", "not in the project", "add the file"],
    ["plugin", "date >> ${CLAUDE_PLUGIN_DATA}/log", "refused", "hooks.json"],
  ] as const)("%s: %j", (place, handler, why, advice) => {
    expect(findingsOf(place, [handler])).toMatchObject([
      { line: 7, message: expect.stringContaining(why), help: expect.stringContaining(advice) },
    ]);
  });

  test.each([
    ["alone", "sh ${CLAUDE_PLUGIN_ROOT}/scripts/check.sh"],
    ["alone", "sh ${CLAUDE_PLUGIN_ROOT}/skills/tide-table/scripts/check.sh"],
    ["alone", "./scripts/test.sh && npm test"],
    ["alone", 'cd "$CLAUDE_PLUGIN_ROOT" && ./scripts/check.sh'],
    ["alone", 'cd "$CLAUDE_PLUGIN_ROOT" && $PWD/scripts/check.sh'],
    ["alone", `sh -c 'cd "$CLAUDE_PLUGIN_ROOT" && ./scripts/check.sh'`],
    ["alone", "echo Run scripts/check.sh next"],
    ["alone", "SKILL_DIR=~/tides; sh $SKILL_DIR/scripts/check.sh"],
    ["alone", "sh ${CLAUDE_SKILL_DIR:-$CLAUDE_PLUGIN_ROOT}/scripts/check.sh"],
    ["alone", "sh $CLAUDE_SKILL_DIR/scripts/check.sh || sh ~/tides/scripts/check.sh"],
    ["alone", { type: "prompt", prompt: "Was ${CLAUDE_SKILL_DIR}/scripts/check.sh run?" }],
    ["project", "tools/lint.sh; sh .claude/skills/tide-table/scripts/check.sh"],
    ["plugin", "./gradlew check"],
    ["plugin", "sh ${CLAUDE_PLUGIN_ROOT}/hooks/log.sh > ${CLAUDE_PLUGIN_ROOT}/last.sh"],
    ["plugin", "node ${CLAUDE_PLUGIN_ROOT}/dist/hook.js"],
  ] as const)("but not, %s: %j", (place, handler) => expect(findingsOf(place, [handler])).toEqual([]));

  test("one variable in several hooks is one finding, and only for Claude Code", () => {
    const handlers = ["${CLAUDE_SKILL_DIR}/a.sh", "${CLAUDE_SKILL_DIR}/b.sh"];
    expect(findingsOf("alone", handlers)).toMatchObject([{ related: [{ line: 8 }] }]);
    expect(findingsOf("alone", handlers, "codex")).toEqual([]);
  });
});
