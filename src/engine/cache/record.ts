import { type Trace, traced } from "../../base/trace.ts";
import type { Skill, SkillLocation } from "../../skill/skill.ts";
import { checkSkill, type SkillResult } from "../check-skill.ts";
import type { Project } from "../project.ts";
import { type Group, Packer } from "./groups.ts";
import { observed } from "./observe.ts";
import { leaks, storable } from "./storable.ts";

/** A result with what the cache would keep of it. Plain data, so that it crosses threads. */
export interface Recorded extends SkillResult {
  readonly record?: {
    /** The name of the group of all that the check saw, and the result as JSON. Absent if it may not be stored. */
    readonly entry: readonly [seen: string, text: string] | undefined;
    /** Those that this thread has not handed over yet. */
    readonly groups: readonly Group[];
  };
}

export type Describe = ((skill: Skill) => object) | undefined;

/** Returns a function that checks a skill, and also gives all that the check saw. */
export function tracer(
  whole: Project,
  describe?: Describe,
): (location: SkillLocation) => { skill: Skill; result: SkillResult; trace: Trace } {
  // A project of its own, which has learnt nothing yet that was not traced.
  const project = whole.with({ tree: observed(whole.tree) });
  return (location) => {
    let trace: Trace = new Set();
    const checked = traced(
      () => {
        const skill = project.open(location);
        return { skill, result: checkSkill(project, skill, describe) };
      },
      (seen) => {
        trace = seen;
      },
    );
    return { ...checked, trace };
  };
}

/** Returns a function that checks a skill, and if `records`, makes its entry for the cache too. */
export function checker(
  project: Project,
  records: boolean,
  describe?: Describe,
): (location: SkillLocation) => Recorded {
  if (!records) return (location) => checkSkill(project, project.open(location), describe);
  const check = tracer(project, describe);
  const packer = new Packer();
  return (location) => {
    const { skill, result, trace } = check(location);
    const text = result.failures.length === 0 ? storable(result) : undefined;
    const seen = text === undefined || leaks(skill.openedFiles, text, trace) ? undefined : packer.pack(trace);
    return { ...result, record: { entry: seen && text ? [seen, text] : undefined, groups: packer.take() } };
  };
}
