import { isManualOnly } from "../../analysis/hosts/summary.ts";
import { caseHash, hashOf } from "../../analysis/suites/runnable/case-hashes.ts";
import type { TriggerCase } from "../../analysis/suites/runnable/types.ts";
import { UsageError } from "../../base/errors.ts";
import { listOf, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Skill } from "../../skill/skill.ts";
import type { Agent } from "../evals-run/agents/agent.ts";
import { planExperiments } from "../evals-run/experiment.ts";
import { hasCases } from "../evals-run/plan/cases.ts";
import type { SkillPlan } from "../evals-run/plan/plan.ts";
import { canResume, experimentFolder } from "../evals-run/record/experiment-folder.ts";
import { type RunSettings, TRIGGER_TRIALS } from "../evals-run/settings.ts";
import { withDescription } from "./rewrite.ts";
import { type Sets, type Split, splitPrompts, whyTooFew } from "./split.ts";
import { KIND, savedState, type TuneState } from "./state.ts";
import type { Setting } from "./vet.ts";

const DEFAULTS = { seed: 1, trials: TRIGGER_TRIALS, rounds: 2, proposals: 3 };
const CHOICES = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
const ADD_PROMPTS =
  "Ten that should load it and ten near misses are a fair start; `skill-doctor evals init` drafts some.";

export interface TuneSettings extends RunSettings {
  readonly seed?: number | undefined;
  readonly rounds?: number | undefined;
  readonly proposals?: number | undefined;
  readonly allowUnconfirmed?: boolean | undefined;
}

export interface TunePlan {
  readonly setting: Setting;
  readonly run: SkillPlan;
  readonly split: Split;
  readonly state: TuneState;
  readonly folder: string;
  readonly resumes: boolean;
  readonly notes: readonly string[];
}

/** A change to one description moves its siblings' results, so skills are tuned one at a time. */
function onlyPlan(project: Project, skills: readonly Skill[], agent: Agent, settings: RunSettings): SkillPlan {
  const { plans, failures } = planExperiments(project, skills, [agent], { ...settings, only: "triggers" });
  if (failures[0]) throw new UsageError(failures[0]);
  const [plan, ...others] = plans.filter(hasCases);
  if (plan && others.length > 0) {
    const names = [plan, ...others].map(({ skill }) => project.show(skill.dir));
    throw new UsageError(`Name one skill to tune. ${listOf(names, "and", 5)} have trigger prompts.`);
  }
  if (plan) return plan;
  if (skills.length > 0 && skills.every(isManualOnly)) {
    throw new UsageError("Only a person can invoke the skill, so its description triggers nothing.");
  }
  const [reason] = plans.flatMap(({ cases }) => cases.notRun.map((one) => one.reason));
  throw new UsageError(
    reason ? `No trigger prompt can run, as ${reason}.` : `There are no trigger prompts to tune on. ${ADD_PROMPTS}`,
  );
}

/** Throws if the prompts are too few to tell anything. Says so if they are, and the user will have it run anyway. */
export function requireEnough(sets: Sets, { allowUnconfirmed }: TuneSettings): string | undefined {
  const why = whyTooFew(sets);
  if (why === undefined) return undefined;
  const sentence = `The prompts are too few to confirm a gain: ${why}.`;
  const canRun = sets.choose.length > 0 && sets.confirm.length > 0;
  if (allowUnconfirmed && canRun) return sentence;
  throw new UsageError(`${sentence} ${ADD_PROMPTS}${canRun ? " --allow-unconfirmed goes on with these." : ""}`);
}

function hashOfSets(skill: Skill, { choose, confirm }: Sets): string {
  const hashes = (cases: readonly TriggerCase[]): string[] => cases.map((one) => caseHash(skill, one)).sort();
  return hashOf([hashes(choose), hashes(confirm)]);
}

/** Starts nothing. Throws a `UsageError` for whatever can be known to make the search pointless. */
export function planTuning(project: Project, skills: readonly Skill[], agent: Agent, given: TuneSettings): TunePlan {
  const run = onlyPlan(project, skills, agent, given);
  const { skill, cases } = run;
  if (!withDescription(project, skill, "Another description.")) {
    const path = project.show(skill.entry.path);
    throw new UsageError(
      `${path} needs valid frontmatter, with a description of its own. \`skill-doctor lint\` says more.`,
    );
  }
  const folder = experimentFolder(run, KIND);
  const saved = savedState(folder);
  // With other sets, a prompt that the model has seen could be among those held back.
  const hasSameSets = saved?.setsHash === hashOfSets(skill, splitPrompts(cases.triggers, saved?.seed ?? 0));
  const kept = given.resume && hasSameSets && !saved?.untraced && canResume(run, KIND) ? saved : undefined;
  const changed = kept && CHOICES.find((name) => (given[name] ?? kept[name]) !== kept[name]);
  if (kept && changed) {
    throw new UsageError(
      `The saved search has --${changed} ${kept[changed]}. Changing that after seeing results would bias them, so keep it or drop --resume.`,
    );
  }

  const seed = kept?.seed ?? given.seed ?? DEFAULTS.seed;
  const split = splitPrompts(cases.triggers, seed);
  const tooFew = requireEnough(split, given);
  const setsHash = hashOfSets(skill, split);
  const state: TuneState = kept ?? {
    version: 1,
    seed,
    trials: given.trials ?? DEFAULTS.trials,
    rounds: given.rounds ?? DEFAULTS.rounds,
    proposals: given.proposals ?? DEFAULTS.proposals,
    setsHash,
    earlierTests: saved?.setsHash === setsHash ? saved.earlierTests + Number(saved.chosen !== undefined) : 0,
    answers: [],
  };
  const notes = [
    tooFew,
    given.resume &&
      saved &&
      !kept &&
      `The saved search is not resumed, as ${saved.untraced ? "its command reported no steps" : "the skill or its prompts have changed since"}.`,
    state.earlierTests > 0 &&
      `The held-back prompts have tested ${plural(state.earlierTests, "earlier winner")}. Each new try is another chance of a false gain, so add fresh prompts.`,
    ...split.notes,
  ].filter((note) => typeof note === "string");
  const siblings = run.siblings().copies.map((copy) => copy.skill);
  const setting = { project, skill, siblings, agentId: agent.id };
  return { setting, run, split, state, folder, resumes: kept !== undefined, notes };
}
