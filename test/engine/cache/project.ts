import { execFileSync } from "node:child_process";
import { tracer } from "../../../src/engine/cache/record.ts";
import { flattened } from "../../../src/engine/cache/storable.ts";
import { check, select } from "../../../src/engine/run.ts";
import { tempTree } from "../../support/cli.ts";
import { BODY, DESCRIPTION, skillMd } from "../../support/skills.ts";

export const json = (value) => JSON.stringify(value, null, 2);
export const linking = (name, more = "") =>
  skillMd({
    name,
    description: `${DESCRIPTION} Also ${name}.`,
    body: `${BODY}\nRead [the guide](references/guide.md#ports), [notes](../../notes.md) and \`.env.local\`.\n\nRun \`./scripts/run.sh\`, then use the kit:beta skill.\n${more}`,
  });
export const suite = (name) =>
  json({ skill_name: name, evals: [{ id: 1, prompt: "When is high water?", expectations: ["Names a time"] }] });
const grading = (passed) => json({ expectations: [{ text: "Names a time", passed, evidence: "So it says" }] });

/** Skills that share a plugin, its evals and results, a `.gitignore` and git's index, and two copies of one more. */
export const FILES = {
  ".gitignore": "*.local\n",
  ".claude/skills/mirror/SKILL.md": skillMd({ name: "mirror" }),
  ".codex/skills/mirror/SKILL.md": skillMd({ name: "mirror", body: BODY.replace("four", "two") }),
  ".claude-plugin/marketplace.json": json({
    name: "shop",
    owner: { name: "Us" },
    plugins: [{ name: "kit", source: "./kit" }],
  }),
  "kit/.claude-plugin/plugin.json": json({ name: "kit" }),
  "kit/agents/pilot.md": "---\nname: pilot\ndescription: Steers.\n---\n\nUse the kit:gamma skill.\n",
  "kit/notes.md": "# Notes\n",
  "kit/evals/results/aggregate-result.json": json({ cases: [] }),
  "tests/kit/evals.json": suite("beta"),
  "kit/skills/alpha/evals/evals.json": suite("alpha"),
  "kit/skills/alpha-workspace/iteration-1/eval-1/with_skill/grading.json": grading(true),
  "kit/skills/alpha-workspace/iteration-2/eval-1/with_skill/grading.json": grading(false),
  ...Object.fromEntries(
    ["alpha", "beta", "gamma"].flatMap((name) => [
      [`kit/skills/${name}/SKILL.md`, linking(name)],
      [`kit/skills/${name}/references/guide.md`, "# Guide\n\n## Ports\n\nDover.\n"],
      [`kit/skills/${name}/references/shared.md`, "../../../notes.md"],
      [`kit/skills/${name}/scripts/run.sh`, { content: "#!/bin/sh\necho tide\n", executable: true }],
      [`kit/skills/${name}/aux.local`, "A name that Windows keeps.\n"],
    ]),
  ),
};

export function git(root, ...args) {
  return execFileSync("git", args, { cwd: root, stdio: "pipe" }).toString();
}

export const hasGit = (() => {
  try {
    return git(".", "--version") !== "";
  } catch {
    return false;
  }
})();

export function checkout(files: object = FILES) {
  const root = tempTree(files);
  if (hasGit)
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
    ])
      git(root, ...args);
  return root;
}

/** The report as JSON would carry it, and how many skills the rules ran on. */
export async function lint(cwd, cache?: string, { paths = [] as string[], jobs = 1, ...options } = {}) {
  const { project, selection } = await select({ cwd, allowNone: true, ...options }, paths);
  const tally = { checked: 0 };
  const describe = () => {
    tally.checked++;
    return {};
  };
  const report = await check(project, selection, { cache, jobs, describe: jobs > 1 ? undefined : describe });
  return { report: JSON.parse(JSON.stringify(report)), checked: tally.checked, skills: selection.locations.length };
}

/** What a skill's check sees alone, and is not known to depend on after the other skills were checked. */
export async function lostReads(cwd) {
  const { project, selection } = await select({ cwd, allowNone: true }, []);
  const together = tracer(project);
  for (const location of selection.locations) together(location);
  return selection.locations.flatMap((location) => {
    const known = new Set(flattened(together(location).trace));
    return flattened(tracer(project)(location).trace).filter((seen) => !known.has(seen));
  });
}
