import { describe, expect, test } from "vitest";
import { NO_BROWSER } from "../../support/chromium.ts";
import { BROKEN, config, reports, skill, skills } from "./open.ts";

const FILES = {
  ...skill("anchor"),
  ...skill("buoy", { body: `${BROKEN}\nAnd [that](references/lost.md).\n` }),
  ...skill("swell", { description: "Waves: high or low" }),
};
const plain = (text) => text.replaceAll("`", "");

describe.skipIf(NO_BROWSER)("the HTML report leads", () => {
  const open = reports();

  test("with the terminal's jobs, in its order, and lists the skills likewise", async () => {
    const { page, run, names, text } = await open(FILES);
    const jobs = [...run().stdout.matchAll(/^\d\. (\S+) {2}(\S+) {2}(\S+)$/gm)].map(
      ([, at, is, rule]) => `${is} ${rule} ${at}`,
    );
    expect(jobs.length).toBeGreaterThan(2);
    expect((await page.locator("#first .headline").allInnerTexts()).slice(0, jobs.length)).toEqual(jobs);
    expect(await text("#first h3 >> nth=0")).toBe("swell may not load as written");
    expect(await text("h2 >> nth=0")).toBe("Do first");
    expect(await names()).toEqual(["swell", "buoy", "anchor"]);
  });

  test("with what the gate blocked and each remedy, and counts no blocker as an error", async () => {
    const waivers = [{ skills: ["skills/anchor"], reason: "Needs the rig", expires: "2999-01-01" }];
    const { page, run, names, text, tile, row } = await open({ ...FILES, ...config({ gate: { waivers } }) }, ["gate"]);
    const { skills, findings } = run("--format", "json").json;
    expect(await text("h2 >> nth=0")).toBe("Blocked");
    for (const { name, gate } of skills.filter((one) => !one.gate.passed)) {
      const card = await page.locator("#blocked .card", { hasText: `skills/${name}` }).innerText();
      for (const { message, help } of gate.blockers)
        for (const words of [message, help]) expect(card).toContain(plain(words));
    }
    const errors = findings.filter(({ severity }) => severity === "error").length;
    const cells = await page.locator(".cell", { hasText: "Errors" }).allTextContents();
    expect(await tile("Errors")).toBe(String(errors));
    expect(cells.reduce((total, cell) => total + Number(cell.replace("Errors", "")), 0)).toBe(errors);
    expect(await row("buoy").innerText()).toContain("blocked");
    expect(await row("anchor").innerText()).toContain("excused");
    expect(await text(".left-out")).toContain("excuses 1 skill");
    expect(await text("#left-out")).toContain("gate/evals until 2999-01-01: Needs the rig");
    await page.locator("[name=show]").selectOption("blocked");
    expect(await names()).toEqual(["swell", "buoy"]);
  });

  test("with one remedy for the skills that the gate blocked alike", async () => {
    const { page } = await open(skills(4), ["gate"]);
    expect(await page.locator("#blocked .card h3").allInnerTexts()).toEqual(["Blocked alike: 4 skills"]);
    expect(await page.locator("#blocked .card a").count()).toBe(4);
  });

  test("with one card for many skills that one rule blocks, so that they hide no other", async () => {
    const files = { ...skills(12, () => ({ description: "Waves: high or low" })), ...skill("buoy", { body: BROKEN }) };
    const { page, text } = await open(files, ["gate"]);
    expect(await page.locator("#blocked .card h3").allInnerTexts()).toEqual([
      "Blocked alike: 12 skills",
      "buoy skills/buoy",
    ]);
    expect(await text("#blocked .card >> nth=0")).toMatch(/skill-00\/SKILL.md:3.*And 11 more findings.*skill-11/s);
  });

  test("for `assess`, with the least testable and what to add, and gives the evidence", async () => {
    const { page, text, row } = await open({ ...skill("anchor"), ...skill("buoy", { body: "Be nice.\n" }) }, [
      "assess",
    ]);
    expect(await text("#least .card >> nth=0")).toMatch(/^buoy scores 0 of 6.*Lay the work out as numbered steps/s);
    // Most rules did not run, so a count of errors would mislead.
    expect(await page.locator(".tiles").innerText()).not.toContain("Errors");
    await row("anchor").locator("summary").click();
    expect(await row("anchor").locator("ol").innerText()).toContain("line 8: Ask which harbour");
  });

  test("and shows every finding, without scripts", async () => {
    const { page, run, row } = await open(FILES, ["lint"], { javaScriptEnabled: false });
    expect(await page.locator(".skill .finding").count()).toBe(run("--format", "json").json.findings.length);
    await page.locator("#first").getByRole("link", { name: "buoy" }).first().click();
    expect(await row("buoy").locator("mark:visible").allTextContents()).toContain("references/lost.md");
    expect(await page.locator("#filters").isVisible()).toBe(false);
  });
});
