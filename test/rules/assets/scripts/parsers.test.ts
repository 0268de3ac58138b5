import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { found } from "../support.ts";
import { HELPERS, SAMPLES, type Sample } from "./parsers.ts";

const RUNNERS = {
  argparse: ["python3", "fire.py", "-c", "import sys; assert sys.version_info >= (3, 9)"],
  click: ["python3", "fire.py", "-c", "import click"],
  typer: ["python3", "fire.py", "-c", "import typer"],
  node: ["node", "fire.mjs", "--version"],
  commander: ["node", "fire.mjs", "--version"],
  bash: ["bash", "fire.sh", "--version"],
} as const;

function refusedOf({ takes, refuses }: Sample, isRefused: (given: string) => boolean): string[] {
  return [...takes, ...refuses].filter(isRefused);
}

it.each(SAMPLES)("reads $title", (sample) => {
  const [program, name] = RUNNERS[sample.parser];
  const files = { [`scripts/${name}`]: sample.source };
  const isReported = (given: string) =>
    found("unknown-flag", `Run \`${program} scripts/${name} ${given}\`.\n`, files).length > 0;
  expect(refusedOf(sample, isReported)).toEqual(sample.refuses);
});

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "parsers-"));
afterAll(() => fs.rmSync(folder, { recursive: true, force: true }));
for (const [name, text] of Object.entries(HELPERS)) fs.writeFileSync(path.join(folder, name), text);

/** The folder where CI installs click and typer. With it, no parser may be missing. */
const PACKAGES = process.env.SKILL_DOCTOR_TEST_PYTHON;
const env = { ...process.env, ...(PACKAGES && { PYTHONPATH: PACKAGES }) };

for (const [parser, [program, name, ...probe]] of Object.entries(RUNNERS)) {
  describe.skipIf(!PACKAGES && (process.platform === "win32" || spawnSync(program, probe).status !== 0))(
    `the real ${parser}`,
    () => {
      it.each(SAMPLES.filter((sample) => sample.parser === parser))(
        "agrees on $title",
        { timeout: 60_000 },
        (sample) => {
          const library = new URL("../../../../node_modules/commander/esm.mjs", import.meta.url);
          fs.writeFileSync(path.join(folder, name), sample.source.replace('"commander"', `"${library}"`));
          const fails = (given: string) =>
            spawnSync(program, [name, ...given.split(" ")], { cwd: folder, env }).status !== 0;
          expect(refusedOf(sample, fails)).toEqual(sample.refuses);
        },
      );
    },
  );
}
