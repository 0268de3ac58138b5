import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cleanEnv, cli, writeFiles } from "../../support/cli.ts";
import { commit, config, git, repository, skill } from "../gate/support.ts";
import { findProgram, installed, lacks, read } from "./support.ts";

const WORKFLOW = ".github/workflows/skill-doctor.yml";
const ACTIONLINT = findProgram("actionlint");

function written(files, folder = ".", ...flags) {
  const root = repository({ [`${folder}/notes.md`]: "", ...files });
  const { stderr } = cli(path.join(root, folder), ["init", "--workflow", ...flags]);
  const workflow = parse(read(root, WORKFLOW));
  return { root, stderr, workflow, steps: workflow.jobs.gate.steps };
}

test.each([
  [{ "package-lock.json": "" }, ".", { run: "npm ci" }],
  [{}, ".", { run: "npm install" }],
  [{ "pnpm-lock.yaml": "" }, ".", { run: "pnpm install --frozen-lockfile" }],
  [{ "yarn.lock": "", "web/package.json": "{}" }, "web", { run: "yarn install --frozen-lockfile" }],
  [{ "web/package.json": "{}", "web/package-lock.json": "" }, "web", { run: "npm ci", "working-directory": "web" }],
])("with %j, from %s, it installs by %j", (files, folder, step) => {
  expect(written({ "package.json": "{}", ...files }, folder).steps.at(-2)).toEqual(step);
});

test("with no package.json, it installs from where the owner says", () => {
  const { steps, stderr } = written({});
  expect(JSON.stringify(steps)).not.toContain("npm ci");
  expect(stderr).toContain("SKILL_DOCTOR_SOURCE");
  expect(steps.at(-2).env.SOURCE).toContain("vars.SKILL_DOCTOR_SOURCE");
});

test("from a subfolder, it gates that folder by its config, and annotates paths from the top", () => {
  const folder = "tools/my #studio";
  const { root, workflow, steps } = written({ ...installed(folder), [`${folder}/package.json`]: "{}" }, folder);
  expect(workflow.on).toHaveProperty("merge_group");
  expect(workflow.jobs.gate.env.BASE).toContain("merge_group.base_sha ||");
  commit(root);
  const env = cleanEnv({ BASE: git(root, "rev-parse", "HEAD") });
  const gate = (approval = "") => {
    commit(root);
    const line = steps.at(-1).run.replace(/\$\{\{.*\}\}/, approval);
    return spawnSync("sh", ["-c", line], { cwd: root, env, encoding: "utf8" });
  };
  writeFiles(root, skill("outside", { cases: 0 }));
  expect(gate().status).toBe(0);
  writeFiles(path.join(root, folder), skill("untested", { cases: 0 }));
  expect(gate()).toMatchObject({ status: 1, stdout: expect.stringContaining(`file=${folder}/skills/untested/`) });
  writeFiles(path.join(root, folder), config({ ignore: ["skills"] }));
  expect([gate().status, gate("--approve-policy").status]).toEqual([1, 0]);
});

test("the Action is given the subfolder and its config", () => {
  expect(written({}, "web", "--action", "owner/repo@v1").steps.at(-1).with).toMatchObject({
    paths: "./web",
    config: "web/skill-doctor.config.json",
  });
});

test.skipIf(lacks(ACTIONLINT)).each([
  [{}, []],
  [{ "web/package.json": "{}", "web/bun.lock": "" }, ["--agent", "codex"]],
  [{}, ["--agent", "codex", "--action", "owner/repo@v1"]],
])("actionlint accepts it with %j and %j", (files, flags) => {
  const { root } = written(files, "web", ...flags);
  expect(spawnSync(ACTIONLINT, [WORKFLOW], { cwd: root, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});
