import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { cli, tempTree, writeFiles } from "../../support/cli.ts";
import { DOVER, exported, exportIn, OUT, repoWith, SKILL, SKILL_TEXT, SOLVED } from "./support.ts";

function textsIn(...parts: string[]): Record<string, string> {
  const folder = path.join(...parts);
  const names = fs.readdirSync(folder, { recursive: true }).map(String).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(path.join(folder, name), "utf8")]),
  );
}

test("it prints the two commands, and says that no container was run", () => {
  const { status, stdout } = exportIn(repoWith([DOVER]));
  const without = `harbor run -p ./${OUT}/tasks -o ./${OUT}/jobs -k 3 -a AGENT -m MODEL`;
  expect(status).toBe(0);
  expect(stdout).toContain(`    ${without} --skill ./${OUT}/skill/tide-table\n    ${without}\n`);
  expect(stdout).toContain("No container was built or run here");
});

test("the commands ask for what the cases need: a judge's key, one conversation, an order to read the skill", () => {
  const root = repoWith([{ ...DOVER, turns: ["And Hull?"], max_turns: 4, assertions: ["Names its source"] }], {
    [`${SKILL}/SKILL.md`]: SKILL_TEXT.replace("\n---", "\ndisable-model-invocation: true\n---"),
  });
  const [{ commands, notes }] = exportIn(root, "--format", "json").json.exports;
  expect(commands.without).toMatch(/--resume-trajectory --ve 'ANTHROPIC_API_KEY=\$\{ANTHROPIC_API_KEY\}'$/);
  expect(commands.with).toContain("--extra-instruction 'Read /runtime/skills/tide-table/SKILL.md first");
  expect(notes.join()).toContain("no limit on turns");
  expect(textsIn(root, OUT, "tasks/dover/steps")).toEqual({
    "turn-1/instruction.md": DOVER.prompt,
    "turn-2/instruction.md": "And Hull?",
  });
});

test("the agent's image has the inputs, and nothing of the skill, the checks or the solution", () => {
  const root = exported([{ ...DOVER, files: ["evals/files/ports.csv"] }], {
    ...SOLVED,
    [`${SKILL}/evals/files/ports.csv`]: "port\n",
    [`${SKILL}/references/ports.md`]: "# Ports\n",
  });
  expect(Object.keys(textsIn(root, OUT, "skill"))).toEqual(["tide-table/SKILL.md", "tide-table/references/ports.md"]);
  expect(textsIn(root, OUT, "tasks/dover/environment")["case/files/ports.csv"]).toBe("port\n");
  for (const id of ["dover", "hull"])
    expect(JSON.stringify(textsIn(root, OUT, `tasks/${id}/environment`))).not.toContain("06:42");
  expect(JSON.stringify(textsIn(root, OUT, "tasks/hull/solution"))).toContain("06:42");
  expect(textsIn(root, OUT, "tasks/hull/tests")["case.json"]).not.toContain(root);
});

test("the export is no second skill, and no suite of the first", () => {
  const root = repoWith([DOVER], SOLVED);
  const lint = () => cli(root, ["lint", "--format", "json"]).json;
  const [before, first] = [lint(), exportIn(root, "--format", "json").json];
  expect(lint().findings).toEqual(before.findings);
  expect(exportIn(root, "--format", "json").json).toEqual(first);
});

test("each case and check that is left out is named, with the reason", () => {
  const root = repoWith([
    { ...DOVER, assertions: [...DOVER.assertions, "Reads SKILL.md", { type: "max_duration_ms", value: 900 }] },
    { id: "near-miss", prompt: "Wash with Tide?", should_trigger: false },
    { ...DOVER, id: "built", dockerfile: "Dockerfile" },
    { ...DOVER, id: "lost", files: ["evals/files/gone.csv"] },
  ]);
  const [{ tasks, notExported }] = exportIn(root, "--format", "json").json.exports;
  expect(tasks).toEqual(["dover"]);
  const { stdout } = exportIn(root);
  for (const [id, reason] of [
    ["dover", /whether the skill was used/],
    ["dover", /how long the agent took/],
    ["near-miss", /triggering/],
    ["built", /not the name of an image/],
    ["lost", /gone\.csv/],
  ] as const) {
    expect(notExported).toContainEqual(expect.objectContaining({ case: id, reason: expect.stringMatching(reason) }));
    expect(stdout).toMatch(new RegExp(`${reason.source}.*\\n +${id}`));
  }
  expect(exportIn(root, "--image", "python:3.13", "--format", "json").json.exports[0].tasks).toEqual([
    "dover",
    "built",
  ]);
  expect(textsIn(root, OUT, "tasks/built/environment").Dockerfile).toMatch(/^FROM python:3.13\n/);
});

test("a suite's text is in no Dockerfile or script of ours, and cannot add to the TOML", () => {
  const text = 'x"\n[agent]\nuser = "MARK"\nRUN echo $(MARK) \'';
  const root = repoWith([
    {
      ...DOVER,
      id: text,
      prompt: `# Canary Wharf\n${text}`,
      setup: ["echo '$(MARK)' >a"],
      files: [{ path: "$(MARK) a'.txt", content: text }],
    },
    { ...DOVER, id: "image", docker_image: "debian\nRUN MARK" },
  ]);
  const [{ tasks }] = exportIn(root, "--format", "json").json.exports;
  expect(tasks).toHaveLength(1);
  const files = textsIn(root, OUT, "tasks", tasks[0]);
  const code = Object.keys(files).filter((name) => /Dockerfile$|\.sh$/.test(name));
  expect(code).toHaveLength(4);
  for (const name of code) expect(files[name]).not.toContain("MARK");
  expect(parse(files["task.toml"] as string).agent).toEqual({ timeout_sec: 600 });
  expect(files["instruction.md"]).toBe(`\n# Canary Wharf\n${text}`);
});

test("exporting again replaces its own files, and leaves the jobs", () => {
  const root = exported([DOVER, { ...DOVER, id: "old", prompt: "And tomorrow?" }]);
  writeFiles(root, {
    [`${OUT}/jobs/one/note.txt`]: "mine",
    [`${SKILL}/evals/evals.json`]: JSON.stringify({ evals: [{ ...DOVER, prompt: "And at noon?" }] }),
  });
  expect(exportIn(root).status).toBe(0);
  expect(fs.readdirSync(path.join(root, OUT, "tasks"))).toEqual(["dover"]);
  expect(textsIn(root, OUT)).toMatchObject({
    "jobs/one/note.txt": "mine",
    "tasks/dover/instruction.md": "And at noon?",
  });
});

test("it changes nothing where it would replace a file that it did not write, or that was edited", () => {
  const root = exported([DOVER]);
  writeFiles(root, { [`${OUT}/tasks/dover/environment/Dockerfile`]: "FROM mine\n", "other/.gitignore": "mine\n" });
  for (const [folder, name] of [
    [OUT, "tasks/dover/environment/Dockerfile"],
    ["other", ".gitignore"],
  ] as const) {
    const before = textsIn(root, folder);
    expect(exportIn(root, SKILL, "--out", folder)).toMatchObject({ status: 2, stderr: expect.stringContaining(name) });
    expect(textsIn(root, folder)).toEqual(before);
  }
});

test("git ignores the jobs' logs, and none of the author's files beside them", () => {
  const root = exported([DOVER]);
  const logs = ["jobs/one/job.log", "jobs/one/dover/agent/trajectory.json", "jobs/one/dover/artifacts/a.txt"];
  const paths = [...logs, "jobs/one/dover/result.json", "agent/main.py", "notes.log"];
  const options = { cwd: path.join(root, OUT), encoding: "utf8", stdio: "pipe" } as const;
  execFileSync("git", ["init"], options);
  expect(
    execFileSync("git", ["check-ignore", ...paths], options)
      .trim()
      .split("\n"),
  ).toEqual(logs);
  expect(exportIn(root, "--out", `${OUT}/.gitignore`).stderr).toContain("it is a file");
});

test("it writes through no link, and not into the skill", () => {
  const elsewhere = tempTree();
  for (const link of [`${OUT}/tasks`, OUT, path.dirname(OUT)])
    expect(exportIn(repoWith([DOVER], { [link]: { symlink: elsewhere } }), SKILL).status).toBe(2);
  expect(fs.readdirSync(elsewhere)).toEqual([]);
  expect(exportIn(repoWith([DOVER]), "--out", `${SKILL}/evals/harbor`).stderr).toContain("inside the skill");
});

test("several skills get a folder each, and one's export is not written over by another's", () => {
  const root = repoWith([DOVER], {
    "skills/moon/SKILL.md": SKILL_TEXT.replace("tide-table", "moon"),
    "skills/moon/evals/evals.json": JSON.stringify({ evals: [DOVER] }),
  });
  expect(exportIn(root, "--out", "out").status).toBe(0);
  expect(fs.readdirSync(path.join(root, "out"))).toEqual(["moon", "tide-table"]);
  expect(exportIn(root, SKILL, "--out", "out/moon").stderr).toContain("another skill");
});

test("bad usage, no task and a broken suite exit 2", () => {
  const root = repoWith([]);
  expect(exportIn(root)).toMatchObject({ status: 2 });
  expect(fs.existsSync(path.join(root, OUT))).toBe(false);
  expect(cli(root, ["evals", "export"]).status).toBe(2);
  expect(exportIn(root, "--image", "a b").stderr).toContain("--image takes");
  expect(exportIn(repoWith([], { [`${SKILL}/evals/evals.json`]: '{"evals": [' })).stderr).toContain("has a fault");
});
