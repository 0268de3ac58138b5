import { expect, test } from "vitest";
import { skillMd } from "../../support/skills.ts";
import { host, installed, machine, outcomes, skill, turnedOn } from "./support.ts";

const GOOD = skill("app/.claude/skills/good");
const LOST = "app/.claude/skills/lost";
const MANUAL = "disable-model-invocation: true\n";
const NOT_THE_USER = "user-invocable: false\n";
const settings = (values) => ({ "home/.claude/settings.json": JSON.stringify(values) });
const plugin =
  (kit, values = turnedOn("kit")) =>
  (root) => ({ ...installed(root, { kit: { files: skill("skills/saw"), ...kit } }), ...settings(values) });
const run = (files, args = []) =>
  machine((root) => ({ ...GOOD, ...(typeof files === "function" ? files(root) : files) })).run(args);

test("there is nothing to change when every skill is listed, and the next step is --prompt", () => {
  const { stdout, status } = run({ ...skill(LOST, { extra: NOT_THE_USER }), ...skill("home/.claude/skills/good") });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Nothing to change[\s\S]*--prompt/);
  expect(stdout).not.toContain("route");
});

test.each([
  ["a manual skill", 0, skill(LOST, { extra: MANUAL }), "cannot reach .claude/skills/lost"],
  ["a denied skill", 0, { ...skill(LOST), ...settings({ permissions: { deny: ["Skill(lost)"] } }) }, "cannot reach"],
  ["no Skill tool", 0, settings({ permissions: { deny: ["Skill"] } }), "cannot reach"],
  ["a plugin that no setting names", 0, plugin({}, {} as never), "cannot reach"],
  [
    "a plugin's root skill beside others",
    0,
    plugin({ files: { "SKILL.md": skillMd(), ...skill("skills/saw") } }),
    "cannot reach",
  ],
  ["a skill beside a plugin's `skills`", 0, plugin({ files: skill("saw") }), 'Add "./saw" to `skills`'],
  ["a skill in .claude-plugin", 0, plugin({ files: skill(".claude-plugin/skills/saw") }), "does not list it"],
  [
    "a skill that a plugin's list passes over",
    0,
    plugin({ manifest: { skills: ["./wood/saw"] }, files: { ...skill("wood/saw"), ...skill("wood/axe") } }),
    'Add "./wood/axe"',
  ],
  ["a plugin that is on, and not installed", 0, settings(turnedOn("kit")), "see the notices"],
  ["a loose file that only an unused host sees", 0, { "app/.agents/skills/lost.md": skillMd() }, "cannot reach"],
  ["a loose file in a lookalike folder", 0, { "app/.claude/skill/lost.md": skillMd() }, "Link or move"],
  ["a skills folder that leads nowhere", 0, { "home/.claude/skills": { symlink: "gone" } }, "see the notices"],
  ["both switches", 1, skill(LOST, { extra: MANUAL + NOT_THE_USER }), "Let someone invoke"],
  [
    "a switch and a setting",
    1,
    { ...skill(LOST, { extra: NOT_THE_USER }), ...settings({ skillOverrides: { lost: "user-invocable-only" } }) },
    "Let someone invoke",
  ],
  ["a manual skill named like a command", 1, skill("app/.github/skills/review", { extra: MANUAL }), "rename it"],
  ["a dead path in a manifest", 1, plugin({ manifest: { skills: "./gone" } }), "Correct or remove `./gone`"],
  ["a dead path in a marketplace", 1, plugin({ entry: { skills: ["./gone"] } }), "marketplace.json lists `./gone`"],
  ["a path to a file", 1, plugin({ manifest: { skills: ["./skills/saw/SKILL.md"] } }), "is a file"],
  ["a missing dependency", 1, plugin({ manifest: { dependencies: ["vice"] } }), "needs vice@shop"],
  [
    "a plugin's command of the same name",
    1,
    plugin({ files: { ...skill("skills/saw"), "commands/saw.md": skillMd() } }),
    "takes the name `kit:saw`",
  ],
  ["a broken manifest", 1, plugin({ manifest: "{" }), "not valid JSON"],
  ["an ignore file", 1, { ...skill("app/.pi/skills/lost"), "app/.pi/skills/.fdignore": "lost" }, ".fdignore hides it"],
])("%s is not nothing to change", (_, code, files, words) => {
  const { stdout, status } = run(files);
  expect(stdout).not.toContain("Nothing to change");
  expect(stdout.replace(/\s+/g, " ")).toContain(words);
  expect(status).toBe(code);
});

test("what is likely meant gets no advice, but naming the skill says how to undo it", () => {
  const files = plugin({ manifest: { defaultEnabled: false, skills: "./gone" } }, {} as never);
  expect(run(files, ["--format", "json"]).json).toMatchObject({
    advice: [],
    unreachable: [expect.stringContaining("skills/saw")],
  });
  expect(run(files, ["saw"]).stdout.replace(/\s+/g, " ")).toContain("claude plugin enable kit@shop");
});

test("a skill that is turned off shadows no other", () => {
  const report = machine({
    ...skill("app/.pi/skills/ship"),
    ...skill("home/.pi/agent/skills/ship", { description: "Use when at home." }),
    "app/.pi/settings.json": '{"skills":["!ship"]}',
  }).report();
  expect(outcomes(report, "pi")).toEqual({
    ".pi/skills/ship": "hidden held-back",
    "~/.pi/agent/skills/ship": "listed",
  });
});

test("notes tell of the host's own names, and of OpenCode's flat files", () => {
  const report = machine({ ...skill("app/.claude/skills/init"), "app/.opencode/skills/flat.md": skillMd() }).report();
  expect(host(report, "claude-code").notes.join(" ")).toContain("take over its own /init");
  expect(host(report, "opencode").notes.join(" ")).toMatch(/V2.*keeps \/init for itself/);
});

test("settings of the wrong shape are passed over", () => {
  const odd = JSON.stringify({
    skills: 7,
    enabledPlugins: [null],
    permissions: { deny: [{}] },
    permission: [],
    env: "x",
    model: {},
    skillListingMaxDescChars: -1,
    skillUsage: 3,
    disabledSkills: {},
    x: { overrides: 4 },
  });
  const files = [
    ".claude/settings.json",
    ".claude.json",
    ".claude/plugins/known_marketplaces.json",
    ".gemini/settings.json",
    ".gemini/extensions/extension-enablement.json",
    ".pi/agent/settings.json",
    ".copilot/settings.json",
    ".config/opencode/opencode.json",
  ];
  const { json } = run(Object.fromEntries(files.map((file) => [`home/${file}`, odd])), ["--format", "json"]);
  expect(outcomes(json, "claude-code")).toEqual({ ".claude/skills/good": "listed" });
});

test("a skill that the marketplace gives to another plugin is not missed", () => {
  const files = { ...skill("skills/saw"), ...skill("skills/axe") };
  const only = (name) => ({ files, manifest: null as never, entry: { source: "./", skills: [`./skills/${name}`] } });
  const { stdout } = run((root) => ({
    ...installed(root, { kit: only("saw"), camp: only("axe") }),
    ...settings(turnedOn("kit", "camp")),
  }));
  expect(stdout).toContain("Nothing to change");
});

test("a plugin's name stands for its skills", () => {
  expect(run(plugin({}), ["kit"]).stdout).toContain("kit:saw");
});

test("one skill's report has no advice for hosts that are not in use", () => {
  const { stdout } = run(skill("app/web/.claude/skills/lost"), ["lost"]);
  expect(stdout.replace(/\s+/g, " ")).toContain("Start the host in web");
  expect(stdout).not.toContain(".agents/skills");
});
