import * as z from "zod/mini";
import type { Arm } from "../../../analysis/results/types.ts";
import { UsageError } from "../../../base/errors.ts";
import { withLock } from "../../../base/runtime/lock.ts";
import { groupBy } from "../../../base/text/collections.ts";
import { child } from "../../../skill/paths.ts";
import { readJson } from "../../evals-run/record/iterations.ts";
import type { Store } from "../../evals-run/record/store.ts";
import { lstat } from "../../evals-run/workspace/files.ts";

const FILE = "comparison.json";

const answer = z.object({
  judge: z.string(),
  /** Tells apart two judges with one name, as commands have. */
  judgeHash: z.string(),
  case: z.string(),
  trial: z.number(),
  /** The side that was shown as A. */
  first: z.enum(["with", "without", "old"]),
  /** Of all that the judge was shown, so that a run that has changed is asked about again. */
  hash: z.string(),
  prefers: z.enum(["with", "without", "old", "tie"]),
  reason: z.string(),
});
const comparison = z.object({ version: z.literal(1), answers: z.array(answer) });

/** What a judge said of one pair in one order. */
export type Answer = z.output<typeof answer>;

export interface PairVerdict {
  readonly judge: string;
  readonly prefers: Arm | "tie";
  /** The two orders disagreed, which makes it a tie. */
  readonly isSplit: boolean;
  readonly answers: readonly Answer[];
}

export function readAnswers(folder: string): Answer[] {
  if (!lstat(child(folder, FILE))) return [];
  const read = comparison.safeParse(readJson(folder, FILE)).data;
  if (read) return read.answers;
  throw new UsageError(`${child(folder, FILE)} is broken, or of a later version. Remove it to ask the judge afresh.`);
}

export function saveAnswer(store: Store, fresh: Answer): void {
  const isSame = (one: Answer): boolean =>
    (["judgeHash", "case", "trial", "first"] as const).every((key) => one[key] === fresh[key]);
  withLock(child(store.folder, FILE), () => {
    const others = readAnswers(store.folder).filter((one) => !isSame(one));
    store.writeJson(FILE, { version: 1, answers: [...others, fresh] });
  });
}

/** One for each judge that has answered in both orders. */
export function verdictsOn(all: readonly Answer[], id: string, trial: number): PairVerdict[] {
  const own = all.filter((one) => one.case === id && one.trial === trial);
  return [...groupBy(own, ({ judgeHash }) => judgeHash).values()].flatMap((answers): PairVerdict | [] => {
    const [one, other] = answers;
    if (!one || !other) return [];
    const isSplit = one.prefers !== other.prefers;
    return { judge: one.judge, prefers: isSplit ? "tie" : one.prefers, isSplit, answers };
  });
}
