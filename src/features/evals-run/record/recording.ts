import fs from "node:fs";
import { type RunSummary, STATE_FILE, SUMMARY_FILE } from "../../../analysis/results/summary.ts";
import type { Arm } from "../../../analysis/results/types.ts";
import { fields, records } from "../../../analysis/results/values.ts";
import { caseHash, inputHash } from "../../../analysis/suites/runnable/hashes.ts";
import type { RunnableCases, TaskCase, TriggerCase } from "../../../analysis/suites/runnable/types.ts";
import { excerpt } from "../../../base/text/wording.ts";
import { child } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import { gradedRun, verdictKey } from "../grading/graded-run.ts";
import { withOverruledNote } from "../grading/overruled.ts";
import { installedName } from "../workspace/skill-copy.ts";
import { benchmark, evalIds, evalMetadata, grading, type ScoredTrial, timing } from "./agentskills.ts";
import { habitsOf } from "./habits.ts";
import { type RunState, readJson } from "./iterations.ts";
import type { NumberedTrial, Store } from "./store.ts";
import { compactLayout, taskRun, triggerRun } from "./summarise.ts";
import { runsFolder, trialFolder } from "./trial.ts";

/** It ignores itself too: once committed, a checkout of another branch would take it away and bare the rest. */
const GITIGNORE = `# Only the summary is meant for committing.\n*\n!${SUMMARY_FILE}\n`;
const BASELINE_ARMS = { "no-skill": ["without"], ref: ["old"], none: [] } as const;

/** What a summary says besides its cases. */
export type Heading = Omit<
  RunSummary,
  "format" | "version" | "tasks" | "triggers" | "notRun" | "untraced" | "reported"
>;

export function armsOf({ kind }: RunSummary["baseline"]): Arm[] {
  return ["with", ...BASELINE_ARMS[kind]];
}

/** One iteration, as a skill's present cases see it. Every file but a run's `trial.json` and outputs is derived here. */
export class Recording {
  readonly arms: readonly Arm[];
  private readonly evalIds: ReadonlyMap<string, number>;
  private readonly hashes = new Map<TaskCase | TriggerCase, { input: string; whole: string }>();

  constructor(
    readonly store: Store,
    readonly skill: Skill,
    readonly cases: RunnableCases,
    public heading: Heading,
  ) {
    this.arms = armsOf(heading.baseline);
    this.evalIds = evalIds(cases.tasks);
  }

  hashesOf(one: TaskCase | TriggerCase): { input: string; whole: string } {
    const known = this.hashes.get(one) ?? { input: inputHash(this.skill, one), whole: caseHash(this.skill, one) };
    this.hashes.set(one, known);
    return known;
  }

  trialsOf(one: TaskCase | TriggerCase): NumberedTrial[] {
    const arms = "checks" in one ? this.arms : [undefined];
    return arms.flatMap((arm) => this.store.trials({ id: one.id, arm }, this.hashesOf(one).input));
  }

  private scored(task: TaskCase, trial: NumberedTrial): ScoredTrial {
    return { task, evalId: this.evalIds.get(task.id) ?? 0, trial, graded: gradedRun(this.skill, task, trial) };
  }

  private writeState(state: RunState): void {
    this.store.writeJson(STATE_FILE, { ...state, skillHash: this.heading.skill.hash });
  }

  begin(state: RunState): void {
    this.store.write(".gitignore", GITIGNORE);
    this.writeState(state);
    for (const task of this.cases.tasks) {
      const metadata = evalMetadata(task, this.evalIds.get(task.id) ?? 0);
      // skill-creator's aggregator looks in the case's folder, and its viewer in the side's.
      const folders = [`eval-${task.id}`, ...this.arms.map((arm) => runsFolder({ id: task.id, arm }))];
      for (const folder of folders) this.store.writeJson(`${folder}/eval_metadata.json`, metadata);
    }
  }

  /** Saves a run with its grades. One without a result gets no `grading.json`, which other tools would read as 0. */
  saveGraded(task: TaskCase, trial: NumberedTrial): void {
    const { store } = this;
    const scored = this.scored(task, trial);
    const folder = trialFolder(trial.key);
    if (scored.graded.error === undefined) store.writeJson(`${folder}/grading.json`, grading(scored));
    else fs.rmSync(child(store.folder, `${folder}/grading.json`), { force: true });
    if (trial.trace) store.writeJson(`${folder}/timing.json`, timing(trial));
    store.save(trial);
  }

  /** A run with the verdicts that a person gave, in its `grading.json`, to checks that were uncertain. */
  withSettled(task: TaskCase, trial: NumberedTrial): NumberedTrial {
    const file = fields(readJson(this.store.folder, `${trialFolder(trial.key)}/grading.json`));
    const written = [file.expectations, file.assertion_results, file.about_skill].flatMap(records);
    const verdicts = { ...trial.verdicts };
    for (const check of task.checks) {
      const key = verdictKey(this.skill, task, check);
      const given = written.find(
        ({ text, passed, uncertain }) =>
          uncertain && text === this.store.redact(check.text) && typeof passed === "boolean",
      );
      if (!given || verdicts[key]?.outcome !== "uncertain") continue;
      verdicts[key] = {
        outcome: given.passed ? "pass" : "fail",
        score: Number(given.passed),
        evidence: "A person decided this.",
      };
    }
    return { ...trial, verdicts };
  }

  summary(): RunSummary {
    const { tasks, triggers, notRun } = this.cases;
    const traces = [...tasks, ...triggers].flatMap((one) => this.trialsOf(one)).flatMap(({ trace }) => trace ?? []);
    const { agent, notes, ...heading } = this.heading;
    const modelSeen = traces.find(({ model }) => model)?.model;
    // A named agent's stream shows every step, so there no step means that none was taken.
    const types = new Set(traces.flatMap(({ events }) => events.map(({ type }) => type)));
    const reported = agent.id === "command" ? [...types].sort() : undefined;
    const habits = habitsOf(
      this.store,
      { name: installedName(this.skill), files: heading.files, showsWrites: !reported },
      tasks.flatMap((task) => this.trialsOf(task).map((trial) => ({ task, trial }))),
    );
    return {
      format: "skill-doctor-run",
      version: 1,
      agent: { ...agent, modelSeen: modelSeen && excerpt(modelSeen, 80) },
      ...heading,
      untraced: reported?.length === 0 || undefined,
      reported,
      notes: withOverruledNote(notes, this),
      notRun,
      tasks: tasks.map((task) => ({
        id: task.id,
        hash: this.hashesOf(task).whole,
        checks: task.checks.map(({ text, aboutSkill }) => ({
          text: excerpt(text, 160),
          aboutSkill: aboutSkill || undefined,
        })),
        steps: task.steps.length > 0 ? task.steps.map(({ name }) => name) : undefined,
        runs: this.trialsOf(task).map((trial) => ({ ...taskRun(this.scored(task, trial)), ...habits.get(trial) })),
      })),
      triggers: triggers.map((one) => ({
        id: one.id,
        hash: this.hashesOf(one).whole,
        prompt: excerpt(one.prompts[0] ?? "", 160),
        shouldFire: one.shouldFire,
        runs: this.trialsOf(one).map(triggerRun),
      })),
    };
  }

  writeSummary(): RunSummary {
    const summary = this.summary();
    this.store.writeJson(SUMMARY_FILE, summary, compactLayout);
    return summary;
  }

  end(state: RunState): void {
    const scored = this.cases.tasks.flatMap((task) => this.trialsOf(task).map((trial) => this.scored(task, trial)));
    this.store.writeJson("benchmark.json", benchmark(this.writeSummary(), scored));
    this.writeState({ ...state, owner: undefined });
  }
}
