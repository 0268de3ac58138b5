import fc from "fast-check";
import { expect, test } from "vitest";
import { skillMd } from "../../support/skills.ts";
import { destinations, rows, split } from "./support.ts";

const TITLES = ["Ports", "Buoys", "Examples", "Workflow", "Rules", "Marées"];
const FILES = [
  "references/ports.md",
  "./assets/chart.png",
  "references/ports.md#dover",
  "../other/SKILL.md",
  "https://example.com/a#b",
];

const link = fc.record({ form: fc.nat(5), target: fc.nat(40), home: fc.nat(40) });
const section = fc.record({
  title: fc.constantFrom(...TITLES),
  depth: fc.integer({ min: 2, max: 4 }),
  size: fc.nat(25),
  links: fc.array(link, { maxLength: 3 }),
  extra: fc.constantFrom(
    "",
    "",
    "---\n\n",
    "---\n\nSail safely.\n\n",
    "Then do these:\n\n",
    "```md\n## Ports\n[sample](#ports)\n```\n\n",
    "Use $ARGUMENTS here.\n\n",
  ),
});

/** Every section opens with a word of its own, and every link has a label of its own. */
function skillFrom(parts, lineEnd) {
  const anchors = parts.map(({ title }, at) => {
    const repeats = parts.slice(0, at).filter((one) => one.title === title).length;
    return `#${title.toLowerCase()}${repeats > 0 ? `-${repeats}` : ""}`;
  });
  const urls = [...anchors, ...FILES, ...anchors.map((anchor) => `SKILL.md${anchor}`)];
  const definitions = parts.map(() => "");
  const links = parts.map((part, at) =>
    part.links.map(({ form, target, home }, count) => {
      const [label, url] = [`w${at}l${count}`, urls[target % urls.length]];
      if (form === 4) definitions[home % parts.length] += `[${label}]: ${url}\n\n`;
      if (form === 5) definitions[home % parts.length] += `[^${label}]: See [${label}n](${url}).\n\n`;
      const forms = [
        `[${label}](${url})`,
        `[${label}](<${url}> "a (b)")`,
        `![${label}](${url})`,
        `<a title="${label}" href="${url}">x</a>`,
        `[${label}][]`,
        `note[^${label}]`,
      ];
      return forms[form];
    }),
  );
  const body = parts.map(
    ({ title, depth, size, extra }, at) =>
      `${"#".repeat(depth)} ${title}\n\nw${at}s has ${links[at].join(" and ")}.\n\n${rows(size, `w${at}r`)}\n${definitions[at]}${extra}`,
  );
  const files = {
    "SKILL.md": skillMd({ body: `# Tides\n\nw0t For Dover, read \`references/ports.md\`.\n\n${body.join("")}` }),
    "references/ports.md": `# Dover\n\nw0d ${anchors.map((anchor, at) => `[w${at}b](../SKILL.md${anchor})`).join(" ")}\n`,
    "assets/chart.png": "png",
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", lineEnd)]));
}

const wordsIn = (files) =>
  Object.values(files)
    .join(" ")
    .replace(/[\w./]*(?:\.md|\.png)|#[\p{L}\d-]+/gu, "")
    .match(/[\p{L}\d]+/gu);

test("a split loses no word, leads every link to the same place, and has nothing to do again", async () => {
  let splits = 0;
  const skills = fc.tuple(fc.array(section, { minLength: 3, maxLength: 8 }), fc.constantFrom("\n", "\r\n"));
  const property = fc.asyncProperty(skills, fc.integer({ min: 30, max: 90 }), async ([parts, lineEnd], max) => {
    const before = skillFrom(parts, lineEnd);
    const { files, moved } = await split(before, { max });
    if (moved.length > 0) splits++;
    const left = wordsIn(files);
    expect(wordsIn(before).filter((word) => !left.includes(word) || !left.splice(left.indexOf(word), 1))).toEqual([]);
    expect(destinations(files)).toEqual(destinations(before));
    expect(new Set(Object.values(files).join("").match(/\r?\n/g))).toEqual(new Set([lineEnd]));
    expect((await split(files, { max })).moved).toEqual([]);
  });
  await fc.assert(property, { seed: 16, endOnFailure: true, numRuns: 30 });
  expect(splits).toBeGreaterThan(10);
}, 600_000);
