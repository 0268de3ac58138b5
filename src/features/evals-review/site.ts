import * as z from "zod/mini";
import { UsageError } from "../../base/errors.ts";
import { saveNote, savePreference } from "../feedback/feedback.ts";
import { newShuffle } from "./blind.ts";
import { fileReply } from "./files.ts";
import { overrule } from "./grades.ts";
import { page } from "./page/page.ts";
import { pairNumbers, type Review } from "./review.ts";
import type { Handler, Reply } from "./server.ts";
import { standingOf, worstFirst } from "./standing.ts";
import { type View, viewOf, workOf } from "./view.ts";

const place = z.literal([0, 1]);
const change = z.union([
  z.object({ note: z.string(), seen: z.string() }),
  z.object({
    side: place,
    check: z.int(),
    ruling: z.optional(z.enum(["pass", "fail"])),
    undo: z.optional(z.boolean()),
  }),
  z.object({ prefers: z.union([place, z.literal("tie")]) }),
]);

function apply(view: View, body: unknown): Reply {
  const { review, task, trial, sides, isHidden } = view;
  const asked = change.safeParse(body).data;
  if (!asked) return { status: 400, body: "That is no change that the page makes." };
  if ("prefers" in asked) {
    if (!isHidden) throw new UsageError("The sides are known, so a choice would not be blind.");
    const prefers = asked.prefers === "tie" ? "tie" : (sides[asked.prefers]?.arm ?? "tie");
    savePreference(review.folder, { case: task.id, trial, prefers });
    return { body: "" };
  }
  if (isHidden) throw new UsageError("Choose the better side first.");
  if ("note" in asked) return { body: saveNote(review.folder, task.id, asked.note, asked.seen) };
  const side = sides[asked.side];
  if (!side || !(asked.ruling || asked.undo)) throw new UsageError("There is no such grade.");
  overrule(review, task, side, asked.check, asked.ruling);
  return { body: "" };
}

/** The review's pages. `open` reads the iteration afresh, as another command may have changed it. */
export function site(open: () => Review, isBlind: boolean): Handler {
  let review = open();
  const { tasks } = review.summary;
  // Blind, the order of the cases would tell how the skill did.
  const shown = isBlind
    ? tasks.filter((task) => pairNumbers(review, task).length > 0)
    : worstFirst(tasks, (task) => standingOf(task)).filter(({ runs }) => runs.length > 0);
  if (shown.length === 0)
    throw new UsageError(isBlind ? "No case has a run on each of two sides to compare." : "No case has a run yet.");
  const order = shown.map(({ id }) => id);
  const shuffle = isBlind ? newShuffle() : undefined;

  return (name, query, body) => {
    if (name === "" || name === "change") review = open();
    const view = viewOf({ review, order, shuffle }, query);
    if (!view) return undefined;
    if (body !== undefined) return name === "change" ? apply(view, body) : undefined;
    if (name === "") return page(view);
    const side = view.sides[Number(query.get("side"))];
    const file = side && workOf(view, side).files[Number(query.get("file"))];
    return file && (name === "show" || name === "save") ? fileReply(file, name === "show") : undefined;
  };
}
