import * as z from "zod/mini";
import { readJson } from "../evals-run/record/iterations.ts";

export const KIND = "tune";
export const STATE_FILE = "tune.json";

const count = z.int().check(z.gt(0), z.lte(1000));

/** What `--resume` needs besides the runs. */
const state = z.object({
  version: z.literal(1),
  seed: z.int(),
  trials: count,
  rounds: count,
  proposals: count,
  /** Of the prompts and the set that each is in. */
  setsHash: z.string(),
  /** How many winners of earlier searches met the same held-back prompts. */
  earlierTests: z.int(),
  /** What the model proposed in each round. */
  answers: z.array(z.array(z.string())),
  /** Once it is set, the choice is closed. */
  chosen: z.optional(z.string()),
  finished: z.optional(z.boolean()),
  /** The command reported no steps, so its runs say nothing and are never resumed. */
  untraced: z.optional(z.boolean()),
});

export type TuneState = z.output<typeof state>;

export function savedState(folder: string): TuneState | undefined {
  return state.safeParse(readJson(folder, STATE_FILE)).data;
}
