import * as z from "zod/mini";
import { type RunSummary, SUMMARY_VERSION } from "../summary.ts";

/** Built on demand, since most runs of `lint` meet no summary. Keys that it does not know are dropped. */
export function summarySchema(): z.ZodMiniType<RunSummary> {
  const text = z.string();
  const amount = z.number().check(z.gte(0));
  const count = z.int().check(z.gte(0));
  const upTo = (most: number): z.ZodMiniNumber => amount.check(z.lte(most));
  const flag = z.optional(z.boolean());
  const texts = z.optional(z.array(text));
  const cost = { tokens: z.optional(amount), usd: z.optional(amount) };
  const trial = {
    trial: z.int().check(z.gte(1)),
    error: z.optional(text),
    retries: z.optional(count),
    seconds: z.optional(amount),
    ...cost,
  };
  const taskRun = z.object({
    ...trial,
    arm: z.enum(["with", "without", "old"]),
    score: z.optional(upTo(1)),
    doubt: z.optional(upTo(1)),
    passed: flag,
    verdicts: z.optional(text.check(z.regex(/^[pf?-]*$/))),
    overLimit: flag,
    loaded: flag,
    reads: texts,
    late: texts,
    redone: texts,
    searched: texts,
    helpers: texts,
    steps: z.optional(z.array(z.nullable(z.tuple([upTo(1), upTo(2), upTo(2)])))),
    recheck: flag,
  });
  const task = z.object({
    id: text,
    hash: text,
    checks: z.array(z.object({ text, aboutSkill: flag })),
    steps: texts,
    runs: z.array(taskRun),
  });
  const trigger = z.object({
    id: text,
    hash: text,
    prompt: text,
    shouldFire: z.boolean(),
    runs: z.array(z.object({ ...trial, fired: flag, takenBy: z.optional(text) })),
  });
  return z.object({
    format: z.literal("skill-doctor-run"),
    version: z.literal(SUMMARY_VERSION),
    skill: z.object({ name: text, hash: text, suiteHash: text }),
    agent: z.object({
      id: text,
      version: z.optional(text),
      model: z.optional(text),
      modelSeen: z.optional(text),
      command: z.optional(text),
    }),
    judge: z.optional(text),
    baseline: z.union([
      z.object({ kind: z.enum(["no-skill", "none"]) }),
      z.object({ kind: z.literal("ref"), ref: text, commit: text, hash: text }),
    ]),
    startedAt: text,
    adaptive: z.boolean(),
    unfinished: z.optional(text),
    partial: flag,
    forced: flag,
    untraced: flag,
    reported: texts,
    spent: z.object({ runs: count, ...cost }),
    files: z.array(text),
    tasks: z.array(task),
    triggers: z.array(trigger),
    notRun: z.array(
      z.object({ case: text, kind: z.enum(["task", "trigger"]), check: z.optional(text), checks: count, reason: text }),
    ),
    notes: z.array(text),
  });
}
