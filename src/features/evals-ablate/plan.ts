import { decide } from "../../analysis/results/decision.ts";
import { LOOKS } from "../../analysis/results/stopping.ts";
import type { Run } from "../../analysis/results/types.ts";
import { excerpt, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Skill } from "../../skill/skill.ts";
import type { Range, SkillOutline } from "../evals-run/plan/outline.ts";
import type { SkillPlan } from "../evals-run/plan/plan.ts";
import { canResume, experimentFolder, savedRuns } from "../evals-run/record/experiment-folder.ts";
import { newFindings } from "../revision/revise.ts";
import type { Subject } from "./ablate.ts";
import { KIND, revisionOf } from "./agent-lab.ts";
import { MOST_PAIRS } from "./each-case.ts";
import { fillerOf } from "./filler.ts";
import { NO_PARTS, partsOf } from "./parts.ts";
import { lastPrice } from "./price.ts";

/** Besides a version for each part: the skill as it is, and no skill. */
const ALWAYS_RUN = 2;
/** Both sides of the two confirmations: of the removals, and of retiring the skill. */
const CONFIRMING = 4;
/** Of each case on each of those sides. A steady agent needs no more. */
const USUAL_RECHECKS = 5;
/** Past this many parts, the plan says how to try fewer. */
const MANY_PARTS = 10;

export function subjectOf(project: Project, skill: Skill, top = Infinity): Subject {
  const filler = fillerOf(project, skill);
  const guard = (text: string): string | undefined => {
    // A link to a heading that is gone is only a warning, and is broken all the same.
    const broken = newFindings(project, skill, revisionOf(project, skill, text)).find(
      ({ severity, rule }) => severity === "error" || rule === "assets/broken-reference",
    );
    return (
      broken && `the score is level without it, but lint would report ${broken.rule}: ${excerpt(broken.message, 160)}`
    );
  };
  return { skill, filler, parts: partsOf(skill, filler), top, guard };
}

/** Whether even runs that all pass could show that a cut is no worse. */
function canProve(cases: number, trials: number | undefined): boolean {
  const run: Run = { case: "", arm: "with", score: 1, passed: true, checks: 1, assertions: [] };
  const runs = Array.from({ length: trials ?? Math.max(...LOOKS) }, () => run);
  const pairs = Array.from({ length: cases }, () => ({ case: "", ours: runs, theirs: runs }));
  return decide(pairs, trials === undefined ? 98 : 95).decision === "no-worse";
}

/** Turns the outline of a run with the skill alone into that of its ablation. */
export function outlineAblation(
  project: Project,
  { parts, top }: Subject,
  plan: SkillPlan,
  alone: SkillOutline,
  resume: boolean,
): SkillOutline {
  const tried = parts.slice(0, top);
  const fixed = plan.state.trials;
  const trials = { least: fixed ?? LOOKS[0], most: fixed ?? Math.max(...LOOKS) };
  const resumes = resume && canResume(plan, KIND);
  const kept = resumes ? savedRuns(plan, KIND) : 0;
  const owed = (each: number, versions: number, rechecks = 0): number =>
    Math.max(0, alone.tasks * each * versions + rechecks - kept);
  const runs = {
    least: owed(trials.least, tried.length + ALWAYS_RUN),
    most: owed(trials.most, tried.length + ALWAYS_RUN + CONFIRMING, alone.tasks * USUAL_RECHECKS * CONFIRMING),
  };
  const scaled = ({ least, most }: Range, round: (value: number) => number = Number): Range => ({
    least: round((least * runs.least) / (alone.runs.least || 1)),
    most: round((most * runs.most) / (alone.runs.most || 1)),
  });
  const price = alone.usd.basis === "assumed" && alone.checks.byJudge === 0 ? lastPrice(plan) : undefined;
  const usd: SkillOutline["usd"] = price
    ? { least: runs.least * price, most: runs.most * price, basis: "earlier runs" }
    : { ...alone.usd, ...scaled(alone.usd) };
  const notes = [
    ...tried.map(({ title, line, tokens }) => `Line ${line}: ${excerpt(title)} (${plural(tokens, "token")})`),
    parts.length === 0 && NO_PARTS,
    tried.length > MANY_PARTS && top === Infinity && "To spend less, --top N tries only the first N of these.",
    `A case that falls or wavers gets up to ${MOST_PAIRS} more pairs of runs, and parts that cannot all go are tried in turn. That can pass this range; --max-runs and --max-cost hold.`,
    alone.tasks > 0 &&
      !canProve(alone.tasks, fixed) &&
      "So few runs can show that a part is needed, but never that it can go. Add cases or trials.",
    resume && !resumes && "There are no runs of this text of the skill to go on with.",
  ].filter((note) => typeof note === "string");
  return {
    ...alone,
    sides: `with the skill, with none, and without each of ${plural(tried.length, "part")}`,
    results: project.show(experimentFolder(plan, KIND)),
    ...{
      resumes,
      trials,
      runs,
      judgings: scaled(alone.judgings, Math.round),
      usd,
    },
    notes: [...alone.notes, ...notes],
  };
}
