import { sum } from "../../../base/text/collections.ts";
import { basename, child } from "../../../skill/paths.ts";
import type { ResultFiles } from "../files.ts";
import { type Fault, misread } from "../grade.ts";
import type { Cost, Run, Tested } from "../types.ts";
import { type Fields, fields, measured, records, textOf } from "../values.ts";
import { GRADING_FILE, type HarborGrading, harborGrading } from "./harbor-grading.ts";

type Outcome = Omit<Run, "case" | "arm"> | { readonly reason: string } | Fault;

/** One trial of a Harbor job, before it is known which side it is on. */
export interface HarborTrial {
  readonly file: string;
  readonly case: string;
  /** The agent, with its model. */
  readonly agent: string;
  /** The names of the skills that its config gave the agent. */
  readonly skills: readonly string[];
  /** The skill that its task was exported from. */
  readonly exportedFrom: string | undefined;
  /** Known if the agent was given the very copy that was exported. */
  readonly tested: Tested | undefined;
  readonly outcome: Outcome;
}

function gradingIn(files: ResultFiles, folder: string, result: Fields): HarborGrading | undefined {
  const step = textOf(records(result.step_results).at(-1)?.step_name);
  const path = child(folder, `${step ? `steps/${basename(step)}/` : ""}verifier/${GRADING_FILE}`);
  const value = files.repo.stat(path) && files.value(path);
  const { data } = harborGrading.safeParse(value);
  if (value !== undefined && !data) files.problems.push({ file: path, message: "it is broken, or of a later version" });
  return data;
}

function costIn(phases: readonly Fields[]): Cost {
  const total = (amount: (phase: Fields) => number | undefined): number | undefined =>
    measured(sum(phases.map((phase) => amount(phase) ?? 0)));
  const used = (key: string) => (phase: Fields) => measured(fields(phase.agent_result)[key]);
  const took = ({ agent_execution: times }: Fields): number | undefined =>
    measured(Date.parse(String(fields(times).finished_at)) - Date.parse(String(fields(times).started_at)), 1000);
  return {
    tokens: measured((total(used("n_input_tokens")) ?? 0) + (total(used("n_output_tokens")) ?? 0)),
    usd: total(used("cost_usd")),
    seconds: total(took),
  };
}

/** A job can shorten a task's limit, which is then not the case's own. */
function keepsLimit({ agent, agent_timeout_multiplier: own, timeout_multiplier: shared }: Fields): boolean {
  return !fields(agent).override_timeout_sec && !fields(agent).max_timeout_sec && Number(own ?? shared ?? 1) >= 1;
}

function outcomeOf(result: Fields, grading: HarborGrading | undefined): Outcome {
  const phases = [result, ...records(result.step_results)];
  const [error] = records(phases.map((phase) => phase.exception_info));
  const type = textOf(error?.exception_type);
  const { checks = [], hash } = grading ?? {};
  const common = { ...costIn(phases), hash, checks: Math.max(1, checks.length) };
  if (type === "AgentTimeoutError" && grading?.ownLimit && grading.checks && keepsLimit(fields(result.config))) {
    const evidence = "The run used up the case's own limit on time.";
    const assertions = checks.map(({ text }) => ({ text, passed: false, evidence }));
    return { ...common, score: 0, passed: false, overLimit: true, assertions };
  }
  if (grading?.error !== undefined && (!error || type === "RewardFileNotFoundError")) return { reason: grading.error };
  // Harbor grades some trials that ended in an error. What they earned says nothing of the skill.
  if (error) return { reason: [type ?? "an error", textOf(error.exception_message)].filter(Boolean).join(": ") };

  const rewards = fields(fields(result.verifier_result).rewards);
  const [only, ...others] = Object.values(rewards);
  if (only === undefined) return { reason: "it was not graded" };
  const score = rewards.reward ?? (others.length === 0 ? only : undefined);
  if (score === undefined) return { fault: 'none of its rewards is called "reward"' };
  if (typeof score !== "number" || score < 0 || score > 1) return misread("its reward", score, "a number from 0 to 1");
  const assertions = checks.flatMap(({ text, outcome, evidence }) =>
    outcome === "uncertain" ? [] : { text, passed: outcome === "pass", evidence },
  );
  return { ...common, score, passed: grading?.passed ?? score === 1, doubt: grading?.doubt, assertions };
}

/** Undefined for a folder that is no trial's. One that has only its config was cut short. */
export function readHarborTrial(files: ResultFiles, folder: string): HarborTrial | undefined {
  const file = ["result.json", "config.json"].map((name) => child(folder, name)).find((path) => files.repo.stat(path));
  const read = file === undefined ? undefined : files.read(file);
  if (!file || !read) return undefined;
  const result = basename(file) === "result.json" ? read : undefined;
  const config = result ? fields(result.config) : read;
  const { name, import_path: custom, model_name: model, skills: given } = fields(config.agent);
  const agent = textOf(name) ?? textOf(custom);
  if (agent === undefined) {
    files.problems.push({ file, message: "it does not say which agent ran, or with which skills" });
    return undefined;
  }
  const nameOf = (path: unknown): string => basename(String(path).replaceAll("\\", "/"));
  // The config holds what was typed, which may be a folder of skills. The lock names each one.
  const locked = records(files.readIfAny(child(folder, "lock.json")).skills);
  const skills = Array.isArray(given) && given.length > 0 && locked.length > 0 ? locked.map((one) => one.name) : given;
  const grading = result && gradingIn(files, folder, result);
  const task = fields(config.task);
  return {
    file,
    case: grading?.case ?? textOf(result?.task_name) ?? nameOf(task.name ?? task.path),
    agent: [agent, textOf(model)].filter(Boolean).join(" "),
    skills: Array.isArray(skills) ? skills.map(nameOf).sort() : [],
    exportedFrom: grading?.skill.name,
    tested: locked.some(({ digest }) => digest === grading?.skill.digest) ? grading?.skill : undefined,
    outcome: result ? outcomeOf(result, grading) : { reason: "the trial did not finish" },
  };
}
