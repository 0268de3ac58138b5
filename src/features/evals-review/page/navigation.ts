import type { RecordedTask } from "../../../analysis/results/summary.ts";
import { excerpt } from "../../../base/text/wording.ts";
import { type Markup, markup } from "../../../report/html/markup.ts";
import { pairNumbers, promptOf } from "../review.ts";
import { standingOf } from "../standing.ts";
import { addressOf, preferenceOn, type View } from "../view.ts";
import { badge } from "./parts.ts";

function caseAddress(id: string): string {
  return `./?case=${encodeURIComponent(id)}`;
}

function status({ review, shuffle, feedback }: View, task: RecordedTask): Markup {
  if (shuffle) {
    const pairs = pairNumbers(review, task);
    const done = pairs.filter((trial) => preferenceOn(feedback, task.id, trial));
    return markup`<span class="dim">${done.length} of ${pairs.length} chosen</span>`;
  }
  const hasNote = feedback.notes.some((note) => note.case === task.id);
  return markup`<span>${hasNote && markup`<span class="badge info">feedback</span> `}${badge(standingOf(task))}</span>`;
}

export function caseList(view: View): Markup {
  const { review, order } = view;
  const items = order
    .flatMap((id) => review.summary.tasks.find((task) => task.id === id) ?? [])
    .map(
      (task) => markup`<li><a href="${caseAddress(task.id)}" aria-current="${task === view.task ? "page" : "false"}">
        <span class="row"><b>Case ${task.id}</b> ${status(view, task)}</span>
        <span class="dim">${excerpt(promptOf(review, task), 70)}</span></a></li>`,
    );
  return markup`<nav id="cases" aria-label="Cases" data-live><ol>${items}</ol></nav>`;
}

export function neighbours({ order, task }: View): Markup {
  const at = order.indexOf(task.id);
  const link = (id: string | undefined, key: string, text: string): Markup | false =>
    id !== undefined && markup`<a href="${caseAddress(id)}" aria-keyshortcuts="${key}">${text} <kbd>${key}</kbd></a>`;
  return markup`<span class="links">${link(order[at - 1], "k", "Previous case")} ${link(order[at + 1], "j", "Next case")}</span>`;
}

export function runList(view: View): Markup {
  const { task, trials, shuffle, feedback } = view;
  const next = trials[(trials.indexOf(view.trial) + 1) % trials.length];
  const links = trials.map((trial) => {
    const isChosen = preferenceOn(feedback, task.id, trial) !== undefined;
    const mark = shuffle ? isChosen && markup`<span class="dim">chosen</span>` : badge(standingOf(task, trial));
    return markup`<a href="${addressOf({ ...view, trial }, "")}" aria-current="${trial === view.trial ? "page" : "false"}"
      ${trial === next && markup`aria-keyshortcuts="r"`}>Run ${trial} ${mark}</a>`;
  });
  return markup`<nav id="runs" aria-label="Runs" data-live>${links}</nav>`;
}
