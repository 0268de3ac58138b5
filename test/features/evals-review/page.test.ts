import { once } from "node:events";
import http from "node:http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, NO_BROWSER } from "../../support/chromium.ts";
import { RESULTS } from "../evals-run/support.ts";
import { reviewed, served } from "./support.ts";

describe.skipIf(NO_BROWSER)("the review in a browser", () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(root, ...flags) {
    const server = await served(root, ...flags);
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(server.url.href);
    return { ...server, page, errors };
  }

  async function tabTo(page, name) {
    const target = page.getByRole("button", { name }).and(page.locator(":focus"));
    for (let presses = 0; presses < 40 && (await target.count()) === 0; presses++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  }

  test("shows an agent's markup, page and picture, and none of them runs or reaches another server", async () => {
    let connections = 0;
    const other = http.createServer((_, response) => response.end()).on("connection", () => connections++);
    await once(other.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => other.close().closeAllConnections());
    const away = `http://127.0.0.1:${other.address().port}/`;
    const script = `<script>document.documentElement.id = "ran"; fetch("${away}")</script>`;
    const html = `</pre></textarea><h1>Tides</h1>${script}<img src="${away}"><link rel="preconnect" href="${away}">
      <meta http-equiv="refresh" content="0;url=${away}"><iframe src="${away}"></iframe><style>@import "${away}";</style>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">${script}<image href="${away}"/></svg>`;
    const { root } = reviewed({
      more: `const [html, svg] = ${JSON.stringify([html, svg])};
        say(html); emit({ type: "command", command: html });
        fs.writeFileSync("a.html", html); fs.writeFileSync("b.svg", svg);`,
    });
    const { page, errors, url } = await open(root);
    expect(await page.locator(".outputs .answer").first().textContent()).toBe(`It is 09:40.${html}`);
    expect(
      await page
        .getByAltText("b.svg")
        .first()
        .evaluate((image) => image.naturalWidth),
    ).toBe(40);
    const frame = page.frameLocator("iframe").first();
    expect(await frame.locator("h1").textContent()).toBe("Tides");
    expect([await frame.locator("#ran").count(), await page.locator("#ran").count()]).toEqual([0, 0]);

    await page.goto(new URL(await page.locator("iframe").first().getAttribute("src"), url).href);
    expect([await page.locator("h1").count(), await page.locator("#ran").count()]).toEqual([1, 0]);
    expect([connections, errors]).toEqual([0, []]);
  });

  test("overrules, undoes, takes feedback and moves on by keyboard alone", async () => {
    const { root, json } = reviewed();
    const { page, errors, stop } = await open(root);
    expect(await page.locator("#cases b").allTextContents()).toEqual(["Case 2", "Case 1"]);
    await tabTo(page, /^Mark as pass.*With the skill/);
    await page.getByText("by a person").waitFor();
    expect(await page.locator("#side-0").textContent()).toContain("score 100%");
    await page.keyboard.press("Enter");
    await page.getByText("by a person").waitFor({ state: "detached" });

    await page.keyboard.press("f");
    await page.keyboard.type("Check the <port>, jk.\nThen answer.");
    await page.keyboard.press("Escape");
    await page.keyboard.press("j");
    await page.getByRole("heading", { name: "Case 1" }).waitFor();
    expect(json(`${RESULTS}/feedback.json`).reviews).toMatchObject([
      { run_id: "eval-2", feedback: "Check the <port>, jk.\nThen answer." },
    ]);
    await page.waitForLoadState();
    await Promise.all([page.waitForURL(/case=2/), page.keyboard.press("k")]);
    expect(await page.getByLabel("Feedback on this case").inputValue()).toBe("Check the <port>, jk.\nThen answer.");

    await stop();
    await page.getByLabel("Feedback on this case").fill("Too late");
    await page.getByText("Not saved").waitFor();
    expect(errors).toEqual([]);
  });

  test("on a narrow window the sides stack, and a blind choice reveals them", async () => {
    const { root } = reviewed({ more: `say("x".repeat(500)); fs.writeFileSync("n".repeat(120), "y".repeat(500));` });
    const { page, errors } = await open(root, "--blind");
    const boxes = () => Promise.all([0, 1].map((side) => page.locator(`#side-${side}`).boundingBox()));
    const wide = await boxes();
    expect(wide[0].y).toBe(wide[1].y);

    await page.setViewportSize({ width: 320, height: 640 });
    await tabTo(page, "A is better");
    await page.locator("#revealed:focus").waitFor();
    const narrow = await boxes();
    expect(narrow[0].x).toBe(narrow[1].x);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect(await page.locator("#side-0").textContent()).toMatch(/A: With(?:out)? the skill/);
    expect(errors).toEqual([]);
  });
});
