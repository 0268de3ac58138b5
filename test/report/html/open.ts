import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchChromium } from "../../support/chromium.ts";
import { cli, tempTree } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";

export const BROKEN = "Read [it](references/gone.md).\n";

export function skill(name, parts = {}) {
  return { [`skills/${name}/SKILL.md`]: skillMd({ name, ...parts }) };
}

/** `skill-00` and on. */
export function skills(count, partsOf = (_index) => ({})) {
  const nameOf = (index) => `skill-${String(index).padStart(2, "0")}`;
  return Object.assign({}, ...Array.from({ length: count }, (_, index) => skill(nameOf(index), partsOf(index))));
}

export const config = (settings) => ({ "skill-doctor.config.json": JSON.stringify(settings) });

/** Starts a browser for the suite. Gives a function that opens a command's report, on files or in a folder. */
export function reports() {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (files, args = ["lint"], options = {}) => {
    const root = typeof files === "string" ? files : tempTree(files);
    const file = path.join(tempTree(), "report.html");
    fs.writeFileSync(file, cli(root, [...args, "--format", "html"]).stdout);
    const url = pathToFileURL(file).href;
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    const page = await context.newPage();
    const events = [];
    page.on("request", (request) => request.url().startsWith(url) || events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(url);
    return {
      page,
      url,
      events,
      run: (...more) => cli(root, [...args, ...more]),
      names: (on = page) => on.locator(".skill .name b").allTextContents(),
      text: (selector) => page.locator(selector).innerText(),
      row: (name) => page.locator(".skill", { has: page.locator(`.name b:text-is("${name}")`) }),
      tile: (label) => page.locator(`.tiles dt:text-is("${label}") + dd`).innerText(),
    };
  };
}
