import { groupBy } from "../../base/text/collections.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import { type Finding, type GateVerdict, projectFindings } from "../../engine/report.ts";
import { loosenedHelp } from "../branch.ts";
import { MOST_SKILLS_APART } from "../harm.ts";
import { blockers, findingBlock } from "./finding.ts";
import { skillAddress, skillLink, viewLink } from "./links.ts";
import { folded, list, type Markup, markup, prose } from "./markup.ts";
import { isBlocked, type Row, type Sheet } from "./sheet.ts";

const MOST_CARDS = 10;
const MOST_NAMES = 24;
const MOST_FINDINGS = 2;

function blocking(gate: GateVerdict | undefined, findings: readonly Finding[]): Finding[] {
  return findings.filter(({ severity }) => gate?.blockers?.some(({ requirement }) => requirement === `${severity}s`));
}

/** `more` is where the rest of the findings are. */
function card(
  title: Markup,
  gate: GateVerdict | undefined,
  findings: readonly Finding[],
  more: string,
  sheet: Sheet,
): Markup {
  const causes = blocking(gate, findings);
  const rest = causes.length - MOST_FINDINGS;
  return markup`<li class="card of-error"><h3>${title}</h3>${blockers(gate)}
    ${causes.slice(0, MOST_FINDINGS).map((finding) => findingBlock(finding, sheet))}
    ${rest > 0 && markup`<p><a href="${more}">And ${plural(rest, "more finding")}</a></p>`}</li>`;
}

function skillsCard(rows: readonly Row[], sheet: Sheet): Markup {
  const { skill, findings } = rows[0] as Row;
  const { path, name, gate } = skill;
  if (rows.length === 1) {
    return card(markup`${skillLink(path, name)} <small>${path}</small>`, gate, findings, skillAddress(path), sheet);
  }
  const names = rows.map((row) => markup`${skillLink(row.skill.path, row.skill.name)} `);
  const [cause, ...others] = rows.flatMap((row) => blocking(gate, row.findings));
  return markup`<li class="card of-error"><h3>Blocked alike: ${plural(rows.length, "skill")}</h3>${blockers(gate)}
    ${cause && markup`${findingBlock(cause, sheet)}<p>And ${plural(others.length, "more finding")}, which each skill's row shows:</p>`}
    ${folded(names, MOST_NAMES, (some) => markup`<p class="alike">${some}</p>`)}</li>`;
}

/** What the gate blocked, each with its remedy. Skills that need the very same remedy share it. */
export function blockedSection(sheet: Sheet): Markup | false {
  const { report } = sheet;
  const blocked = sheet.rows.filter(isBlocked);
  const alike = [...groupBy(blocked, ({ skill }) => JSON.stringify(skill.gate?.blockers)).values()].flatMap((rows) => {
    const hasFindings = rows.some(({ skill, findings }) => blocking(skill.gate, findings).length > 0);
    return hasFindings && rows.length <= MOST_SKILLS_APART ? rows.map((row) => [row]) : [rows];
  });
  const cards = alike.slice(0, MOST_CARDS).map((rows) => skillsCard(rows, sheet));
  if (report.gate?.blockers)
    cards.unshift(card(markup`The project`, report.gate, projectFindings(report), "#project", sheet));
  if (cards.length === 0) return false;

  const reasons = groupBy(
    blocked.flatMap(({ skill }) => skill.gate?.blockers ?? []),
    ({ requirement }) => `gate/${requirement}`,
  );
  const counts = [...reasons].map(
    ([rule, { length }]) => markup`${viewLink({ rule }, rule)} blocks ${plural(length, "skill")}. `,
  );
  const rest = alike.slice(MOST_CARDS).flat().length;
  return markup`<section id="blocked"><h2>Blocked</h2>${alike.length > 1 && markup`<p>${counts}</p>`}<ol class="cards">${cards}</ol>
    ${
      rest > 0 &&
      markup`<p>${viewLink({ show: "blocked" }, `And ${formatCount(rest)} more`)}, each with its remedy in the list of skills.
        To excuse old skills and gate new work, run <code>skill-doctor baseline</code>.</p>`
    }</section>`;
}

/** Never cut short, or many small ones could push a grave one out of sight. */
export function loosenings({ report }: Sheet): Markup | false {
  const items = (report.loosenings ?? []).map(
    ({ kind, file, line, message }) =>
      markup`<b class="warning">${kind}</b> <span class="dim">${file}:${line}</span> ${prose(message)}`,
  );
  return (
    items.length > 0 &&
    markup`<section id="loosenings"><h2>This branch eases the gate in ${plural(items.length, "way")}</h2>
      <div class="card of-warning">${list(items)}<p class="dim">${prose(loosenedHelp(report))}</p></div></section>`
  );
}
