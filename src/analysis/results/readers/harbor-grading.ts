import * as z from "zod/mini";

/** Beside the reward, in a trial's `verifier` folder. */
export const GRADING_FILE = "skill-doctor.json";

const share = z.optional(z.number().check(z.gte(0), z.lte(1)));

/** What the verifier of an exported task records. It has a `score` or an `error`. */
export const harborGrading = z.object({
  version: z.literal(1),
  case: z.string(),
  hash: z.string(),
  /** As it was exported. `digest` is what Harbor's lock holds if the trial was given that copy. */
  skill: z.object({ name: z.string(), hash: z.string(), suiteHash: z.string(), digest: z.string() }),
  /** The case sets its own limit on time, so a run that uses it up has failed. */
  ownLimit: z.boolean(),
  error: z.optional(z.string()),
  score: share,
  doubt: share,
  passed: z.optional(z.boolean()),
  checks: z.optional(
    z.array(
      z.object({ text: z.string(), outcome: z.enum(["pass", "fail", "uncertain", "error"]), evidence: z.string() }),
    ),
  ),
});

export type HarborGrading = z.output<typeof harborGrading>;
