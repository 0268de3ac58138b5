import { formatCount, plural } from "../../../base/text/wording.ts";
import { Markup, markup } from "../../../report/html/markup.ts";
import { stepText } from "../../evals-run/grading/judge-view.ts";
import { officeText } from "../../evals-run/grading/office-text.ts";
import type { Output } from "../../evals-run/workspace/outputs.ts";
import { imageType, isPage } from "../files.ts";
import type { Side } from "../review.ts";
import { addressOf, type View, workOf } from "../view.ts";

/** In characters. */
const ROOM = { answer: 200_000, file: 50_000, files: 500_000, step: 4000 };
const MOST_STEPS = 1000;
const FILES_OPEN = 4;

/** Untrusted text, with its line breaks. */
export function lines(text: string, room = Infinity): Markup {
  const shown = text.slice(0, room).trimEnd().split(/\r?\n/);
  const html = new Markup(shown.map((line) => markup`${line}`.html).join("\n"));
  const rest = text.length - room;
  return markup`${html}${rest > 0 && markup`<i class="dim"> [${plural(rest, "more character")}]</i>`}`;
}

function size(bytes: number): string {
  return bytes < 1024 ? plural(bytes, "byte") : `${formatCount(Math.round(bytes / 1024))} KiB`;
}

function preview(file: Output, address: string, room: number): Markup {
  const { path, content } = file;
  if (!content) return markup`<p class="dim">This file was not kept.</p>`;
  const text = file.text ?? officeText(path, content);
  const source = text !== undefined && markup`<pre tabindex="0">${lines(text, room)}</pre>`;
  const drawn = isPage(file)
    ? markup`<iframe sandbox loading="lazy" title="${path}, without its scripts" src="${address}"></iframe><p class="dim">Drawn without its scripts or the files that it links to.</p>`
    : imageType(path) && markup`<img alt="${path}" src="${address}">`;
  if (!drawn) return source || markup`<p class="dim">This kind of file cannot be shown here.</p>`;
  return markup`${drawn}${source && markup`<details><summary>Source</summary>${source}</details>`}`;
}

/** A run's answer and files. */
export function work(view: View, side: Side, place: number): Markup {
  const { answers, files, deleted } = workOf(view, side);
  if (!side.saved)
    return markup`<p class="dim">${side.run ? "Its files are not here." : "This side has no such run."}</p>`;
  let room = ROOM.files;
  const blocks = files.map((file, at) => {
    const address = (name: string): string => addressOf(view, name, { side: place, file: at });
    const own = Math.min(room, ROOM.file);
    room -= Math.min(own, file.text?.length ?? 0);
    return markup`<details class="file" ${at < FILES_OPEN && "open"}>
      <summary><b>${file.path}</b> <span class="dim">${size(file.bytes)}</span></summary>${preview(file, address("show"), own)}
      ${file.content && markup`<p><a download href="${address("save")}" aria-label="Download ${file.path}">Download</a></p>`}</details>`;
  });
  const said = answers.filter((answer) => answer.trim() !== "");
  const error = !view.isHidden && side.run?.error;
  return markup`${error && markup`<p class="warning">It has no score: ${error}</p>`}
    ${said.map((answer) => markup`<pre class="answer" tabindex="0">${lines(answer, ROOM.answer)}</pre>`)}
    ${said.length === 0 && markup`<p class="dim">It gave no answer.</p>`}
    ${blocks}${deleted.map((path) => markup`<p class="dim">Deleted ${path}</p>`)}`;
}

export function trace({ saved }: Side): Markup {
  const events = saved?.trace?.events ?? [];
  if (events.length === 0) return markup`<p class="dim">No steps were reported.</p>`;
  const steps = events.slice(0, MOST_STEPS).map((event) => markup`<li>${lines(stepText(event), ROOM.step)}</li>`);
  return markup`<details ${events.length <= 12 && "open"}><summary>${plural(events.length, "step")}</summary>
    <ol class="steps" tabindex="0">${steps}</ol>
    ${events.length > MOST_STEPS && markup`<p class="dim">The rest are in the run's trial.json.</p>`}</details>`;
}
