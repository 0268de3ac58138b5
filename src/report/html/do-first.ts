import { formatCount, plural } from "../../base/text/wording.ts";
import type { Finding } from "../../engine/report.ts";
import { byHarm, harmOf, jobsOf, restOfJob } from "../harm.ts";
import { describeFixable } from "../problems.ts";
import { findingBody, headline } from "./finding.ts";
import { findingsLink, skillLink } from "./links.ts";
import { folded, type Markup, markup } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

const MOST_JOBS = 5;
const MOST_RULES = 14;

function jobItem(job: readonly [Finding, ...Finding[]], sheet: Sheet): Markup {
  const [first] = job;
  const { catalog, severity } = first;
  const skill = catalog === undefined ? sheet.skills.get(first.skill) : undefined;
  const subject = skill
    ? skillLink(skill.path, skill.name)
    : catalog === undefined
      ? first.file
      : `A skill in ${catalog}/`;
  const rest = restOfJob(job);
  const isInOneSkill = skill && job.every((other) => other.skill === first.skill);
  const more = rest && (isInOneSkill ? skillLink(skill.path, rest) : findingsLink(first, rest, sheet));
  return markup`<li class="card of-${severity}"><h3>${subject} <span>${(skill || catalog !== undefined) && harmOf(first)}</span></h3>
    ${headline(first)}${findingBody(first, sheet)}${more && markup`<p>${more}</p>`}</li>`;
}

/** The terminal's list of the next edits. */
export function doFirst(findings: readonly Finding[], sheet: Sheet): Markup | false {
  const jobs = jobsOf(findings);
  if (jobs.length === 0) return false;
  const rest = jobs.length - MOST_JOBS;
  const fixable = describeFixable(sheet.report.findings);
  return markup`<section id="first"><h2>Do first</h2>
    <ol class="cards">${jobs.slice(0, MOST_JOBS).map((job) => jobItem(job, sheet))}</ol>
    <p class="dim">${rest > 0 && markup`${plural(rest, "more job")} in <a href="#skills">the list of skills</a>, which goes on in this order. `}${fixable}</p>
    </section>`;
}

/** How many findings each rule has, the most harmful first. */
export function byRule(sheet: Sheet): Markup | false {
  const { report, context } = sheet;
  const rows = byHarm(report.findings).map((group) => {
    const { rule, severity } = group[0];
    return markup`<tr><th scope="row" title="${context.rules[rule]?.summary}">${findingsLink(group[0], rule, sheet)}</th>
      <td class="${severity}">${severity}</td><td>${formatCount(group.length)}</td></tr>`;
  });
  return (
    rows.length > 0 &&
    markup`<section id="rules"><h2>Findings by rule</h2>${folded(rows, MOST_RULES, (some) => markup`<table>${some}</table>`)}</section>`
  );
}
