import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, NO_BROWSER } from "../support/chromium.ts";
import { cli, tempTree } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";

const MARKUP = `</td></tr></table></script><img src=x onerror="document.title='run'"><script>document.title='run'</script>`;
const FILES = {
  "a/tide-table/SKILL.md": skillMd(),
  "b/sea-state/SKILL.md": skillMd({
    name: "sea-state",
    description: "Waves: high or low",
    body: "Read [it](references/gone.md).\n",
  }),
  'c/"><img src=y>/SKILL.md': skillMd({
    name: JSON.stringify(MARKUP),
    description: JSON.stringify(MARKUP),
    body: `Read [it](references/gone.md) ${MARKUP}\n`,
  }),
};

describe.skipIf(NO_BROWSER)("the HTML report in a browser", () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(files, args = []) {
    const root = tempTree(files);
    const file = path.join(root, "report.html");
    fs.writeFileSync(file, cli(root, ["lint", "--format", "html", ...args]).stdout);
    const page = await browser.newPage();
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(pathToFileURL(file).href);
    const paths = () => page.locator("#skills tbody:not([hidden]) small").allTextContents();
    return { page, paths, events: events.filter((event) => event !== pathToFileURL(file).href) };
  }

  test("shows markup as text, and loads and runs nothing of a skill's", async () => {
    const { page, events } = await open(FILES);
    expect(events).toEqual([]);
    expect(await page.title()).toBe("skill-doctor: 3 skills");
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator(".description").last().textContent()).toBe(MARKUP);
  });

  test("filters, sorts and opens a skill by keyboard alone", async () => {
    const { page, paths } = await open(FILES, ["--target", "copilot-cli"]);
    await page.keyboard.press("Tab");
    await page.keyboard.type("-");
    expect(await paths()).toEqual(["a/tide-table", "b/sea-state"]);

    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await page.locator("[aria-sort=descending]").textContent()).toBe("Errors");
    expect(await paths()).toEqual(["b/sea-state", "a/tide-table"]);

    const skill = page.locator("tbody", { hasText: "b/sea-state" }).last();
    await skill.getByRole("button").press("Space");
    expect(await skill.locator("mark:visible").allTextContents()).toContain("references/gone.md");
    expect(await skill.locator(".host").textContent()).toBe("no");
  });

  test("holds 1,000 skills, and charts them against the budget", async () => {
    const names = Array.from({ length: 1000 }, (_, index) => `skill-${index}`);
    const { page, paths } = await open(
      Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillMd({ name })])),
    );
    expect(await page.locator("output").textContent()).toBe("1000 of 1000 shown");
    expect(await page.locator(".chart tr", { hasText: "Claude Code" }).locator(".over").count()).toBe(1);
    await page.getByLabel("Find").fill("skill-999");
    expect(await paths()).toEqual(["skill-999"]);
  });
});
