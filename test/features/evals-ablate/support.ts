import { ablate } from "../../../src/features/evals-ablate/ablate.ts";
import { subjectOf } from "../../../src/features/evals-ablate/plan.ts";
import { projectOf, skillMd } from "../../support/skills.ts";

export const NEEDED = "## Times\n\nGive each high water as 07:15 UTC.\n";
export const INERT = "## General advice\n\nWrite clean code. Be thorough and careful. Follow best practices.\n";
export const UNTESTED = "## Printing\n\nWhen the user wants a poster, lay it out on A3 paper.\n";
export const bodyOf = (...sections) => ["# Tide table\n", ...sections].join("\n");
export const PLANTED = bodyOf(NEEDED, INERT, UNTESTED);

export async function subjectFor(body, files = {}) {
  const project = await projectOf({ "tide-table/SKILL.md": skillMd({ body }), ...files });
  return subjectOf(project, project.open(project.discover(["."]).locations[0]));
}

export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export interface World {
  readonly cases?: number;
  readonly checks?: number;
  readonly seed?: number;
  /** That a check of a case passes with this text of the skill, which is empty if there is none or it did not load. */
  chance(text: string, one: number, check: number): number;
  /** That the skill loads. Without it, the agent writes no trace. */
  readonly loads?: number;
  /** That a run is lost. */
  readonly outages?: number;
  readonly asks?: string;
  says?(text: string): string;
  readonly did?: string;
}

/** A noisy agent, in process. Like the real lab, it keeps the runs of each stage and text. */
export function simulatedLab(whole, world: World) {
  const { cases = 5, checks = 1, seed = 0, loads, outages = 0, asks = "When is high water at Dover? 07:15" } = world;
  const random = seeded(seed);
  const kept = new Map();
  const runOnce = (text, one) => {
    lab.runs++;
    const loaded = text !== undefined && random() < (loads ?? 1);
    const seen = loaded ? text : "";
    // Half the time a run's checks share one draw, so that they pass and fail together.
    const shared = random() < 0.5 ? random() : undefined;
    const marks = new Map(
      Array.from({ length: checks }, (_, at) => [
        `check ${at}`,
        Number((shared ?? random()) < world.chance(seen, one, at)),
      ]),
    );
    const score = [...marks.values()].reduce((a, b) => a + b) / checks;
    const traced = loads !== undefined;
    const trace = { traced, loaded: traced && loaded, said: world.says?.(seen) ?? "", did: world.did ?? "" };
    const run = { case: `${one}`, arm: "with", score, passed: score === 1, checks, assertions: [], marks, ...trace };
    return random() < outages ? undefined : run;
  };
  const runsOf = (stage, text, one, trials) => {
    const key = `${stage} ${one} ${text}`;
    const runs = kept.get(key) ?? [];
    while (runs.length < trials) runs.push(runOnce(text, one));
    kept.set(key, runs);
    return runs.slice(0, trials).filter(Boolean);
  };
  const lab = {
    runs: 0,
    whyStopped: () => undefined,
    run: async ({ stage, text, trials, cases: chosen = undefined }) =>
      Array.from({ length: cases }, (_, one) => one)
        .filter((one) => chosen?.includes(`${one}`) ?? true)
        .map((one) => ({
          case: `${one}`,
          asks,
          ours: runsOf(stage, text, one, trials),
          theirs: runsOf(stage, whole, one, trials),
        })),
  };
  return lab;
}

/** `trials` of null stops when the answer is clear. */
export async function simulate(subject, world: World, trials: number | null = 5) {
  const lab = simulatedLab(subject.skill.entry.text, world);
  const found = await ablate(lab, subject, trials ?? undefined);
  const byTitle = (key) => Object.fromEntries([...found.verdicts].map(([{ title }, verdict]) => [title, verdict[key]]));
  return { ...found, decisions: byTitle("decision"), reasons: byTitle("reason"), runs: lab.runs };
}

/** Passes just when the skill gives the time. */
export const needsTimes = (text) => Number(text.includes("07:15"));

/** Passes `steadiness` of the checks, and `drop` fewer in the first `reach` cases without the needed section. */
export const noisy =
  (drop, reach, steadiness = 0.95) =>
  (text, one) =>
    text === "" ? 0.2 : steadiness - (one < reach && !needsTimes(text) ? drop : 0);

/** How often the planted skill's needed section is called removable, how often its inert one is, and the mean runs. */
export async function rates(world: World, trials: number | null, seeds: number) {
  const subject = { ...(await subjectFor(PLANTED)), guard: () => undefined };
  const counts = { lost: 0, found: 0, runs: 0 };
  for (let seed = 0; seed < seeds; seed++) {
    const { decisions, runs } = await simulate(subject, { ...world, seed }, trials);
    counts.lost += Number(decisions.Times === "removable");
    counts.found += Number(decisions["General advice"] === "removable");
    counts.runs += runs;
  }
  return { lost: counts.lost / seeds, found: counts.found / seeds, runs: counts.runs / seeds };
}
