import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { AGENT_IDS } from "../../src/features/evals-run/agents/open.ts";
import { AGENTS } from "../../src/vscode/agents.ts";
import { cleanEnv, cli, ROOT, tempTree } from "../support/cli.ts";
import { packExtension } from "./code-server.ts";

test("the extension offers the agents that the runner knows", () => {
  expect(Object.keys(AGENTS)).toEqual(AGENT_IDS);
});

test("the .vsix holds a whole command, with nothing native, and schemas that flag nothing", () => {
  const files = unzipSync(fs.readFileSync(packExtension(tempTree())));
  expect(Object.keys(files).filter((name) => /\.node$|satteri|dist\/cache/.test(name))).toEqual([]);
  const root = path.join(tempTree(files), "extension");
  const read = (file) => JSON.parse(fs.readFileSync(path.join(root, file), "utf8"));

  const bin = path.join(root, "bin/skill-doctor.js");
  const options = { cwd: ROOT, env: cleanEnv(), encoding: "utf8" } as const;
  const lint = ["lint", "examples", "--format", "json"];
  expect(JSON.parse(spawnSync(process.execPath, [bin, ...lint], options).stdout)).toEqual(cli(ROOT, lint).json);
  const explain = ["explain", "body/no-op"];
  expect(execFileSync(process.execPath, [bin, ...explain], options)).toBe(cli(ROOT, explain).stdout);

  const [evals, triggers, config] = read("package.json").contributes.jsonValidation.map(({ url }) => read(url));
  expect(config.properties).toHaveProperty("rules");
  const accepted = [
    { evals: [{ input: "Tides at Wick?", expected: "07:15" }] },
    [{ name: "A group", cases: [{ prompt: "Tides at Wick?", should_trigger: "yes" }] }],
    { should_trigger: ["Tides at Wick?"], should_not_trigger: ["Rain at Wick?"] },
  ];
  for (const schema of [evals, triggers]) {
    expect(JSON.stringify(schema)).toContain("What a user would type");
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect(accepted.filter((suite) => !isValid(suite))).toEqual([]);
  }
});
