import { body, bodyTokens, tokensIn } from "../../skill/facts/body.ts";
import type { Section } from "../../skill/facts/markdown/sections.ts";
import type { Skill } from "../../skill/skill.ts";

/** How far a body is over one of its limits. */
export interface Excess {
  /** Zero or less within the limit. */
  readonly amount: number;
  readonly unit: string;
  measure(section: Section): number;
  /** About what a moved section leaves behind: its heading and a pointer. */
  readonly pointer: number;
}

export function bodyLines(skill: Skill): number {
  const { lines } = skill.entry;
  return lines.count - lines.lineAt(body(skill).start) + 1;
}

/** The body must have fewer lines than `max`. */
export function linesOver(skill: Skill, max: number): Excess {
  const { lines } = skill.entry;
  const measure = ({ start, end }: Section): number => lines.lineAt(end) - lines.lineAt(start);
  return { amount: bodyLines(skill) - max + 1, unit: "line", measure, pointer: 5 };
}

export function tokensOver(skill: Skill, max: number): Excess {
  return {
    amount: bodyTokens(skill) - max,
    unit: "token",
    measure: (section) => tokensIn(skill, section),
    pointer: 60,
  };
}
