import { observeTraces } from "../../../../src/analysis/results/traces/observe.ts";
import { runnableCases } from "../../../../src/analysis/suites/runnable/cases.ts";
import { caseHash, skillHash, suiteHash } from "../../../../src/analysis/suites/runnable/hashes.ts";
import { clonedFiles } from "../../../../src/analysis/suites/runnable/installed.ts";
import { helpersIn, sharedHelpers } from "../../../../src/features/evals-run/record/helpers.ts";
import { readingIn } from "../../../../src/features/evals-run/record/reading.ts";
import { skillUseIn } from "../../../../src/features/evals-run/skill-use.ts";
import { skillMd } from "../../../support/skills.ts";
import { SUMMARY } from "../summaries.ts";
import { act, seeded } from "./agent.mjs";

export const PORTS = ["Dover", "Whitby", "the Scottish port of Oban", "Poole", "Hull", "Cowes", "Rye", "Looe"];

const BODY = `# Tide table

Heights are measured as references/datum.md says.
Lay the table out as in references/layout.md.
Summer time is in references/shifts.md.
For a Scottish port, read references/scotland.md.
If the user asks about currents, read references/currents.md.
Write a script to find the peak.

See references/history.md for background.
`;

export function skillFiles(ports, body = BODY) {
  const pages = ["datum", "layout", "shifts", "scotland", "currents", "history"];
  const evals = ports.map((port) => ({
    id: port.split(" ").at(-1).toLowerCase(),
    prompt: `When is high water at ${port}?`,
    assertions: [{ type: "contains", value: "07:15" }],
  }));
  return {
    "skills/tide-table/SKILL.md": skillMd({ body }),
    "skills/tide-table/evals/evals.json": JSON.stringify({ evals }),
    ...Object.fromEntries(pages.map((page) => [`skills/tide-table/references/${page}.md`, "Some facts.\n"])),
  };
}

/** A fresh summary of `skill`, in which `runsOf` gives each case's runs. */
export function summaryOf(skill, runsOf, rest = {}) {
  return {
    ...SUMMARY,
    skill: { name: "tide-table", hash: skillHash(skill), suiteHash: suiteHash(skill) },
    files: clonedFiles(skill).filter((path) => path !== "SKILL.md"),
    tasks: runnableCases(skill).tasks.map((task) => ({
      id: task.id,
      hash: caseHash(skill, task),
      checks: [{ text: "Gives the time" }],
      runs: runsOf(task).map(({ passed = true, ...run }, at) => ({
        ...{ arm: "with", trial: at + 1, loaded: true, passed, score: Number(passed), verdicts: passed ? "p" : "f" },
        ...run,
      })),
    })),
    ...rest,
  };
}

/** One seeded iteration, through the code that reads a trace for the summary. */
export function observed(skill, faults, trials, seed) {
  const random = seeded(`${JSON.stringify(faults)} ${trials} ${seed}`);
  const files = clonedFiles(skill);
  const helpers = new Map();
  const runOf = (task, hasSkill) => {
    const { events: all, files: left, answer } = act(task.prompts[0], hasSkill, faults, random);
    const events = all.slice(0, -1);
    const { loaded, reads } = skillUseIn(events, { skill, name: "tide-table", paths: files });
    const names = [];
    helpers.set(names, helpersIn({ events, task, files, left: new Map(Object.entries(left)), showsWrites: false }));
    const reading = readingIn(events, reads, { name: "tide-table", files });
    const [arm, passed, tokens] = [hasSkill ? "with" : "without", answer.includes("07:15"), all.at(-1).inputTokens];
    return { arm, passed, tokens, loaded, reads, ...reading, helpers: names };
  };
  const summary = summaryOf(skill, (task) => Array.from({ length: 2 * trials }, (_, at) => runOf(task, at < trials)));
  for (const [names, shared] of sharedHelpers(helpers)) names.push(...shared);
  return observeTraces(summary, skill);
}
