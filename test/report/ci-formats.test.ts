import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { skillsAt } from "../../src/engine/selection.ts";
import { gateSkills } from "../../src/features/gate/gate.ts";
import { builtInRules } from "../../src/generated/rules.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { codeSpan, inlineText, markdownTable } from "../../src/report/markdown-text.ts";
import { parseMarkdown } from "../../src/skill/facts/markdown/parser.ts";
import { skill } from "../features/gate/support.ts";
import { cli, tempTree } from "../support/cli.ts";
import { projectOf } from "../support/skills.ts";

const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

const FILES = { ...skill("empty", { cases: 0, body: "" }), ...skill("tide") };
const ODD =
  "a,b: 100%\r\n::warning::x ##[error]y <b>&amp;\"' ]]> [l](http://e.example) @team #12 `|` \\| \0\x1b\uffff\ud800 {0}";

function sarifErrors(text) {
  return validate(JSON.parse(text)) ? [] : validate.errors;
}

/** The elements of a well-formed document. The parser throws on any other. */
function elements(xml) {
  const found = [];
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => found.push(tag));
  parser.write(Buffer.from(xml).toString()).close();
  return found;
}

function nodes(node) {
  return [node, ...(node.children ?? []).flatMap(nodes)];
}

function expectInert(markdown, types) {
  const all = nodes(parseMarkdown(markdown));
  expect(all.filter(({ type }) => !["root", "text", "inlineCode", ...types].includes(type))).toEqual([]);
  for (const { type, value } of all) if (type === "text") expect(value).not.toMatch(/@|#\d|:\/\//);
  return all;
}

/** A gate's report in which every text that a skill controls is ODD. */
async function oddReport(format) {
  const { project, selection } = skillsAt(await projectOf(FILES), []);
  const { skills, findings, ...rest } = await gateSkills(project, selection);
  const words = { message: ODD, help: ODD };
  const gate = {
    passed: false,
    blockers: [{ requirement: "evals", ...words }],
    waived: [{ requirement: "cases", reason: ODD }],
  };
  const finding = { ...findings[0], ...words, severity: "error", skill: ODD, file: ODD };
  const report = {
    ...rest,
    skills: [{ ...skills[0], path: ODD, file: ODD, name: ODD, gate }],
    findings: [{ ...finding, related: [finding] }],
    failures: [ODD],
  };
  return [...(await FORMATS[format]())(report, { command: "gate", rules: builtInRules })].join("");
}

describe.each(["lint", "gate", "assess"])("%s", (command) => {
  const run = (format) => {
    const { status, stdout } = cli(tempTree(FILES), [command, "--format", format]);
    expect(status).toBe(1);
    expect(/gate\/evals|\*\*evals\*\*/.test(stdout)).toBe(command === "gate");
    return stdout;
  };

  test("github", () => {
    const lines = run("github").split("\n").slice(0, -1);
    for (const line of lines) expect(line).toMatch(/^::(?:error|warning|notice) file=skills\/.*,line=\d+.*::./);
    expect(lines.some((line) => line.startsWith("::error"))).toBe(true);
  });

  test("sarif", () => {
    const text = run("sarif");
    expect(sarifErrors(text)).toEqual([]);
    const [{ tool, results }] = JSON.parse(text).runs;
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  });

  test("junit", () => {
    const all = elements(run("junit"));
    const count = (wanted) => all.filter(({ name }) => name === wanted).length;
    expect(all[0].attributes).toMatchObject({ tests: `${count("testcase")}`, failures: `${count("failure")}` });
    expect(count("testsuite")).toBe(2);
    expect(count("failure") > 0).toBe(true);
  });

  test("markdown", () => {
    expect(run("markdown")).toMatch(/\| `skills\/tide` \| 1 case, 0 negative \| \d\/6/);
  });
});

describe("what CI servers refuse", () => {
  const reportOf = async () => {
    const { project, selection } = skillsAt(await projectOf(FILES), []);
    return gateSkills(project, selection);
  };
  const render = async (format, report) =>
    [...(await FORMATS[format]())(report, { command: "gate", rules: builtInRules })].join("");

  test("JUnit has a passing case where no skill was checked", async () => {
    const all = elements(await render("junit", { ...(await reportOf()), skills: [], findings: [] }));
    expect(all.map(({ name }) => name)).toEqual(["testsuites", "testsuite", "testcase", "system-out"]);
    expect(all[0].attributes).toMatchObject({ tests: "1", failures: "0", errors: "0" });
  });

  test("SARIF keeps the worst 25,000 results, and says what it cut", async () => {
    const report = await reportOf();
    const many = (count, severity) => Array(count).fill({ ...report.findings[0], severity });
    const findings = [...many(5, "info"), ...many(25_000, "warning"), ...many(2, "error")];
    const [{ results, invocations }] = JSON.parse(await render("sarif", { ...report, skills: [], findings })).runs;
    expect([results.length, results[1].level, results.at(-1).level]).toEqual([25_000, "error", "warning"]);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toMatch(/of 25,007 .* 2 warnings and 5 notes/);
  });

  test("SARIF gives each result's fingerprint under the name that GitHub reads too", async () => {
    const report = await reportOf();
    const [{ results }] = JSON.parse(await render("sarif", report)).runs;
    const [{ fingerprint }] = report.findings;
    expect(results.map((one) => one.partialFingerprints)).toContainEqual({
      "skillDoctor/v1": fingerprint,
      primaryLocationLineHash: fingerprint,
    });
  });
});

test("the SARIF schema refuses a wrong report", () => {
  expect(sarifErrors('{"version":"2.1.0","runs":[{}]}')).not.toEqual([]);
});

describe("a skill's text stays text", () => {
  test("github", async () => {
    const text = await oddReport("github");
    expect(text.split(/\r|\n/).map((line) => line.slice(0, 8))).toEqual(["::error ", "::error ", "::error ", ""]);
    expect(text).toContain("file=a%2Cb%3A 100%25");
    expect(text).not.toContain("##[");
  });

  test("sarif", async () => {
    const text = await oddReport("sarif");
    expect(sarifErrors(text)).toEqual([]);
    expect(JSON.parse(text).runs[0].results[0].message.text).toContain("\\[l\\](http");
  });

  test("junit", async () => {
    expect(elements(await oddReport("junit")).map(({ name }) => name)).not.toContain("b");
  });

  test("markdown", async () => {
    const layout = ["heading", "paragraph", "strong", "list", "listItem", "table", "tableRow", "tableCell"];
    expectInert(await oddReport("markdown"), layout);
  });

  test("any Markdown", () => {
    const marks = [..."`\\|*_[]()<>!#@-+~&\n a1.", "``", "://", "<b>", "    ", "- [ ] ", "1. "];
    const text = fc.array(fc.constantFrom(...marks), { maxLength: 12 }).map((parts) => parts.join(""));
    const property = fc.property(text, (one) => {
      const list = expectInert(`- ${inlineText(one)}\n`, ["list", "listItem", "paragraph"]);
      expect(list.filter(({ type }) => type === "list")).toHaveLength(1);
      const table = expectInert(markdownTable(["a"], [[codeSpan(one)]]), ["table", "tableRow", "tableCell"]);
      expect(table.filter(({ type }) => type === "inlineCode")).toHaveLength(1);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
