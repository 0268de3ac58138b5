import { formatCount, plural } from "../../base/text/wording.ts";
import { describeTokenChange } from "../branch.ts";
import { blockers, findingBlock, waiver } from "./finding.ts";
import { hostVerdicts } from "./hosts.ts";
import { skillAddress } from "./links.ts";
import { list, type Markup, markup } from "./markup.ts";
import { isBlocked, type Row, type Sheet } from "./sheet.ts";
import { testabilityDetail } from "./testability.ts";

/** What opens below a skill's row. Its id is its address, so that links reach it without the script too. */
export function detail(row: Row, sheet: Sheet): Markup {
  const { skill, findings, hosts } = row;
  const { path, description, evals, gate } = skill;
  const address = skillAddress(path);
  const change = describeTokenChange(skill);
  const isAssessed = sheet.context.command === "assess";
  return markup`<div class="detail" id="${address.slice(1)}"><div>
    <p class="description">${description.replace(/\s+/g, " ")}</p>
    ${isBlocked(row) && markup`<h3 class="error">Blocked</h3>${blockers(gate)}`}
    ${gate?.waived && markup`<h3>Excused</h3>${list(gate.waived.map(waiver))}`}
    ${(findings.length > 0 || !isAssessed) && markup`<h3>${plural(findings.length, "finding")}</h3>`}
    ${findings.map((finding) => findingBlock(finding, sheet))}
    <p class="others" hidden><a href="${address}">Show its findings of other rules</a></p>
    ${isAssessed && testabilityDetail(skill)}</div>
    <div>${hostVerdicts(hosts)}${!isAssessed && testabilityDetail(skill)}
    <h3>Evals: ${evals.status}</h3>${evals.cases > 0 && markup`<p>${plural(evals.cases, "case")}, ${formatCount(evals.negatives)} of them negative.</p>`}
    ${change && markup`<h3>Tokens since the merge base</h3><p>${change}</p>`}
    <p class="link"><a href="${address}">Link to this skill</a></p></div></div>`;
}
