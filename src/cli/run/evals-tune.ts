import { UsageError } from "../../base/errors.ts";

export async function run(): Promise<number> {
  throw new UsageError("`evals tune` is not built yet.");
}
