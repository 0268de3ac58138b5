import { skillMd } from "../../support/skills.ts";

export const BAD = "Prints harbour tables. Use when the user asks for a harbour table.";
export const GOOD = "Prints tide times for a harbour. Use when the user asks about high or low water. Not for weather.";
export const PORTS = ["Dover", "Leith", "Oban", "Whitby", "Cowes", "Wick"];
/** The ports of the prompts that are held back. */
export const HELD_BACK = PORTS.slice(2);

const splitOf = (port) => (HELD_BACK.includes(port) ? "validation" : "train");
export const QUERIES = [
  ...PORTS.map((port) => ({ query: `When is high water at ${port}?`, should_trigger: true, split: splitOf(port) })),
  ...["Dover", "Oban"].map((port) => ({
    query: `Will it rain at ${port}?`,
    should_trigger: false,
    split: splitOf(port),
  })),
];

export const FILES = {
  "skills/tide-table/SKILL.md": skillMd({
    description: BAD,
    body: '# Tide table\n\nAnswer a question such as "When is high water at Oban?" with the next four tides.\n',
  }),
  "skills/tide-table/evals/triggers.json": JSON.stringify(QUERIES),
  "skills/forecast/SKILL.md": skillMd({
    name: "forecast",
    description: "Gives the weather. Use when asked about rain.",
  }),
};
