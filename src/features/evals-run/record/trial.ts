import * as z from "zod/mini";
import type { Arm } from "../../../analysis/results/types.ts";

const count = z.optional(z.number());
const texts = z.array(z.string());

const event = z.union([
  z.object({ type: z.literal("skill"), name: z.string() }),
  z.object({ type: z.literal("read"), path: z.string() }),
  z.object({ type: z.literal("write"), path: z.string() }),
  z.object({ type: z.literal("command"), command: z.string(), output: z.optional(z.string()), exitCode: count }),
  z.object({ type: z.literal("tool"), name: z.string(), input: z.string() }),
]);

const trace = z.object({
  ending: z.enum(["finished", "stopped", "timeout", "turn-limit", "fault"]),
  answers: texts,
  events: z.array(event),
  seconds: z.number(),
  model: z.optional(z.string()),
  inputTokens: count,
  outputTokens: count,
  usd: count,
});

const verdict = z.union([
  z.object({ outcome: z.enum(["pass", "fail"]), score: z.number().check(z.gte(0), z.lte(1)), evidence: z.string() }),
  z.object({ outcome: z.literal("uncertain"), evidence: z.string() }),
  z.object({ outcome: z.literal("error"), evidence: z.string() }),
]);

/** A run's `trial.json`: all that is needed to go on after it, or to grade it again. */
export const savedTrial = z.object({
  version: z.literal(1),
  /** Of what the agent was given. A case whose hash has changed has to be run again. */
  inputHash: z.string(),
  retries: z.number(),
  recheck: z.optional(z.boolean()),
  /** Why it has no result. */
  error: z.optional(z.string()),
  trace: z.optional(trace),
  loaded: z.boolean(),
  reads: texts,
  otherSkill: z.optional(z.string()),
  outputs: z.array(z.object({ path: z.string(), bytes: z.number(), executable: z.boolean(), kept: z.boolean() })),
  deleted: texts,
  unsaved: z.optional(texts),
  /** A credential was masked in what is saved, which is then not quite what the agent gave. */
  masked: z.optional(z.boolean()),
  /** By the hash of a check, so that only a new or changed one is graded again. */
  verdicts: z.record(z.string(), verdict),
  /** A person's verdicts, by the same hashes. They count in place of the grader's, which are kept. */
  overruled: z.optional(z.record(z.string(), z.enum(["pass", "fail"]))),
  steps: z.optional(
    z.object({ hash: z.string(), scores: z.array(z.nullable(z.tuple([z.number(), z.number(), z.number()]))) }),
  ),
});

export type SavedTrial = z.output<typeof savedTrial>;

/** Which run of which case. A trigger case has no arm. */
export interface TrialKey {
  readonly id: string;
  readonly arm?: Arm | undefined;
  readonly trial: number;
}

export const ARM_FOLDERS: Record<Arm, string> = { with: "with_skill", without: "without_skill", old: "old_skill" };

/** The folder that holds a case's runs on one side, from the iteration's. */
export function runsFolder({ id, arm }: Omit<TrialKey, "trial">): string {
  return arm ? `eval-${id}/${ARM_FOLDERS[arm]}` : `triggers/${id}`;
}

export function trialFolder(key: TrialKey): string {
  return `${runsFolder(key)}/run-${key.trial}`;
}
