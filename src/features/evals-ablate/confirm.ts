import { plural } from "../../base/text/wording.ts";
import type { Skill } from "../../skill/skill.ts";
import { type Aim, type Comparison, compare, mayGo, SCREEN } from "./compare.ts";
import type { Method } from "./lab.ts";
import { isWithin, type Part, textWithoutParts, titlesOf } from "./parts.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

// Margins add up, and two parts that say the same thing can each go alone. So only a set that was run as one is offered.

export interface Confirmed {
  readonly verdicts: ReadonlyMap<Part, Verdict>;
  /** SKILL.md without all that is removable, exactly as it was run. */
  readonly text: string | undefined;
}

/** Says, as a clause, what would break if SKILL.md had this text. */
export type Guard = (text: string) => string | undefined;

/** Adds the parts one at a time, and leaves out each for which `objection` has a verdict. */
async function gather(
  parts: readonly Part[],
  verdicts: Map<Part, Verdict>,
  objection: (part: Part, others: readonly Part[]) => Promise<Verdict | undefined>,
): Promise<Part[]> {
  const going: Part[] = [];
  for (const part of parts) {
    const verdict = going.some((one) => isWithin(part, one)) ? undefined : await objection(part, going);
    if (verdict) verdicts.set(part, verdict);
    else going.push(part);
  }
  return going;
}

/** `candidates` each passed the screening alone. Of two that cover for each other, the earlier one goes. */
export async function confirm(
  method: Method,
  skill: Skill,
  candidates: readonly Part[],
  guard: Guard,
): Promise<Confirmed> {
  const verdicts = new Map<Part, Verdict>();
  const run = (stage: string, parts: readonly Part[], aim: Aim): Promise<Comparison> =>
    compare(method, { stage, text: textWithoutParts(skill, parts) }, aim);
  const prove = async (stage: string, parts: readonly Part[]): Promise<Comparison> => {
    const after: Comparison[] = [];
    // These runs are done, and are only read back.
    for (const part of parts) after.push(await run("screen", [part], SCREEN));
    return run(stage, parts, { to: "prove", after });
  };
  const breakage = async (part: Part, others: readonly Part[]): Promise<Verdict | undefined> => {
    const reason = guard(textWithoutParts(skill, [...others, part]));
    return reason === undefined ? undefined : { decision: "cannot-tell", reason };
  };
  const loss = async (part: Part, others: readonly Part[], suspect?: string): Promise<Verdict | undefined> => {
    const found = await run("screen", [...others, part], { to: "screen", suspect });
    return mayGo(found)
      ? undefined
      : verdictOf(found, others.length > 0 ? `without both it and ${titlesOf(others)}` : undefined);
  };

  let going = await gather(candidates, verdicts, breakage);
  if (going.length === 0) return { verdicts, text: undefined };
  let found = await prove("confirm", going);
  if (found.outcome === "worse" || found.outcome === "unclear") {
    const fewer = await gather(
      going,
      verdicts,
      async (part, others) => (await breakage(part, others)) ?? loss(part, others, found.collapse?.case),
    );
    // The same set gets no second chance.
    if (fewer.length > 0 && textWithoutParts(skill, fewer) !== textWithoutParts(skill, going))
      found = await prove("confirm-fewer", fewer);
    going = fewer;
  }
  const others = going.length > 1 ? ` and ${plural(going.length - 1, "other part")}` : "";
  const verdict = verdictOf(found, `in fresh runs without it${others}`);
  // A loss without several does not say which of them is needed.
  const isShared = verdict.decision === "needed" && going.length > 1;
  for (const part of going) verdicts.set(part, isShared ? { ...verdict, decision: "cannot-tell" } : verdict);
  return { verdicts, text: verdict.decision === "removable" ? textWithoutParts(skill, going) : undefined };
}
