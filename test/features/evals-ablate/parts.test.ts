import { describe, expect, test } from "vitest";
import { textWithoutParts } from "../../../src/features/evals-ablate/parts.ts";
import { skillMd } from "../../support/skills.ts";
import { bodyOf, INERT, NEEDED, needsTimes, simulate, subjectFor, UNTESTED } from "./support.ts";

async function without(body, ...titles) {
  const { skill, parts } = await subjectFor(body);
  const chosen = parts.filter(({ title }) => titles.includes(title));
  expect(chosen).toHaveLength(titles.length);
  return textWithoutParts(skill, chosen).slice(skillMd({ body: "" }).length);
}

describe("parts", () => {
  const NESTED = bodyOf("## Ports\n", "### Dover\n\nAdd 5.\n", "### Leith\n\nAdd 9.\n", NEEDED);

  test("flagged text comes first, then the longest; the title and a heading in code are no parts", async () => {
    const { parts } = await subjectFor(bodyOf("## Run\n\n```\n# x\n```\n", UNTESTED, INERT));
    expect(parts.map(({ title }) => title)).toEqual(["General advice", "Printing", "Run"]);
  });

  test("a section goes with its subsections, and a heading goes with the last of them", async () => {
    expect(await without(NESTED, "Ports")).toBe(bodyOf(NEEDED));
    expect(await without(NESTED, "Dover", "Leith")).toBe(bodyOf(NEEDED));
    expect(await without(NESTED, "Dover", "Times")).toBe(bodyOf("## Ports\n", "### Leith\n\nAdd 9.\n"));
  });

  test("line ends are kept", async () => {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    expect(await without(crlf(bodyOf(NEEDED, INERT, UNTESTED)), "General advice")).toBe(crlf(bodyOf(NEEDED, UNTESTED)));
  });

  test("a long opening is a part, and its heading stays", async () => {
    const opening = `## Ports\n\n${"Look up the port in the almanac. ".repeat(6).trim()}\n`;
    expect(await without(bodyOf(opening, "### Dover\n\nAdd 5.\n", NEEDED), 'Opening of "Ports"')).toBe(
      bodyOf("## Ports\n", "### Dover\n\nAdd 5.\n", NEEDED),
    );
  });

  test.each([
    [
      "sentences",
      "Write clean code.\nAdd five minutes for Dover.\nFollow best practices.\n",
      "Add five minutes for Dover.\n",
    ],
    ["a paragraph", "Add 5.\n\nWrite clean code.\n\nAdd 9.\n", "Add 5.\n\nAdd 9.\n"],
    ["items", "- Write clean code.\n- Add 5.\n- Follow best practices.\n\nAdd 9.\n", "- Add 5.\n\nAdd 9.\n"],
    ["a list and its lead-in", "Add 5.\n\nTips:\n\n- Write clean code.\n- Follow best practices.\n", "Add 5.\n"],
  ])("filler goes alone: %s", async (_, text, left) => {
    expect(await without(bodyOf(`## Sums\n\n${text}`, NEEDED), 'Filler in "Sums"')).toBe(
      bodyOf(`## Sums\n\n${left}`, NEEDED),
    );
  });
});

describe("a section whose loss no score shows", () => {
  const decide = async (section, world = {}) => {
    const { decisions } = await simulate(await subjectFor(bodyOf(NEEDED, `## ${section}\n`)), {
      chance: needsTimes,
      ...world,
    });
    return decisions[section.split("\n")[0]];
  };

  test.each([
    "Tips\n\nWrite clean code. Be helpful and accurate. Always do your best. Make sure the answer is correct.",
    "Background\n\nTides have fascinated people for centuries. It is worth noting that many sailors find them important.",
    "Answering\n\nGive the time of high water for the port that the user names.",
    "Notes on Dover\n\nDover is a busy port. People often ask about high water there.",
    "Manner\n\nWhen the user asks about high water, be polite.",
  ])("is removable where it is filler, or about what the cases ask: %s", async (section) => {
    expect(await decide(section)).toBe("removable");
  });

  test.each([
    "Currents\n\nReport the speed of the stream in knots.",
    "Low water\n\nGive low water at Dover with its height.",
    "Errors\n\nIf the port is unknown, give high water at Dover.",
    "Safety\n\nGive high water at Dover. Never delete the logbook.",
    "Tool\n\nGet high water at Dover with `tides.py --offline`.",
    "Offsets\n\n| Port | High water |\n|---|---|\n| Dover | 07:15 |\n| Wick | 07:15 |",
    "Advice\n\nWrite clean code. Follow best practices. Round heights to 0.1 m.",
    "Stay in metres",
    "印刷\n\n海报请用大号纸张排版。",
  ])("is untested where the cases do not reach all of it: %s", async (section) => {
    expect(await decide(section)).toBe("untested");
  });

  test.each([
    ["Limits\n\nNever delete the logbook.", 'no case brings up "Never delete the logbook"'],
    ["Offsets\n\nAdd offsets to high water at Dover.", 'no case brings up "offsets", the subject of its heading'],
  ])("the reason says what no case reaches: %s", async (section, reason) => {
    const { reasons } = await simulate(await subjectFor(bodyOf(NEEDED, `## ${section}\n`)), { chance: needsTimes });
    expect(reasons[section.split("\n")[0]]).toBe(reason);
  });

  test("a command in the trace exercises it", async () => {
    const section = "Tool\n\nGet high water at Dover with `tides.py --offline`.";
    expect(await decide(section, { did: "python3 tides.py --offline Dover" })).toBe("removable");
  });

  test("an agent that recites the skill exercises nothing by that", async () => {
    expect(await decide(UNTESTED.slice(3), { says: (text) => text })).toBe("untested");
  });

  test("it is untested if it changes the answer, and no check looks", async () => {
    const says = (text) => (text.includes("metres") ? "6 metres" : "20 feet");
    expect(await decide("Notes\n\nGive high water at Dover in metres.", { says })).toBe("untested");
    expect(await decide("Notes\n\nGive high water at Dover in metres.", { says: () => "6 metres" })).toBe("removable");
  });
});
