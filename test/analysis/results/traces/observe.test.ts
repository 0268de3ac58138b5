import { describe, expect, test } from "vitest";
import { chanceOfAtLeast, chanceOfLink } from "../../../../src/analysis/results/traces/chance.ts";
import { failureSplit } from "../../../../src/analysis/results/traces/failures.ts";
import { observeTraces } from "../../../../src/analysis/results/traces/observe.ts";
import { skillMd, skillOf } from "../../../support/skills.ts";
import { summaryOf } from "./planted.ts";

const PAGE = "references/page.md";
const PROMPTS = { a: "High water at Dover?", b: "How strong are the currents at Leith?", c: "Low water at the port?" };

/** Three cases of five runs, each as `runOf(case, trial)` says. The body starts on line 6. */
async function see(body, runOf = (_id, _at) => ({}), { files = {}, trials = 5, assertions = [], ...rest } = {}) {
  const evals = Object.entries(PROMPTS).map(([id, prompt]) => ({
    id,
    prompt,
    assertions: ["Is right", ...assertions],
  }));
  const all = {
    "SKILL.md": skillMd({ body }),
    "evals/evals.json": JSON.stringify({ evals }),
    [PAGE]: "Facts.\n",
    ...files,
  };
  const skill = await skillOf(
    Object.fromEntries(Object.entries(all).map(([path, text]) => [`tide-table/${path}`, text])),
  );
  const summary = summaryOf(skill, ({ id }) => Array.from({ length: trials }, (_, at) => runOf(id, at)), rest);
  const found = observeTraces(summary, skill);
  return { summary, found, said: found.map(({ kind, line, reportOnly }) => `${kind} ${line}${reportOnly ? "?" : ""}`) };
}

const said = async (...args) => (await see(...args)).said;
const reading = () => ({ reads: [PAGE] });
const BARE = `# Tides\n\nSee ${PAGE}.\n`;
const ON_CURRENTS = `# Tides\n\nIf the user asks about currents, read ${PAGE} for the rates.\n`;

test("the exact tests give the textbook's chances", () => {
  expect(chanceOfAtLeast(2, 3, 0.5)).toBeCloseTo(0.5);
  expect(chanceOfAtLeast(1, 3, 0)).toBe(0);
  const split = [true, true, false, false].map((marked) => ({ marked, bad: marked }));
  expect(chanceOfLink([split])).toBeCloseTo(1 / 6);
  expect(chanceOfLink([split, split])).toBeCloseTo(1 / 36);
});

describe("a file that is never read", () => {
  test.each([
    [BARE, 8],
    [`# Tides\n\nSee [page](${PAGE}).\n`, 8],
    [`Always read [the rules](${PAGE}) for the codes.\n`, 6],
    ["# Tides\n\n## References\n\n- `page.md`\n", 10],
    [ON_CURRENTS, 8],
    [`| Topic | File |\n|---|---|\n| Currents | ${PAGE} |\n`, 8],
    [`# Tides\n\n## Currents\n\nSee ${PAGE}.\n`, 10],
  ])("is reported at its pointer: %j", async (body, line) => {
    expect(await said(body)).toEqual([`never-read ${line}`]);
  });

  test.each([
    `If the port is in Scotland, read ${PAGE}.`,
    `If the user names no port, read ${PAGE}.`,
    `If it fails, see ${PAGE}.`,
    `For high water in Wales, see ${PAGE}.`,
    `If the user asks about ferries, read ${PAGE} for the currents.`,
    `Ferries keep their own times. See ${PAGE}.`,
    `## Ferries\n\nSee ${PAGE}.`,
    `For ferries:\n\n- ${PAGE}`,
    `See ${PAGE} as needed.`,
    `See [ferry times](${PAGE}).`,
    `如果用户询问渡轮，请阅读 ${PAGE}`,
    "Read the page for the port in `references/`.",
  ])("is not, if no case called for it: %j", async (body) => {
    expect(await said(`# Tides\n\n${body}\n`)).toEqual([]);
  });

  test("is not, if it may have been read unseen", async () => {
    expect(await said(BARE, undefined, { files: { "scripts/t.py": "open('page.md')" } })).toEqual([]);
    expect(await said(BARE, (id, at) => (id + at === "a0" ? { searched: ["references"] } : {}))).toEqual([]);
    const agent = { id: "command" };
    expect(await said(BARE, undefined, { agent, reported: ["skill"] })).toEqual([]);
    expect(await said(BARE, undefined, { agent })).toEqual([]);
    expect(await said(BARE, undefined, { agent, reported: ["read", "skill"] })).toEqual(["never-read 8"]);
  });

  test.each([{ trials: 2 }, { partial: true }, { unfinished: "a cap" }, { untraced: true }])(
    "is not, with %j",
    async (rest) => {
      expect(await said(BARE, undefined, rest)).toEqual([]);
    },
  );

  test("is left to assets/unreferenced if nothing names it", async () => {
    expect(await said("# Tides\n")).toEqual(["never-read 6?"]);
  });
});

describe("a file that is always read", () => {
  test("is to be moved, though the prompts are not all on its occasion", async () => {
    expect([await said(BARE, reading), await said(ON_CURRENTS, reading)]).toEqual([
      ["always-read 8"],
      ["always-read 8"],
    ]);
  });

  test("is not a script, a template, or one that the body has no room for", async () => {
    const files = { "scripts/t.py": "print(1)", "assets/form.md": "A form", [PAGE]: "tide ".repeat(5000) };
    expect(await said(BARE, () => ({ reads: Object.keys(files) }), { files })).toEqual([]);
    expect(await said(BARE, reading, { files: { [PAGE]: "a\n".repeat(498) } })).toEqual([]);
  });

  test("shares the room with the others", async () => {
    const files = { [PAGE]: "tide ".repeat(3000), "references/b.md": "tide ".repeat(2900) };
    const { found } = await see(BARE, () => ({ reads: Object.keys(files) }), { files });
    expect(found.map(({ subject }) => subject)).toEqual(["references/b.md"]);
  });

  test("is not judged by its readers alone where loading cannot be seen", async () => {
    const rest = { agent: { id: "command" }, reported: ["read"] };
    expect(await said(BARE, (_, at) => ({ loaded: false, reads: at < 3 ? [PAGE] : [] }), rest)).toEqual([]);
  });
});

describe("a file that is missed", () => {
  test("is one without which the same cases fail, and takes the blame from the body", async () => {
    expect(await said(BARE, (_, at) => (at < 2 ? reading() : { passed: false }))).toEqual(["missed 8"]);
  });

  test("or one that a failing case asks for, by its prompt or by a check", async () => {
    const failing = (id) => ({ passed: id !== "b" });
    expect(await said(ON_CURRENTS, failing)).toEqual(["missed 8"]);
    expect(await said(BARE, failing, { assertions: [`Reads ${PAGE}`] })).toEqual(["missed 8"]);
  });

  test("is not one that only the easy cases read", async () => {
    expect(await said(BARE, (id) => (id === "a" ? { passed: false } : reading()))).toEqual(["loaded-and-failed 6"]);
  });
});

describe("a file that is read late", () => {
  const late = (more) => (_, at) => ({ reads: [PAGE], ...(at > 1 && { late: [PAGE], ...more }) });
  const kinds = async (body, more) => (await see(body, late(more))).found.map(({ kind }) => kind);

  test("is too late if that fails, or doubles the work", async () => {
    expect(await kinds(BARE, { passed: false })).toEqual(["late"]);
    expect(await kinds(BARE, { redone: [PAGE] })).toEqual(["late"]);
  });

  test("is not, if it does no harm or is meant for then", async () => {
    expect(await kinds(BARE, {})).not.toContain("late");
    expect(await kinds(`If the command fails, read ${PAGE}.\n`, { passed: false })).not.toContain("late");
    expect(await kinds(`1. Draft it.\n2. Style it by ${PAGE}.\n`, { redone: [PAGE] })).not.toContain("late");
  });
});

const PLAIN = `# Tides\n\nFor ferries, see ${PAGE}.\n\nWrite a short script to find the peak.\n\nGive currents by how strong they are.\n`;

test("a helper is the skill's to bundle once two cases write it", async () => {
  expect(await said(PLAIN, (id) => (id === "c" ? {} : { helpers: ["peak.py"] }))).toEqual(["rewritten-helper 10"]);
  expect(await said(PLAIN, (id) => (id === "c" ? { helpers: ["peak.py"] } : {}))).toEqual([]);
});

describe("cost", () => {
  const costing = (bare) => (id, at) =>
    at < 3 ? { tokens: id === "b" ? 9000 : 1000 } : { arm: "without", tokens: id === "b" ? bare : 1000 };

  test("of a case is the skill's fault only if the case is cheap without it", async () => {
    expect([await said(PLAIN, costing(1000)), await said(PLAIN, costing(8000))]).toEqual([
      ["costly 12"],
      ["costly 12?"],
    ]);
  });

  test("of single runs names them, and the file that they read", async () => {
    const { found } = await see(PLAIN, (id, at) => (id === "a" && at < 2 ? { usd: 0.9, ...reading() } : { usd: 0.1 }));
    expect(found).toMatchObject([{ line: 8, message: expect.stringContaining("run-1 and run-2 cost $0.9") }]);
  });
});

describe("failures", () => {
  const mixed = (id) => ({ a: { passed: false, loaded: false }, b: { passed: false }, c: { loaded: false } })[id];

  test("are the description's or the body's", async () => {
    const { said, summary } = await see(PLAIN, mixed);
    expect(said).toEqual(["did-not-load 3", "loaded-and-failed 12"]);
    expect(failureSplit(summary)).toEqual({
      didNotLoad: { runs: 5, cases: ["a"] },
      loadedAndFailed: { runs: 5, cases: ["b"] },
    });
  });

  test("are neither's if loading cannot be seen, or a check is only uncertain", async () => {
    const { said: unseen, summary } = await see(PLAIN, mixed, { agent: { id: "command" }, reported: ["command"] });
    expect([unseen, failureSplit(summary)]).toEqual([[], undefined]);
    expect(await said(PLAIN, () => ({ passed: false, verdicts: "?", doubt: 1 }))).toEqual([]);
  });

  test("include prompts that should trigger and do not", async () => {
    const runs = [1, 2, 3, 4, 5].map((trial) => ({ trial, fired: false }));
    const triggers = (shouldFire) => [{ id: "t", hash: "t", prompt: "Tides?", shouldFire, runs }];
    expect(await said(PLAIN, undefined, { triggers: triggers(true) })).toEqual(["did-not-load 3"]);
    expect(await said(PLAIN, undefined, { triggers: triggers(false) })).toEqual([]);
  });

  test("have no line once the skill has changed", async () => {
    const { summary } = await see(PLAIN, mixed);
    const edited = await skillOf({ "tide-table/SKILL.md": skillMd() });
    expect(observeTraces(summary, edited).map(({ line }) => line)).toEqual([undefined, undefined]);
  });
});
