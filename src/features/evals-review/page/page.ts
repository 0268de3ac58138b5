import { createHash } from "node:crypto";
import type { Arm } from "../../../analysis/results/types.ts";
import { percent } from "../../../analysis/results/wording.ts";
import { attempt } from "../../../base/errors.ts";
import { plural } from "../../../base/text/wording.ts";
import { Markup, markup } from "../../../report/html/markup.ts";
import { basename } from "../../../skill/paths.ts";
import { dollars } from "../../evals-run/spending.ts";
import { readAnswers, verdictsOn } from "../judge/answers.ts";
import { presentCase, promptOf, type Side, sideName } from "../review.ts";
import type { Reply } from "../server.ts";
import { runStanding } from "../standing.ts";
import { addressOf, type View } from "../view.ts";
import { grades } from "./grades.ts";
import { caseList, neighbours, runList } from "./navigation.ts";
import { badge, button, columns, label } from "./parts.ts";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";
import { lines, trace, work } from "./work.ts";

function policy(): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return `default-src 'none'; script-src ${hash(SCRIPT)}; style-src ${hash(STYLE)}; img-src 'self' data:; frame-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;
}

function heading(view: View, side: Side, place: number): Markup {
  const run = view.isHidden ? undefined : side.run;
  const facts = [
    run?.score !== undefined && `score ${percent(run.score)}`,
    run?.tokens && plural(run.tokens, "token"),
    run?.seconds !== undefined && `${run.seconds.toFixed(1)} s`,
    run?.usd && dollars(run.usd),
    run?.loaded === false && !view.review.summary.untraced && "the skill never loaded",
  ];
  return markup`<header id="side-${place}" data-live><h3>${label(view, side, place)} ${run && badge(runStanding(view.task, run))}</h3>
    <p class="dim">${facts.filter(Boolean).join(" · ")}</p></header>`;
}

function choices({ review, task, trial, isHidden, preference, feedback }: View): Markup {
  if (isHidden) {
    const buttons = [
      button("prefer-a", "A is better", { prefers: 0 }),
      button("prefer-b", "B is better", { prefers: 1 }),
      button("prefer-neither", "Neither", { prefers: "tie" }),
    ];
    return markup`<section class="choice"><h3>Which is better?</h3><p class="links">${buttons}</p>
      <p class="dim">Your choice is final. It reveals the sides, their grades and their traces.</p></section>`;
  }
  const name = (side: Arm | "tie"): string => (side === "tie" ? "Neither" : sideName(review, side));
  const tally = (["with", "without", "old", "tie"] as const).flatMap((side) => {
    const { length } = feedback.preferences.filter(({ prefers }) => prefers === side);
    return length > 0 ? `${name(side)}: ${length}` : [];
  });
  const judged = verdictsOn(attempt(() => readAnswers(review.folder)) ?? [], task.id, trial).map(
    ({
      judge,
      prefers,
      isSplit,
      answers,
    }) => markup`<section class="choice"><h3>The blind judge preferred: ${name(prefers)}</h3>
      ${answers.map((one) => markup`<p class="dim"><b>Where A was “${name(one.first)}”:</b> ${one.reason}</p>`)}
      <p class="dim">Judged by ${judge}.${isSplit && " Its answer changed with the order, which is a tie."}</p></section>`,
  );
  const own =
    preference &&
    markup`<section class="choice" id="revealed" tabindex="-1"><h3>You preferred: ${name(preference.prefers)}</h3>
      <p class="dim">Your choices so far. ${tally.join(" · ")}</p></section>`;
  return markup`${own}${judged}`;
}

function feedbackBox({ review, task, feedback, problem }: View): Markup {
  const notes = feedback.notes.filter((note) => note.case === task.id);
  const own = notes.find(({ arm }) => !arm);
  const others = notes
    .filter((note) => note !== own)
    .map(({ arm, trial, text }) => {
      const about = [arm ? sideName(review, arm) : "Also", trial && `run ${trial}`].filter(Boolean).join(", ");
      return markup`<p class="evidence"><b>${about}:</b> ${lines(text)}</p>`;
    });
  // As JSON, since a person's words must come back exactly as they were.
  return markup`<h3><label for="note">Feedback on this case</label> <kbd>f</kbd></h3>${others}
    <textarea id="note" rows="4" ${problem && "disabled"} data-text="${encodeURIComponent(JSON.stringify(own?.text ?? ""))}"
      placeholder="What should the skill have done otherwise? Leave it empty if this is fine."></textarea>
    <p id="saved" class="dim" role="status">It is saved to feedback.json as you type.</p>`;
}

export function page(view: View): Reply {
  const { review, task, isHidden, problem } = view;
  const { skill, agent } = review.summary;
  const expected = presentCase(review, task)?.expectedOutput;
  const facts = [basename(review.folder), agent.id, agent.modelSeen ?? agent.model, view.shuffle && "blind"];
  const revealed =
    !isHidden &&
    markup`<section id="grades" data-live>${grades(view)}</section>${feedbackBox(view)}<h3>Trace</h3>
      ${columns(view, (side, place) => markup`<h4>${label(view, side, place)}</h4>${trace(side)}`)}`;
  const { html } = markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
    <title>Case ${task.id} of ${skill.name}: review</title><style>${new Markup(STYLE)}</style></head>
    <body data-here="${addressOf(view, "")}" data-post="${addressOf(view, "change")}"><a class="skip" href="#case">Skip to the case</a>
    <aside><h1>${skill.name}</h1><p class="dim">${facts.filter(Boolean).join(" · ")}</p>${caseList(view)}</aside>
    <main id="case" tabindex="-1"><div class="row"><h2>Case ${task.id}</h2>${neighbours(view)}</div>
    ${problem && markup`<p class="error">${problem}</p>`}
    <pre class="answer prompt" tabindex="0" aria-label="The prompt">${lines(promptOf(review, task))}</pre>
    ${expected && markup`<p class="evidence"><b>Expected:</b> ${lines(expected)}</p>`}
    <div class="row">${runList(view)}${view.trials.length > 1 && markup`<span class="dim keys">Next run <kbd>r</kbd></span>`}</div>
    <div class="outputs">${columns(view, (side, place) => markup`${heading(view, side, place)}${work(view, side, place)}`)}</div>
    ${choices(view)}${revealed}<p id="alert" role="alert"></p></main><script>${new Markup(SCRIPT)}</script></body></html>`;
  return { type: "text/html; charset=utf-8", policy: policy(), body: html };
}
