import { describe, expect, test } from "vitest";
import { runnableCases } from "../../../src/analysis/suites/runnable/cases.ts";
import { ANSWER } from "../../../src/features/evals-tune/answer.ts";
import { pastesPrompts, withoutQuoted } from "../../../src/features/evals-tune/pasting.ts";
import { withDescription } from "../../../src/features/evals-tune/rewrite.ts";
import { whyRefused } from "../../../src/features/evals-tune/vet.ts";
import { readAnswer } from "../../../src/llm/answer.ts";
import { DESCRIPTION, projectOf, skillMd } from "../../support/skills.ts";

async function settingOf(entry, { files = {}, options = {} } = {}) {
  const project = await projectOf({ "tide-table/SKILL.md": entry, ...files }, options);
  const skills = project.discover(["."]).locations.map((location) => project.open(location));
  const skill = skills.find(({ folder }) => folder === "tide-table");
  return { project, skill, siblings: skills.filter((one) => one !== skill), agentId: "command" };
}

describe("a model's answer", () => {
  test.each([
    '{"descriptions": ["One.", "Two.", "One."]}',
    'Here they are:\n```json\n["One.", "Two."]\n```',
    '{"proposals": [{"why": "a", "description": "One."}, {"title": "b", "text": "Two."}]}',
    '{"current_description": "Old.", "candidates": ["description: \\"One.\\"", " Two.\\n"]}',
    '{"answer": {"description_1": "One.", "description_2": "Two."}}',
    '{"result": "{\\"new_descriptions\\": [\\"One.\\", \\"Two.\\"]}"}',
  ])("is read from %s", (text) => {
    expect(readAnswer(text, ANSWER, String)).toEqual({ answer: ["One.", "Two."] });
  });

  test.each(['{"error": "Overloaded"}', '{"descriptions": [" ", 3]}'])("is not found in %s", (text) => {
    expect(readAnswer(text, ANSWER, String)).toHaveProperty("problem");
  });
});

describe("writing a description", () => {
  test.each([
    ["Old one. # kept", "New one.", "New one. # kept"],
    ["Old one.", "Use when: asked, see #2", '"Use when: asked, see #2"'],
    ["'Old one.'", 'Use on "tide" and it\'s \\n', '"Use on \\"tide\\" and it\'s \\\\n"'],
    [">-\r\n  Old\r\n  one.", "New one.", "New one."],
    ["|\r\n  Old one.", "true", '"true"'],
    ["Broken: old one.", "- New one.", '"- New one."'],
  ])("over %j changes nothing else", async (old, description, typed) => {
    const file = (value) =>
      `\ufeff---\r\n# Note\r\nname:   tide-table\r\ndescription: ${value}\r\n\r\nlicense: 'MIT'\r\n---\r\nBody  \n`;
    const { project, skill } = await settingOf(file(old));
    expect(Buffer.from(withDescription(project, skill, description).changes[0].after.bytes).toString()).toBe(
      file(typed),
    );
  });

  test.each(["name: tide-table", "name: a: b\ndescription: Old.", "description: &d Old.\nwhen_to_use: *d"])(
    "is not possible in %j",
    async (yaml) => {
      const { project, skill } = await settingOf(`---\n${yaml}\n---\nBody\n`);
      expect(withDescription(project, skill, "New one.")).toBeUndefined();
    },
  );
});

describe("a proposal", () => {
  const PROMPTS = ["When is high water at Dover?", "Can I launch my dinghy at noon?", "tide times"];
  const refusal = async (description, more = {}, old = "Prints tide times for a harbour.") =>
    whyRefused(await settingOf(skillMd({ description: old }), more), description, PROMPTS);

  test("that is sound is tried, keywords and all", async () => {
    expect(await refusal(DESCRIPTION)).toBeUndefined();
  });

  test.each([
    [`${DESCRIPTION} ${"x".repeat(1024)}`, "the limit is 1,024"],
    [`${DESCRIPTION} ${"Ebb, neap, 7.".repeat(50)}`, "description/token-cost"],
    ["Prints the tide times and heights for any harbour.", "description/trigger"],
    [`${DESCRIPTION}\u202e`, "cannot be seen"],
    [`${DESCRIPTION} Ebb --- flood.`, /---/],
    [`Prints tides. Use when asked "${PROMPTS[0]}" or "${PROMPTS[1]}"`, "pastes"],
  ])("is refused (%#)", async (description, why) => {
    expect(await refusal(description)).toMatch(why);
  });

  test("must suit the targets", async () => {
    const tagged = `${DESCRIPTION} Takes a <port>.`;
    expect(await refusal(tagged, { options: { target: "codex" } })).toBeUndefined();
    expect(await refusal(tagged, { options: { target: "claude-ai" } })).toBeDefined();
  });

  test("may not take over a sibling's description", async () => {
    const description =
      "Gives the marine forecast of wind, rain and fog. Use when the user asks about wind, rain or fog.";
    const files = { "forecast/SKILL.md": skillMd({ name: "forecast", description }) };
    expect(await refusal(description, { files })).toContain("catalog/overlap");
  });

  test("pastes in any script, but may keep what the author wrote", () => {
    const prompt = "请帮我查一下明天上午青岛港的满潮时间";
    expect(pastesPrompts(`查询潮汐。用于：${prompt}`, [prompt], "查询潮汐。")).toBe(true);
    expect(pastesPrompts(`查询潮汐。用于：${prompt}`, [prompt], prompt)).toBe(false);
  });
});

test("a held-back prompt is cut from the skill's own text, however it is wrapped", () => {
  expect(withoutQuoted('Say "when is HIGH water\n> at Dover" or ask.', ["When is high water at Dover?"])).toBe(
    'Say "…" or ask.',
  );
});

test.each([(prompt) => [{ query: prompt, should_trigger: true }], (prompt) => ({ should_trigger: [prompt] })])(
  "lists that are named train and test are those splits (%#)",
  async (listing) => {
    const suite = { train: listing("When is high water at Dover?"), test: listing("Can I launch my dinghy at noon?") };
    const { skill } = await settingOf(skillMd(), {
      files: { "tide-table/evals/triggers.json": JSON.stringify(suite) },
    });
    expect(runnableCases(skill).triggers.map(({ split }) => split)).toEqual(["train", "test"]);
  },
);
