import { describe, expect, test } from "vitest";
import { repository } from "../../features/gate/support.ts";
import { NO_BROWSER } from "../../support/chromium.ts";
import { writeFiles } from "../../support/cli.ts";
import { BODY } from "../../support/skills.ts";
import { BROKEN, config, reports, skill, skills } from "./open.ts";

const RULE = "assets/broken-reference";

describe.skipIf(NO_BROWSER)("the HTML report shows what it says", () => {
  const open = reports();

  test("behind each count of a rule that has two severities, with that rule's finding in the row", async () => {
    const { page, names, row } = await open({
      ...skill("buoy", { body: BROKEN }),
      ...skill("swell", { body: BROKEN, description: "Waves: high or low" }),
      ...config({ overrides: [{ files: ["skills/swell"], rules: { [RULE]: "warning" } }] }),
    });
    const why = () => row("swell").locator(".why").innerText();
    const worst = await why();
    const count = (severity) => page.locator("#rules tr", { hasText: RULE }).filter({ hasText: severity }).locator("a");
    await count("error").click();
    expect(await names()).toEqual(["buoy"]);
    await count("warning").click();
    expect(await names()).toEqual(["swell"]);
    expect(worst).not.toContain("references/gone.md");
    expect(await why()).toContain("references/gone.md is not in the skill");
    await page.getByRole("button", { name: "Reset" }).click();
    expect(await why()).toBe(worst);
  });

  test("behind a count of findings that no skill has", async () => {
    const { page } = await open({
      ...skill("buoy"),
      ...config({
        rules: { "suppression/unused": "error" },
        suppress: [{ rule: RULE, files: ["skills/gone"], reason: "Made by the build" }],
      }),
    });
    expect(await page.locator("#project .finding").count()).toBe(1);
    const links = page.locator("#rules tr:has(.error) a, .tiles .error a");
    expect(await links.evaluateAll((all) => all.map(({ hash }) => hash))).toEqual(["#project", "#project"]);
  });

  test("under --since: at the top how many skills were left out, and in the row what the change costs", async () => {
    const root = repository(skills(4));
    writeFiles(root, skill("skill-01", { body: `${BODY}\nAdd an hour in summer.\n` }));
    const { run, text, row } = await open(root, ["gate", "--since", "HEAD"]);
    const [{ tokens, tokenChange }] = run("--format", "json").json.skills;
    expect(await text("header")).toContain("Left out 3 unchanged skills.");
    expect(await row("skill-01").locator("summary").innerText()).toContain(`${tokens.body} (+${tokenChange.body})`);
  });

  test("at a skill's path as a shell or an editor gives it", async () => {
    const { page, url } = await open(skills(3));
    for (const [name, path] of [
      ["skill-01", "./skills/skill-01/"],
      ["skill-02", "skills/skill-02/SKILL.md"],
    ]) {
      await page.goto(`${url}#skill=${path}`);
      await expect.poll(() => page.locator(".skill[open] .name b").allTextContents()).toEqual([name]);
    }
  });

  test("and offers no menu with nothing in it, unless the address uses it", async () => {
    const { page, url } = await open(skills(2));
    const menu = page.locator("[name=host]");
    expect(await menu.isVisible()).toBe(false);
    await page.goto(`${url}#host=codex`);
    await expect.poll(() => menu.isVisible()).toBe(true);
  });
});
