import { ACCESS_KINDS } from "../../analysis/assess/access.ts";
import { CHECK_ADVICE, NEXT_MOVE, nextMove } from "../../analysis/assess/advice.ts";
import type { Assessment } from "../../analysis/assess/assessment.ts";
import type { BodyQuote } from "../../analysis/assess/body-quote.ts";
import { CHECK_IDS } from "../../analysis/assess/checks.ts";
import { plural } from "../../base/text/wording.ts";
import type { SkillSummary } from "../../engine/report.ts";
import { labelled } from "./finding.ts";
import { skillLink, viewLink } from "./links.ts";
import { list, type Markup, markup, prose } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

/** Only `assess` adds the assessment. */
type Assessed = SkillSummary & { assessment?: Assessment };

const MOST_SKILLS = 5;

const quote = ({ text, line }: BodyQuote): Markup => markup`<span class="dim">line ${line}:</span> ${text}`;

function checkItems({ testability, assessment }: Assessed, ids = CHECK_IDS.slice()): Markup {
  const items = ids.map((id) => {
    const { label, add } = CHECK_ADVICE[id];
    const evidence = assessment?.evidence[id];
    return testability.checks[id]
      ? markup`<span class="green">✓ ${label}</span> ${evidence && "line" in evidence && quote(evidence)}`
      : markup`<b>✗ ${label}</b> ${add}`;
  });
  return list(items);
}

function caveat({ testability: { model }, assessment }: Assessed): Markup | false {
  if (model !== undefined) return markup`<p class="dim">Judged by ${model}.</p>`;
  return (
    assessment?.english === false &&
    markup`<p class="dim">The checks mostly read English, so this score may be too low.</p>`
  );
}

function workings({ testability: { steps } }: Assessed, { uncoveredSteps, outputs, access, next }: Assessment): Markup {
  const stepItems = steps.map(
    ({ title, line, operation }, index) => markup`<li><code>${operation}</code> ${quote({ text: title, line })}
      ${uncoveredSteps?.includes(index) && markup`<span class="warning">no case</span>`}</li>`,
  );
  const mentions = ACCESS_KINDS.flatMap((kind) => access[kind].map((one) => markup`<b>${kind}</b> ${quote(one)}`));
  const isInferred = steps[0]?.step_source === "inferred";
  return markup`<h3>Steps${isInferred && " (inferred from verbs, and may not be what you meant)"}</h3>
    ${steps.length > 0 ? markup`<ol>${stepItems}</ol>` : markup`<p>None is laid out, and none could be inferred from verbs.</p>`}
    ${steps.length > 0 && !uncoveredSteps && markup`<p class="dim">No eval case with an expected result covers any step.</p>`}
    <h3>Expected outputs</h3>${outputs.length > 0 ? list(outputs.map(quote)) : markup`<p>None is described.</p>`}
    <h3>Access</h3>${mentions.length > 0 ? list(mentions) : markup`<p>No file, network or secret access was found in the body.</p>`}
    ${labelled("Next", prose(next))}`;
}

export function testabilityDetail(skill: Assessed): Markup {
  const { score, level } = skill.testability;
  return markup`<h3>Testability: ${score} of 6, ${level}</h3>${checkItems(skill)}${caveat(skill)}${
    skill.assessment && workings(skill, skill.assessment)
  }`;
}

/** The lead of `assess`: the skills that need the most work, and what to add to each. */
export function leastTestable({ rows }: Sheet): Markup | false {
  const cards = rows
    .filter(({ skill }) => skill.testability.level !== "high")
    .slice(0, MOST_SKILLS)
    .map(({ skill }) => {
      const { score, level, checks } = skill.testability;
      const unmet = CHECK_IDS.filter((id) => !checks[id]);
      return markup`<li class="card of-warning"><h3>${skillLink(skill.path, skill.name)} <span>scores ${score} of 6, ${level}</span></h3>
        ${checkItems(skill, unmet)}${caveat(skill)}${labelled("Next", prose(nextMove(skill.testability)))}</li>`;
    });
  return (
    cards.length > 0 && markup`<section id="least"><h2>Least testable</h2><ol class="cards">${cards}</ol></section>`
  );
}

export function byLevel({ rows }: Sheet): Markup {
  const moves = Object.entries(NEXT_MOVE).map(([level, move]) => {
    const count = rows.filter(({ skill }) => skill.testability.level === level).length;
    return (
      count > 0 &&
      markup`<p>${viewLink({ show: level }, `${plural(count, "skill")} of ${level} testability`)}. ${prose(move)}</p>`
    );
  });
  return markup`<section><h2>What comes next</h2>${moves}<p class="dim">The score measures testability, not quality.</p></section>`;
}
