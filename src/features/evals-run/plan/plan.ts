import { isManualOnly } from "../../../analysis/hosts/summary.ts";
import { hostVerdict } from "../../../analysis/hosts/verdict.ts";
import { LOOKS } from "../../../analysis/results/stopping.ts";
import type { RunnableCases } from "../../../analysis/suites/runnable/types.ts";
import { UsageError } from "../../../base/errors.ts";
import { listOf, plural } from "../../../base/text/wording.ts";
import type { Past } from "../../../engine/former.ts";
import type { Project } from "../../../engine/project.ts";
import { siblingsOf } from "../../../engine/selection.ts";
import { basename } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import { TARGET_IDS } from "../../../skill/targets.ts";
import type { Agent } from "../agents/agent.ts";
import { isInUse, type RunState, type SavedIteration, savedIterations } from "../record/iterations.ts";
import type { RunSettings } from "../settings.ts";
import { SkillCopy } from "../workspace/skill-copy.ts";
import { type Baseline, baselineFinder } from "./baseline.ts";
import { hasSameText } from "./branch.ts";
import { casesFor } from "./cases.ts";
import { untestedRevision } from "./snapshot.ts";

/** Past so many files, copying the siblings whole would cost each trial more than the agent's start does. */
const MOST_SIBLING_FILES = 300;

/** Comparing a skill with itself would show nothing. */
const UNCHANGED: Baseline = {
  recorded: { kind: "no-skill" },
  note: "The branch does not change the skill's own text, so it is compared with no skill.",
};

/** One skill, run through one agent. It becomes one iteration. */
export interface SkillPlan {
  readonly skill: Skill;
  readonly agent: Agent;
  readonly copy: SkillCopy;
  readonly baseline: Baseline;
  readonly cases: RunnableCases;
  readonly state: RunState;
  /** Whether the number of trials depends on the results. */
  readonly adaptive: boolean;
  /** This agent's latest iteration, which shows what a run costs. */
  readonly earlier: SavedIteration | undefined;
  /** Whether the run goes on with that iteration. */
  readonly resumes: boolean;
  /** Sentences that the results should carry too. */
  readonly notes: readonly string[];
  siblings(): { copies: readonly SkillCopy[]; note: string | undefined };
}

function siblingCopies(project: Project, copy: SkillCopy): ReturnType<SkillPlan["siblings"]> {
  const skills = siblingsOf(project, [copy.skill.location]).map((location) => project.open(location));
  const readable = skills.filter(({ entry }) => !entry.problem);
  let files = 0;
  const areWhole = readable.every(({ bundle }) => {
    files += bundle.files.size;
    return files <= MOST_SIBLING_FILES;
  });
  const all = readable.map(
    (skill) => new SkillCopy(skill, project.tree, areWhole ? undefined : [skill.location.entryName]),
  );
  const copies = all.filter(({ name }) => name.toLowerCase() !== copy.name.toLowerCase());
  const note = `The ${plural(copies.length, "sibling skill")} in trigger runs had their SKILL.md alone, as they are many.`;
  return { copies, note: areWhole ? undefined : note };
}

function whyNotResumed(
  earlier: SavedIteration,
  copy: SkillCopy,
  { recorded }: Baseline,
  settings: RunSettings,
): string | undefined {
  const { summary, state } = earlier;
  const idOf = (baseline: Baseline["recorded"]): string => (baseline.kind === "ref" ? baseline.hash : baseline.kind);
  if (!state) return "only its summary is here";
  if (summary.skill.hash !== copy.hash) return "the skill has changed since";
  if (idOf(summary.baseline) !== idOf(recorded)) return "it had another baseline";
  return settings.forceLoad && !state.forceLoad ? "it ran without --force-load" : undefined;
}

function* notesOn({
  skill,
  agent,
  copy,
  baseline,
  state,
}: Pick<SkillPlan, "skill" | "agent" | "copy" | "baseline" | "state">): Generator<string> {
  const host = TARGET_IDS.find((id) => id === agent.id);
  const verdict = host && hostVerdict(skill, host);
  if (verdict && !verdict.loads)
    yield `${agent.label} does not load this skill. \`skill-doctor lint --target ${host}\` says why.`;
  const linked = [...skill.bundle.files.values()].filter(
    ({ path, link }) => link?.leads === "outside" && !copy.paths.includes(path),
  );
  if (linked.length > 0) {
    yield `A link out of the skill is not installed, so no run has ${listOf(
      linked.map(({ path }) => path),
      "or",
      5,
    )}.`;
  }
  if (state.cases) yield `Only these cases were asked for: ${listOf(state.cases, "and", 8)}.`;
  if (baseline.note) yield baseline.note;
  if (baseline.old?.hash === copy.hash) yield "The skill is the same as at the baseline, so any difference is chance.";
  if (state.forceLoad)
    yield "Each task tells the agent to read the skill, so the tasks test its body and not its description.";
}

/** A resumed run keeps the choices that it began with, unless they are given again. It can gain cases, and loses none. */
function stateOf(
  skill: Skill,
  agent: Agent,
  given: RunSettings,
  last: RunState | undefined,
  resumes: boolean,
): RunState {
  const only = given.only ?? last?.only;
  const cases = given.cases ?? last?.cases;
  return {
    version: 1,
    trials: given.trials ?? last?.trials,
    only: resumes && only !== last?.only ? undefined : only,
    cases: resumes ? last?.cases && [...new Set([...last.cases, ...(cases ?? [])])] : cases,
    forceLoad: Boolean(given.forceLoad || last?.forceLoad || isManualOnly(skill)),
    ignoreImages: Boolean(given.ignoreImages || last?.ignoreImages),
    skillsFolder: agent.skillsFolder,
  };
}

export function planner(
  project: Project,
  settings: RunSettings,
  base?: Past,
): (skill: Skill, agent: Agent) => SkillPlan {
  const baselineOf = baselineFinder(project);
  return (skill, agent) => {
    const copy = new SkillCopy(skill, project.tree);
    let earlier: SavedIteration | undefined;
    for (const one of savedIterations(skill)) {
      if (one.summary.agent.id !== agent.id || one.summary.agent.model !== agent.model) continue;
      earlier = one;
      break;
    }
    const last = settings.resume ? earlier : undefined;
    const was = last?.summary.baseline;
    // A run that can go on keeps its baseline, and triggers have none.
    const isOpen = last?.summary.skill.hash !== copy.hash && settings.only !== "triggers";
    const against = settings.against ?? (isOpen ? untestedRevision(skill) : undefined);
    const asked =
      against === undefined && was?.kind === "ref"
        ? baselineOf(skill, was.commit, was.ref)
        : baselineOf(skill, against ?? was?.kind ?? "no-skill");
    const isSame = base && asked.old && (asked.old.hash === copy.hash || hasSameText(project, base, skill));
    const baseline = isSame ? UNCHANGED : asked;
    const refusal = last && whyNotResumed(last, copy, baseline, settings);
    const resumes = last !== undefined && refusal === undefined;
    if (resumes && isInUse(last)) {
      throw new UsageError(`Process ${last.state?.owner?.pid} is still at work on ${project.show(last.folder)}.`);
    }
    const state = stateOf(skill, agent, settings, last?.state, resumes);
    // Adding trials after seeing a result is stopping early by hand.
    const wasExtended =
      resumes && (last.summary.adaptive || (last.state?.trials !== state.trials && !last.summary.unfinished));
    const fresh = last && refusal ? [`${basename(last.folder)} is not resumed, as ${refusal}.`] : [];
    const isMixed = resumes && last.summary.agent.command !== agent.command;
    const mixed = isMixed
      ? ["It is resumed with another --agent-command. Unless that is the same agent, start a new run."]
      : [];
    return {
      skill,
      agent,
      copy,
      baseline,
      state,
      earlier,
      resumes,
      cases: casesFor(skill, agent, { ...state, price: settings.price }),
      adaptive: state.trials === undefined || wasExtended,
      notes: [...fresh, ...mixed, ...notesOn({ skill, agent, copy, baseline, state })],
      siblings: () => siblingCopies(project, copy),
    };
  };
}

/** The fewest and the most trials that each task gets on each side. */
export function trialRange({ state, baseline }: SkillPlan): readonly [least: number, most: number] {
  if (state.trials !== undefined) return [state.trials, state.trials];
  const first = LOOKS[0] as number;
  return [first, baseline.recorded.kind === "none" ? first : Math.max(...LOOKS)];
}
