import type { RecordedTask } from "../../analysis/results/summary.ts";
import type { Arm } from "../../analysis/results/types.ts";
import { runnableCases } from "../../analysis/suites/runnable/cases.ts";
import { inputHash } from "../../analysis/suites/runnable/hashes.ts";
import type { Skill } from "../../skill/skill.ts";
import { type Answer, readAnswers, verdictsOn } from "../evals-review/judge/answers.ts";
import type { SavedIteration } from "../evals-run/record/iterations.ts";
import { Store } from "../evals-run/record/store.ts";
import type { Preference } from "../feedback/feedback.ts";
import type { Sample } from "./failures.ts";

/** What was said of one pair of runs by someone who did not know which was which. */
interface Choice {
  readonly trial: number;
  readonly prefers: Arm | "tie";
  /** A judge's. It calls the skill's run A. */
  readonly reason?: string | undefined;
}

/** A case in which the baseline's run was preferred to the skill's. */
export interface Loss {
  readonly case: string;
  readonly by: "author" | "judge";
  readonly to: Arm;
  /** Of the choices made. */
  readonly lost: number;
  readonly choices: number;
  readonly reasons: readonly string[];
  /** The first pair that was lost. A fresh clone has no runs. */
  readonly own: Sample | undefined;
  readonly preferred: Sample | undefined;
}

function judged(answers: readonly Answer[], id: string, trial: number): Choice[] {
  return verdictsOn(answers, id, trial).map(({ prefers, answers: both }) => ({
    trial,
    prefers,
    reason: both.find(({ first }) => first === "with")?.reason,
  }));
}

export function lossesIn(
  skill: Skill,
  { folder, summary }: SavedIteration,
  preferences: readonly Preference[],
): Loss[] {
  const store = new Store(folder, String);
  const answers = readAnswers(folder);
  const lossesOf = ({ id, runs }: RecordedTask): Loss[] => {
    const task = runnableCases(skill).tasks.find((one) => one.id === id);
    if (!task) return [];
    const sample = (arm: Arm, number: number): Sample | undefined => {
      const trial = store.trials({ id, arm }, inputHash(skill, task)).find(({ key }) => key.trial === number);
      return trial && { trial, outputs: () => store.outputsOf(trial) };
    };
    // A run that never loaded the skill says nothing of its body.
    const trials = runs.flatMap(({ arm, trial, loaded }) =>
      arm === "with" && (loaded !== false || summary.untraced) ? trial : [],
    );
    const author: Choice[] = preferences.filter((one) => one.case === id && trials.includes(one.trial));
    const judge = trials.flatMap((trial) =>
      author.some((one) => one.trial === trial) ? [] : judged(answers, id, trial),
    );
    const lossBy = (by: Loss["by"], choices: readonly Choice[]): Loss | [] => {
      const lost = choices.filter(({ prefers }) => prefers !== "with" && prefers !== "tie");
      // A judge meets every pair, so it prefers some of the baseline's by chance.
      const excused = by === "judge" ? choices.filter(({ prefers }) => prefers === "with").length : 0;
      const [first] = lost;
      if (!first || lost.length <= excused) return [];
      const to = first.prefers as Arm;
      return {
        case: id,
        by,
        to,
        lost: lost.length,
        choices: choices.length,
        reasons: [...new Set(lost.flatMap(({ reason }) => reason || []))],
        own: sample("with", first.trial),
        preferred: sample(to, first.trial),
      };
    };
    return [lossBy("author", author), lossBy("judge", judge)].flat();
  };
  return summary.tasks.flatMap(lossesOf);
}
