import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { editLatencies } from "./bench/editor.ts";
import { BIN, type Command, interleaved, measure, percentile } from "./bench/measure.ts";
import { trialOverhead } from "./bench/runner.ts";
import { sourceSkills, typicalSkill, writeDistinctSkills } from "./bench/skills.ts";

// Usage: npm run bench -- [cold] [editor] [tree] [cached] [scale] [runner]
//   [--corpus DIR] [--peer "COMMAND {}"] [--cached-peer "COMMAND {}"] [--skills N]
// docs/measurements/speed.md gives the method.

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string" },
    peer: { type: "string" },
    "cached-peer": { type: "string" },
    skills: { type: "string", default: "50000" },
  },
});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "skill-doctor-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const corpus = values.corpus && path.resolve(values.corpus);
const sources = sourceSkills(corpus, scratch);
const lint = (folder: string): string[] => [process.execPath, BIN, "lint", folder, "--format", "json"];
const ms = (time: number): string => `${time.toFixed(1)} ms`;

function catalogOf(count: number): string {
  const folder = path.join(scratch, String(count));
  if (!fs.existsSync(folder)) writeDistinctSkills(sources, folder, count);
  return folder;
}

/** The peer's command for a folder, if there is a peer. */
function peerOn(folder: string, template: string | undefined): Command[] {
  return template ? [{ words: template.split(" ").map((word) => (word === "{}" ? folder : word)) }] : [];
}

function against(ours: number, theirs: number | undefined): string {
  return `${ms(ours)}${theirs ? `, ${(ours / theirs).toFixed(2)} times the peer (${ms(theirs)})` : ""}`;
}

const PARTS: Record<string, () => void | Promise<void>> = {
  cold() {
    const skill = typicalSkill(sources);
    const [empty = 0, one = 0] = interleaved(
      [{ words: [process.execPath, "-e", "0"] }, { words: [process.execPath, BIN, "lint", skill] }],
      41,
    );
    const size = fs.statSync(path.join(skill, "SKILL.md")).size;
    console.log(
      `One skill of ${size} bytes, no cache: ${ms(one)}, ${(one / empty).toFixed(2)} times node -e 0 (${ms(empty)})`,
    );
  },

  async editor() {
    const folder = catalogOf(500);
    const times = await editLatencies(folder, typicalSkill(sourceSkills(folder, scratch)), 300);
    console.log(
      `An edit among 500 skills: median ${ms(percentile(times, 0.5))}, 95% under ${ms(percentile(times, 0.95))}`,
    );
  },

  runner() {
    console.log(`A trial of a task: ${ms(trialOverhead(scratch, "tasks", 0))}`);
    for (const siblings of [15, 50, 350]) {
      console.log(`A trial of a trigger among ${siblings} skills: ${ms(trialOverhead(scratch, "triggers", siblings))}`);
    }
  },

  tree() {
    const folder = corpus || catalogOf(418);
    const [ours = 0, theirs] = interleaved([{ words: lint(folder) }, ...peerOn(folder, values.peer)], 7);
    console.log(`The whole tree, no cache: ${against(ours, theirs)}`);
  },

  cached() {
    const folder = path.join(scratch, "copy");
    fs.cpSync(corpus || catalogOf(418), folder, { recursive: true, verbatimSymlinks: true });
    const entry = path.join(typicalSkill(sourceSkills(folder, scratch)), "SKILL.md");
    let edits = 0;
    const edit = (): void => fs.appendFileSync(entry, `\nFile the result under case ${++edits}.\n`);
    const env = { SKILL_DOCTOR_NO_CACHE: undefined, XDG_CACHE_HOME: path.join(scratch, "cache") };
    const again = { words: lint(folder), env };
    const [unchanged = 0, edited = 0, theirs] = interleaved(
      [again, { ...again, prepare: edit }, ...peerOn(folder, values["cached-peer"])],
      11,
    );
    console.log(`The whole tree again, unchanged: ${against(unchanged, theirs)}`);
    console.log(`The whole tree again, one skill edited: ${against(edited, theirs)}`);
  },

  scale() {
    const count = Number(values.skills);
    const [small = 0, large = 0] = [Math.round(count / 10), count].map((skills) => {
      const { milliseconds, megabytes } = measure(lint(catalogOf(skills)));
      console.log(`${skills} skills, no cache: ${(milliseconds / 1000).toFixed(1)} s, ${megabytes} MB at most`);
      return milliseconds;
    });
    console.log(`Ten times the skills: ${(large / small).toFixed(1)} times the time`);
  },
};

console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}`);
for (const [name, run] of Object.entries(PARTS))
  if (positionals.length === 0 || positionals.includes(name)) await run();
