import fs from "node:fs";
import { attempt } from "../../base/errors.ts";
import { packageFile, version } from "../../base/runtime/package.ts";
import { builtInRules } from "../../generated/rules.ts";
import type { Project, ProjectInput } from "../project.ts";
import type { Selection } from "../selection.ts";
import { hashOf } from "./observe.ts";
import type { Describe } from "./record.ts";

/** This install's code and data. Undefined if they changed while this process ran, as it may hold some of each. */
export function buildStamp(): string | undefined {
  const started = Date.now() - process.uptime() * 1000;
  return attempt(() => {
    const files = fs
      .readdirSync(packageFile("dist"))
      .sort()
      .map((name) => ({ name, found: fs.statSync(packageFile(`dist/${name}`)) }))
      .filter(({ found }) => found.isFile());
    if (files.some(({ found }) => found.ctimeMs >= started && found.ctimeMs <= Date.now())) return undefined;
    const stamps = files.map(({ name, found }) => [name, found.size, found.mtimeMs, found.ctimeMs, found.ino]);
    return JSON.stringify([version, process.version, process.platform, stamps]);
  });
}

/**
 * All that a skill's result depends on besides its tree. Undefined where that cannot be known: a plugin's rule is code
 * that may read anything.
 */
export function runKey(project: Project, selection: Selection, build: string, describe: Describe): string | undefined {
  const { cwd, tree, config, rules, target, verdicts, retired } = project.input;
  if (Object.entries(rules).some(([id, rule]) => rule !== builtInRules[id])) return undefined;
  // An input that is added does not compile until it is here. The last three apply after the cache, at every run.
  const inputs: Record<keyof ProjectInput, unknown> = {
    cwd,
    tree: [tree.isPast, tree.tracked !== undefined],
    config,
    rules: Object.keys(rules),
    target,
    verdicts,
    retired,
    baseline: undefined,
    honours: undefined,
    notices: undefined,
  };
  const { SKILL_DOCTOR_PARSER, TZ } = process.env;
  // A file holds one run's skills, so a run on a few does not take the place of a run on all.
  const run = [selection.scope, selection.neighbours !== undefined, describe?.toString()];
  const all = [build, inputs, project.anchor, SKILL_DOCTOR_PARSER, TZ, run];
  return hashOf(JSON.stringify(all, (_, value) => (value instanceof Map || value instanceof Set ? [...value] : value)));
}
