// Times the HTML report in Chromium: npx tsx scripts/bench-report.ts [--corpus FOLDER] [--skills N]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launchChromium } from "../test/support/chromium.ts";
import { sourceSkills, writeDistinctSkills } from "./bench/skills.ts";

const BIN = fileURLToPath(new URL("../bin/skill-doctor.js", import.meta.url));
const LOADS = 9;

const fill = (name: string, value: string): string =>
  `Object.assign(document.forms.filters.${name}, { value: "${value}" }).dispatchEvent(new Event("input", { bubbles: true }))`;
const click = (selector: string): string => `document.querySelector('${selector}').click()`;

/** In this order on each fresh page, so that most build rows that have not been built yet. */
const ACTIONS = {
  "Filter by a word": fill("find", "test"),
  "Clear the word": fill("find", ""),
  "Filter by a menu": fill("show", "low"),
  "Sort by body tokens": click('[value="-body"]'),
  "Open a skill": click(".skill summary"),
};

/** From the event until the next frame has been drawn. */
const timed = (action: string): string => `new Promise((done) => {
  const start = performance.now();
  ${action};
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})`;

function writeReport(scratch: string, corpus: string | undefined, count: number): string {
  writeDistinctSkills(sourceSkills(corpus, scratch), path.join(scratch, "skills"), count);
  const file = path.join(scratch, "report.html");
  const args = [BIN, "lint", "skills", "--target", "all", "--format", "html"];
  spawnSync(process.execPath, args, { cwd: scratch, stdio: ["ignore", fs.openSync(file, "w"), "ignore"] });
  return file;
}

const { values } = parseArgs({ options: { corpus: { type: "string" }, skills: { type: "string", default: "2000" } } });
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "skill-doctor-bench-"));
const browser = await launchChromium();
try {
  const file = writeReport(scratch, values.corpus, Number(values.skills));
  const times = new Map<string, number[]>();
  const record = (name: string, time: number): unknown => times.set(name, [...(times.get(name) ?? []), time]);
  for (let load = 0; load < LOADS; load++) {
    const page = await browser.newPage();
    await page.goto(`${pathToFileURL(file).href}#skills`);
    record("Open the report", await page.evaluate<number>('performance.getEntriesByType("navigation")[0].domComplete'));
    if (load === 0) {
      const size = (fs.statSync(file).size / 1e6).toFixed(1);
      console.log(`${await page.innerText("h1")}. ${size} MB, ${await page.locator("*").count()} elements.`);
    }
    await page.evaluate(timed(""));
    for (const [name, action] of Object.entries(ACTIONS)) record(name, await page.evaluate<number>(timed(action)));
    await page.close();
  }
  for (const [name, all] of times) {
    const sorted = all.toSorted((a, b) => a - b).map(Math.round);
    console.log(`${name.padEnd(22)}median ${sorted[LOADS >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)}`);
  }
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true, force: true });
}
