import { type Markup, markup } from "../../../report/html/markup.ts";
import { type Grade, gradesOf, whyLocked } from "../grades.ts";
import { presentCase } from "../review.ts";
import type { View } from "../view.ts";
import { badge, button, columns, label } from "./parts.ts";
import { lines } from "./work.ts";

/** A longer check is a passage to read, and is not set in bold. */
const LONGEST_HEADING = 200;

function buttons({ given, ruling }: Grade, side: number, check: number, about: string): Markup[] {
  const choices = ruling
    ? [["Undo", { undo: true }] as const]
    : (["pass", "fail"] as const)
        .filter((one) => given && one !== given.outcome)
        .map((one) => [`Mark as ${one}`, { ruling: one }] as const);
  return choices.map(([text, change], at) =>
    button(`grade-${side}-${check}-${at}`, text, { side, check, ...change }, `${text}: ${about}`),
  );
}

function verdict({ given, ruling }: Grade): Markup {
  if (ruling) return markup`${badge(ruling)} <span class="badge info">by a person</span>`;
  return given ? badge(given.outcome) : markup`<span class="dim">not graded</span>`;
}

/** Each check once, with what each side got for it. */
export function grades(view: View): Markup {
  const { review, task, sides } = view;
  const locked = whyLocked(review, task);
  const bySide = sides.map((side) => gradesOf(review, task, side));
  const checks = (presentCase(review, task) ?? task).checks.map(({ text, aboutSkill }, at) => {
    const cells = columns(view, (side, place) => {
      const grade = bySide[place]?.[at] ?? { given: undefined, ruling: undefined };
      const { given, ruling } = grade;
      const name = label(view, side, place);
      return markup`<div class="verdict"><span><span class="dim">${name}</span> ${verdict(grade)}</span>
        <span>${!locked && buttons(grade, place, at, `${text}, ${name}`)}</span></div>
        ${given && markup`<p class="evidence">${ruling && `The grader’s verdict was “${given.outcome}”. `}${lines(given.evidence, 4000)}</p>`}`;
    });
    return markup`<li><h4 class="${text.length > LONGEST_HEADING && "rubric"}">${lines(text)}${aboutSkill && markup` <span class="dim">(outside the score)</span>`}</h4>${cells}</li>`;
  });
  return markup`<h3>Grades</h3>${locked && markup`<p class="warning">${locked}</p>`}<ul class="checks">${checks}</ul>`;
}
