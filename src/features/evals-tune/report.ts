import { excerpt, listOf } from "../../base/text/wording.ts";
import { type NamedSkill, namedSkill } from "../evals-report/skill-title.ts";
import { installedName } from "../evals-run/workspace/skill-copy.ts";
import type { Outcome } from "./bench.ts";
import type { TunePlan } from "./plan.ts";
import { type Comparison, type Rates, ratesOf, type Tally, wrongRuns } from "./scores.ts";
import type { Decision } from "./search.ts";
import { descriptionOf, type Setting } from "./vet.ts";

/** Twice the limit, so that only one that is refused for its length is cut. */
const LONGEST_SHOWN = 2048;

export interface SetReport {
  readonly cases: readonly string[];
  readonly before: Rates | undefined;
  /** With the chosen description. */
  readonly after: Rates | undefined;
}

export interface WrongPrompt extends Pick<Tally, "prompt" | "shouldFire" | "runs" | "takenBy"> {
  readonly wrong: number;
}

/** What `--format json` prints. */
export interface TuneReport extends NamedSkill {
  readonly schemaVersion: 1;
  readonly agent: string;
  readonly model: string | undefined;
  readonly proposer: string;
  readonly decision: Decision | undefined;
  /** Why there is no decision. */
  readonly withheld: string | undefined;
  readonly description: { readonly before: string; readonly after: string | undefined };
  readonly seed: number;
  readonly trials: number;
  /** With what the best description still gets wrong. The held-back prompts are not given away. */
  readonly choose: SetReport & { readonly wrong: readonly WrongPrompt[] };
  readonly confirm: SetReport & { readonly test: Comparison | undefined };
  readonly proposals: readonly (Partial<Rates> & { round: number; description: string; refused: string | undefined })[];
  readonly notes: readonly string[];
  readonly diff: string | undefined;
}

function wrongAmong(tallies: readonly Tally[]): WrongPrompt[] {
  return tallies
    .map((one) => {
      const { shouldFire, runs, takenBy } = one;
      return { prompt: excerpt(one.prompt, 160), shouldFire, runs, wrong: wrongRuns(one), takenBy };
    })
    .filter(({ wrong }) => wrong > 0)
    .sort((a, b) => b.wrong - a.wrong);
}

/** A boundary with a sibling may guard against prompts that the suite does not have. */
function lostSiblings({ skill, siblings }: Setting, after: string): string[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\p{L}\p{N}_-]+/u);
  const [had, has] = [wordsOf(descriptionOf(skill)), wordsOf(after)];
  const lost = siblings.map(installedName).filter((name) => had.includes(name) && !has.includes(name));
  if (lost.length === 0) return [];
  return [
    `The winner no longer names ${listOf(lost, "or", 5)}, which the agent can also choose. Check that no boundary is lost.`,
  ];
}

export function reportOf(plan: TunePlan, outcome: Outcome, proposer: string, diff: readonly string[]): TuneReport {
  const { setting, run, split, state } = plan;
  const { present, chosen, confirmation } = outcome;
  const { before, after, ...test } = confirmation ?? {};
  return {
    schemaVersion: 1,
    ...namedSkill(setting.project, run.skill),
    agent: run.agent.id,
    model: run.agent.model,
    proposer,
    decision: outcome.decision,
    withheld: outcome.stopped,
    description: { before: excerpt(descriptionOf(run.skill), LONGEST_SHOWN), after: chosen?.description },
    seed: state.seed,
    trials: state.trials,
    choose: {
      cases: split.choose.map(({ id }) => id),
      before: present && ratesOf(present),
      after: chosen && ratesOf(chosen.tallies),
      wrong: wrongAmong(chosen?.tallies ?? present ?? []),
    },
    confirm: {
      cases: split.confirm.map(({ id }) => id),
      before: before && ratesOf(before),
      after: after && ratesOf(after),
      test: "chance" in test ? test : undefined,
    },
    proposals: outcome.proposals.map(({ round, description, refused, tallies }) => ({
      round,
      description: excerpt(description, LONGEST_SHOWN),
      refused,
      ...(tallies && ratesOf(tallies)),
    })),
    notes: [...outcome.notes, ...(chosen && diff.length > 0 ? lostSiblings(setting, chosen.description) : [])],
    diff: diff.length > 0 ? `${diff.join("\n")}\n` : undefined,
  };
}
