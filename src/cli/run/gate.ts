import { selectGated } from "../../features/gate/branch.ts";
import { gateSkills } from "../../features/gate/gate.ts";
import { prettyGate } from "../../features/gate/print.ts";
import { cacheFor } from "../cache.ts";
import type { GateFlags } from "../commands/gate.ts";
import { exitCodeOf } from "../exit-code.ts";
import { printReport } from "../output.ts";
import { withProgress } from "../terminal.ts";

export async function run(paths: readonly string[], flags: GateFlags): Promise<number> {
  const { project, selection, branch } = await selectGated(flags, paths);
  const report = await withProgress("Checking skills", (onProgress) =>
    gateSkills(project, selection, { strict: flags.strict, branch, onProgress, cache: cacheFor(flags) }),
  );
  await printReport({ project, selection }, report, "gate", flags, prettyGate);
  return exitCodeOf(report);
}
