import { groupBy, sum } from "../../../base/text/collections.ts";
import { printable } from "../../../base/text/printable.ts";
import { excerpt, plural } from "../../../base/text/wording.ts";
import { type Review, sideName } from "../review.ts";
import { type Answer, verdictsOn } from "./answers.ts";
import type { Question } from "./questions.ts";

/** Of pairs. `split` is the ties in which the two orders disagreed. */
type Counts = Record<"with" | "baseline" | "ties" | "split" | "noVerdict", number>;

export interface Tally extends Counts {
  /** Absent while a pair has no verdict. */
  readonly decision: "better" | "worse" | "cannot-tell" | undefined;
  readonly cases: readonly (Counts & { readonly case: string })[];
}

/** The chance that fair coins split at least so unevenly. */
function signTest(wins: number, losses: number): number {
  const tosses = wins + losses;
  let logChance = -tosses * Math.LN2;
  let tail = 0;
  for (let heads = 0; heads <= Math.min(wins, losses); heads++) {
    tail += Math.exp(logChance);
    logChance += Math.log((tosses - heads) / (heads + 1));
  }
  return Math.min(1, 2 * tail);
}

export function tally(questions: readonly Question[], answers: readonly Answer[]): Tally {
  const pairs = questions.filter(({ first }) => first === "with");
  const countsOf = (some: readonly Question[]): Counts => {
    const verdicts = some.flatMap((one) => verdictsOn(answers, one.case, one.trial));
    const [wins = 0, ties = 0] = ["with", "tie"].map(
      (side) => verdicts.filter(({ prefers }) => prefers === side).length,
    );
    const split = sum(verdicts.map(({ isSplit }) => Number(isSplit)));
    return {
      with: wins,
      baseline: verdicts.length - wins - ties,
      ties,
      split,
      noVerdict: some.length - verdicts.length,
    };
  };
  const cases = [...groupBy(pairs, (one) => one.case)].map(([id, own]) => ({ case: id, ...countsOf(own) }));
  // The runs of a case go together, so a case is one observation.
  const won = cases.filter((one) => one.with > one.baseline).length;
  const lost = cases.filter((one) => one.with < one.baseline).length;
  const decision = signTest(won, lost) > 0.05 ? "cannot-tell" : won > lost ? "better" : "worse";
  const all = countsOf(pairs);
  return { decision: all.noVerdict > 0 ? undefined : decision, ...all, cases };
}

/** With fewer, even a clean sweep is within chance. */
export const FEWEST_CASES = 6;

const DECISIONS = {
  better: "The judge prefers the skill in more cases than chance explains.",
  worse: "The judge prefers the baseline in more cases than chance explains.",
  "cannot-tell": "Counted by case, this is within chance. It takes six cases or more to tell.",
};

export function describeTally(review: Review, counts: Tally): string {
  const baseline = sideName(review, review.summary.baseline.kind === "ref" ? "old" : "without");
  const lost = counts.cases.filter((one) => one.baseline > one.with).map((one) => excerpt(one.case));
  const judged = counts.with + counts.baseline + counts.ties;
  const lines = [
    `${review.summary.skill.name}: ${plural(judged, "pair")} judged blind, in both orders`,
    `  ${sideName(review, "with")}: preferred in ${counts.with}`,
    `  ${baseline}: preferred in ${counts.baseline}`,
    `  Ties: ${counts.ties}${counts.split > 0 ? `, of which ${counts.split} changed with the order` : ""}`,
    counts.noVerdict > 0 && `  No verdict: ${counts.noVerdict}`,
    lost.length > 0 && `  Cases that the baseline won: ${lost.join(", ")}`,
    counts.decision ? DECISIONS[counts.decision] : "There is no decision until every pair has a verdict.",
    judged > 0 && "`skill-doctor evals review` shows the judge's reasons beside each pair.",
  ];
  return lines.flatMap((line) => (line ? `${printable(line)}\n` : [])).join("");
}
