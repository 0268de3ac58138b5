import { excerpt } from "../../base/text/wording.ts";
import { child } from "../../skill/paths.ts";
import type { Repo } from "../../skill/repo.ts";
import { ResultFiles } from "./files.ts";
import type { EvidenceOf } from "./readers/summary-runs.ts";
import { gradingPath } from "./task-details.ts";
import { type Fields, records, textOf } from "./values.ts";

/** Reads evidence from the gradings in an iteration's folder. They are not committed, so any may be absent or broken. */
export function evidenceIn(folder: Repo): EvidenceOf {
  const files = new ResultFiles(folder);
  const known = new Map<string, Fields[]>();
  return (task, run, check) => {
    if (/[/\\]/.test(task.id)) return undefined;
    const path = child(folder.root, gradingPath(task, run));
    const listed = known.get(path) ?? records(files.readIfAny(path).expectations);
    known.set(path, listed);
    // Two checks can have one text, and a grading can leave checks out.
    // The summary has only an excerpt of a check's text.
    const isIt = (one?: Fields): boolean => excerpt(textOf(one?.text) ?? "", 160) === task.checks[check]?.text;
    return textOf([listed[check], ...listed].find(isIt)?.evidence);
  };
}
