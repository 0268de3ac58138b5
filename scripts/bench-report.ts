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
const LOADS = 7;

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
  const samples = new Map<string, { clock: number; cpu: number }[]>();
  for (let load = 0; load < LOADS; load++) {
    const page = await browser.newPage();
    // On a busy machine, the CPU time of the page's thread says more than the clock.
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    let spent = 0;
    const measure = async (name: string, script: string): Promise<void> => {
      const clock = await page.evaluate<number>(script);
      const { metrics } = await session.send("Performance.getMetrics");
      const total = 1000 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? Number.NaN);
      samples.set(name, [...(samples.get(name) ?? []), { clock, cpu: total - spent }]);
      spent = total;
    };
    await page.goto(`${pathToFileURL(file).href}#skills`);
    await measure("Open the report", `${timed("")}.then(() => performance.now())`);
    for (const [name, action] of Object.entries(ACTIONS)) await measure(name, timed(action));
    if (load === 0) {
      const size = (fs.statSync(file).size / 1e6).toFixed(1);
      console.log(`${await page.innerText("h1")}. ${size} MB, ${await page.locator("*").count()} elements.`);
    }
    await page.close();
  }
  for (const [name, all] of samples) {
    const figures = (["cpu", "clock"] as const).map((kind) => {
      const sorted = all.map((sample) => Math.round(sample[kind])).sort((a, b) => a - b);
      return `${kind} ${sorted[LOADS >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`.padEnd(32);
    });
    console.log(name.padEnd(22) + figures.join(""));
  }
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true, force: true });
}
