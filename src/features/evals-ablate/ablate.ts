import { plural } from "../../base/text/wording.ts";
import { body } from "../../skill/facts/body.ts";
import type { Sentence } from "../../skill/facts/sentences.ts";
import type { Skill } from "../../skill/skill.ts";
import { type Comparison, compare, mayGo, SCREEN } from "./compare.ts";
import { confirm, type Guard } from "./confirm.ts";
import { whyUntested } from "./exercise.ts";
import type { Lab, Method } from "./lab.ts";
import { isWithin, type Part, textWithoutParts, titlesOf } from "./parts.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

export interface Subject {
  readonly skill: Skill;
  readonly filler: ReadonlySet<Sentence>;
  /** In the order in which they are tried. */
  readonly parts: readonly Part[];
  /** How many of them to try. */
  readonly top: number;
  readonly guard: Guard;
}

export interface Ablation {
  readonly verdicts: ReadonlyMap<Part, Verdict>;
  /** On the whole skill. `removable` is the case for retiring it. */
  readonly whole: Verdict;
  /** SKILL.md without all that is removable. */
  readonly text: string | undefined;
}

const UNSEEN = "nothing shows that the agent read the skill: no score falls, and its trace has no `skill` event";

/** The verdict on a part that may not go. One that seems untested is run too, as a fall outranks any reading of words. */
async function screen(method: Method, { skill, filler }: Subject, part: Part): Promise<Verdict | undefined> {
  const found = await compare(method, { stage: "screen", text: textWithoutParts(skill, [part]) }, SCREEN);
  const verdict = verdictOf(found);
  if (found.outcome === "worse" || found.cases.length === 0 || found.collapse) return verdict;
  const reason = whyUntested(skill, filler, part, found.cases);
  if (reason) return { ...verdict, decision: "untested", reason };
  return mayGo(found) ? undefined : verdict;
}

/** The skill may go only if all that it says may. `doubt` is a clause, for a skill that may not have been read. */
async function judgeWhole(
  method: Method,
  { skill, filler }: Subject,
  first: Comparison,
  needed: readonly Part[],
  doubt: string | undefined,
): Promise<Verdict> {
  const verdict = verdictOf(first, "with no skill");
  if (!mayGo(first)) return verdict;
  const level = "the score is level with no skill, which would be a case for retiring it, but";
  if (needed.length > 0)
    return { ...verdict, decision: "cannot-tell", reason: `${level} it falls without ${titlesOf(needed)}` };
  const why = doubt ?? whyUntested(skill, filler, { kind: "section", spans: [body(skill)] }, first.cases);
  if (why) return { ...verdict, decision: "untested", reason: `${level} ${why}` };
  const fresh = await compare(method, { stage: "retire", text: undefined }, { to: "prove", after: [first] });
  return verdictOf(fresh, "in fresh runs with no skill");
}

/** Confirms the parts that have no verdict yet, and gives each of them one. */
async function settle(
  method: Method,
  { skill, parts, top, guard }: Subject,
  verdicts: Map<Part, Verdict>,
): Promise<string | undefined> {
  const open = (): Part[] => parts.filter((part) => !verdicts.has(part));
  // A section goes with all that it holds, so each of those must be free to go.
  const kept = parts.slice(0, top).filter((part) => verdicts.has(part));
  for (const part of open()) {
    const inner = kept.find((one) => isWithin(one, part));
    if (inner) verdicts.set(part, { ...(verdicts.get(inner) as Verdict), reason: `it holds ${titlesOf([inner])}` });
  }
  const confirmed = await confirm(method, skill, open(), guard);
  for (const [part, verdict] of confirmed.verdicts) verdicts.set(part, verdict);
  const gone = parts.filter((part) => verdicts.get(part)?.decision === "removable");
  for (const part of parts.filter((one) => !gone.includes(one))) {
    const outer = gone.find((one) => isWithin(part, one));
    if (outer) verdicts.set(part, { decision: "removable", reason: `it goes with ${titlesOf([outer])}` });
  }
  return confirmed.text;
}

/** Tries the skill without each part, then without all that seem idle, and then as a whole. */
export async function ablate(lab: Lab, subject: Subject, trials: number | undefined): Promise<Ablation> {
  const { parts, top } = subject;
  const everyRun: Method = { lab, trials, counts: () => true };
  const first = await compare(everyRun, { stage: "screen", text: undefined }, SCREEN);
  const runs = first.cases.flatMap(({ theirs }) => theirs);
  const loads = runs.filter(({ loaded }) => loaded).length;
  // Where the trace cannot tell which runs loaded the skill, a score that falls without it shows that they do.
  const isBlind = loads === 0 && (first.outcome === "worse" || !runs.some(({ traced }) => traced));
  const method: Method = isBlind ? everyRun : { lab, trials, counts: ({ loaded }) => loaded };

  const verdicts = new Map<Part, Verdict>();
  for (const part of parts.slice(top))
    verdicts.set(part, { decision: "cannot-tell", reason: `--top ${top} left it out` });
  for (const part of parts.slice(0, top)) {
    const verdict = await screen(method, subject, part);
    if (verdict) verdicts.set(part, verdict);
  }
  const needed = (): Part[] => parts.filter((part) => verdicts.get(part)?.decision === "needed");
  const isUnseen = isBlind && first.outcome !== "worse" && first.outcome !== "unclear" && needed().length === 0;
  for (const part of isUnseen ? parts : []) {
    if (!verdicts.has(part)) verdicts.set(part, { decision: "untested", reason: UNSEEN });
  }
  const text = await settle(method, subject, verdicts);

  const seldom = !isBlind && loads < runs.length / 2;
  const doubt = isUnseen ? UNSEEN : seldom ? `it loaded in only ${loads} of ${plural(runs.length, "run")}` : undefined;
  return { verdicts, text, whole: await judgeWhole(everyRun, subject, first, needed(), doubt) };
}
