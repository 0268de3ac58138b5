import type { Run } from "../../analysis/results/types.ts";

// All that ablation asks of an agent, so that a simulated one can stand in.

export interface Observed extends Run {
  readonly loaded: boolean;
  /** Whether its trace shows any step, or could have. */
  readonly traced: boolean;
  /** Each check's score from 0 to 1, by its text. An uncertain one is absent. */
  readonly marks: ReadonlyMap<string, number>;
  /** Its answers, and the text of the files that it wrote. */
  readonly said: string;
  /** The commands and paths in its trace. */
  readonly did: string;
}

/** One case's runs with a cut version of the skill (`ours`), and with the skill as it is (`theirs`). */
export interface Sides {
  readonly case: string;
  /** Its prompts, checks and inputs. */
  readonly asks: string;
  readonly ours: readonly Observed[];
  readonly theirs: readonly Observed[];
}

export interface Request {
  /** Each stage has runs of its own. Within one, the skill as it is runs once for all comparisons. */
  readonly stage: string;
  /** The cut SKILL.md, or undefined for no skill. */
  readonly text: string | undefined;
  readonly trials: number;
  /** The default is all of them. */
  readonly cases?: readonly string[];
}

export interface Lab {
  /** Runs that gave no score are left out. */
  run(request: Request): Promise<Sides[]>;
  /** Why nothing more can be run, as a clause. */
  whyStopped(): string | undefined;
}

export interface Method {
  readonly lab: Lab;
  /** Without it, the runs stop once the answer is clear. */
  readonly trials: number | undefined;
  /** Whether a run can show anything of the body. */
  counts(run: Observed): boolean;
}
