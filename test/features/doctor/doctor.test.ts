import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { skillMd } from "../../support/skills.ts";
import { host, machine, outcomes, skill } from "./support.ts";

describe("where hosts look", () => {
  test("says what is too deep, misplaced, misnamed or loose", () => {
    const report = machine({
      ...skill("app/.claude/skills/good"),
      ...skill("app/.claude/skills/team/deep"),
      ...skill("app/.claude/skill/typo"),
      ...skill("app/.claude/beside"),
      ...skill("app/.agents/skills/shared"),
      ...skill("app/tools/stray"),
      ...skill("app/test/fixtures/sample"),
      "app/.claude/skills/lower/skill.md": skillMd(),
      "app/.claude/skills/own/own.md": skillMd(),
      "app/.claude/skills/notes.md": skillMd(),
      "app/.claude/skills/README.md": "# Our skills",
      "app/.claude/skills/packed.skill": "PK",
      "app/.claude/skills/gone": { symlink: "../nowhere" },
      "app/.pi/skills/page.md": skillMd(),
    }).report();
    expect(outcomes(report, "claude-code")).toEqual({
      ".claude/skills/good": "listed",
      ".claude/skills/team/deep": "unseen too-deep",
      ".claude/skill/typo": "unseen wrong-folder",
      ".claude/beside": "unseen wrong-folder",
      ".agents/skills/shared": "unseen wrong-folder",
      "tools/stray": "unseen wrong-folder",
      ".claude/skills/lower": "unseen misnamed",
      ".claude/skills/own": "unseen misnamed",
      ".claude/skills/notes.md": "unseen loose-file",
      ".claude/skills/packed.skill": "unseen loose-file",
      ".claude/skills/gone": "unseen link",
    });
    expect(outcomes(report, "opencode")[".claude/skills/team/deep"]).toBe("listed");
    expect(outcomes(report, "pi")[".pi/skills/page.md"]).toBe("listed");
  });

  test("reads parent folders up to the repository's root, on the hosts that do", () => {
    const files = { ...skill("app/.agents/skills/top"), ...skill(".agents/skills/outside"), "app/web/x": "x" };
    const report = machine(files).report([], { cwd: "app/web" });
    expect(outcomes(report, "codex")).toEqual({ "../.agents/skills/top": "listed" });
    expect(outcomes(report, "gemini-cli")).toEqual({ "../.agents/skills/top": "unseen wrong-folder" });
  });

  test("follows links as each host does, and counts a skill once", () => {
    const report = machine({
      ...skill("store/folder"),
      ...skill("store/file"),
      "app/.agents/skills/folder": { symlink: "../../../store/folder" },
      "app/.agents/skills/file/SKILL.md": { symlink: "../../../../store/file/SKILL.md" },
      "app/.agents/skills/loop": { symlink: "../.." },
      "app/.claude/skills/folder": { symlink: "../../.agents/skills/folder" },
    }).report();
    const both = (folder, file) => ({ ".agents/skills/folder": folder, ".agents/skills/file": file });
    expect(outcomes(report, "gemini-cli")).toEqual(both("listed", "listed"));
    expect(outcomes(report, "copilot-cli")).toEqual(both("listed", "listed"));
    expect(outcomes(report, "codex")).toEqual(both("listed", "unseen link"));
    expect(outcomes(report, "openclaw")).toEqual(both("unseen link", "unseen link"));
    expect(outcomes(report, "skills-cli")).toEqual(both("unseen link", "listed"));
  });

  test("honours the variables that move a host's folder", () => {
    const { root, report } = machine({
      ...skill("home/c/skills/one"),
      ...skill("home/x/skills/two"),
      ...skill("home/.claude/skills/old"),
    });
    const moved = report([], { env: { CLAUDE_CONFIG_DIR: `${root}/home/c`, CODEX_HOME: "~/x" } });
    expect(outcomes(moved, "claude-code")).toMatchObject({
      "~/c/skills/one": "listed",
      "~/.claude/skills/old": "unseen wrong-folder",
    });
    expect(outcomes(moved, "codex")["~/x/skills/two"]).toBe("listed");
  });

  test("takes the home folder for no project", () => {
    const report = machine(skill("home/.claude/skills/one")).report([], { cwd: "home" });
    expect(host(report, "claude-code").skills).toMatchObject([{ path: "~/.claude/skills/one", scope: "user" }]);
  });
});

describe("what they keep", () => {
  test("each host has its own winner", () => {
    const mine = { description: "Use when at home." };
    const report = machine({
      ...skill("app/.claude/skills/ship"),
      ...skill("home/.claude/skills/ship", mine),
      ...skill("app/.agents/skills/pack"),
      ...skill("home/.agents/skills/pack", mine),
    }).report();
    const shadowed = (id) =>
      host(report, id).skills.flatMap(({ path, shadowedBy }) => (shadowedBy ? [[path, shadowedBy]] : []));
    expect(shadowed("claude-code")).toEqual([[".claude/skills/ship", "~/.claude/skills/ship"]]);
    expect(shadowed("gemini-cli")).toEqual([["~/.agents/skills/pack", ".agents/skills/pack"]]);
    expect(outcomes(report, "codex")["~/.agents/skills/pack"]).toBe("listed same-name");
    expect(JSON.stringify(host(report, "opencode").skills)).toContain("either may win");
  });

  test("a drop has its reason, and a manual skill costs nothing", () => {
    const report = machine({
      ...skill("app/.claude/skills/hint", { extra: "argument-hint: [file]\n" }),
      ...skill("app/.claude/skills/manual", { extra: "disable-model-invocation: true\n" }),
    }).report();
    const copilot = host(report, "copilot-cli");
    expect(copilot.skills).toMatchObject([
      { status: "dropped", problems: [{ reason: expect.stringContaining("argument-hint") }] },
      { status: "hidden" },
    ]);
    expect(copilot.listing.tokens).toBe(0);
  });

  test("Claude Code's plugins load if they are installed here and not turned off", () => {
    const cache = "home/.claude/plugins/cache/shop";
    const report = machine((root) => ({
      ...skill(`${cache}/kit/2.0/skills/lint`),
      ...skill(`${cache}/kit/2.0/extra/bonus`),
      ...skill(`${cache}/kit/1.0/skills/stale`),
      ...skill(`${cache}/off/1.0/skills/idle`),
      ...skill(`${cache}/away/1.0/skills/far`),
      ...skill("app/.claude/skills/lint"),
      [`${cache}/kit/2.0/.claude-plugin/plugin.json`]: '{"skills":["./extra/bonus"]}',
      "home/.claude/settings.json": '{"enabledPlugins":{"kit@shop":true,"off@shop":true}}',
      "app/.claude/settings.local.json": '{"enabledPlugins":{"off@shop":false}}',
      "home/.claude/plugins/installed_plugins.json": JSON.stringify({
        plugins: {
          "kit@shop": [{ scope: "user", installPath: `${root}/${cache}/kit/2.0` }],
          "off@shop": { installPath: `${root}/${cache}/off/1.0` },
          "away@shop": [{ scope: "project", projectPath: `${root}/other`, installPath: `${root}/${cache}/away/1.0` }],
        },
      }),
    })).report(["--target", "claude-code"]);
    expect(report.hosts[0].skills.map(({ name, status }) => `${name} ${status}`)).toEqual([
      "lint listed",
      "kit:lint listed",
      "kit:bonus listed",
      "off:idle hidden",
      "away:far hidden",
    ]);
  });

  test("settings turn skills off, and broken ones are only a notice", () => {
    const report = machine({
      ...skill("app/.claude/skills/one"),
      ...skill("app/.agents/skills/two"),
      "home/.claude/settings.json": '{"skillOverrides":{"one":"off"}}',
      "app/.claude/settings.json": '{"env": hunter2',
      "home/.codex/config.toml": '[[skills.config]]\nname = "two"\nenabled = false\n',
    }).report();
    expect(outcomes(report, "claude-code")[".claude/skills/one"]).toBe("hidden held-back");
    expect(outcomes(report, "codex")[".agents/skills/two"]).toBe("hidden held-back");
    expect(report.notices).toEqual([".claude/settings.json could not be read, so its settings are ignored."]);
  });

  test("the budget names who loses, and follows the host's variable", () => {
    const description = `Use when asked. ${"x".repeat(900)}`;
    const skills = ["a", "b", "c"].map((name) => skill(`app/.claude/skills/${name}`, { description }));
    const { report } = machine(Object.assign({}, ...skills));
    const roomy = host(report(), "claude-code");
    expect(roomy.listing).toMatchObject({ losers: [], budget: { headroom: 30_000 - 6400 - 3 * 922 } });
    expect(roomy.notes.join(" ")).toContain("2 skills lose their descriptions (b and c)");
    const tight = report([], { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "8500" } });
    expect(host(tight, "claude-code").listing.losers).toMatchObject([{ name: "c", fate: "name-only" }]);
    expect(tight.advice[0].action).toContain("Free 666 characters");
  });
});

describe("the report", () => {
  const FILES = {
    ...skill("app/.claude/skills/good"),
    ...skill("app/.claude/skills/terse", { description: "Formats SQL." }),
    "app/.claude/skills/lower/skill.md": skillMd(),
    "app/.claude/skills/e\u001b[2J.md": skillMd(),
  };

  test("names versions and docs, tells each story once, and ends with changes in order", () => {
    const { root, run } = machine(FILES);
    const snapshot = () =>
      fs.readdirSync(root, { recursive: true }).map((path) => [path, fs.statSync(`${root}/${path}`).mtimeMs]);
    const before = snapshot();
    const { status, stdout } = run();
    expect(status).toBe(1);
    expect(stdout).toMatch(/Claude Code +\d+\.\d+\.\d+/);
    expect(stdout).toMatch(/Cursor.*rests on its docs/);
    expect(stdout.match(/is named skill\.md/g)).toHaveLength(1);
    expect(stdout).toMatch(/What to change.*\n +1\. Rename [\s\S]*2\. Move [\s\S]*3\. Add "Use when/);
    expect(stdout).not.toContain("\u001b");
    expect(snapshot()).toEqual(before);
  });

  test("focuses on a skill by name or path", () => {
    const { run, report } = machine(FILES);
    expect(run(["good"]).status).toBe(0);
    expect(outcomes(report([".claude/skills/lower"]), "claude-code")).toEqual({
      ".claude/skills/lower": "unseen misnamed",
    });
    expect(run(["ters"])).toMatchObject({ status: 2, stderr: expect.stringContaining("Did you mean `terse`?") });
  });

  test("says where it looked when there is nothing, and refuses a target with no folders", () => {
    const { run } = machine({});
    expect(run()).toMatchObject({ status: 2, stdout: expect.stringContaining("~/.claude/skills") });
    expect(run(["--target", "spec"]).status).toBe(2);
  });
});
