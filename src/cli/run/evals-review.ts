import { UsageError } from "../../base/errors.ts";

export async function run(): Promise<number> {
  throw new UsageError("`evals review` is not built yet.");
}
