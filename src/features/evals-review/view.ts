import type { RecordedTask } from "../../analysis/results/summary.ts";
import { messageOf } from "../../base/errors.ts";
import type { Output } from "../evals-run/workspace/outputs.ts";
import { type Feedback, type Preference, readFeedback } from "../feedback/feedback.ts";
import { anonymiser, type Shuffle } from "./blind.ts";
import { pairNumbers, type Review, type Side, sidesOf, trialNumbers } from "./review.ts";
import { standingOf, worstFirst } from "./standing.ts";

export interface Viewing {
  readonly review: Review;
  /** The cases' ids, in the order that they had at the start, so that the list does not jump as grades change. */
  readonly order: readonly string[];
  /** Only in blind mode. */
  readonly shuffle: Shuffle | undefined;
}

/** One pair of runs of one case, as the person may see it now. */
export interface View extends Viewing {
  readonly feedback: Feedback;
  /** Why feedback.json cannot be read. */
  readonly problem: string | undefined;
  readonly task: RecordedTask;
  readonly trials: readonly number[];
  readonly trial: number;
  readonly sides: readonly Side[];
  readonly preference: Preference | undefined;
  /** Nothing that tells the sides apart may be sent. */
  readonly isHidden: boolean;
}

export function preferenceOn({ preferences }: Feedback, id: string, trial: number): Preference | undefined {
  return preferences.find((one) => one.case === id && one.trial === trial);
}

function feedbackOf({ folder, summary }: Review): Pick<View, "feedback" | "problem"> {
  const ids = summary.tasks.map(({ id }) => id);
  try {
    return { feedback: readFeedback(folder, ids), problem: undefined };
  } catch (error) {
    return { feedback: { notes: [], preferences: [] }, problem: messageOf(error) };
  }
}

/** Where `query` names no case or no run, the one that most needs a person. */
export function viewOf(viewing: Viewing, query: URLSearchParams): View | undefined {
  const { review, order, shuffle } = viewing;
  const task = review.summary.tasks.find(({ id }) => id === (query.get("case") ?? order[0]));
  if (!task) return undefined;
  const { feedback, problem } = feedbackOf(review);
  const trials = shuffle ? pairNumbers(review, task) : trialNumbers(task);
  const [first] = shuffle
    ? [...trials.filter((one) => !preferenceOn(feedback, task.id, one)), ...trials]
    : worstFirst(trials, (one) => standingOf(task, one));
  const trial = Number(query.get("run") ?? first);
  if (!trials.includes(trial)) return undefined;
  const sides = sidesOf(review, task, trial);
  const preference = preferenceOn(feedback, task.id, trial);
  const shown = { sides: shuffle?.(task, trial, sides) ?? sides, isHidden: shuffle !== undefined && !preference };
  return { ...viewing, feedback, problem, task, trials, trial, preference, ...shown };
}

/** What the agent said and made. No link is followed to it. */
export function workOf(
  { review, isHidden }: View,
  { saved }: Side,
): { answers: string[]; files: Output[]; deleted: string[] } {
  const { answers = [] } = saved?.trace ?? {};
  const work = { answers, files: saved ? review.recording.store.outputsOf(saved) : [], deleted: saved?.deleted ?? [] };
  if (!isHidden) return work;
  const hide = anonymiser(review);
  const files = work.files.map((file): Output => {
    const text = file.text && hide(file.text);
    const content = text === file.text ? file.content : Buffer.from(text ?? "");
    return { ...file, path: hide(file.path), text, content, bytes: content?.length ?? file.bytes };
  });
  return { answers: answers.map(hide), files, deleted: work.deleted.map(hide) };
}

/** The address of something of this pair's. A side is named by its place on the page, and a file by its number. */
export function addressOf({ task, trial }: View, name: string, more: Record<string, number> = {}): string {
  const entries = Object.entries({ case: task.id, run: trial, ...more });
  return `./${name}?${entries.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&")}`;
}
