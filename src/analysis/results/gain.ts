import { excerpt } from "../../base/text/wording.ts";
import { type Confidence, type Decided, decide, UNDECIDED } from "./decision.ts";
import { type Fall, fallsIn } from "./falls.ts";
import { onPromptsLikeThese, onTheseCases, wasRepeated } from "./intervals.ts";
import { type MoreRuns, moreRuns } from "./more-runs.ts";
import { withheldReason } from "./outages.ts";
import { type Pair, pairsOf, runsIn, scoreOf, toPoints } from "./runs.ts";
import type { Interval } from "./statistics.ts";
import { type Arm, type RecordedRuns, type Run, TOTALS } from "./types.ts";

/** Two sets of runs, compared on the cases that both ran. */
export interface Gain extends Decided {
  readonly score: number;
  readonly baselineScore: number;
  /** The difference, in percentage points. */
  readonly points: number;
  /** Its 95% interval on prompts like these. Absent, like `cases`, where only totals were recorded. */
  readonly interval?: Interval;
  readonly cases?: number;
  /** Whether that interval leaves out zero. */
  readonly clear: boolean;
  /** Of the decision, and of `intervalOnCases`. */
  readonly confidence: Confidence;
  /** Its interval on these very cases, if each was repeated. The decision then rests on it. */
  readonly intervalOnCases?: Interval | undefined;
  /** Against the old skill, the cases that fell far. */
  readonly falls?: readonly Fall[] | undefined;
  /** For `cannot-tell`, unless it is withheld. */
  readonly toSettle?: MoreRuns | undefined;
}

export interface Judgement extends Decided {
  readonly falls: readonly Fall[] | undefined;
}

/** Stopping once the answer is clear gives chance several tries, which a wider interval makes up for. */
function confidenceOf({ summary }: RecordedRuns): Confidence {
  return summary?.adaptive ? 98 : 95;
}

function judge(latest: RecordedRuns, pairs: readonly Pair[], against: Arm, confidence: Confidence): Judgement {
  const falls = against === "old" ? fallsIn(pairs, latest.rechecks ?? []) : undefined;
  if (pairs.length === 0 || withheldReason(latest) !== undefined) return { ...UNDECIDED, falls };
  const decided = decide(pairs, confidence, latest.summary !== undefined);
  return falls?.some(({ repeated }) => repeated) ? { ...decided, decision: "worse", falls } : { ...decided, falls };
}

/** The decision of `compareWithBaseline`, without the figures around it. */
export function judgeAgainst(latest: RecordedRuns, arm: Arm): Judgement {
  return judge(latest, pairsOf(runsIn(latest, "with"), runsIn(latest, arm)), arm, confidenceOf(latest));
}

/** A few cases that agree by chance must not make other prompts look surer than these very ones. */
function onOtherPrompts({ summary }: RecordedRuns, pairs: readonly Pair[]): Interval {
  const between = onPromptsLikeThese(pairs)(95);
  if (!summary || !wasRepeated(pairs)) return between;
  const within = onTheseCases(pairs)(95);
  return [Math.min(between[0], within[0]), Math.max(between[1], within[1])];
}

/** `against` is "with" for an earlier iteration. */
function compare(latest: RecordedRuns, theirs: readonly Run[], against: Arm, confidence: Confidence): Gain | undefined {
  const ours = runsIn(latest, "with");
  if (ours.length === 0 || theirs.length === 0) return undefined;
  if (ours[0]?.case === TOTALS || theirs[0]?.case === TOTALS) {
    const [score, baselineScore] = [scoreOf(ours), scoreOf(theirs)];
    return { score, baselineScore, points: toPoints(score - baselineScore), clear: false, ...UNDECIDED, confidence };
  }
  const pairs = pairsOf(ours, theirs);
  if (pairs.length === 0) return undefined;
  const score = scoreOf(pairs.flatMap((pair) => pair.ours));
  const baselineScore = scoreOf(pairs.flatMap((pair) => pair.theirs));
  const interval = onOtherPrompts(latest, pairs);
  const { falls, ...decided } = judge(latest, pairs, against, confidence);
  const isOpen = decided.decision === "cannot-tell" && withheldReason(latest) === undefined;
  return {
    score,
    baselineScore,
    points: toPoints(score - baselineScore),
    interval,
    cases: pairs.length,
    clear: interval[0] > 0 || interval[1] < 0,
    ...decided,
    confidence,
    intervalOnCases: wasRepeated(pairs) ? onTheseCases(pairs)(confidence) : undefined,
    falls: falls?.map((fall) => ({ ...fall, case: excerpt(fall.case, 80) })),
    toSettle: isOpen ? moreRuns(pairs, latest.runs, confidence, against !== "with") : undefined,
  };
}

export function compareWithBaseline(iteration: RecordedRuns, arm: Arm): Gain | undefined {
  return compare(iteration, runsIn(iteration, arm), arm, confidenceOf(iteration));
}

/** What differs between two iterations that would move a score without any change to the skill. */
export function otherSetUp({ summary: ours }: RecordedRuns, { summary: theirs }: RecordedRuns): string | undefined {
  const differ = (a: string | undefined, b: string | undefined): boolean =>
    a !== undefined && b !== undefined && a !== b;
  if (differ(ours?.agent.modelSeen, theirs?.agent.modelSeen)) return "another model";
  if (differ(ours?.agent.command, theirs?.agent.command)) return "another --agent-command";
  if (differ(ours?.judge, theirs?.judge)) return "another judge";
  return !ours?.forced === !theirs?.forced ? undefined : "another choice of --force-load";
}

/** The two were not run side by side, so the model may have drifted between them: hence our higher confidence. */
export function compareIterations(latest: RecordedRuns, earlier: RecordedRuns | undefined): Gain | undefined {
  if (!earlier || withheldReason(earlier) !== undefined || otherSetUp(latest, earlier)) return undefined;
  return compare(latest, runsIn(earlier, "with"), "with", latest.summary ? 98 : 95);
}
