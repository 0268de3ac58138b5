import { createHash } from "node:crypto";
import fs from "node:fs";
import { attempt } from "../../../base/errors.ts";
import { child } from "../../../skill/paths.ts";
import type { Trace } from "../../evals-run/agents/agent.ts";
import { listBelow, lstat, readInside, remove } from "../../evals-run/workspace/files.ts";
import { type Changes, watchWorkspace } from "../../evals-run/workspace/outputs.ts";
import { ARRIVED } from "../layout.ts";
import { traceOf } from "./trajectory.ts";

/** What Harbor brought over from the agent's container. */
export interface CarriedRun extends Changes {
  readonly trace: Trace;
  /** It is the reference solution's, whose answer is what it printed. */
  readonly isSolution: boolean;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r" };

/** `sha256sum` escapes a name with a backslash or a line end in it, and then starts the line with a backslash. */
function checksumsIn(listing: string): Map<string, string> {
  return new Map(
    [...listing.matchAll(/^(\\?)([\da-f]{64}) [ *]\.\/([^\n]+)/gm)].map(([, isEscaped, checksum = "", name = ""]) => [
      isEscaped ? name.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter) : name,
      checksum,
    ]),
  );
}

function changesIn(workspace: string, before: ReadonlyMap<string, string>, touched: ReadonlySet<string>): Changes {
  const changes = watchWorkspace(workspace, []);
  const { files } = listBelow(workspace, () => false, []);
  const isSame = (path: string): boolean =>
    before.has(path) &&
    !touched.has(`./${path}`) &&
    before.get(path) ===
      createHash("sha256")
        .update(readInside(workspace, path) ?? "")
        .digest("hex");
  // Every file is a new copy here. Those that the agent wrote are touched, for the runner's own watcher to gather.
  for (const [path, { atime, mtimeMs }] of files)
    if (!isSame(path)) fs.utimesSync(child(workspace, path), atime, new Date(mtimeMs + 1000));
  const deleted = [...before.keys()].filter((path) => !files.has(path) && !path.startsWith(".git/"));
  return { ...changes(), deleted };
}

/** Throws, with a clause, unless all of the run arrived. */
export function carriedRun(workspace: string, carried: string, prompts: readonly string[]): CarriedRun {
  const [before, touched, trajectory, printed] = ["before", "touched", "trajectory.json", "oracle.txt"].map((name) =>
    readInside(carried, name)?.toString(),
  );
  if (before === undefined || touched === undefined || !lstat(child(workspace, ARRIVED)))
    throw new Error("the agent's workspace did not reach the verifier");
  remove(child(workspace, ARRIVED));
  const changes = changesIn(workspace, checksumsIn(before), new Set(touched.split("\0")));
  if (trajectory === undefined && printed !== undefined)
    return { ...changes, isSolution: true, trace: { ending: "finished", answers: [printed], events: [], seconds: 0 } };
  const parsed: unknown = attempt(() => JSON.parse(trajectory ?? ""));
  if (parsed === undefined)
    throw new Error("the agent left no trajectory.json that can be read, so its answer is not known");
  return { ...changes, isSolution: false, trace: traceOf(parsed, prompts, workspace) };
}
