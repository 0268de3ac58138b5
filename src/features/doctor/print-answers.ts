import { groupBy } from "../../base/text/collections.ts";
import { excerpt, plural } from "../../base/text/wording.ts";
import { reasonsOf } from "../route/print.ts";
import { notes } from "./print.ts";
import { type Answer, type DoctorReport, STAGES, type Trace } from "./report.ts";
import { hostList, paragraph, type Style } from "./style.ts";

const ESTIMATE =
  "This is a lexical estimate from the names and descriptions that each host lists, less its built-in skills. A model also weighs meaning.";

function* places({ ranking, chosen }: Answer, style: Style): Generator<string> {
  const { color, verbose } = style;
  for (const [at, place] of ranking.entries()) {
    const { skill, name, shown, score } = place;
    const title = paragraph(`${excerpt(name, 70)}  ${skill}`, 5, style, `${at + 1}. `);
    yield skill === chosen ? color.green(title) : title;
    yield color.dim(paragraph(`${reasonsOf(place)}${shown === "" ? "; by its name alone" : ""}`, 5, style));
    if (verbose)
      yield color.dim(paragraph(`score ${score.toFixed(1)}${shown && `, from "${excerpt(shown, 200)}"`}`, 5, style));
  }
  if (chosen === null) yield color.yellow(`  No listed skill ${ranking.length > 0 ? "is a clear fit" : "fits"}.\n`);
}

function* trace({ skill, stage, reason, fix }: Trace, isNamed: boolean, style: Style): Generator<string> {
  const story = paragraph(
    `${skill}${isNamed ? "" : " fits best as written, but"} ${STAGES[stage]}: ${reason}.`,
    2,
    style,
  );
  yield `\n${(stage === "chosen" ? style.color.green : style.color.yellow)(story)}`;
  if (fix) yield paragraph(fix, 4, style);
}

/** Scores differ with the size of a host's listing, so they are left out, and hosts with the same words stand together. */
export function* printAnswers({ hosts, prompt = "", focus, advice }: DoctorReport, style: Style): Generator<string> {
  const { color, width } = style;
  yield color.bold(paragraph(`"${excerpt(prompt, width * 2)}"`, 0, style));
  const told = hosts.flatMap(({ id, inUse, answer }) => {
    if (!inUse || !answer) return [];
    const traces = answer.traces.flatMap((one) => [...trace(one, focus !== undefined, style)]);
    return { id, text: [...places(answer, style), ...traces].join("") };
  });
  for (const [text, same] of groupBy(told, (one) => one.text)) {
    yield `\n${color.bold(paragraph(`On ${hostList(same.map(({ id }) => id))}`, 0, style))}${text}`;
  }
  const unused = hosts.filter(({ inUse, answer }) => !inUse && answer).map(({ id }) => id);
  yield* notes(
    hosts.filter(({ inUse }) => inUse),
    style,
  );
  const limits = [
    ESTIMATE,
    ...hosts.flatMap(({ inUse, basis, label }) =>
      inUse && basis === "docs" ? `${label}'s listing is not documented, so whole descriptions are assumed.` : [],
    ),
    ...(unused.length > 0 ? [`There is no sign that you use ${hostList(unused)}; --target names a host.`] : []),
  ];
  yield `\n${color.dim(paragraph(limits.join(" "), 0, style))}`;
  if (advice.length > 0)
    yield paragraph(`Without --prompt, \`doctor\` has ${plural(advice.length, "change")} to suggest.`, 0, style);
}
