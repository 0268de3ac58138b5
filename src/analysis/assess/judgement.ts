import { fact } from "../../base/fact.ts";
import { excerpt } from "../../base/text/wording.ts";
import { body } from "../../skill/facts/body.ts";
import type { Skill } from "../../skill/skill.ts";
import { bodySubject } from "../../skill/verdicts/body-subject.ts";
import type { BodyVerdict } from "../../skill/verdicts/lookup.ts";
import { maskedText } from "../../skill/verdicts/subjects.ts";
import { CHECK_IDS, type Evidence, evidenceOf } from "./checks.ts";
import { MOST_STEPS } from "./explicit-steps.ts";
import { quoteFinder } from "./find-quote.ts";
import { type Step, stepsOf } from "./steps.ts";
import { isOperation } from "./verbs.ts";

/** The checks and the steps, by one judge. */
export interface Judgement {
  /** Absent if they were judged offline. */
  readonly model?: string;
  readonly evidence: Evidence;
  readonly steps: readonly Step[];
}

/** The cache is checked out with the skills, so its quotes are looked up again. One that is not found voids the verdict. */
function verified(skill: Skill, verdict: BodyVerdict): Judgement | undefined {
  const { entry } = skill;
  const { start: base, end } = body(skill);
  const find = quoteFinder(maskedText(entry).slice(base));
  const evidence = {} as Evidence;
  for (const id of CHECK_IDS) {
    const quote = verdict.checks[id];
    const at = typeof quote === "string" ? find(quote) : undefined;
    if (quote !== null && at === undefined) return undefined;
    evidence[id] = at === undefined ? undefined : base + at;
  }
  const source = evidence.steps === undefined ? "inferred" : "explicit";
  const marks: Pick<Step, "title" | "operation">[] = [];
  const starts: number[] = [];
  for (const { title, quote, operation } of verdict.steps.slice(0, MOST_STEPS)) {
    // A table of contents may name the steps first.
    const at = find(quote, (starts.at(-1) ?? evidence.steps ?? base) - base);
    if (at === undefined || !isOperation(operation)) return undefined;
    marks.push({ title: excerpt(title, 80), operation });
    starts.push(base + at);
  }
  const steps = marks.map((mark, index): Step => {
    const start = starts[index] as number;
    const line = entry.lines.lineAt(start);
    const next = source === "explicit" ? (starts[index + 1] ?? start) : start;
    const span = { start, end: Math.min(end, Math.max(next, entry.lines.spanOf(line).end)) };
    return { ...mark, line, source, span, text: entry.text.slice(start, span.end) };
  });
  return { evidence, steps };
}

/** What a model said of this body, in this run or a cached one, if its quotes hold. */
export function modelJudgement(skill: Skill): Judgement | undefined {
  const bodies = skill.settings.verdicts?.bodies;
  const verdict = bodies?.entries.size ? bodies.entries.get(bodySubject(skill).key) : undefined;
  const judgement = verdict && verified(skill, verdict);
  return bodies && judgement && { ...judgement, model: excerpt(verdict.by ?? bodies.model, 80) };
}

/** Every front end reads the checks and the steps from here, so that they agree on who judged. */
export const judgementOf = fact(
  (skill: Skill): Judgement => modelJudgement(skill) ?? { evidence: evidenceOf(skill), steps: stepsOf(skill) },
);
