import { UsageError } from "../../base/errors.ts";
import { audit } from "../../features/audit/audit.ts";
import { DISCLAIMER } from "../../features/audit/capability.ts";
import { inventoryLines, titleOf } from "../../features/audit/print.ts";
import type { Target } from "../../features/audit/scope.ts";
import { pluginAbove, targetAt } from "../../features/audit/targets.ts";
import { toJson } from "../../report/json.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { absolute, relative } from "../../skill/paths.ts";
import type { AuditFlags } from "../commands/audit.ts";
import { outputStyle, print, tell } from "../terminal.ts";

export async function run(paths: readonly string[], flags: AuditFlags): Promise<number> {
  const cwd = absolute(".");
  const failures: string[] = [];
  const targets = new Map<string, Target>();
  for (const given of paths.length > 0 ? paths : ["."]) {
    try {
      const target = targetAt(diskTree, cwd, given);
      targets.set(target.root, target);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error.message);
    }
  }
  const report = audit([...targets.values()], cwd);
  // An empty inventory of the wrong folder would read as a clean one.
  const isEmpty =
    report.capabilities.length === 0 &&
    report.audited.every((one) => one.plugins + one.skills + one.commands + one.agents === 0);
  if (isEmpty && targets.size > 0)
    failures.push(`No skill, plugin or agent settings were found in ${titleOf(report)}.`);

  if (flags.format === "json") print(`${toJson({ schemaVersion: 1, disclaimer: DISCLAIMER, ...report }, 2)}\n`);
  else if (!isEmpty) {
    const style = { ...outputStyle(), verbose: flags.verbose === true };
    print(
      [style.color.bold(`Audit of ${titleOf(report)}`), "", ...inventoryLines(report, style)].map(
        (line) => `${line}\n`,
      ),
    );
  }
  for (const plugin of new Set([...targets.values()].flatMap((target) => pluginAbove(target) ?? []))) {
    if (targets.has(plugin)) continue;
    tell(
      `This lies inside the plugin at ${relative(cwd, plugin)}. To see what installing all of it brings, audit that.`,
    );
  }
  for (const failure of failures) tell(`error: ${failure}`);
  return failures.length > 0 ? 2 : 0;
}
