import { type Confidence, decide, MARGIN } from "../../analysis/results/decision.ts";
import { onPromptsLikeThese, onTheseCases, wasRepeated } from "../../analysis/results/intervals.ts";
import { moreRuns } from "../../analysis/results/more-runs.ts";
import { differenceIn, givenTheDoubt, type Pair, toPoints } from "../../analysis/results/runs.ts";
import { type Interval, mean } from "../../analysis/results/statistics.ts";
import { LOOKS } from "../../analysis/results/stopping.ts";
import { sum } from "../../base/text/collections.ts";
import { plural } from "../../base/text/wording.ts";
import { type Collapse, collapseIn } from "./collapse.ts";
import { caseInDoubt } from "./each-case.ts";
import type { Lab, Method, Request, Sides } from "./lab.ts";

/** Past this share of lost runs, those that are left may not be a fair sample. */
const MOST_LOST = 0.1;

/** What a cut version of the skill came to, against the skill as it is. */
export interface Comparison {
  /** `level` is short of proof: the scores are within the margin, and so may be a loss. `withheld` is for an outage. */
  readonly outcome: "worse" | "no-worse" | "level" | "unclear" | "unreached" | "withheld";
  /** A clause, for `unreached` and `withheld`. */
  readonly why?: string;
  /** The cases that could show a loss, with the runs that count. */
  readonly cases: readonly Sides[];
  readonly points?: number;
  readonly interval?: Interval;
  readonly collapse?: Collapse | undefined;
  /** How many trials would likely settle it. */
  readonly trialsNeeded?: number | undefined;
}

export function mayGo({ outcome }: Comparison): boolean {
  return outcome === "no-worse" || outcome === "level";
}

function whyWithheld(lab: Lab, all: readonly Sides[], trials: number): string | undefined {
  const wanted = all.length * trials;
  const lost = Math.max(
    ...(["ours", "theirs"] as const).map((side) => wanted - sum(all.map((one) => one[side].length))),
  );
  if (lost > 0 && lab.whyStopped()) return "its runs are unfinished";
  const hasGap = all.some(({ ours, theirs }) => Math.min(ours.length, theirs.length) < Math.min(2, trials));
  return hasGap || lost / wanted > MOST_LOST
    ? `${lost} of ${plural(wanted, "run")} on one side gave no result`
    : undefined;
}

function judge(method: Method, all: readonly Sides[], trials: number, confidence: Confidence): Comparison {
  const withheld = whyWithheld(method.lab, all, trials);
  if (withheld) return { outcome: "withheld", why: withheld, cases: [] };
  const loaded = all
    .map((one) => ({ ...one, ours: one.ours.filter(method.counts), theirs: one.theirs.filter(method.counts) }))
    .filter(({ ours, theirs }) => Math.min(ours.length, theirs.length) >= Math.min(2, trials));
  // A case that always fails cannot fall, and would only make the others look steadier.
  const cases = loaded.filter(({ ours, theirs }) => [...ours, ...theirs].some(({ score, doubt }) => score || doubt));
  if (cases.length === 0) {
    const why = loaded.length > 0 ? "every case fails either way" : "the skill did not load (--force-load makes it)";
    return { outcome: "unreached", why, cases };
  }
  const intervalOf = (pairs: readonly Pair[]): Interval =>
    (wasRepeated(pairs) ? onTheseCases : onPromptsLikeThese)(pairs)(confidence);
  const points = toPoints(mean(cases.map(differenceIn)));
  const { decision } = decide(cases, confidence);
  const isProven = decision === "better" || decision === "no-worse";
  // A loss that is sure makes a part needed, even one that is within the margin.
  const isWorse = decision === "worse" || (isProven && intervalOf(givenTheDoubt(cases, "ours") ?? cases)[1] < 0);
  const more = isWorse || isProven ? undefined : moreRuns(cases, [], confidence, true);
  return {
    outcome: isWorse ? "worse" : isProven ? "no-worse" : points > -MARGIN ? "level" : "unclear",
    cases,
    points,
    interval: intervalOf(cases),
    trialsNeeded: more?.needs === "runs" ? more.trials : undefined,
  };
}

/** To `screen` is to stop as soon as nothing speaks against the cut. To `prove` goes on for a decision. */
export type Aim =
  | {
      readonly to: "screen";
      /** A case that must be cleared all the same. */
      readonly suspect?: string | undefined;
    }
  | {
      readonly to: "prove";
      /** The screening of each part that the text lacks. */
      readonly after: readonly Comparison[];
    };

export const SCREEN: Aim = { to: "screen" };

async function lossInOneCase(
  method: Method,
  request: Pick<Request, "stage" | "text">,
  found: Comparison,
  aim: Aim,
): Promise<Collapse | undefined> {
  const collapse = await collapseIn(method, request, found.cases);
  if (collapse || !mayGo(found)) return collapse;
  if (aim.to === "screen") {
    const suspects = found.cases.filter((one) => one.case === aim.suspect);
    return caseInDoubt(method, request, suspects, []);
  }
  const earlier = aim.after.map(({ cases }) => cases);
  return found.outcome === "no-worse" ? caseInDoubt(method, request, found.cases, earlier) : undefined;
}

export async function compare(
  method: Method,
  { stage, text }: Pick<Request, "stage" | "text">,
  aim: Aim,
): Promise<Comparison> {
  const looks = method.trials === undefined ? LOOKS : [method.trials];
  let found: Comparison = { outcome: "unclear", cases: [] };
  for (const trials of looks) {
    found = judge(method, await method.lab.run({ stage, text, trials }), trials, looks.length > 1 ? 98 : 95);
    if (found.outcome !== "unclear" && (found.outcome !== "level" || aim.to === "screen")) break;
  }
  if (found.outcome === "worse" || found.cases.length === 0) return found;

  const collapse = await lossInOneCase(method, { stage: `${stage}-recheck`, text }, found, aim);
  if (collapse && method.lab.whyStopped()) return { outcome: "withheld", why: "its runs are unfinished", cases: [] };
  return collapse ? { ...found, collapse, outcome: collapse.isSure ? "worse" : "unclear" } : found;
}
