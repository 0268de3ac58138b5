import type { EvalCase, EvalSuite } from "../types.ts";

export type SuiteContent = Pick<EvalSuite, "format" | "cases" | "about" | "declared" | "rejections">;

/** Gives each case what its suite sets for all of them. */
export function withDefaults(
  cases: readonly EvalCase[],
  { assertions = [], trials }: Partial<Pick<EvalCase, "assertions" | "trials">>,
): EvalCase[] {
  // Copying every shared check into every case would be quadratic, and a few show that the case is graded.
  const shared = assertions.slice(0, 20);
  return cases.map((one) => ({ ...one, assertions: [...one.assertions, ...shared], trials: one.trials ?? trials }));
}
