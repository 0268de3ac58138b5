import type { Span } from "../../../base/text/span.ts";
import { markdown, spanOf } from "../../../skill/facts/markdown/markdown.ts";
import { sentences } from "../../../skill/facts/sentences.ts";
import type { Skill } from "../../../skill/skill.ts";
import { mentionsOf } from "./pointers.ts";
import { byTask, evidence, namedCases, outOf, quoted, type Seen } from "./seen.ts";
import type { Observation } from "./types.ts";

const ASKS_FOR_CODE = /\b(?:write|create|generate|make|use)\b[^.]{0,60}\b(?:script|helper|program|snippet)\b/i;
const LANGUAGES = /^(?:py|python3?|js|javascript|ts|typescript|ruby|perl)$/i;

/** What leads the agent to write it: its name, an order to write code, or the only code to copy. */
function causeOf(skill: Skill, name: string): Span | undefined {
  const { entry } = skill;
  const samples = markdown(entry)
    .all("code")
    .filter(({ lang }) => LANGUAGES.test(lang ?? ""))
    .map((node) => entry.lines.spanOf(entry.lines.lineAt(spanOf(node).start)));
  const order = sentences(entry).find(({ text }) => ASKS_FOR_CODE.test(text));
  return mentionsOf(skill, name)[0] ?? order?.span ?? (samples.length === 1 ? samples[0] : undefined);
}

/** What only one case writes may be that case's own work, so it takes two. */
export function* rewrittenHelpers({ loaded, limits, skill }: Seen): Generator<Observation> {
  for (const name of new Set(loaded.flatMap(({ helpers = [] }) => helpers))) {
    const writersIn = (runs: typeof loaded): typeof loaded => runs.filter(({ helpers }) => helpers?.includes(name));
    const habitual = byTask(loaded).filter((runs) => writersIn(runs).length > runs.length / 2);
    const [runs, writers] = [habitual.flat(), writersIn(habitual.flat())];
    if (habitual.length < 2 || writers.length < limits.minRepeats) continue;
    const shown = evidence(writers, runs);
    yield {
      kind: "rewritten-helper",
      subject: name,
      message: `The agent wrote and ran much the same helper, ${quoted(name)}, in ${outOf(writers, runs)} of ${namedCases(shown.cases)}`,
      help: "Bundle one tested copy in `scripts/`, and say how to run it. Those runs' `outputs` or `trial.json` may have a draft.",
      ...shown,
      at: skill && causeOf(skill, name),
    };
  }
}
