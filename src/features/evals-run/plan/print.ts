import type { NotRun } from "../../../analysis/suites/runnable/types.ts";
import { groupBy } from "../../../base/text/collections.ts";
import { formatCount, listOf, plural } from "../../../base/text/wording.ts";
import { titleOfNamed } from "../../evals-report/skill-title.ts";
import { dollars } from "../spending.ts";
import { type AgentOutline, ASSUMED_USD, type PlanOutline, type Range, type SkillOutline } from "./outline.ts";

const MOST_NAMED = 6;

function span({ least, most }: Range, show: (value: number) => string = formatCount): string {
  return show(least) === show(most) ? show(most) : `${show(least)} to ${show(most)}`;
}

function counted(range: Range, noun: string): string {
  return `${span(range)} ${noun}${range.most === 1 ? "" : "s"}`;
}

function* notRunLines(notRun: readonly NotRun[], verbose: boolean): Generator<string> {
  for (const [reason, group] of groupBy(notRun, (one) => one.reason)) {
    const names = group.map((one) =>
      one.check === undefined ? `${one.kind} ${one.case}` : `"${one.check}" of ${one.case}`,
    );
    yield `  Not run: ${listOf(names, "and", verbose ? undefined : MOST_NAMED)}, as ${reason}.`;
  }
}

function* skillLines(one: SkillOutline, namesAgent: boolean, verbose: boolean): Generator<string> {
  const against =
    one.sides ??
    { "no-skill": "with and without the skill", none: "with the skill alone" }[one.against] ??
    `with the skill, and as it was at ${one.against}`;
  const parts = [
    one.tasks > 0 && `${plural(one.tasks, "task")}, ${counted(one.trials, "time")} each, ${against}`,
    one.triggers > 0 && plural(one.triggers, "trigger prompt"),
  ].filter(Boolean);
  const title = `${titleOfNamed(one)}${namesAgent ? ` (${[one.agent, one.model].filter(Boolean).join(", ")})` : ""}`;
  yield parts.length > 0 ? `${title}: ${parts.join("; ")}: ${counted(one.runs, "run")}` : `${title}: no case can run`;
  if (one.resumes) yield `  Goes on with ${one.results}, and keeps its finished runs.`;
  for (const note of one.notes) yield `  ${note}`;
  yield* notRunLines(one.notRun, verbose);
  for (const script of one.scripts) yield `  Runs the suite's own code: ${script}`;
}

function* agentLines(
  { label, model, confinement, caveats, judge }: AgentOutline,
  wrapper: string | undefined,
): Generator<string> {
  yield `Agent: ${label}${model ? `, with the model ${model}` : ""}`;
  if (confinement) yield `  ${confinement}`;
  if (wrapper) yield `  It runs inside your wrapper: ${wrapper}`;
  else if (!confinement) {
    yield "  Nothing confines it. It runs in a temporary folder, but with your rights, your files and your network. --wrap takes a sandbox.";
  }
  for (const caveat of caveats) yield `  ${caveat}`;
  if (judge) yield `  The judge is ${judge}.`;
}

function* totalLines({ skills, checks, runs, judgings, usd, limits }: PlanOutline): Generator<string> {
  const all = checks.byCode + checks.byJudge + checks.notRun;
  const share = Math.floor((1000 * (all - checks.notRun)) / Math.max(1, all)) / 10;
  yield `Checks: ${formatCount(checks.byCode)} by code, ${formatCount(checks.byJudge)} by the judge, ${formatCount(checks.notRun)} not run (${share}% can run)`;
  const stopping = skills.some(({ tasks, trials }) => tasks > 0 && trials.least < trials.most)
    ? "; it stops once the answer is clear"
    : "";
  const judging = judgings.most > 0 ? `, and ${counted(judgings, "call")} to the judge` : "";
  yield `Runs: ${span(runs)}${judging}, ${limits.jobs} at a time${stopping}`;
  const basis = skills.some((one) => one.usd.basis === "assumed" && one.runs.most > 0)
    ? `a guess, at ${span(ASSUMED_USD, dollars)} a run where no earlier run gives a cost`
    : "by what earlier runs cost";
  yield `Likely cost: ${span(usd, dollars)} (${basis})`;
  const caps = [
    limits.maxRuns !== undefined && plural(limits.maxRuns, "run"),
    limits.maxCost !== undefined && dollars(limits.maxCost),
  ];
  const isShort = (limits.maxRuns ?? Infinity) < runs.least;
  yield caps.some(Boolean)
    ? `Caps: ${caps.filter(Boolean).join(" and ")}${isShort ? ", too few to finish; --resume goes on afterwards" : ""}`
    : "Caps: none (--max-cost and --max-runs set them)";
  if (skills.some(({ scripts }) => scripts.length > 0)) {
    const how = limits.wrapper ? "inside your wrapper" : "with your rights, outside any sandbox";
    yield `The suites' own code runs ${how}, on files that the agent wrote. Keys are taken out of its environment.`;
  }
}

/** The plan, a line at a time. The lines hold a suite's text as it is. */
export function* planLines(plan: PlanOutline, verbose: boolean): Generator<string> {
  for (const one of plan.skills) yield* skillLines(one, plan.agents.length > 1, verbose);
  for (const [reason, group] of groupBy(plan.skipped, (one) => one.reason)) {
    yield `Skipped ${listOf(group.map(titleOfNamed), "and", verbose ? undefined : MOST_NAMED)}: ${reason}.`;
  }
  if (plan.skills.length === 0) return;
  yield "";
  for (const agent of plan.agents) yield* agentLines(agent, plan.limits.wrapper);
  yield "";
  yield* totalLines(plan);
}
