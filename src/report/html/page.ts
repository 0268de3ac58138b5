import { createHash } from "node:crypto";
import { plural } from "../../base/text/wording.ts";
import { projectFindings } from "../../engine/report.ts";
import { SCRIPT, STYLE } from "../../generated/report-page.ts";
import type { Format } from "../format.ts";
import { compareHarm } from "../harm.ts";
import { gateOutcome } from "../problems.ts";
import { blockedSection, loosenings } from "./blocked.ts";
import { charts } from "./charts.ts";
import { byRule, doFirst } from "./do-first.ts";
import { findingBlock } from "./finding.ts";
import { header } from "./header.ts";
import { leftOut } from "./left-out.ts";
import { folded, Markup, markup } from "./markup.ts";
import { type Sheet, sheetOf } from "./sheet.ts";
import { skillList } from "./skills.ts";
import { byLevel, leastTestable } from "./testability.ts";

const MOST_OUTSIDE = 5;

function head(title: string): Markup {
  // Should any text ever escape its escaping, it could still neither run nor load anything.
  const scriptHash = createHash("sha256").update(SCRIPT).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'; base-uri 'none'; form-action 'none'`;
  return markup`<head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title>
    <style>${new Markup(STYLE)}</style></head>`;
}

/** What to do, and beside it how much there is. */
function lead(sheet: Sheet): Markup {
  const { findings } = sheet.report;
  if (sheet.context.command === "assess") {
    // A low score is already plain from the checks.
    const faults = findings.filter(({ rule }) => rule !== "structure/testability");
    return markup`<div class="lead"><div>${doFirst(faults, sheet)}${leastTestable(sheet)}</div>${byLevel(sheet)}</div>`;
  }
  const blocked = blockedSection(sheet);
  return markup`<div class="lead"><div>${blocked}${loosenings(sheet)}${!blocked && doFirst(findings, sheet)}</div>${byRule(sheet)}</div>`;
}

function outside(sheet: Sheet): Markup | false {
  const blocks = projectFindings(sheet.report)
    .sort(compareHarm)
    .map((finding) => findingBlock(finding, sheet));
  return (
    blocks.length > 0 &&
    markup`<section id="project"><h2>Outside these skills</h2>${folded(blocks, MOST_OUTSIDE, (some) => markup`${some}`)}</section>`
  );
}

/** One page that needs nothing else. */
export const html: Format = function* (report, context) {
  const sheet = sheetOf(report, context);
  const title = `skill-doctor: ${context.command === "gate" ? gateOutcome(report) : plural(report.skills.length, "skill")}`;
  yield markup`<!doctype html><html lang="en">${head(title)}<body>${header(sheet)}<main>${lead(sheet)}${outside(sheet)}`
    .html;
  for (const piece of skillList(sheet)) yield `\n${piece.html}`;
  const script = sheet.rows.length > 0 && markup`<script>${new Markup(SCRIPT)}</script>`;
  yield `${markup`${charts(sheet)}${leftOut(sheet)}</main>${script}</body></html>`.html}\n`;
};
