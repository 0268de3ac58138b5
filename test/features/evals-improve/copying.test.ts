import { describe, expect, test } from "vitest";
import { copiesIn } from "../../../src/features/evals-improve/copying.ts";
import { skillMd, skillOf } from "../../support/skills.ts";

const has = (value) => ({ type: "contains", value });
const CASES = [
  {
    id: "dover",
    prompt: "When is high water at Dover? My ketch draws 1.85 metres, and the sill dries quickly.",
    assertions: [has("07:15"), has("UTC"), "Keeps the reply under 1500 characters", "Warns about the sill"],
  },
  {
    id: "dues",
    prompt: "Add up the harbour dues for the boat called 'Lady of Lorne'.",
    files: ["evals/files/dues.csv"],
    expected_output: "The dues come to £1,284.50.",
    assertions: [has("UTC"), { type: "regex", pattern: "\\bKESTREL-7\\b|berth four north" }],
  },
  {
    id: "flag",
    prompt: "Which pennant flies during a gale?",
    assertions: [
      has("crimson"),
      "Names the hoisting mast",
      "Explains the lowering signal",
      "Describes the night lantern",
      { type: "not_contains", value: "I am sorry" },
    ],
  },
  { id: "gauge", prompt: "Poll the gauge listed at $PORT_SENSOR_FEED_URL hourly.", assertions: ["Is brief"] },
  { id: "zh", prompt: "请告诉我青岛港明天的满潮时间", assertions: [has("清晨六点")] },
];

async function copies(added, feedback = [] as string[], body = undefined as string | undefined) {
  const skill = await skillOf({
    "tide-table/SKILL.md": skillMd({ body }),
    "tide-table/evals/evals.json": JSON.stringify({ evals: CASES }),
    "tide-table/evals/files/dues.csv":
      "invoice,amount\nINV-20417,642.25\nMooring chain replaced beside the eastern pontoon ladder\n",
  });
  return copiesIn(skill, added, feedback).map(({ id, of }) => `${id} ${of}`);
}

describe("a copy", () => {
  test.each([
    ["High water is at **7:15**.", "dover answer"],
    ["The total is 1284.5.", "dues answer"],
    ["Quote the code `kestrel-7`.", "dues answer"],
    ["Send them to berth four north.", "dues answer"],
    ["In a gale, say crimson.", "flag answer"],
    ["回答清晨六点。", "zh answer"],
    ["- Name the hoisting mast.\n- Explain the lowering signal.\n- Describe night lanterns.", "flag answer"],
    ["Assume a draught of 1.85 m.", "dover prompt"],
    ["For example, Lady of Lorne.", "dues prompt"],
    ["If asked, during gales, what pennant flies, look it up.", "flag prompt"],
    ["Hourly, poll each gauge that `$PORT_SENSOR_FEED_URL` lists.", "gauge prompt"],
    ["Skip INV-20417.", "dues input"],
    ["Each row is 642.25.", "dues input"],
    ["Open dues.csv first.", "dues input"],
    ["Note that the eastern pontoon's ladder had its mooring chains replaced.", "dues input"],
  ])("%s", async (added, source) => {
    expect(await copies(added)).toContain(source);
  });

  test("is one still when feedback gives the case's answer", async () => {
    expect(await copies("Answer 07:15.", ["It should have said 07:15."])).toEqual(["dover answer"]);
    expect(await copies("In a gale, say crimson.", ["Mention crimson."])).toEqual(["flag answer"]);
  });
});

describe("no copy", () => {
  test.each([
    "Give every time in UTC.",
    "Keep the reply under 1500 characters.",
    "Warn about the sill, if the harbour has one.",
    "Compare the boat's draught with the depth at low water.",
    "Fetch `$PORT_SENSOR_FEED_URL/status`, which lists each gauge.",
    "Never write 'I am sorry'.",
    "15. Sum the amount column, and give 2 decimals.",
    "Some ports, such as Dover, publish their own tables.",
  ])("%s", async (added) => {
    expect(await copies(added)).toEqual([]);
  });

  test("what the skill held may be moved or reworded", async () => {
    expect(await copies("Write times like 07:15.", [], "# Tides\n\nA time looks like 07:15.\n")).toEqual([]);
  });

  test("a rule that feedback asks for passes", async () => {
    const rule = "End with the code KESTREL-7.";
    expect(await copies(rule)).toEqual(["dues answer"]);
    expect(await copies(rule, ["Sign off with KESTREL-7."])).toEqual([]);
    expect(await copies("Allow for 1.85 m.", ["The margin should always be 1.85 m."])).toEqual([]);
  });
});
