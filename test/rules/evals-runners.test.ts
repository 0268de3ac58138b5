import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { regexFault } from "../../src/analysis/suites/rejections/regex-syntax.ts";
import { ASK, findings, suiteOf } from "../analysis/suites/support.ts";

const said = (files) => findings("invalid", files).map(({ message, help }) => `${message}. ${help}`);
const only = (pattern) => [expect.stringMatching(pattern)];

describe("skillgrade", () => {
  const SOUND = { name: "dover", instruction: ASK, graders: [{ type: "deterministic", run: "sh grade.sh" }] };
  const withTask = (task) => said({ "eval.yaml": stringify({ tasks: [SOUND, { ...SOUND, name: "oban", ...task }] }) });

  test.each([
    [{ graders: undefined }, /"oban" has no grader/],
    [{ graders: [] }, /has no grader/],
    [{ graders: SOUND.graders[0] }, /no list of graders/],
    [{ name: undefined }, /no `name`/],
    [{ instruction: undefined }, /no `instruction`/],
    [{ graders: [{ type: "llm-rubric", rubric: "Gives a time" }] }, /Did you mean `llm_rubric`/],
    [{ graders: [{ type: "llm_rubric", criteria: "Gives a time" }] }, /no `rubric`.*rename `criteria`/],
    [{ graders: [{ type: "deterministic", command: "sh grade.sh" }] }, /no `run`/],
    [{ workspace: [{ src: "SKILL.md" }] }, /lacks `src` or `dest`/],
  ])("refuses %j", (task, message) => {
    expect(withTask(task)).toEqual(only(message));
  });

  test("takes graders by import, and a bare path in the workspace", () => {
    const tasks = [SOUND, { ...SOUND, workspace: ["SKILL.md"], graders: { $import: "graders.yaml" } }];
    expect(said({ "eval.yaml": stringify({ tasks }), "graders.yaml": stringify(SOUND.graders) })).toEqual([]);
  });

  test("refuses a suite with no grader at all", () => {
    const tasks = [{ name: "dover", instruction: ASK }];
    expect(said({ "eval.yaml": stringify({ version: "1", tasks }) })).toEqual(only(/has no grader/));
    const blank = [{ ...tasks[0], graders: [{ type: "llm_rubric" }] }];
    expect(said({ "eval.yaml": stringify({ version: "1", tasks: blank }) })).toEqual(only(/no `rubric`/));
    expect(said({ "eval.yaml": stringify({ version: "1", tasks: [{ ...tasks[0], checks: ["a"] }] }) })).toEqual([]);
  });

  test("another harness's tasks need no grader", () => {
    expect(said({ "eval.yaml": stringify({ tasks: [{ instruction: ASK, expected: "Two times" }] }) })).toEqual([]);
  });
});

describe("waza", () => {
  const suite = (task, root = { config: { executor: "copilot-sdk" } }) => ({
    "evals/eval.yaml": stringify({ skill: "tide-table", tasks: ["tasks/*.yaml"], ...root }),
    "evals/tasks/a.yaml": stringify({ id: "a", inputs: { prompt: ASK }, ...task }),
  });
  const text = (config) => ({ graders: [{ type: "text", name: "words", config }] });

  test.each([
    [{ expected: { must_not_contain: ["Calais"] } }, /Did you mean `output_not_contains`/],
    [{ expected: { graders: [] } }, /belongs at the top of the task/],
    [{ expected: { max_tool_calls: 3 } }, /belongs under `expected.behavior`/],
    [{ expected: { behavior: { max_turns: 3 } } }, /no `max_turns`/],
    [{ output_contains: ["Dover"] }, /belongs under `expected`/],
    [{ inputs: undefined, prompt: ASK }, /belongs under `inputs`/],
    [{ expectd: {} }, /Did you mean `expected`/],
    [{ graders: [{ type: "code", assertions: ["len(output) > 9"] }] }, /only under its `config`/],
    [text({ must_contain: ["Dover"] }), /Did you mean `contains`/],
    [text({ regex_match: ["Dover(?! Street)"] }), /Go.* has no `\(\?!`/],
    [text({ regex_match: ["Dover)"] }), /closes nothing/],
  ])("does not run %j", (task, message) => {
    expect(said(suite(task))).toEqual(only(message));
  });

  test.each([
    { expected: { output_contains_any: ["Dover"], skill_activated: true, behavior: { max_response_time_ms: 9 } } },
    { checkpoints: [], instruction_files: [], inputs: { prompt: ASK, responder: {} } },
    { expected: { ask_for_a_log: true } },
    { enabled: false, expected: { output_excludes: ["Calais"] } },
    text({ regex_match: ["(?i)(?P<port>dover)\\z"], contains: ["high ("] }),
  ])("may take %j", (task) => {
    expect(said(suite(task))).toEqual([]);
  });

  test("a suite without its config, or with another executor, is another harness's", () => {
    const task = { expected: { output_excludes: ["Calais"] } };
    expect(said(suite(task, { config: { trials_per_task: 1 } }))).toHaveLength(1);
    expect(said(suite(task, {}))).toEqual([]);
    expect(said(suite(task, { config: { trials_per_task: 1, executor: "shell" } }))).toEqual([]);
  });

  test("a setting belongs under `config`, and a grader outside it", () => {
    const config = { executor: "mock" };
    expect(said(suite({}, { config, trials_per_task: 3 }))).toEqual(only(/belongs under `config`/));
    expect(said(suite({}, { config: { ...config, graders: [] } }))).toEqual(only(/belongs at the top of the suite/));
  });

  test("a copied slip is one finding, at its key", () => {
    const files = suite({ expected: { output_excludes: ["Calais"] } });
    const all = findings("invalid", { ...files, "evals/tasks/b.yaml": files["evals/tasks/a.yaml"] });
    expect(all).toMatchObject([{ line: 5, column: 3, size: 2, related: [{ line: 5 }] }]);
  });
});

describe("dotnet", () => {
  const withAssertion = (assertion, name = "eval.yaml") => {
    const scenarios = [{ name: "Dover", prompt: ASK, assertions: [{ type: "exit_success" }, assertion] }];
    return said({ [`evals/${name}`]: stringify({ scenarios }) });
  };

  test.each([
    [{ type: "output_contains", text: "Dover" }, /no `value`.*rename `text`/],
    [{ type: "output_matches", value: "Dover" }, /no `pattern`/],
    [{ type: "file_contains", value: "Dover" }, /no `path`/],
    [{ type: "output_contain", value: "Dover" }, /Did you mean `output_contains`/],
    [{ type: "output_matches", pattern: "*Dover" }, /repeats nothing/],
  ])("refuses %j", (assertion, message) => {
    expect(withAssertion(assertion)).toEqual(only(message));
  });

  test("a type of a later release, its own syntax and another harness's file are let be", () => {
    expect(withAssertion({ type: "build_succeeds" })).toEqual([]);
    expect(withAssertion({ type: "output_matches", pattern: "(?<=at )(?'port'[a-z-[x]]+)" })).toEqual([]);
    expect(withAssertion({ type: "output_contains", text: "Dover" }, "scenarios.yaml")).toEqual([]);
  });
});

describe("patterns", () => {
  const withCheck = (assertion, rest = {}) => said(suiteOf({ prompt: ASK, assertions: [assertion], ...rest }));

  test.each(["(a|b", "[0-9+", "a\\", "[z-a]", "a{3,1}", "(?i)(a"])("%s compiles nowhere", (pattern) => {
    expect(withCheck({ type: "regex", pattern })).toEqual(only(/does not compile/));
  });

  test.each([
    "(?i)a",
    "(?P<a>b)(?P=a)",
    "a++",
    "(?>a)",
    "[[:alpha:](]",
    "[](]",
    "[^]",
    "[\\]",
    "\\Q(\\E",
    "(?x)a # (",
    "a)",
    "*a",
    "f(\\|g",
    "[\\x00-!]",
  ])("%s compiles somewhere", (pattern) => {
    expect(withCheck({ type: "regex", pattern })).toEqual([]);
  });

  test.each([
    { type: "not_matches_regex", value: "(a" },
    { regex: "(a" },
    { type: "content", pattern: "(high|low" },
    { type: "output-matches", config: { pattern: "(a" } },
    "regex:(a",
  ])("%j is a pattern", (assertion) => {
    expect(withCheck(assertion)).toHaveLength(1);
  });

  test.each([
    { type: "contains", pattern: "a.*(" },
    { type: "content", pattern: "tides(" },
    { type: "file_exists", pattern: "[a" },
  ])("%j may be plain text", (assertion) => {
    expect(withCheck(assertion)).toEqual([]);
  });

  test("an input, or a case that is switched off, may be broken", () => {
    expect(withCheck("Finds the fault", { context: { checks: [{ regex: "(a" }] } })).toEqual([]);
    expect(withCheck({ regex: "(a" }, { skip: true })).toEqual([]);
  });

  test("promptfoo's and a plugin's are read too", () => {
    const tests = [{ vars: { prompt: ASK }, assert: [{ type: "not-regex", value: "(a" }] }];
    expect(said({ "evals/promptfooconfig.yaml": stringify({ providers: ["echo"], tests }) })).toHaveLength(1);
    const grader = "---\ntype: regex\npattern: (a\n---\n";
    expect(said({ "evals/dover/prompt.md": ASK, "evals/dover/graders/time.md": grader })).toHaveLength(1);
  });

  test("what JavaScript compiles is never faulted", () => {
    const patterns = fc.string({ unit: fc.constantFrom(..."()[]{}\\^-*+?|,az19:"), maxLength: 8 });
    fc.assert(
      fc.property(patterns, (pattern) => {
        if (regexFault(pattern, "any")) expect(() => new RegExp(pattern)).toThrow();
      }),
    );
  });
});
