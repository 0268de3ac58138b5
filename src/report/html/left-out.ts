import { maskSecrets } from "../../base/safety/secrets.ts";
import { formatCount, listOf, plural } from "../../base/text/wording.ts";
import { waiver } from "./finding.ts";
import { skillLink } from "./links.ts";
import { folded, list, type Markup, markup, prose } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

const MOST_ITEMS = 10;
const MOST_NOTICES = 2;

function reasons({ report, context }: Sheet): Markup[] {
  const waived = report.skills.flatMap(({ path, gate }) =>
    (gate?.waived ?? []).map((one) => markup`${skillLink(path, path)}: ${waiver(one)}`),
  );
  const suppressed = (report.suppressed ?? []).map(
    ({ rule, file, line, source, reason }) => markup`<code>${rule}</code> at ${maskSecrets(file)}:${line},
      ${source === "inline" ? "by a comment" : "by the config"}: ${maskSecrets(reason)}`,
  );
  const passedOver = (report.passedOver ?? []).map(
    ({ path, reason }) => markup`${path} <span class="dim">(${reason})</span>`,
  );
  const groups = {
    Excused: waived,
    Suppressed: suppressed,
    "Not checked": passedOver,
    Notices: report.notices.map(prose),
  };
  return Object.entries(groups).flatMap(([title, items]) =>
    items.length > 0 ? markup`<h3>${title}</h3>${folded(items, context.verbose ? Infinity : MOST_ITEMS, list)}` : [],
  );
}

/** Stands beside the totals, so that a 0 is never taken for more than it is. */
export function leftOutLine(sheet: Sheet): Markup | false {
  const { hidden, skills, passedOver = [], notices } = sheet.report;
  const { suppressed, baselined, quieted = 0 } = hidden;
  const excused = skills.filter(({ gate }) => gate?.waived).length;
  const findings = [
    suppressed > 0 && `${formatCount(suppressed)} suppressed`,
    baselined > 0 && `${formatCount(baselined)} baselined`,
    quieted > 0 && `${formatCount(quieted)} quieted by \`--quiet\``,
    sheet.context.narrowed && "all of the rules that `--rule` did not name",
  ].filter((part) => part !== false);
  const sentences = [
    findings.length > 0 && `Findings left out: ${listOf(findings)}.`,
    excused > 0 && `A waiver or the baseline excuses ${plural(excused, "skill")} from a requirement.`,
    passedOver.length > 0 && `${plural(passedOver.length, "other skill")} found and not checked.`,
    // The last are the command's own, such as how many skills `--since` left out.
    ...notices.slice(-MOST_NOTICES),
    notices.length > MOST_NOTICES && `And ${plural(notices.length - MOST_NOTICES, "more notice")}.`,
  ].filter(Boolean);
  const hasReasons = suppressed + excused + passedOver.length > 0 || notices.length > MOST_NOTICES;
  return (
    sentences.length > 0 &&
    markup`<p class="left-out">${prose(sentences.join(" "))}${hasReasons && markup` <a href="#left-out">See which, and why</a>`}</p>`
  );
}

export function leftOut(sheet: Sheet): Markup | false {
  const groups = reasons(sheet);
  return groups.length > 0 && markup`<section id="left-out"><h2>What was left out</h2>${groups}</section>`;
}
