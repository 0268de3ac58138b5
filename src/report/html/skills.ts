import { CHECK_ADVICE } from "../../analysis/assess/advice.ts";
import { CHECK_IDS } from "../../analysis/assess/checks.ts";
import { listOf } from "../../base/text/wording.ts";
import { legend, targetsIn } from "../host-cells.ts";
import { type Column, columnsOf } from "./columns.ts";
import { detail } from "./detail.ts";
import { filters, tagsOf } from "./filters.ts";
import { hostNotes } from "./hosts.ts";
import { type Markup, markup, prose } from "./markup.ts";
import type { Row, Sheet } from "./sheet.ts";

function key({ report, context }: Sheet): Markup {
  const checks = listOf(CHECK_IDS.map((id) => CHECK_ADVICE[id].label));
  const [, ...versions] = legend(targetsIn(report.skills), new Set());
  const order = { lint: "The most harmful finding", gate: "Blocked skills", assess: "The least testable" }[
    context.command
  ];
  return markup`<p class="dim">${order} first. The six dots are ${checks}: they measure testability, not quality.</p>
    <details class="more"><summary>How hosts are judged</summary><p class="dim">A host is affected if it drops, hides or
    alters the skill, or if its listing budget cuts the skill's entry. The row then says how. ${versions.join(" ")}</p></details>`;
}

function heading({ key, label, ascends }: Omit<Column, "cell">): Markup {
  return markup`<button type="button" value="${ascends ? key : `-${key}`}" disabled>${label}</button>`;
}

/**
 * Where scripts run, a browser keeps what is in a `noscript` as one text node, and the script builds only the rows
 * in view. Where they do not, it is all there to read.
 */
function entry(row: Row, columns: readonly Column[], sheet: Sheet): Markup {
  const { name, path, description, gate } = row.skill;
  const cells = columns.map((column) => ({ ...column, ...column.cell(row) }));
  const { show, rule, host } = tagsOf(row);
  const values = JSON.stringify(Object.fromEntries(cells.map(({ key, value }) => [key, value])));
  const why = gate?.blockers?.[0]?.message ?? row.worst?.message;
  const found = new Set(row.findings.map(({ severity, rule }) => `${severity}:${rule}`));
  const notes = hostNotes(row.hosts);
  return markup`<noscript data-path="${path}" data-name="${name}" data-description="${description.replace(/\s+/g, " ")}"
    data-show="${show.join(" ")}" data-rule="${rule.join(" ")}" data-found="${[...found].join(" ")}"
    data-host="${host.join(" ")}" data-values="${values}"><details class="skill">
    <summary><span class="name"><b>${name}</b> <small>${path}</small></span>
    ${cells.map(({ label, text, tone }) => markup`<span class="cell ${tone}"><i>${label} </i>${text}</span> `)}
    <span class="why">${why && prose(why)}</span>${notes.length > 0 && markup`<span class="notes">${notes}</span>`}
    </summary>${detail(row, sheet)}</details></noscript>`;
}

/** In pieces, so that a huge report is never one string. */
export function* skillList(sheet: Sheet): Generator<Markup> {
  if (sheet.rows.length === 0) return;
  const columns = columnsOf(sheet);
  const headings = [{ key: "name", label: "Skill", ascends: true } as const, ...columns].map(heading);
  yield markup`<section id="skills" tabindex="-1" style="--columns:${columns.length}"><h2>Skills</h2>${key(sheet)}${filters(sheet)}
    <div id="sorts" role="group" aria-label="Sort by">${headings}</div><div id="rows"></div><div id="store">`;
  for (const row of sheet.rows) yield entry(row, columns, sheet);
  yield markup`</div><p id="none" hidden>No skill matches.</p><p id="paging" hidden>
    <button type="button" id="more">Show more</button> <button type="button" id="all">Show all</button></p></section>`;
}
