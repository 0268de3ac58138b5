import fs from "node:fs";
import type { Arm } from "../../analysis/results/types.ts";
import { armOf, type Fields, records, textOf } from "../../analysis/results/values.ts";
import { UsageError } from "../../base/errors.ts";
import { withLock } from "../../base/runtime/lock.ts";
import { replaceFile } from "../../base/runtime/replace-file.ts";
import { isRecord } from "../../base/text/collections.ts";
import { JsonDocument } from "../../base/text/json.ts";
import { child } from "../../skill/paths.ts";

// An iteration's `feedback.json`. agentskills.io maps each case's folder to a text, and skill-creator lists `reviews`
// of runs. Ours is skill-creator's with a version, so its tools read it too.

export const FEEDBACK_FILE = "feedback.json";
const VERSION = 1;
/** Keys at the top that are no case's. */
const RESERVED = new Set(["$schema", "version", "status", "timestamp", "iteration", "skill_name"]);
const RUN_ID = /^(.+?)[-/]((?:with|without|old|new|no)_skill)(?:[-/]run-(\d+))?$/;

/** What a person wrote. Other tools tie it to a side or to one run. */
export interface Note {
  /** The case's id. For a case that is not known, it is the name as written. */
  readonly case: string;
  readonly arm?: Arm | undefined;
  readonly trial?: number | undefined;
  readonly text: string;
}

/** Which side of a pair of runs a person found better, without knowing which was which. */
export interface Preference {
  readonly case: string;
  readonly trial: number;
  readonly prefers: Arm | "tie";
}

export interface Feedback {
  /** None is empty: an empty text means that the case was fine. */
  readonly notes: readonly Note[];
  readonly preferences: readonly Preference[];
}

/** Throws for a file that is not understood, so that it is neither passed over nor written over. */
function load(file: string): Fields {
  const refuse = (why: string): never => {
    throw new UsageError(`${file} cannot be read: ${why}. It is left as it is.`);
  };
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!found) return {};
  if (!found.isFile()) refuse("it is not a regular file");
  const bytes = fs.readFileSync(file);
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) refuse("it is not UTF-8");
  if (text.trim() === "") return {};
  const { value, fault } = new JsonDocument(text.replace(/^\ufeff/, ""));
  const top = Array.isArray(value) ? { reviews: value } : value;
  if (!isRecord(top)) return refuse(fault?.message ?? "it is not a JSON object");
  if (Number(top.version) > VERSION) refuse(`it has version ${top.version}, which needs a later skill-doctor`);
  for (const key of ["reviews", "preferences"])
    if (!Array.isArray(top[key] ?? [])) refuse(`its \`${key}\` is not a list`);
  return top;
}

function placeOf(name: string, ids: readonly string[]): Omit<Note, "text"> {
  const idOf = (one: string): string | undefined => [one.replace(/^eval-/, ""), one].find((id) => ids.includes(id));
  const [, start = name, side = "", run] = (idOf(name) === undefined && RUN_ID.exec(name)) || [];
  return { case: idOf(start) ?? start, arm: armOf(side), trial: run ? Number(run) : undefined };
}

/** Every text in the file, with the object and the key that hold it. */
function slotsOf(top: Fields, ids: readonly string[]): (Note & { holder: Fields; key: string })[] {
  const named = [
    ...Object.keys(top).flatMap((key) =>
      RESERVED.has(key) && !ids.includes(key) ? [] : { name: key, holder: top, key },
    ),
    ...records(top.reviews).map((holder) => ({ name: textOf(holder.run_id) ?? "", holder, key: "feedback" })),
  ];
  return named.flatMap(({ name, holder, key }) => {
    const text = holder[key];
    return typeof text === "string" ? { ...placeOf(name, ids), text, holder, key } : [];
  });
}

/** The feedback in an iteration's folder, whose cases have `ids`. Throws a `UsageError` if the file is unreadable. */
export function readFeedback(folder: string, ids: readonly string[]): Feedback {
  const top = load(child(folder, FEEDBACK_FILE));
  return {
    notes: slotsOf(top, ids).flatMap(({ holder, key, ...note }) => (note.text.trim() === "" ? [] : note)),
    preferences: records(top.preferences).flatMap(({ case: id, trial, prefers }): Preference | [] => {
      const side = prefers === "tie" ? prefers : armOf(String(prefers));
      return typeof id === "string" && typeof trial === "number" && side ? { case: id, trial, prefers: side } : [];
    }),
  };
}

function change<Result>(folder: string, edit: (top: Fields) => Result): Result {
  const file = child(folder, FEEDBACK_FILE);
  return withLock(file, () => {
    const top = load(file);
    const result = edit(top);
    replaceFile(file, `${JSON.stringify({ version: VERSION, ...top }, null, 2)}\n`);
    return result;
  });
}

/**
 * Sets the first note on a whole case, and returns what it now says. `seen` is the text that the writer began from:
 * words that another window or an editor has put there since are kept, above the new ones.
 */
export function saveNote(folder: string, id: string, text: string, seen: string): string {
  return change(folder, (top) => {
    const slots = slotsOf(top, [id]).filter((one) => one.case === id && !one.arm);
    const slot = slots.find((one) => one.text.trim() !== "") ?? slots[0];
    const present = slot?.text.trim() ?? "";
    const isUnseen = present !== seen.trim() && !text.includes(present);
    const merged = isUnseen ? `${present}\n\n${text}`.trimEnd() : text;
    const timestamp = new Date().toISOString();
    if (slot) Object.assign(slot.holder, { [slot.key]: merged }, slot.holder !== top && { timestamp });
    else top.reviews = [...((top.reviews ?? []) as unknown[]), { run_id: `eval-${id}`, feedback: merged, timestamp }];
    return merged;
  });
}

export function savePreference(folder: string, preference: Preference): void {
  change(folder, (top) => {
    const isSame = (one: unknown): boolean =>
      isRecord(one) && one.case === preference.case && one.trial === preference.trial;
    const others = ((top.preferences ?? []) as unknown[]).filter((one) => !isSame(one));
    top.preferences = [...others, { ...preference, timestamp: new Date().toISOString() }];
  });
}
