import type { Decision } from "../../analysis/results/decision.ts";
import type { Gain } from "../../analysis/results/gain.ts";
import { percent } from "../../analysis/results/wording.ts";
import type { JudgedResults, Verdict } from "./judge.ts";
import { titleOfNamed } from "./skill-title.ts";

const VERDICTS: Record<Verdict, string> = {
  gain: "a gain",
  "unclear-gain": "a gain, though chance could explain it",
  "no-gain": "no gain",
  regression: "a regression",
  "no-baseline": "no baseline",
  "no-worse": "no worse",
  "cannot-tell": "cannot tell",
  "triggers-only": "triggers only",
};

const DECISIONS: Record<Decision, string> = {
  better: "better than",
  "no-worse": "no worse than",
  worse: "worse than",
  "cannot-tell": "cannot tell how it compares with",
};

export interface Compared {
  readonly gain: Gain;
  /** "better than no skill". */
  readonly words: string;
}

export function comparedIn({
  gain: { noSkill, oldSkill, previous },
  ref,
  previousIsBaseline,
}: JudgedResults): Compared[] {
  // The runs side by side answer the same question better. A loss that only the earlier runs show is still told.
  const isRepeat = previousIsBaseline && oldSkill && (previous?.decision !== "worse" || oldSkill.decision === "worse");
  return [
    { gain: noSkill, rival: "no skill" },
    { gain: oldSkill, rival: ref ? `the skill at ${ref}` : "the old skill" },
    { gain: isRepeat ? undefined : previous, rival: previous?.iteration },
  ].flatMap(({ gain, rival }) => (gain ? { gain, words: `${DECISIONS[gain.decision]} ${rival}` } : []));
}

/** The decision against the baseline, after any that is `worse`. */
function decisionsIn(results: JudgedResults): string {
  const [first, ...rest] = comparedIn(results);
  const shown = first ? [...rest.filter(({ gain }) => gain.decision === "worse"), first] : [];
  return shown.map(({ words }) => words).join("; ");
}

export function headlineOf(results: JudgedResults): string {
  const { verdict, withheld, agent, arms } = results;
  if (withheld !== undefined) return `cannot tell, as ${withheld}`;
  const decisions = decisionsIn(results);
  // Another runner's verdict goes by the scores alone, so it may say more than the decision does.
  if (agent === undefined) return decisions ? `${VERDICTS[verdict]}; on these runs, ${decisions}` : VERDICTS[verdict];
  const score = arms[0]?.score;
  if (verdict === "no-baseline" && score !== undefined) return `scores ${percent(score)}, with no baseline`;
  return decisions || VERDICTS[verdict];
}

export function subjectOf({ skill, name, path }: JudgedResults): string {
  return titleOfNamed({ skill: skill ?? path, name });
}

/** "codex (gpt-5)". */
export function agentOf({ agent, model }: JudgedResults): string | undefined {
  return agent && model ? `${agent} (${model})` : agent;
}
