import { excerpt, listOf, plural } from "../../../base/text/wording.ts";
import type { Recording } from "../record/recording.ts";
import { verdictKey } from "./graded-run.ts";

const START = "A person overruled ";

/** A summary's notes, with one that says which of its grades are a person's. */
export function withOverruledNote(notes: readonly string[], recording: Recording): string[] {
  const ids = recording.cases.tasks.flatMap((task) => {
    const keys = task.checks.map((check) => verdictKey(recording.skill, task, check));
    return recording
      .trialsOf(task)
      .flatMap(({ overruled }) => keys.flatMap((key) => (overruled?.[key] ? task.id : [])));
  });
  const cases = [...new Set(ids)].map((id) => excerpt(id));
  const note = `${START}${plural(ids.length, "grade")}, in ${cases.length > 1 ? "cases" : "case"} ${listOf(cases, "and", 5)}.`;
  return [...notes.filter((one) => !one.startsWith(START)), ...(ids.length > 0 ? [note] : [])];
}
