import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cli, ROOT, tempTree } from "./support/cli.ts";

const SKILL = "skills/skill-doctor";
const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");
const text = read(`${SKILL}/SKILL.md`);
const { evals } = JSON.parse(read(`${SKILL}/evals/evals.json`));
const spans = [...text.replace(/```.*?```/gs, "").matchAll(/`([^`]+)`/g)].map(([, code]) => code);
const flagsIn = (code: string): string[] => code.match(/(?<![\w-])--[a-z-]+/g) ?? [];

test("it passes the strict gate, has no finding for any host, and is in the package", () => {
  expect(cli(ROOT, ["gate", SKILL, "--strict"]).status).toBe(0);
  expect(cli(ROOT, ["lint", SKILL, "--target", "all", "--format", "json"]).json.findings).toEqual([]);
  expect(JSON.parse(read("package.json")).files).toContain(SKILL);
});

test("each command and flag that it names exists", () => {
  const commands = spans.filter((code) => code.startsWith("skill-doctor "));
  expect(commands.length).toBeGreaterThan(5);
  const known = commands.flatMap((command) => {
    const [name] = /^skill-doctor(?: [a-z]+)+/.exec(command);
    const { stdout } = cli(ROOT, [...name.split(" ").slice(1), "--help"]);
    expect(stdout).toContain(`Usage: ${name} [options]`);
    const flags = stdout.match(/(?<=^ {2}(?:-\w, )?)--[a-z-]+/gm);
    expect(flags).toEqual(expect.arrayContaining(flagsIn(command)));
    return flags;
  });
  expect(known).toEqual(expect.arrayContaining(spans.flatMap(flagsIn)));
});

test("it fetches nothing by name, and starts no agent without a limit", () => {
  expect(text).not.toMatch(/\b(?:npx|bunx|dlx|npm (?:exec|i|install))\b/);
  const paid = spans.filter((code) => /^skill-doctor .*--(?:agent|llm)/.test(code) && !code.includes("--dry-run"));
  expect(paid).toEqual([expect.stringContaining("--max-runs")]);
});

test("the checks of its own tasks fail until the work is done, and its sample suite is usable", () => {
  const check = (id, done) => {
    const { files, assertions } = evals.find((one) => one.id === id);
    const [{ path: file, content }] = files;
    const args = assertions[0].command.split(" ").slice(1);
    return [{}, done(file, content)].map((work) => cli(tempTree({ [file]: content, ...work }), args).status);
  };
  expect(check("mend-frontmatter", (file, content) => ({ [file]: content.replace("when:", "when") }))).toEqual([1, 0]);
  const sample = /```json\n(.*?)```/s.exec(text)[1];
  const root = tempTree({ "skill-doctor/SKILL.md": text, "skill-doctor/evals/evals.json": sample });
  expect(cli(root, ["gate"]).status).toBe(0);
  const suite = [
    { prompt: "I keep 10 hens. How much grain do I buy for a week?", expected_output: "8.4 kg for the week" },
    { prompt: "What do my 5 hens eat in a week?", expected_output: "4.2 kg for the week" },
    { prompt: "How much grain for my flock? The count is missing.", expected_output: "Asks how many hens there are" },
    { prompt: "How much grain does a flock of ducks need?", should_trigger: false },
  ];
  const written = () => ({ "skills/hen-feed/evals/evals.json": JSON.stringify({ evals: suite }) });
  expect(check("write-evals", written)).toEqual([1, 0]);
});
