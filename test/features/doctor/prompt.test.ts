import { describe, expect, test } from "vitest";
import { skillMd } from "../../support/skills.ts";
import { host, installed, machine, skill, turnedOn } from "./support.ts";

const PROMPT = "When is high water in the harbour?";
const TIDES = { description: "Gives high water times for a harbour. Use when asked about the sea." };
const KNOTS = skill("app/.claude/skills/knots", { description: "Ties ropes. Use when mooring in a harbour." });
const ALMANAC = "app/.claude/skills/almanac";
const settings = (values) => ({ "home/.claude/settings.json": JSON.stringify(values) });

function traceOf(files, id = "claude-code") {
  const report = machine(files).report(["almanac", "--prompt", PROMPT, "--target", id]);
  return host(report, id).answer.traces[0];
}

describe("the ranking", () => {
  test("takes in the project, the home folder, plugins and commands, and leaves out what is not listed", () => {
    const { report } = machine((root) => ({
      ...KNOTS,
      ...installed(root, {
        sea: { files: skill("skills/almanac", TIDES) },
        off: { files: skill("skills/twin", TIDES) },
      }),
      ...settings(turnedOn("sea")),
      ...skill("home/.claude/skills/pumps", { description: "Pumps water out of a harbour launch. Use when it leaks." }),
      ...skill("app/.claude/skills/pumps", TIDES),
      "app/.claude/commands/dues.md": "Works out the dues that a yacht owes to a harbour for each night of its stay.",
    }));
    const { chosen, ranking, traces } = host(report(["--prompt", PROMPT]), "claude-code").answer;
    expect(ranking.map(({ name }) => name).slice(0, 2)).toEqual(["sea:almanac", "pumps"]);
    expect(ranking.map(({ name }) => name).sort()).toEqual(["dues", "knots", "pumps", "sea:almanac"]);
    expect(ranking[1].skill).toBe("~/.claude/skills/pumps");
    expect(ranking[0]).toMatchObject({ skill: chosen, shown: TIDES.description });
    expect(traces.map(({ stage }) => stage)).not.toContain("outranked");
  });

  test("shows hosts with one answer together, and names the skill that should have won", () => {
    const { stdout, status } = machine(skill("home/.agents/skills/almanac", TIDES)).run(["--prompt", PROMPT]);
    const text = stdout.replace(/\s+/g, " ");
    expect(status).toBe(0);
    expect(text).toMatch(/On Gemini CLI, OpenCode, Copilot CLI, [^.]* 1\. almanac ~\/\.agents\/skills\/almanac/);
    expect(text).toMatch(/On Claude Code No listed skill fits\. \S+almanac fits best as written, but is not found/);
    expect(text).toMatch(/On Codex No listed skill fits\. [^:]*: the listing holds names, and no descriptions/);
  });

  test("refuses an empty prompt, and prints no control character or secret", () => {
    const key = ["ghp", "Qm7vT2xLp9Rk4WzN8bYc3HdF6jGs1AeU5oKi"].join("_");
    const { run } = machine(
      skill("app/.claude/skills/e\u001b[2J", { name: "e", description: `High water, with ${key}.` }),
    );
    expect(run(["--prompt", " "])).toMatchObject({ status: 2, stderr: expect.stringContaining("--prompt is empty") });
    for (const form of [["--verbose"], ["--format", "json"]]) {
      const { stdout } = run(["--prompt", `${PROMPT} ${key}`, ...form]);
      expect(stdout).toContain("High water");
      expect(stdout).not.toContain("\u001b");
      expect(stdout.toLowerCase()).not.toContain(key.slice(4).toLowerCase());
    }
  });
});

describe("the stage that loses a named skill", () => {
  const late = { description: `Looks things up. ${"It is thorough. ".repeat(5)}${TIDES.description}` };
  test.each([
    ["not-found", "too deep", skill("app/.claude/skills/sea/almanac", TIDES), /directly into/],
    ["not-found", "misnamed and misplaced", { "app/.claude/skill/almanac/skill.md": skillMd(TIDES) }, /move.*Rename/],
    ["shadowed", "under the user's", { ...skill(ALMANAC, TIDES), ...skill("home/.claude/skills/almanac") }, /Rename/],
    ["hidden", "manual", skill(ALMANAC, { ...TIDES, extra: "disable-model-invocation: true\n" }), /Invoke it/],
    [
      "hidden",
      "off",
      { ...skill(ALMANAC, TIDES), ...settings({ skillOverrides: { almanac: "off" } }) },
      /skillOverrides/,
    ],
    [
      "hidden",
      "denied",
      { ...skill(ALMANAC, TIDES), ...settings({ permissions: { deny: ["Skill(almanac *)"] } }) },
      /deny/,
    ],
    [
      "description",
      "capped",
      { ...skill(ALMANAC, late), ...settings({ skillListingMaxDescChars: 30 }) },
      /MaxDescChars/,
    ],
    ["description", "cut by a comment", skill(ALMANAC, { description: `Tool #1. ${TIDES.description}` }), /Mend/],
    [
      "description",
      "over the budget",
      { ...skill(ALMANAC, TIDES), ...settings({ env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "10" } }) },
      /Free/,
    ],
    ["no-match", "on another subject", skill(ALMANAC), /key words/],
    ["chosen", "sound", skill(ALMANAC, TIDES), /evals run/],
  ])("%s: %s", (stage, _, files, fix) => {
    const report = machine({ ...skill("app/.claude/skills/knots"), ...files }).report(["almanac", "--prompt", PROMPT]);
    const trace = host(report, "claude-code").answer.traces.find(({ skill }) => !skill.startsWith("~"));
    expect(trace).toMatchObject({ stage, fix: expect.stringMatching(fix) });
  });

  test("not-loaded, and words that only Claude Code reads", () => {
    const refused = skill(ALMANAC, { ...TIDES, extra: "argument-hint: [port]\n" });
    expect(traceOf(refused, "copilot-cli")).toMatchObject({ stage: "not-loaded" });
    const apart = skill(ALMANAC, { description: "Looks things up.", extra: `when_to_use: ${TIDES.description}\n` });
    expect(traceOf(apart).stage).toBe("chosen");
    expect(traceOf(apart, "opencode")).toMatchObject({ stage: "description", reason: "`when_to_use` is not read" });
  });

  test("outranked says by whom, and a cut that costs no place is not blamed", () => {
    const files = {
      ...skill(ALMANAC, { description: `Lists each harbour. ${"It is thorough. ".repeat(9)}` }),
      ...skill("home/.claude/skills/tides", TIDES),
      ...settings({ skillListingMaxDescChars: 80 }),
    };
    expect(traceOf(files)).toMatchObject({ stage: "outranked", rank: 2, outrankedBy: ["~/.claude/skills/tides"] });
    expect(machine(files).run(["almanac", "--prompt", PROMPT]).stdout).toContain("is outranked: tides fits better");
  });

  test("a plugin's skill is found by either name, and is not found on another host", () => {
    const { report } = machine((root) => ({
      ...installed(root, { sea: { files: skill("skills/tables", { name: "almanac", ...TIDES }) } }),
      ...settings(turnedOn("sea")),
    }));
    const named = report(["/sea:almanac", "--prompt", PROMPT]);
    expect(host(named, "claude-code").answer.traces).toMatchObject([{ name: "sea:tables", stage: "chosen" }]);
    expect(host(named, "pi").answer.traces).toMatchObject([{ stage: "not-found" }]);
    expect(host(named, "skills-cli").answer).toBeUndefined();
  });
});
