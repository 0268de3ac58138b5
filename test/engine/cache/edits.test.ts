import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { attempt } from "../../../src/base/errors.ts";
import { tempTree, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";
import { checkout, FILES, git, json, linking, lint, lostReads, suite } from "./project.ts";

const CONFIG = "skill-doctor.config.json";
const ABSENT = [
  "kit/skills/delta/SKILL.md",
  "kit/skills/beta/evals/evals.json",
  "kit/skills/gamma/.env.local",
  "kit/skills/.gitignore",
  "kit/evals/gamma.json",
  ".cursor/skills/mirror/SKILL.md",
  ".claude/settings.json",
  "CLAUDE.md",
];
const PATHS = [...Object.keys(FILES), ...ABSENT];
const CONFIGS = [
  {},
  { target: "codex" },
  { rules: { "assets/broken-reference": "off", "catalog/overlap": "error" } },
  { ignore: ["kit/skills/beta/**"] },
  { overrides: [{ files: ["kit/skills/alpha/**"], target: "claude-ai" }] },
  { suppress: [{ rule: "catalog/overlap", files: ["kit/**"], reason: "They are meant to." }] },
];
const MANIFESTS = [
  { name: "other" },
  { name: "kit", skills: ["./skills/alpha"] },
  { name: "kit", agents: ["./none.md"] },
];
const TEXTS = [
  "",
  "*\n",
  "references/\n",
  "# Guide\n\n## Harbours\n",
  suite("gamma"),
  linking("beta"),
  linking("alpha", "<!-- skill-doctor-disable catalog/overlap -- meant -->\n"),
  skillMd({ name: "mirror", description: "Helps." }),
];

/** mulberry32. */
function picker(seed: number) {
  let state = seed;
  return <Item>(items: readonly Item[]): Item => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return items[((mixed ^ (mixed >>> 14)) >>> 0) % items.length] as Item;
  };
}

function editsOf(root: string, pick: ReturnType<typeof picker>): Record<string, (name: string) => unknown> {
  const at = (name) => path.join(root, name);
  const remove = (name) => fs.rmSync(at(name), { recursive: true, force: true });
  const link = (name) => {
    remove(name);
    writeFiles(root, { [name]: { symlink: path.relative(path.dirname(at(name)), at(pick(PATHS))) } });
  };
  return {
    write: (name) => writeFiles(root, { [name]: pick(TEXTS) }),
    create: () => writeFiles(root, { [pick(ABSENT)]: pick(TEXTS) }),
    append: (name) => fs.appendFileSync(at(name), "\nSee [more](references/more.md).\n"),
    "keep size and time": (name) => {
      const { atime, mtime } = fs.statSync(at(name));
      fs.writeFileSync(
        at(name),
        fs.readFileSync(at(name), "utf8").replace(/Ports|four|name|pass/, (word) => `x${word.slice(1)}`),
      );
      fs.utimesSync(at(name), atime, mtime);
    },
    remove,
    restore: (name) => {
      remove(name);
      writeFiles(root, { [name]: FILES[name] });
    },
    rename: (name) => fs.renameSync(at(name), at(pick(PATHS))),
    "rename folder": (name) =>
      name.includes("/") && fs.renameSync(path.dirname(at(name)), `${path.dirname(at(name))}-2`),
    chmod: () => {
      const script = at(pick(PATHS.filter((name) => name.endsWith(".sh"))));
      fs.chmodSync(script, fs.statSync(script).mode ^ 0o111);
    },
    link,
    retarget: () => link("kit/skills/alpha/references/guide.md"),
    config: () => writeFiles(root, { [CONFIG]: json(pick(CONFIGS)) }),
    manifest: () => writeFiles(root, { "kit/.claude-plugin/plugin.json": json(pick(MANIFESTS)) }),
    track: () => git(root, "add", "-f", pick(PATHS.filter((name) => name.endsWith(".local")))),
    untrack: (name) => git(root, "rm", "-q", "-f", "--cached", name),
  };
}

test.for([1, 2, 3, 4])("cached and fresh reports are equal through random edits (seed %i)", async (seed) => {
  const [root, cache, pick] = [checkout(), tempTree(), picker(seed)];
  const edits = Object.entries(editsOf(root, pick));
  const done: string[] = [];
  const reports = new Set<string>();
  let hits = 0;
  await lint(root, cache);
  for (let step = 0; step < 25; step++) {
    const [[kind, edit], name] = [pick(edits), pick(PATHS)];
    done.push(`${kind} ${name}`);
    // An earlier edit may have taken away what this one needs.
    attempt(() => edit(name));
    const cached = await lint(root, cache);
    expect(cached.report, done.join("\n")).toEqual((await lint(root)).report);
    hits += cached.skills - cached.checked;
    reports.add(JSON.stringify(cached.report));
  }
  expect(hits).toBeGreaterThan(25);
  expect(reports.size).toBeGreaterThan(8);
  expect((await lint(root, cache)).checked).toBe(0);
  expect(await lostReads(root)).toEqual([]);
});

test("a skill depends on the reads behind a fact that another skill paid for", async () => {
  expect(await lostReads(checkout())).toEqual([]);
});
