import { expect, test } from "vitest";
import { check, skillMd } from "../support/skills.ts";

const RULES = ["truncated", "trigger", "vague", "negative-case"];
const fired = (description) =>
  RULES.filter(
    (rule) => check(`description/${rule}`, { "tide-table/SKILL.md": skillMd({ description }) }).findings.length > 0,
  );
const LONG = "Prints tide times for a harbour. ".repeat(40);

test.each([
  "Prints tide times for a harbour, with the hei...",
  "Prints tide times. Use when the user asks about…",
  "Helps with...",
  ">\n  Prints tide times for a harbour and\n  the heights of ...",
  "Prints tide times for a harbour [truncated]",
  'Prints tide times. Use when the user says "high water", "low wa...',
  "Prints tide times for a harbour (Dover, Ob",
  "Prints tide times for a harbour and",
  "Prints tide times, heights,",
  "Prints tide times. Use when",
  "Prints tide times. Use when the user asks to",
  "Prints tide times. Use when planning a passage with",
  "打印港口的潮汐时间。当用户询问高潮、",
  "打印港口的潮汐时间。当用户询问高...",
  `${LONG.slice(0, 165)}Knows Dover, Oban, Leith, Tenby...`.padStart(200, "A"),
  LONG.slice(0, 1021).concat("owe"),
])("%j is cut off, and gets no other finding", (description) => {
  expect(fired(description)).toEqual(["truncated"]);
});

test.each([
  "Prints tide times. Use when a harbour is named",
  'Prints tide times. Use when the user says "when is high water at..."',
  "Prints tide times. Use when the user says 'tides for…'.",
  "Prints tide times (Dover, Oban, ...)",
  "Prints tide times for Dover, Oban, Leith...",
  "Prints tide times for harbours etc...",
  "Prints tide times... Use when a harbour is named.",
  "Prints tide times. Use when the user asks which harbour to sail from",
  'Prints tide times to 6" of height',
  "Prints tide times for plan A",
  "Tests the tide library. Use before go test ./...",
  "Imprime las mareas del puerto al que el usuario va a",
  "Prints tide times for the #4 berth. Use when a berth is named.",
  "TODO: describe the...",
])("%j is not", (description) => {
  expect(fired(description)).not.toContain("truncated");
});
