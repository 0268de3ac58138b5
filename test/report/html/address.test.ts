import { describe, expect, test } from "vitest";
import { NO_BROWSER } from "../../support/chromium.ts";
import { skillMd } from "../../support/skills.ts";
import { BROKEN, reports, skill, skills } from "./open.ts";

const FILES = {
  ...skill("anchor"),
  ...skill("buoy", { body: BROKEN }),
  ...skill("cove", { body: BROKEN }),
  ...skill("dock"),
};

describe.skipIf(NO_BROWSER)("the HTML report's address", () => {
  const open = reports();

  test("keeps filters, sorts and open skills through reload, Back and copying", async () => {
    const { page, names, row } = await open(FILES);
    await page.getByLabel("Find").pressSequentially("skills");
    await page.locator("[name=rule]").selectOption("assets/broken-reference");
    for (const _ of ["ascending", "descending"]) await page.locator("#sorts [value=name]").click();
    await row("buoy").locator("summary").click();
    expect(new URL(page.url()).hash).toBe("#find=skills&rule=assets/broken-reference&sort=-name&skill=skills/buoy");

    const copy = await page.context().newPage();
    await Promise.all([copy.goto(page.url()), page.reload()]);
    for (const one of [page, copy]) {
      expect(await names(one)).toEqual(["cove", "buoy"]);
      expect(await one.getByLabel("Find").inputValue()).toBe("skills");
      expect(await one.locator(".skill[open] .finding:visible .headline code").allTextContents()).toEqual([
        "assets/broken-reference",
      ]);
    }
    await page.goto("about:blank");
    await page.goBack();
    expect(await names()).toEqual(["cove", "buoy"]);
    await page.goBack();
    expect(await page.locator(".skill[open]").count()).toBe(0);
    for (const _ of ["descending", "ascending", "rule", "a whole word"]) await page.goBack();
    expect(await names()).toHaveLength(4);
    expect(await page.getByLabel("Find").inputValue()).toBe("");
  });

  test("keeps the first sort within the ties of the second", async () => {
    const { page, names } = await open(FILES);
    for (const key of ["name", "name", "-errors"]) await page.locator(`#sorts [value="${key}"]`).click();
    expect(await names()).toEqual(["cove", "buoy", "dock", "anchor"]);
  });

  test("reaches a skill past the first rows, whatever its path holds", async () => {
    const odd = "zz/a&b=c #d%2F+é\u200e/SKILL.md";
    const { page, url, names, events } = await open({ ...skills(60, () => ({ body: BROKEN })), [odd]: skillMd() });
    expect(await names()).toHaveLength(30);
    await page.getByLabel("Find").fill("a&b");
    await page.locator(".skill summary").click();
    const address = await page.getByRole("link", { name: "Link to this skill" }).getAttribute("href");
    await page.goto("about:blank");
    await page.goto(url + address);
    expect(await page.locator(":focus .name b").innerText()).toBe("tide-table");
    expect((await page.locator(":focus").boundingBox()).y).toBeLessThan(200);
    await page.getByRole("button", { name: "Show more" }).click();
    await page.reload();
    expect(await names()).toHaveLength(61);
    expect(events).toEqual([]);
  });

  test.each(["#skill=skills/gone", "#rule=no/such&sort=-,__proto__&rows=x", "#find=%E0%A4%A"])(
    "says that nothing matches %s",
    async (address) => {
      const { page, url, events } = await open(FILES);
      await page.goto(url + address);
      expect(await page.getByText("No skill matches.").isVisible()).toBe(true);
      await page.getByRole("button", { name: "Reset" }).click();
      expect(await page.locator("#count").innerText()).toBe("4 of 4 skills");
      expect(events).toEqual([]);
    },
  );
});
