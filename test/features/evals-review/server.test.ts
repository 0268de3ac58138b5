import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { cli, tempTree } from "../../support/cli.ts";
import { has, project, RESULTS } from "../evals-run/support.ts";
import { reviewed, served } from "./support.ts";

const report = (root) => cli(root, ["evals", "report", "--format", "json"]).json.results[0];
const scoreOf = (result) => result.arms.find(({ arm }) => arm === "with").score;

test("nothing is read or written without the token, or from another site", async () => {
  const { root, exists } = reviewed();
  const { url, request } = await served(root);
  const body = { note: "Planted", seen: "" };
  const refused = await Promise.all([
    request("/"),
    request(`/${"0".repeat(32)}/`),
    request("", { headers: { host: `tides.example:${url.port}` } }),
    request("", { headers: { origin: "http://tides.example" } }),
    request("change", { body }),
    request("change", { body, headers: { origin: "null" } }),
    request("change", { body, headers: { origin: "http://127.0.0.1:1" } }),
    request("change", { body, headers: { host: "tides.example", origin: "http://tides.example" } }),
  ]);
  expect(refused.map(({ status }) => status)).toEqual(Array(8).fill(403));
  expect(exists(`${RESULTS}/feedback.json`)).toBe(false);
  const { status, headers } = await request("");
  expect([url.hostname, status, headers["x-content-type-options"]]).toEqual(["127.0.0.1", 200, "nosniff"]);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'(?!.*unsafe).*frame-ancestors 'none'/);
  const taken = cli(root, ["evals", "review", "--port", url.port]);
  expect([taken.status, taken.stderr]).toEqual([2, expect.stringContaining("it is in use")]);
});

test.skipIf(process.platform === "win32")("no link or recorded path leads out of the results", async () => {
  const one = reviewed({ more: `fs.writeFileSync("a.txt", "Tides");` });
  const outside = tempTree({ "a.txt": "PRIVATE" });
  const run = (id, side) => `${RESULTS}/eval-${id}/${side}/run-1`;
  const relink = (file, to) => {
    fs.rmSync(path.join(one.root, file), { recursive: true });
    fs.symlinkSync(to, path.join(one.root, file));
  };
  relink(`${run(1, "with_skill")}/outputs/a.txt`, path.join(outside, "a.txt"));
  relink(`${run(1, "without_skill")}/outputs`, outside);
  const file = `${run(2, "with_skill")}/trial.json`;
  const climb = path.relative(path.join(one.root, run(2, "with_skill"), "outputs"), path.join(outside, "a.txt"));
  one.write({ [file]: one.read(file).replace('"a.txt"', JSON.stringify(climb)) });

  const { request } = await served(one.root);
  const saved = async (id, side) => (await request(`save?case=${id}&side=${side}&file=0`)).status;
  expect([await saved(1, 0), await saved(1, 1), await saved(2, 0), await saved(2, 1)]).toEqual([404, 404, 404, 200]);
  for (const id of [1, 2]) expect((await request(`?case=${id}`)).text).not.toContain("PRIVATE");
});

test("an overruled grade counts, is marked, survives grading, and can be undone", async () => {
  const { root, read, json, grade } = reviewed();
  const files = ["summary.json", "benchmark.json", "eval-2/with_skill/run-1/grading.json"];
  const before = files.map((file) => json(`${RESULTS}/${file}`));
  const { change } = await served(root);
  expect((await change("case=2&run=1", { side: 0, check: 0, ruling: "pass" })).status).toBe(200);
  for (const result of [report(root), grade("--afresh").result])
    expect([scoreOf(result), result.notes]).toEqual([1, ["A person overruled 1 grade, in case 2."]]);
  expect(read(`${RESULTS}/${files[2]}`)).toContain("A person decided this.");
  expect(json(`${RESULTS}/benchmark.json`).run_summary.with_skill.pass_rate.mean).toBe(1);

  await change("case=2&run=1", { side: 0, check: 0, undo: true });
  expect(files.map((file) => json(`${RESULTS}/${file}`))).toEqual(before);
});

test("an overruled grade outlasts a resumed run, and lapses when its check changes", async () => {
  const { root, run, grade, cases, setCases } = reviewed();
  await (await served(root)).change("case=2&run=1", { side: 0, check: 0, ruling: "pass" });
  expect(scoreOf(run("--resume", "--trials", "2").result)).toBe(0.75);
  setCases([cases[0], { ...cases[1], assertions: [has("metres")] }]);
  const { result } = grade();
  expect([scoreOf(result), result.notes]).toEqual([0.5, []]);
});

test("a case that has changed is shown as it was graded, and an overruling elsewhere leaves it alone", async () => {
  const { root, cases, setCases } = reviewed();
  setCases([{ ...cases[0], assertions: [has("metres")] }, cases[1]]);
  const { request, change } = await served(root);
  expect((await request("?case=1")).text).toMatch(/has changed since it was graded.*07:15/s);
  expect((await change("case=1&run=1", { side: 0, check: 0, ruling: "fail" })).status).toBe(409);
  await change("case=2&run=1", { side: 0, check: 0, ruling: "pass" });
  expect(scoreOf(report(root))).toBe(1);
});

test("blind, the server sends nothing that tells the sides apart until one is chosen", async () => {
  const more = `
    if (skill) say(" I used the tide-table skill, from " + skillFile + " and references/ports.md");
    fs.writeFileSync("log.txt", skill ? "ran .agents/skills/tide-table/tides.py" : "ran tides.py");`;
  const { root, json, write } = reviewed({ more });
  write({ "skills/tide-table/references/ports.md": "Ports vary.\n" });
  const { request, change } = await served(root, "--blind");
  const { text } = await request("");
  const shown = text.slice(text.indexOf("<main"), text.indexOf("</main>"));
  expect(shown).toContain("Case 1");
  expect(shown).not.toMatch(/skill|tide-table|references|\.agents|with|loaded|score|pass|fail/i);
  for (const side of [0, 1]) expect((await request(`save?case=1&side=${side}&file=0`)).text).toBe("ran tides.py");
  expect((await change("case=1&run=1", { side: 0, check: 0, ruling: "fail" })).status).toBe(409);

  const prefers = Number(shown.indexOf("No idea") < shown.indexOf("07:15"));
  await change("case=1&run=1", { prefers });
  expect((await request("?case=1")).text).toContain("You preferred: With the skill");
  expect((await change("case=1&run=1", { prefers: "tie" })).status).toBe(409);
  expect(json(`${RESULTS}/feedback.json`).preferences).toMatchObject([{ case: "1", trial: 1, prefers: "with" }]);
  expect((await request("?case=2")).text).not.toContain("With the skill");
});

test("what cannot be reviewed is said", () => {
  const says = (root, ...flags) => cli(root, ["evals", "review", ...flags]).stderr;
  expect(says(project().root)).toContain("There are no saved runs");
  const { root } = reviewed({ flags: ["--against", "none"] });
  expect(says(root, "--iteration", "7")).toContain("There is no iteration 7");
  expect(says(root, "--blind")).toContain("each of two sides");
  expect(says(root, "--dry-run")).toContain("--dry-run needs a judge");
  fs.rmSync(path.join(root, RESULTS, "run.json"));
  expect(says(root)).toContain("has only its summary here");
});
