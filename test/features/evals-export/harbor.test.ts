import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cli, ROOT, tempTree, writeFiles } from "../../support/cli.ts";
import { DOVER, exported, exportIn, OUT, repoWith, SKILL, SOLVED } from "./support.ts";

/** Harbor's program. CI installs it, so there its absence is a failure. */
const HARBOR = process.env.SKILL_DOCTOR_TEST_HARBOR;

/** Runs a line of the shell in which `harbor` is the real one, with no network and none of this machine's settings. */
function sh(cwd: string, line: string) {
  const bin = tempTree({ harbor: { symlink: HARBOR }, node: { symlink: process.execPath } });
  const python = {
    PYTHONPATH: path.join(ROOT, "test/features/evals-export"),
    PYTHONPYCACHEPREFIX: path.join(os.tmpdir(), "skill-doctor-pycache"),
  };
  const offline = { HARBOR_TELEMETRY: "0", LITELLM_LOCAL_MODEL_COST_MAP: "True" };
  const env = { ...python, ...offline, PATH: `${bin}:/usr/bin:/bin`, HOME: tempTree() };
  return spawnSync("unshare", [process.getuid?.() === 0 ? "-n" : "-rn", "sh", "-c", line], {
    cwd,
    env,
    encoding: "utf8",
  });
}

/** With RECORD_HARBOR set, keeps a job's files as the fixture of the reader's tests. */
function record(root: string, job: string) {
  const folder = path.join(root, OUT, "jobs", job);
  const trial = fs.readdirSync(folder).find((name) => name.startsWith("dover__")) as string;
  const read = (...parts: string[]) =>
    JSON.parse(fs.readFileSync(path.join(folder, ...parts), "utf8").replaceAll(root, "/repo"));
  const files = { job: read("result.json"), result: read(trial, "result.json"), lock: read(trial, "lock.json") };
  const all = { ...files, grading: read(trial, "verifier/skill-doctor.json") };
  fs.writeFileSync(path.join(ROOT, "test/analysis/results/harbor-job.json"), `${JSON.stringify(all, undefined, 2)}\n`);
}

describe.skipIf(!HARBOR && !process.env.CI)("with the real Harbor (set SKILL_DOCTOR_TEST_HARBOR)", () => {
  const TALK = { ...DOVER, id: "talk", turns: ["And again?"], setup: ["echo port >ports.csv"] };
  const RUN = "-e stand_ins:Folder -y -q";

  test("`harbor lint` passes each kind of task, and not one that is broken", () => {
    const judged = { id: 'naïve "one"', prompt: "# Canary Wharf", assertions: ["Names its source"], timeout: 30 };
    const root = exported([DOVER, TALK, judged], SOLVED);
    expect(fs.readdirSync(path.join(root, OUT, "tasks"))).toHaveLength(4);
    const lint = () => sh(root, `harbor lint --json ${OUT}/tasks/*`);
    const clean = lint();
    expect([clean.status, JSON.parse(clean.stdout)]).toEqual([0, []]);
    writeFiles(root, { [`${OUT}/tasks/dover/task.toml`]: "[verifier]\ntimeout_secs = 1\n" });
    expect(lint()).toMatchObject({ status: 1, stdout: expect.stringContaining("unknown-config-field") });
  });

  test("the printed commands give jobs in which `evals report` finds the gain", { timeout: 300_000 }, () => {
    const root = repoWith([DOVER, TALK], { ...SOLVED, [`${SKILL}/a/b.md`]: "b", [`${SKILL}/a-b.md`]: "é" });
    const [{ commands }] = exportIn(root, "--format", "json").json.exports;
    for (const [side, name] of [
      ["with", "baseline"],
      ["without", "with-skill"],
    ] as const) {
      const line = commands[side].replace("-k 3 -a AGENT -m MODEL", "-k 1 -a stand_ins:Scripted -m steady");
      expect(sh(root, `${line} ${RUN} --job-name ${name}`)).toMatchObject({ status: 0 });
    }
    if (process.env.RECORD_HARBOR) record(root, "baseline");
    const { results, problems } = cli(root, ["evals", "report", SKILL, "--format", "json"]).json;
    expect(problems).toEqual([]);
    expect(results).toMatchObject([{ format: "harbor", gain: { noSkill: { score: 1, baselineScore: 0, cases: 3 } } }]);
    const [trial] = fs.readdirSync(path.join(root, OUT, "jobs/baseline")).filter((name) => name.startsWith("dover__"));
    const read = (name: string) =>
      JSON.parse(fs.readFileSync(path.join(root, OUT, "jobs/baseline", trial as string, name), "utf8"));
    expect(read("verifier/skill-doctor.json").skill.digest).toBe(read("lock.json").skills[0].digest);
  });

  test("the solution passes, a rate limit is an outage, and a case's own limit is a failure", {
    timeout: 300_000,
  }, () => {
    const root = exported([{ ...DOVER, timeout: 3 }], SOLVED);
    const agents = ["busy", "slow"].map((model) => `-m ${model}`).join(" ");
    sh(root, `harbor run -p ${OUT}/tasks/hull -o jobs --job-name solved -a oracle ${RUN}`);
    sh(root, `harbor run -p ${OUT}/tasks/dover -o jobs -a stand_ins:Scripted ${agents} --skill ./${OUT}/skill ${RUN}`);
    const { stats } = JSON.parse(fs.readFileSync(path.join(root, "jobs/solved/result.json"), "utf8"));
    expect(Object.values(stats.evals)).toMatchObject([{ n_errors: 0, metrics: [{ mean: 1 }] }]);
    const { results } = cli(root, ["evals", "report", "jobs", "--format", "json"]).json;
    const armsOf = (model: string) => results.find(({ iteration }) => iteration.endsWith(model)).arms;
    expect(results).toHaveLength(2);
    expect(armsOf("busy")).toMatchObject([{ errors: 1, errorReasons: [{ reason: expect.stringContaining("429") }] }]);
    expect(armsOf("slow")).toMatchObject([{ errors: 0, score: 0, overLimit: 1 }]);
  });
});
