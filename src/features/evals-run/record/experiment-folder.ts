import fs from "node:fs";
import * as z from "zod/mini";
import { caseHash, hashOf, inputHash } from "../../../analysis/suites/runnable/case-hashes.ts";
import { attempt, UsageError } from "../../../base/errors.ts";
import { RUN_MARK } from "../../../base/process/run.ts";
import { child } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { RunContext } from "../context.ts";
import type { SkillPlan } from "../plan/plan.ts";
import type { Ledger } from "../schedule.ts";
import { listBelow, lstat, makeFolder, vacate } from "../workspace/files.ts";
import { clearAfter } from "../workspace/leftovers.ts";
import { readJson, resultsHome } from "./iterations.ts";
import { Store } from "./store.ts";

/** Discovery, the gate and the installed copy all pass over a workspace's `skill-snapshot*`, as skill-creator writes one. */
const HOME = "skill-snapshots";
const STATE = "experiment.json";

const state = z.object({
  version: z.literal(1),
  /** Of what every run shares: the skill that is varied, and how the agent is asked. */
  hash: z.string(),
  /** The process that is at work on it, or was when it crashed. */
  owner: z.optional(z.object({ pid: z.int().check(z.gt(0)), mark: z.uuid() })),
});

function pathOf({ agent }: SkillPlan, kind: string): string {
  return `${HOME}/${[kind, agent.id, agent.model?.replace(/[^\w.-]+/g, "-")].filter(Boolean).join("-")}`;
}

function hashOfPlan({ copy, agent, state }: SkillPlan): string {
  return hashOf([copy.hash, agent.model ?? "", state.forceLoad]);
}

export function experimentFolder(plan: SkillPlan, kind: string): string {
  return child(resultsHome(plan.skill), pathOf(plan, kind));
}

/** Whether the folder holds runs of this very skill, which `--resume` would keep. */
export function canResume(plan: SkillPlan, kind: string): boolean {
  return state.safeParse(readJson(experimentFolder(plan, kind), STATE)).data?.hash === hashOfPlan(plan);
}

/** How many runs the folder holds, with a result or without. */
export function savedRuns(plan: SkillPlan, kind: string): number {
  const { files } = listBelow(experimentFolder(plan, kind), (name) => name === "outputs", []);
  return [...files.keys()].filter((path) => path.endsWith("/trial.json")).length;
}

/** Takes the folder for this process, and empties it unless it is resumed. `release` gives it up. */
export function claimFolder(context: RunContext, plan: SkillPlan, kind: string): { store: Store; release(): void } {
  const home = resultsHome(plan.skill);
  if (lstat(home)?.isDirectory() === false)
    throw new UsageError(`${home} is where results go, and is not a real folder.`);
  const folder = experimentFolder(plan, kind);
  const owner = state.safeParse(readJson(folder, STATE)).data?.owner;
  if (owner && owner.pid !== process.pid) {
    if (attempt(() => process.kill(owner.pid, 0)))
      throw new UsageError(`Process ${owner.pid} is still at work on ${folder}.`);
    clearAfter(owner.mark, context.site.parent);
  }
  const keeps = context.settings.resume && canResume(plan, kind);
  fs.mkdirSync(home, { recursive: true });
  new Store(home, String).write(
    `${HOME}/.gitignore`,
    "# Runs of trial versions of the skill. None is for committing.\n*\n",
  );
  if (!keeps) vacate(home, pathOf(plan, kind));
  const store = new Store(makeFolder(home, pathOf(plan, kind)), context.redact);
  const saved = { version: 1, hash: hashOfPlan(plan) };
  store.writeJson(STATE, { ...saved, owner: { pid: process.pid, mark: RUN_MARK } });
  return { store, release: () => store.writeJson(STATE, saved) };
}

/** It writes no `grading.json` and no summary, so no reader of results takes its runs for the skill's. */
export function plainLedger(store: Store, skill: Skill, arm: "with" | "without"): Ledger {
  const hashes = new Map<object, ReturnType<Ledger["hashesOf"]>>();
  const hashesOf: Ledger["hashesOf"] = (one) => {
    const known = hashes.get(one) ?? { input: inputHash(skill, one), whole: caseHash(skill, one) };
    hashes.set(one, known);
    return known;
  };
  return {
    store,
    hashesOf,
    trialsOf: (one) => store.trials({ id: one.id, arm: "checks" in one ? arm : undefined }, hashesOf(one).input),
    saveGraded: (_, trial) => store.save(trial),
  };
}
