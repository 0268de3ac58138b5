import type { Finding, GateVerdict } from "../../engine/report.ts";
import { markedLines } from "../frame.ts";
import { fixFlags, where } from "../pretty-findings.ts";
import { skillLink } from "./links.ts";
import { folded, Markup, markup, prose } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

const LINE_LENGTH = 400;
const MOST_RELATED = 4;
const NEWLINE = new Markup("\n");

function frame(finding: Finding, { context }: Sheet): Markup | false {
  if (finding.catalog !== undefined) return false;
  const { shown, last } = markedLines(finding, context.source, LINE_LENGTH);
  const lines = shown.map(({ number, before, marked, after }) => {
    const gutter = String(number).padStart(String(last).length);
    return markup`<span>${gutter} │ </span>${before}<mark>${marked}</mark>${after}${NEWLINE}`;
  });
  const isCut = (shown.at(-1)?.number ?? last) < last;
  return lines.length > 0 && markup`<pre>${lines}${isCut && markup`<span>… to line ${last}</span>`}</pre>`;
}

export function labelled(label: string, content: Markup): Markup {
  return markup`<p class="labelled"><b>${label}</b> <span>${content}</span></p>`;
}

/** All that the terminal shows of a finding, below its headline. */
export function findingBody(finding: Finding, sheet: Sheet): Markup {
  const { message, help, related = [], fix } = finding;
  const others = related.map((other) => {
    const skill = sheet.skills.get(other.file);
    return labelled(
      "See",
      markup`${skill && skill.path !== finding.skill ? skillLink(skill.path, where(other)) : where(other)} ${prose(other.message)}`,
    );
  });
  return markup`<p class="message">${prose(message)}</p>${frame(finding, sheet)}${folded(others, MOST_RELATED, (some) => markup`${some}`)}${labelled("Help", prose(help))}${
    fix && labelled("Fix", markup`${prose(fix.title)} (<code>${fixFlags(fix)}</code>)`)
  }`;
}

export function headline(finding: Finding): Markup {
  const { severity, rule } = finding;
  return markup`<p class="headline"><b class="${severity}">${severity}</b> <code>${rule}</code>
    <span class="dim">${where(finding)}</span></p>`;
}

export function findingBlock(finding: Finding, sheet: Sheet): Markup {
  const { severity, rule } = finding;
  return markup`<div class="finding of-${severity}" data-rule="${rule}">${headline(finding)}${findingBody(finding, sheet)}</div>`;
}

/** Why the gate blocks something, each reason with its remedy. */
export function blockers(gate: GateVerdict | undefined): Markup[] {
  return (gate?.blockers ?? []).map(
    ({
      requirement,
      message,
      help,
    }) => markup`<div class="blocker" data-rule="gate/${requirement}"><p class="message">${prose(message)}
      <code>gate/${requirement}</code></p>${labelled("Help", prose(help))}</div>`,
  );
}

export function waiver({ requirement, reason, expires }: NonNullable<GateVerdict["waived"]>[number]): Markup {
  return markup`<code>gate/${requirement}</code>${expires && ` until ${expires}`}: ${reason}`;
}
