import type { TriggerCase } from "../../analysis/suites/runnable/types.ts";
import { plural } from "../../base/text/wording.ts";
import { ASSUMED_USD, outlinePlans, type PlanOutline } from "../evals-run/plan/outline.ts";
import { readJson } from "../evals-run/record/iterations.ts";
import { savedTrial } from "../evals-run/record/trial.ts";
import { listBelow } from "../evals-run/workspace/files.ts";
import type { TunePlan, TuneSettings } from "./plan.ts";
import { FEWEST_TO_CONFIRM } from "./scores.ts";
import { whyTooFew } from "./split.ts";

/** Under this, most gains that an author would want cannot be told from chance. */
const FEW_HELD_BACK = 10;

function keptRuns({ folder, resumes }: TunePlan): number {
  const paths = resumes ? [...listBelow(folder, () => false, []).files.keys()] : [];
  return paths
    .flatMap((path) => savedTrial.safeParse(readJson(folder, path)).data ?? [])
    .filter(({ error }) => error === undefined).length;
}

function describeSet(cases: readonly TriggerCase[]): string {
  const wanted = cases.filter(({ shouldFire }) => shouldFire).length;
  return `${plural(cases.length, "prompt")} (${wanted} should load it, ${cases.length - wanted} should not)`;
}

function* notesOn({ split, state, run }: TunePlan, proposer: string): Generator<string> {
  const { choose, confirm, declared } = split;
  const dealt = `seed ${state.seed}`;
  const source =
    declared === choose.length + confirm.length ? "the suite" : declared > 0 ? `the suite and ${dealt}` : dealt;
  yield `Chooses on ${describeSet(choose)}.`;
  yield `Confirms on ${describeSet(confirm)}, which the model never sees. The split is by ${source}.`;
  if (confirm.length < FEW_HELD_BACK && !whyTooFew(split)) {
    yield `So few can confirm only a large gain: at least ${FEWEST_TO_CONFIRM} of the ${confirm.length} must improve.`;
  }
  yield `Up to ${plural(state.rounds, "round")} of ${plural(state.proposals, "proposal")}, each run ${plural(state.trials, "time")} on a prompt.`;
  yield `Each round asks ${proposer}.`;
  if (run.agent.id === "command") yield "The command must report the skills that it loads to SKILL_DOCTOR_TRACE.";
}

/** The runner's plan, with this search's runs. The fewest are those of a description that makes no error. */
export function outlineTuning(plan: TunePlan, settings: TuneSettings, proposer: string): PlanOutline {
  const { setting, run, split, state } = plan;
  const cases = { ...run.cases, triggers: [...split.choose, ...split.confirm] };
  const outline = outlinePlans(setting.project, [{ ...run, cases }], [], settings, () => proposer);
  const kept = keptRuns(plan);
  const left = (prompts: number): number => (state.finished ? 0 : Math.max(0, prompts * state.trials - kept));
  const runs = {
    least: left(split.choose.length),
    most: left(split.choose.length * (1 + state.rounds * state.proposals) + 2 * split.confirm.length),
  };
  const [whole] = outline.skills;
  const price = (end: "least" | "most"): number => (whole ? whole.usd[end] / whole.runs[end] : ASSUMED_USD[end]);
  const usd = { least: runs.least * price("least"), most: runs.most * price("most") };
  const skills = outline.skills.map((one) => ({
    ...one,
    results: setting.project.show(plan.folder),
    resumes: plan.resumes,
    trials: { least: state.trials, most: state.trials },
    runs,
    usd: { ...one.usd, ...usd },
    notes: [...notesOn(plan, proposer), ...plan.notes, ...one.notes],
  }));
  return { ...outline, skills, runs, usd };
}
