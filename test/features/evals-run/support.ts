import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cli, tempTree, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";

export const SKILL = "skills/tide-table";
export const RESULTS = "skills/tide-table-workspace/iteration-1";
export const has = (value) => ({ type: "contains", value });
export const CASES = ["Dover", "Leith", "Oban"].map((port, at) => ({
  id: at + 1,
  prompt: `When is high water at ${port}?`,
  assertions: [has("07:15")],
}));
/** Passes with the skill, and fails without. */
export const HELPED = `say(skill ? "It is 07:15." : "No idea.");`;

/** What a scripted agent or judge can use. `call` counts its starts from 0, and is exact with one job. */
const prelude = (log) => `
import fs from "node:fs";
const prompt = fs.readFileSync(0, "utf8");
const skillFile = ".agents/skills/tide-table/SKILL.md";
const skill = fs.existsSync(skillFile) ? fs.readFileSync(skillFile, "utf8") : undefined;
const LOG = ${JSON.stringify(log)};
const call = fs.existsSync(LOG) ? fs.readFileSync(LOG, "utf8").split("\\n").length - 1 : 0;
// A judge starts in the project, where other runs are being saved, so what it lists may be gone a moment later.
const listing = (tries) => { try { return fs.readdirSync(".", { recursive: true }); } catch (error) { if (tries === 1) throw error; return listing(tries - 1); } };
const files = listing(5).filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile()).map((file) => file.replaceAll("\\\\", "/")).sort();
fs.appendFileSync(LOG, JSON.stringify({ prompt, skill, files, cwd: process.cwd(), pid: process.pid }) + "\\n");
const emit = (event) => fs.appendFileSync(process.env.SKILL_DOCTOR_TRACE, JSON.stringify(event) + "\\n");
const say = (text) => fs.writeSync(1, typeof text === "string" ? text : JSON.stringify(text));
const hang = () => setInterval(() => {}, 1000);
`;

/** A script outside the project, with its command and the record of its starts. */
export function scripted(body) {
  const folder = tempTree();
  const log = path.join(folder, "log.jsonl");
  const become = (code) => fs.writeFileSync(path.join(folder, "script.mjs"), prelude(log) + code);
  become(body);
  return {
    become,
    command: `"${process.execPath}" "${path.join(folder, "script.mjs")}"`,
    calls: () =>
      fs.existsSync(log)
        ? fs
            .readFileSync(log, "utf8")
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line))
        : [],
  };
}

/** A project with one skill, its cases, and a scripted agent. */
export function project({ cases = CASES, agent: body = HELPED, files = {} } = {}) {
  const suite = (evals) => ({ [`${SKILL}/evals/evals.json`]: JSON.stringify({ evals }) });
  const root = tempTree({ [`${SKILL}/SKILL.md`]: skillMd(), ...suite(cases), ...files });
  const agent = scripted(body);
  const args = (...more) => ["evals", "run", "--agent-command", agent.command, "--yes", "--format", "json", ...more];
  const read = (file) => fs.readFileSync(path.join(root, file), "utf8");
  return {
    root,
    agent,
    args,
    read,
    json: (file) => JSON.parse(read(file)),
    exists: (file) => fs.existsSync(path.join(root, file)),
    write: (more) => writeFiles(root, more),
    setCases: (evals) => writeFiles(root, suite(evals)),
    run: (...more) => withResult(cli(root, args(...more))),
    grade: (...more) => withResult(cli(root, ["evals", "grade", "--format", "json", ...more])),
    git: (...words) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], {
        cwd: root,
        encoding: "utf8",
      }),
  };
}

/** The same, as the first commit of a repository. */
export function committed(options = {}) {
  const one = project(options);
  one.git("init", "-q");
  one.git("add", "-A");
  one.git("commit", "-qm", "Start");
  return one;
}

function withResult({ status, stdout, stderr }) {
  const results = stdout.startsWith("{") ? (JSON.parse(stdout).results ?? []) : [];
  const [result] = results;
  return { status, stdout, stderr, results, result, side: (arm) => result?.arms.find((one) => one.arm === arm) };
}

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
