import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { TaskCase } from "../../analysis/suites/runnable/types.ts";
import { messageOf } from "../../base/errors.ts";
import { type Attempt, attemptTrial, waitToRetry } from "./attempt.ts";
import type { RunContext } from "./context.ts";
import { type Graded, type Grader, gradeTrial } from "./grading/grade.ts";
import { gradedRun, needsStepScores, ungradedChecks } from "./grading/graded-run.ts";
import { gradeSaved } from "./grading/regrade.ts";
import type { SkillPlan } from "./plan/plan.ts";
import type { NumberedTrial } from "./record/store.ts";
import type { Slot, Subject } from "./schedule.ts";
import type { SkillCopy } from "./workspace/skill-copy.ts";
import { TrialFolder } from "./workspace/trial-folder.ts";

/** So many lost in a row is an outage that more runs will not mend. */
const MOST_LOST_IN_A_ROW = 6;

export interface Halt {
  /** A clause. */
  readonly why: string;
  /** Whether the same agent would fare no better with another skill. */
  readonly isGeneral: boolean;
}

function nameOf({ subject, key }: Slot): string {
  return JSON.stringify([subject.ledger.store.folder, key.id, key.arm, key.trial]);
}

/** Runs the trials of one iteration or experiment, several at a time, and saves each as it ends. */
export class Trials {
  halt: Halt | undefined;
  private readonly progress = { done: 0, total: 0, errors: 0 };
  private lostInARow = 0;
  /** Each is tried once in a command, however many rounds ask for it. */
  private readonly tried = new Set<string>();

  constructor(
    private readonly context: RunContext,
    private readonly plan: SkillPlan,
    private readonly grader: Grader,
    private readonly siblings: readonly SkillCopy[],
    private readonly afterEach: () => void,
  ) {}

  private saved({ subject, case: one, key }: Slot): NumberedTrial | undefined {
    return subject.ledger.trialsOf(one).find((trial) => trial.key.arm === key.arm && trial.key.trial === key.trial);
  }

  /** The slots that lack a run, or its grades. */
  owed(slots: readonly Slot[]): Slot[] {
    const distinct = new Map(slots.map((slot) => [nameOf(slot), slot]));
    return [...distinct].flatMap(([name, slot]) => {
      const saved = this.saved(slot);
      if (this.tried.has(name)) return [];
      if (!saved || saved.error !== undefined) return slot;
      return "checks" in slot.case && this.lacksGrades(slot.case, saved) ? slot : [];
    });
  }

  private lacksGrades(task: TaskCase, trial: NumberedTrial): boolean {
    return (
      ungradedChecks(this.plan.skill, task, trial).length > 0 ||
      (this.grader.judge !== undefined && needsStepScores(task, trial))
    );
  }

  async run(slots: readonly Slot[]): Promise<void> {
    const owed = this.owed(slots);
    this.progress.total += owed.length;
    this.tell();
    await pLimit(this.context.settings.jobs).map(owed, async (slot) => {
      if (this.halt) return;
      this.tried.add(nameOf(slot));
      try {
        const trial = await this.fill(slot);
        if (trial) this.count("checks" in slot.case ? gradedRun(this.plan.skill, slot.case, trial).error : trial.error);
      } catch (error) {
        // Such as a full disk. The trials in hand still end, and are kept if they can be.
        this.halt = { why: `a run could not be set up or saved: ${messageOf(error)}`, isGeneral: false };
      }
    });
  }

  private tell(): void {
    this.context.onProgress({ subject: this.plan.copy.name, ...this.progress });
  }

  private count(error: string | undefined): void {
    this.progress.done++;
    this.progress.errors += Number(error !== undefined);
    this.lostInARow = error === undefined ? 0 : this.lostInARow + 1;
    if (this.lostInARow >= MOST_LOST_IN_A_ROW && this.progress.done < this.progress.total) {
      this.halt ??= {
        why: `${this.lostInARow} runs in a row gave no result, the last because ${error}`,
        isGeneral: false,
      };
    }
    this.tell();
    this.afterEach();
  }

  private keep({ ledger }: Subject, task: TaskCase, { trial, outage }: Graded): NumberedTrial {
    ledger.saveGraded(task, trial);
    if (outage) this.halt ??= { why: outage, isGeneral: true };
    return trial;
  }

  private async fill(slot: Slot): Promise<NumberedTrial | undefined> {
    const { context } = this;
    const { subject, case: one, key } = slot;
    const plan = { ...this.plan, copy: subject.copy ?? this.plan.copy };
    const saved = this.saved(slot);
    if (saved && saved.error === undefined && "checks" in one) {
      return this.keep(subject, one, await gradeSaved(this.grader, context.site, subject.ledger.store, one, saved));
    }
    const earlier = saved ? saved.retries + 1 : 0;
    const request = { plan, case: one, key, siblings: "checks" in one ? [] : this.siblings };
    for (let retries = 0; ; retries++) {
      while (Date.now() < context.pausedUntil && !this.halt) await sleep(250);
      if (this.halt) return undefined;
      const outcome = await context.spending.withRoom(() =>
        TrialFolder.use(context.site, async (folder) => {
          const attempt = await attemptTrial(context, request, folder);
          return { attempt, trial: await this.record(slot, attempt, earlier + retries, folder) };
        }),
      );
      if ("refused" in outcome) {
        this.halt ??= { why: outcome.refused, isGeneral: true };
        return undefined;
      }
      const { attempt, trial } = outcome.result;
      if (attempt.fault?.kind === "fatal")
        this.halt ??= { why: `${plan.agent.label} failed: ${attempt.fault.message}`, isGeneral: true };
      if (!(await waitToRetry(context, attempt, retries))) return trial;
    }
  }

  /** A run is saved before it is graded, so that an outage of the judge does not lose it. */
  private async record(
    { subject, case: one, key, recheck }: Slot,
    attempt: Attempt,
    retries: number,
    folder: TrialFolder,
  ): Promise<NumberedTrial> {
    const { store } = subject.ledger;
    const inputHash = subject.ledger.hashesOf(one).input;
    const { fault: _, ...trace } = attempt.trace ?? { fault: undefined };
    const blank: NumberedTrial = {
      ...{ version: 1, key, inputHash, retries, recheck, trace: attempt.trace && (trace as NumberedTrial["trace"]) },
      ...{ loaded: false, reads: [], outputs: [], deleted: [], verdicts: {} },
    };
    store.clear(key);
    if (attempt.fault) {
      const lost = { ...blank, error: this.context.redact(attempt.fault.message) };
      store.save(lost);
      return lost;
    }
    const { loaded, reads, otherSkill, outputs, deleted, unsaved } = attempt;
    const texts = [
      JSON.stringify(attempt.trace.events),
      ...attempt.trace.answers,
      ...outputs.map(({ text = "" }) => text),
    ];
    const masked = texts.some((text) => this.context.redact(text) !== text) || undefined;
    const kept = "checks" in one ? store.saveOutputs(key, outputs, attempt.trace.answers) : [];
    const trial = {
      ...blank,
      loaded,
      reads,
      otherSkill,
      outputs: kept,
      deleted: [...deleted],
      unsaved: [...unsaved],
      masked,
    };
    store.save(trial);
    return "checks" in one
      ? this.keep(
          subject,
          one,
          await gradeTrial(this.grader, one, trial, outputs, folder, (graded) => store.save(graded)),
        )
      : trial;
  }
}
