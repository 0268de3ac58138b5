import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { isStale } from "../../../src/analysis/results/freshness.ts";
import { skillSeries } from "../../../src/analysis/results/locate.ts";
import { latestIteration } from "../../../src/analysis/results/series.ts";
import { select } from "../../../src/engine/run.ts";
import { DOVER, exported, OUT, repoWith, SKILL, SKILL_TEXT } from "../../features/evals-export/support.ts";
import { cli, writeFiles } from "../../support/cli.ts";
// Harbor 0.26 wrote these, in test/features/evals-export/harbor.test.ts. RECORD_HARBOR=1 records them again.
import RECORDED from "./harbor-job.json" with { type: "json" };

const JOBS = `${OUT}/jobs`;
const failed = (exception_type: string) => ({
  result: { exception_info: { exception_type, exception_message: "Oh." } },
});

/** A job of the recorded trial. Each of `trials` is a reward, or what to change in its files. */
function job(name: string, day: number, skills: string[], trials, { model = "steady", total = trials.length } = {}) {
  const files = {
    "result.json": { ...RECORDED.job, started_at: `2026-03-0${day}T10:00:00`, n_total_trials: total },
  };
  for (const [at, trial] of trials.entries()) {
    const {
      reward = 1,
      result = {},
      grading = {},
      digest = RECORDED.grading.skill.digest,
    } = typeof trial === "number" ? { reward: trial } : trial;
    const agent = { ...RECORDED.result.config.agent, model_name: model, skills: skills.map((one) => `/repo/${one}`) };
    const config = { ...RECORDED.result.config, agent };
    files[`t${at}/result.json`] = { ...RECORDED.result, config, verifier_result: { rewards: { reward } }, ...result };
    files[`t${at}/lock.json`] = {
      ...RECORDED.lock,
      skills: skills.map((one) => ({ ...RECORDED.lock.skills[0], name: one, digest })),
    };
    const checks = RECORDED.grading.checks.map((one) => ({ ...one, outcome: reward === 1 ? "pass" : "fail" }));
    if (grading)
      files[`t${at}/verifier/skill-doctor.json`] = { ...RECORDED.grading, passed: reward === 1, checks, ...grading };
  }
  return Object.fromEntries(
    Object.entries(files).map(([file, value]) => [`${JOBS}/${name}/${file}`, JSON.stringify(value)]),
  );
}

const WITH = ["tide-table"];
const report = (...jobs: object[]) =>
  cli(repoWith([DOVER], Object.assign({}, ...jobs)), ["evals", "report", "--format", "json"]);

test("the sides come from each job's config, whatever its folder is called", () => {
  const { results } = report(job("without_skill", 1, WITH, [1, 1, 0]), job("with_skill", 2, [], [0, 0, 0])).json;
  expect(results).toMatchObject([
    { skill: SKILL, format: "harbor", gain: { noSkill: { points: expect.closeTo(66.7, 0) } } },
  ]);
  expect(results[0].arms[0]).toMatchObject({ arm: "with", runs: 3, tokens: 940, usd: expect.closeTo(0.01) });
  expect(JSON.stringify(results[0].failing)).toContain(RECORDED.grading.checks[0]?.text.replaceAll('"', '\\"'));
});

test("an errored trial is an outage, though Harbor gave it a reward", () => {
  const errors = ["ApiRateLimitError", "NonZeroAgentExitCodeError", "AgentTimeoutError"].map((type) => ({
    reward: 0,
    ...failed(type),
  }));
  const ungraded = { result: { verifier_result: null }, grading: null };
  const [{ arms, withheld }] = report(job("a", 1, WITH, [1, ...errors, ungraded], { total: 6 }), job("b", 2, [], [0]))
    .json.results;
  expect(arms[0]).toMatchObject({ score: 1, runs: 1, errors: 5 });
  expect(withheld).toContain("5 of 6 runs with the skill");
});

test("a trial that used up its case's own time has failed", () => {
  const slow = { ...failed("AgentTimeoutError"), grading: { ownLimit: true } };
  expect(report(job("a", 1, WITH, [slow])).json.results[0].arms[0]).toMatchObject({
    score: 0,
    errors: 0,
    overLimit: 1,
  });
});

test("a baseline must have the same model, the same other skills and the same case", () => {
  const gainOver = (baseline: object, skills = WITH) =>
    report(job("a", 2, skills, [1]), baseline).json.results[0].gain.noSkill?.points;
  expect(gainOver(job("b", 1, ["moon"], [0]), ["moon", ...WITH])).toBe(100);
  expect(gainOver(job("b", 1, ["moon"], [0]))).toBeUndefined();
  expect(gainOver(job("b", 1, [], [0], { model: "other" }))).toBeUndefined();
  expect(gainOver(job("b", 1, [], [{ reward: 0, grading: { hash: "older" } }]))).toBeUndefined();
});

test("jobs with the skill make a history by their start, each with the baseline of its time", () => {
  const jobs = [job("z", 1, WITH, [1]), job("y", 2, [], [0]), job("x", 3, WITH, [0]), job("w", 4, [], [1])];
  const [{ history, gain }] = report(...jobs).json.results;
  expect(history.map(({ points }) => points)).toEqual([100, -100]);
  expect(gain.previous.points).toBe(-100);
});

test("tasks that were not exported are read by their rewards, and an agent's own files are not read", () => {
  const own = (rewards: object) => ({ result: { verifier_result: { rewards } }, grading: null });
  const litter = { [`${JOBS}/a/t0/artifacts/app/iteration-1/eval-x/with_skill/grading.json`]: '{"passed": false}' };
  const { results } = report(
    job("a", 1, WITH, [own({ accuracy: 0.5 })]),
    job("b", 1, [], [own({ reward: 0, speed: 7 })]),
    litter,
  ).json;
  expect(results).toMatchObject([{ gain: { noSkill: { points: 50 } } }]);
  expect(report(job("a", 1, WITH, [own({ reward: 7 })])).stderr).toContain("a number from 0 to 1");
});

test.each(["result.json", "t0/result.json", "t0/verifier/skill-doctor.json"])("a broken %s is named", (file) => {
  const broken = { [`${JOBS}/a/${file}`]: '{"n_total_trials": ' };
  expect(report(job("a", 1, WITH, [1, 1]), broken).json.problems).toMatchObject([{ file: `${JOBS}/a/${file}` }]);
});

test("results are stale once the skill changes, which is known only for the exported copy", async () => {
  const root = exported([DOVER]);
  const { skill } = JSON.parse(fs.readFileSync(path.join(root, OUT, "tasks/dover/tests/case.json"), "utf8"));
  const staleAfter = async (files: object) => {
    writeFiles(root, files);
    const { project, selection } = await select({ cwd: root }, [path.join(root, SKILL)]);
    return selection.locations.flatMap((location) => {
      const opened = project.open(location);
      return skillSeries(opened)
        .flatMap((series) => latestIteration(series) ?? [])
        .map((one) => isStale(opened, one));
    });
  };
  expect(await staleAfter(job("a", 1, WITH, [{ grading: { skill }, digest: skill.digest }]))).toEqual([false]);
  expect(await staleAfter({ [`${SKILL}/SKILL.md`]: `${SKILL_TEXT}More.\n` })).toEqual([true]);
  expect(await staleAfter(job("a", 1, WITH, [{ grading: { skill }, digest: "sha256:other" }]))).toEqual([undefined]);
});

test("the gate blocks a skill that did worse than none", () => {
  const config = { "skill-doctor.config.json": JSON.stringify({ gate: { resultsNoWorseThan: ["no-skill"] } }) };
  const gate = (ours: number, theirs: number) =>
    cli(repoWith([DOVER], { ...config, ...job("a", 1, WITH, [ours]), ...job("b", 2, [], [theirs]) }), ["gate"]).stdout;
  expect(gate(0, 1)).toContain("The latest results score 0%, against 100% with no skill");
  expect(gate(1, 0)).not.toContain("latest results");
});
