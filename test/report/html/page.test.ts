import { spawnSync } from "node:child_process";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { NO_BROWSER } from "../../support/chromium.ts";
import { ROOT } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { BROKEN, reports, skill, skills } from "./open.ts";

const MARKUP = `</summary></noscript></script><img src=x onerror="document.title='run'"><script>document.title='run'</script>`;
const HOSTILE = {
  'c/"><img src=y>/SKILL.md': skillMd({
    name: JSON.stringify(MARKUP),
    description: JSON.stringify(MARKUP),
    body: `Read [it](references/gone.md) ${MARKUP}\n`,
  }),
};

test("the report's script is well typed, for a browser", () => {
  const tsc = path.join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", "src/report/html/browser"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

describe.skipIf(NO_BROWSER)("the HTML report", () => {
  const open = reports();

  test.each([
    ["lint", true],
    ["lint", false],
    ["gate", true],
    ["assess", true],
  ])("of %s shows markup as text, and loads and runs none (scripts: %s)", async (command, javaScriptEnabled) => {
    const { page, events } = await open(HOSTILE, [command], { javaScriptEnabled });
    await page.locator(".skill summary").click();
    expect(await page.locator(".description").innerText()).toBe(MARKUP);
    expect(await page.title()).toMatch(/^skill-doctor: /);
    expect(await page.locator("img").count()).toBe(0);
    expect(events).toEqual([]);
  });

  test.each([390, 768, 1024])("fits a window of %i px, with room for names", async (width) => {
    const files = {
      ...skill("tide".repeat(30), { body: `Read [it](references/${"long".repeat(60)}.md).\n` }),
      ...skills(3),
    };
    const { page } = await open(files, ["gate", "--target", "all"], { viewport: { width, height: 800 } });
    await page.getByRole("button", { name: "Open these" }).click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    for (const part of await page.locator(".name, .finding").all())
      expect((await part.boundingBox()).width).toBeGreaterThan(220);
  });

  test("works by keyboard alone, and never covers the focused row", async () => {
    const { page, names } = await open(skills(30, (index) => (index === 7 ? { body: BROKEN } : {})));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Enter", "Tab", "Tab");
    await page.keyboard.type("skill-0");
    expect(await names()).toHaveLength(10);
    await press("Tab", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter", "Enter");
    expect((await names())[0]).toBe("skill-29");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Skill, sorted descending");

    await page.locator(".skill summary").last().focus();
    for (let stop = 0; stop < 29; stop++) {
      await press("Shift+Tab");
      const [row, headings] = [await page.locator(":focus").boundingBox(), await page.locator("#sorts").boundingBox()];
      expect(row.y).toBeGreaterThanOrEqual(headings.y + headings.height - 1);
    }
    await press("Space");
    expect(await page.locator(".skill[open] > :focus b").innerText()).toBe("skill-29");
  });

  test("builds only the rows in view of 2,000 skills", async () => {
    const { page, names, text } = await open(skills(2000));
    expect(await text("#count")).toBe("2,000 of 2,000 skills, 30 shown");
    expect(await page.locator("*").count()).toBeLessThan(6000);
    await page.getByLabel("Find").fill("skill-1999");
    expect(await names()).toEqual(["skill-1999"]);
  });

  test("is dark where asked, and prints every matching row in dark ink", async () => {
    const { page, names } = await open(skills(60), ["lint"], { colorScheme: "dark" });
    const ink = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).color)));
    expect(await ink()).toBeGreaterThan(200);
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await ink()).toBeLessThan(50);
    expect(await names()).toHaveLength(60);
    expect(await page.locator("button:visible").count()).toBe(0);
  });

  test("explains its marks above the rows, and each host's verdict in words", async () => {
    const { page, row } = await open(skill("swell", { description: "Waves: high or low" }), [
      "lint",
      "--target",
      "copilot-cli",
    ]);
    const top = async (locator) => (await locator.boundingBox()).y;
    expect(await top(page.getByText("The six dots"))).toBeLessThan(await top(row("swell")));
    expect(await row("swell").locator(".tag").innerText()).toBe("Copilot CLI: dropped or rejected");
  });
});
