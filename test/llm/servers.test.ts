import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { findConnection } from "../../src/llm/connection.ts";
import { writeFiles } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";
import {
  BY_MODEL,
  CACHE,
  cachedEntries,
  KEY,
  lint,
  longBody,
  modelServer,
  OFFLINE,
  project,
  readCache,
  voteOn,
} from "./support.ts";

const refusal = (message) => ({ status: 400, body: { error: { message } } });

describe("Azure", () => {
  const reasoning = ({ body }) => {
    if ("max_tokens" in body)
      return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    return "temperature" in body ? refusal("Unsupported value: 'temperature' does not support 0.") : undefined;
  };

  test.each(["judge", "gpt-4-judge"])(
    "the deployment %s is asked without what it refuses, once that is known",
    async (name) => {
      const { env, requests } = await modelServer(reasoning);
      const run = await lint(
        project(longBody(200), { retries: 0, concurrency: 2 }),
        ["--llm", "--llm-model", name],
        env,
      );
      expect(run.status).toBe(0);
      expect(requests.filter(reasoning).length).toBeLessThanOrEqual(4);
      expect(requests.at(-1).body.max_completion_tokens).toBeGreaterThan(0);
    },
  );

  test("a server that takes no limit on output is not asked without one", async () => {
    const { env, requests } = await modelServer(() => refusal("Unsupported: max_tokens and max_completion_tokens"));
    const run = await lint(project(), ["--llm"], env);
    expect([run.status, run.judged, requests.length]).toEqual([2, OFFLINE, 2]);
  });

  test.each(["", "/chat/completions"])("api-version is sent, and the key in its own header (%s)", async (end) => {
    const { url, requests } = await modelServer();
    const flags = ["--llm", "--llm-base-url", `${url}/openai/deployments/judge${end}?api-version=2025-04-01`];
    expect((await lint(project(), flags, { SKILL_DOCTOR_LLM_API_KEY: KEY })).judged).toEqual(BY_MODEL);
    expect(requests[0]).toMatchObject({
      url: "/openai/deployments/judge/chat/completions?api-version=2025-04-01",
      headers: { "api-key": KEY },
    });
  });

  test("any other query may be a key, and is refused", () => {
    expect(() => findConnection({ llmBaseUrl: "http://localhost/v1?api-version=1&key=k" }, {})).toThrow(
      "a query other",
    );
  });
});

describe("an error inside a 200", () => {
  const brokenOff = (more) => ({
    choices: [{ message: { content: '{"verdicts": []}' }, finish_reason: "error", ...more }],
  });

  test.each([
    [{ error: { code: 502, message: "No answer" } }],
    [{ error: { code: "429", message: "Slow down" } }],
    [{ error: { type: "overloaded_error", message: "Busy" } }],
    [brokenOff({ error: { code: 503, message: "Gone" } })],
    [brokenOff({})],
  ])("%j is tried again", async (body) => {
    const { env, requests } = await modelServer((_, number) => (number === 1 ? { body } : undefined));
    const run = await lint(project(), ["--llm"], env);
    expect([run.status, run.judged]).toEqual([0, BY_MODEL]);
    expect(requests[1].prompt).toBe(requests[0].prompt);
  });

  test.each([
    [502, 2],
    [402, 1],
  ])("a lasting %i is an outage with its own cause", async (code, tries) => {
    const { env, requests } = await modelServer(() => ({ body: { error: { code, message: "Upstream says no" } } }));
    const root = project(undefined, { retries: 1 });
    const run = await lint(root, ["--llm"], env);
    expect(run.stderr).toContain(`${code}: Upstream says no`);
    expect([run.status, run.judged, requests.length]).toEqual([2, OFFLINE, tries]);
    expect(fs.existsSync(path.join(root, CACHE))).toBe(false);
  });
});

describe("a model that thinks first", () => {
  const thinksFor =
    (needed) =>
    ({ body }) =>
      body.max_tokens < needed ? { text: "", cut: true } : undefined;

  test("gets room, and keeps it", async () => {
    const { env, requests } = await modelServer(thinksFor(10_000));
    expect((await lint(project(longBody(100), { concurrency: 1 }), ["--llm"], env)).status).toBe(0);
    expect(requests.filter(thinksFor(10_000))).toHaveLength(2);
  });

  test("gets as much as --llm-context allows", async () => {
    const { env } = await modelServer(thinksFor(40_000));
    const short = await lint(project(), ["--llm"], env);
    expect(short.stderr).toContain("still thinking (raise --llm-context");
    expect([short.status, short.judged]).toEqual([2, OFFLINE]);
    expect((await lint(project(), ["--llm", "--llm-context", "65536"], env)).judged).toEqual(BY_MODEL);
  });

  test("gets no more than the cap", async () => {
    const { env, requests } = await modelServer(thinksFor(10_000));
    expect((await lint(project(), ["--llm", "--llm-max-tokens", "5000"], env)).status).toBe(2);
    expect(Math.max(...requests.map(({ body }) => body.max_tokens))).toBeLessThan(5000);
  });

  test("is not taken at its draft", async () => {
    const { env } = await modelServer(({ sentences }, number) => {
      const verdicts = sentences.map((one) => ({ ...voteOn(one), verdict: "no-op" }));
      return number === 1 ? { text: `<think>Perhaps ${JSON.stringify({ verdicts })}, but`, cut: true } : undefined;
    });
    expect((await lint(project(), ["--llm"], env)).judged).toEqual(BY_MODEL);
  });
});

describe("the model that answered", () => {
  const gemini = (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY });

  test.each([
    ["gemini", { modelVersion: "newer-model" }, "newer-model"],
    ["anthropic", { model: "newer-model" }, "newer-model"],
    ["openai", { model: "/srv/private/small.gguf" }, "small.gguf"],
  ])("is credited, now and from the cache (%s)", async (provider, more, name) => {
    const { url, requests } = await modelServer(() => ({ more }));
    const root = project();
    const flags = ["--llm", "--llm-provider", provider, "--llm-base-url", url, "--llm-model", "older-model"];
    const first = await lint(root, flags);
    expect(first.stderr).toContain(`The answers came from ${name}.`);
    for (const run of [first, await lint(root, flags), await lint(root)]) {
      expect(JSON.stringify(run.prose[0])).toContain(name);
      expect(JSON.stringify(run.prose)).not.toMatch(/older-model|private/);
    }
    expect(requests).toHaveLength(1);
  });

  test("the verdicts of a former default still count, and only what is new is asked", async () => {
    const { url, requests } = await modelServer();
    const root = project();
    await lint(root, ["--llm", "--llm-model", "gemini-3.5-flash"], gemini(url));
    const before = readCache(root);
    expect((await lint(root, ["--llm"], gemini(url))).judged).toEqual(BY_MODEL);
    expect([requests.length, readCache(root)]).toEqual([1, before]);

    fs.appendFileSync(path.join(root, "tide-table/SKILL.md"), "- Sound the horn twice.\n");
    await lint(root, ["--llm"], gemini(url));
    expect(requests[1]).toMatchObject({ url: expect.stringContaining("gemini-3.8-flash"), sentences: [{ id: 1 }] });
    expect(cachedEntries(root).flatMap(({ by }) => by ?? [])).toEqual(["gemini-3.8-flash"]);
  });
});

test.each([
  ["opus[1m]", {}, /^claude-opus-[\d-]+$/],
  ["Sonnet", {}, /^claude-sonnet-/],
  ["opusplan", {}, /^claude-sonnet-/],
  ["default", {}, /^claude-haiku-/],
  ["claude-sonnet-4-6[1m]", {}, /^claude-sonnet-4-6$/],
  ["haiku", { ANTHROPIC_DEFAULT_HAIKU_MODEL: "house-model[1m]" }, /^house-model$/],
])("Claude Code's %s is sent as the API names it", (name, more, id) => {
  const found = findConnection({}, { ANTHROPIC_API_KEY: "a", ANTHROPIC_MODEL: name, ...more });
  expect(found).toMatchObject({ name, modelId: expect.stringMatching(id) });
});

test.each([
  [400, { code: "content_filter", message: "Filtered" }],
  [403, { code: 403, message: "Flagged", metadata: { flagged_input: "Gut the fish." } }],
  [200, { code: "invalid_prompt", message: "Flagged" }],
])("a content filter's %i on one skill leaves the others to be judged", async (status, error) => {
  const { env, requests } = await modelServer(({ prompt }) =>
    prompt.includes("Gut the fish") ? { status, body: { error } } : undefined,
  );
  const root = project(undefined, { concurrency: 1 });
  writeFiles(root, { "a-fish/SKILL.md": skillMd({ name: "a-fish", body: "Gut the fish at pier 4.\n" }) });
  const run = await lint(root, ["--llm"], env);
  expect([run.status, run.judged, requests.length]).toEqual([2, BY_MODEL, 2]);
  expect(run.stderr).toContain("(its content filter)");
});

test("no credit is not tried again, even inside a 200", async () => {
  const body = { error: { code: "insufficient_quota", message: "Pay first" } };
  const { env, requests } = await modelServer(() => ({ body }));
  expect([(await lint(project(), ["--llm"], env)).status, requests.length]).toEqual([2, 1]);
});
