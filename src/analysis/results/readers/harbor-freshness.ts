import type { Skill } from "../../../skill/skill.ts";
import { skillHash, suiteHash } from "../../suites/runnable/hashes.ts";
import type { RecordedRuns } from "../types.ts";

/** Whether the skill or its suite has changed since these runs. Undefined where they do not say what they tested. */
export function isStale(skill: Skill, { summary, tested = summary?.skill }: RecordedRuns): boolean | undefined {
  return tested && (tested.hash !== skillHash(skill) || tested.suiteHash !== suiteHash(skill));
}
