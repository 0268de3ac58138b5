import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempTree } from "../support/cli.ts";
import type { CodeServer } from "./code-server.ts";

const PATIENCE_MS = 90_000;
const SCREENSHOTS = process.env.SKILL_DOCTOR_TEST_SCREENSHOTS;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 200 });

/** A window on a new folder, in Restricted Mode, with `first` open. It is worked by keys and clicks alone. */
export async function openWindow({ browser, url }: CodeServer, files, first: string) {
  const root = tempTree(files);
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const screenshot = async (name: string): Promise<void> => {
    if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
  };
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await screenshot(`failed-${task.id}`);
    await page.close();
  });
  const textOf = async (selector: string): Promise<string> =>
    (await page.locator(selector).allInnerTexts()).join("\n").replaceAll("\u00a0", " ");
  const input = page.locator(".quick-input-widget input.input");
  const rows = page.locator(".quick-input-list .monaco-list-row");

  /** What an extension has yet to register is in no list, and a list does not refresh, so the steps are done again. */
  const retry = (steps: () => Promise<unknown>) =>
    eventually(async () => {
      await page.keyboard.press("Escape");
      await steps();
      return true;
    }).toBe(true);
  const soon = { timeout: 5000 };
  const choose = (typed: string, label: string) =>
    retry(async () => {
      await page.keyboard.press("F1");
      await input.fill(typed, soon);
      await rows.filter({ hasText: label }).first().click(soon);
    });

  const editor = {
    root,
    page,
    screenshot,
    read: (file: string) => fs.readFileSync(path.join(root, file), "utf8"),
    has: (file: string) => fs.existsSync(path.join(root, file)),
    text: () => textOf(".editor-instance .view-lines"),
    problems: () => textOf(".markers-panel .monaco-list-row"),
    status: () => textOf('[id="skill-doctor.skill-doctor.status"]'),
    notices: () => textOf(".notification-list-item-message"),
    choices: () => textOf(".quick-input-list .monaco-list-row"),
    terminal: async () => (await textOf(".terminal-wrapper.active .xterm-rows")).replaceAll("\n", ""),
    command: (title: string) => choose(`>${title}`, title),
    pick: (label: string) => rows.filter({ hasText: label }).first().click(),

    async suggestions() {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+Space");
      await page.locator(".suggest-widget.visible .monaco-list-row").first().waitFor(soon);
      return textOf(".suggest-widget");
    },

    async answer(text: string) {
      await page.locator(".quick-input-message", { hasText: "to confirm" }).waitFor();
      await input.fill(text);
      await input.press("Enter");
    },

    async open(file: string) {
      await choose(path.basename(file), path.basename(file));
      await page.locator(".tab.active", { hasText: path.basename(file) }).waitFor();
      await page.locator(".editor-instance .monaco-editor.focused").waitFor();
    },

    async goTo(line: number, column = 1) {
      await page.locator(".editor-instance .view-lines").click();
      await choose(`:${line}:${column}`, `line ${line}`);
    },

    /** Takes an entry of the menu that `keys` open. */
    act: (keys: string, title: string) =>
      retry(async () => {
        await page.keyboard.press(keys);
        const row = page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
        await row.waitFor(soon);
        await screenshot("actions");
        // The menu lies under a shield until the pointer moves.
        await row.hover({ ...soon, force: true });
        await row.click(soon);
      }),

    async trust() {
      await editor.command("Workspaces: Manage Workspace Trust");
      await page
        .getByRole("button", { name: /^Trust\b/ })
        .first()
        .click();
      await page.locator('[id="status.workspaceTrust"]').waitFor({ state: "hidden" });
      await page.keyboard.press("Escape");
    },
  };
  await page.goto(`${url}/?folder=${encodeURIComponent(root)}`);
  await page.locator('[id="status.workspaceTrust"]').waitFor();
  await editor.command("View: Focus Problems");
  await editor.open(first);
  return editor;
}
