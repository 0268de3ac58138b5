import { cli } from "../../support/cli.ts";
import { has, project, SKILL, scripted } from "../evals-run/support.ts";

export const ENTRY = `${SKILL}/SKILL.md`;
export const STEP = "2. Reply with the next four tides.";
export const RULE = "3. Name the time zone.";
export const adding = (line) => ({
  summary: "No zone was named.",
  edits: [{ file: "SKILL.md", find: STEP, replace: `${STEP}\n${line}` }],
});

const CASES = [
  { id: 1, prompt: "When is high water at Dover?", assertions: [has("07:15"), has("UTC")] },
  { id: 2, prompt: "When is high water at Leith?", assertions: [has("UTC")] },
];
/** Names the zone only if the skill says to. */
export const OBEDIENT = `if (skill) emit({ type: "skill", name: "tide-table" });
say("It is 07:15" + (skill?.includes("time zone") ? " UTC." : "."));`;

/** A skill that has been run once, and a model that gives the `answers` in turn, and then the last again. */
export function failed(answers = [adding(RULE)] as unknown[], options = {}) {
  const one = project({ cases: CASES, agent: OBEDIENT, ...options });
  one.run("--trials", "1", "--against", "none");
  const model = scripted(`const all = ${JSON.stringify(answers)}; say(all[call] ?? all.at(-1));`);
  const bare = (...more) => cli(one.root, ["evals", "improve", ...more]);
  return { ...one, model, bare, improve: (...more) => bare("--llm-command", model.command, "--yes", ...more) };
}
