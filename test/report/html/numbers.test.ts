import { describe, expect, test } from "vitest";
import { NO_BROWSER } from "../../support/chromium.ts";
import { cli, tempTree } from "../../support/cli.ts";
import { BROKEN, config, reports, skill, skills } from "./open.ts";

const CROWD = skills(45, () => ({ extra: `when_to_use: ${"When the tide turns. ".repeat(28)}\n` }));
const CLAUDE = ["--target", "claude-code"];

describe.skipIf(NO_BROWSER)("the HTML report agrees with the JSON", () => {
  const open = reports();

  test.each([
    ["a tree", {}, ["lint"]],
    [
      "a budget from the config",
      config({ rules: { "catalog/budget": { severity: "warning", options: { claudeCode: 20_000 } } } }),
      ["lint"],
    ],
    ["one changed skill among its neighbours", {}, ["lint", "--changed", "skills/skill-44/SKILL.md"]],
  ])("on the listing budget, for %s", async (_, more, args) => {
    const { run, text } = await open({ ...CROWD, ...more }, [...args, ...CLAUDE]);
    const { data, size } = run("--format", "json").json.findings.find(({ rule }) => rule === "catalog/budget");
    const chart = await text("#listings");
    expect(chart).toContain(`${Math.round((data.wanted / data.limit) * 100)}% of budget`);
    expect(chart).toContain(
      `Needs ${data.wanted.toLocaleString("en")} of ${data.limit.toLocaleString("en")} characters`,
    );
    expect(chart).toContain(`${size} skills: description dropped`);
  });

  test("on which skills the budget cuts", async () => {
    const { page, run, names, row } = await open(CROWD, ["lint", ...CLAUDE]);
    const { losers } = run("--format", "json").json.findings.find(({ rule }) => rule === "catalog/budget").data;
    expect(await row("skill-00").locator(".tag").count()).toBe(0);
    await page.locator("#listings a").click();
    expect((await names()).sort()).toEqual(losers);
    expect(await row(losers[0]).locator(".tag").innerText()).toBe(
      "Claude Code: description dropped by the listing budget",
    );
  });

  test("on what a baseline, a suppression, --quiet and --rule left out", async () => {
    const comment = "<!-- skill-doctor-ignore assets/broken-reference: Made by the build -->\n";
    const root = tempTree({ ...skill("anchor", { body: comment + BROKEN }), ...skill("buoy", { body: BROKEN }) });
    const quiet = await open(root, ["lint", "--quiet"]);
    const { quieted } = quiet.run("--format", "json").json.hidden;
    expect(await quiet.text(".left-out")).toContain(`1 suppressed and ${quieted} quieted by --quiet`);
    expect(await quiet.tile("Warnings")).toBe("not shown");
    expect(await quiet.text("#left-out")).toMatch(/skills\/anchor\/SKILL.md:7, by a comment: Made by the build/);
    expect(await (await open(root, ["lint", "--rule", "body"])).text(".left-out")).toContain("--rule did not name");

    cli(root, ["baseline"]);
    const { run, text } = await open(root);
    expect(await text(".left-out")).toContain(`${run("--format", "json").json.hidden.baselined} baselined`);
  });

  test("on all that there is to a finding", async () => {
    const fenced = `Run it.\n\n\`\`\`sh\n${"echo tide\n".repeat(8)}`;
    const { page, run } = await open({
      ...skill("swell", { description: "Waves: high or low" }),
      ...skill("buoy", { body: BROKEN + fenced }),
      "skills/twin/SKILL.md": skill("buoy")["skills/buoy/SKILL.md"],
      ...skill("wordy", {
        description: `>\n${"  Use when the tide is high, and the harbour master asks for it.\n".repeat(30)}`,
      }),
    });
    await page.getByRole("button", { name: "Open these" }).click();
    const shown = (await page.locator(".skill .finding").allInnerTexts()).join("\n");
    const { findings } = run("--format", "json").json;
    expect(findings.some(({ fix }) => fix) && findings.some(({ related }) => related)).toBe(true);
    for (const { message, help, fix, related = [] } of findings) {
      const others = related.map((one) => `${one.file}:${one.line}:${one.column} ${one.message}`);
      for (const words of [message, help, fix?.title ?? "", ...others]) {
        expect(shown.replaceAll("`", "")).toContain(words.replaceAll("`", ""));
      }
    }
    expect(shown).toContain(/… to line \d+/.exec(run("--verbose").stdout)[0]);
    expect(shown).toContain("(--fix)");
    expect(await page.locator(".skill .message code").allTextContents()).toContain("references/gone.md");
  });
});
