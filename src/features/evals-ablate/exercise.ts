import { fact } from "../../base/fact.ts";
import { countShared, groupBy } from "../../base/text/collections.ts";
import { holds } from "../../base/text/span.ts";
import { excerpt } from "../../base/text/wording.ts";
import { termsOf, wordsOf } from "../../base/text/words.ts";
import { skillName } from "../../skill/facts/frontmatter.ts";
import { spanOf } from "../../skill/facts/markdown/markdown.ts";
import { sectionAt, sections } from "../../skill/facts/markdown/sections.ts";
import type { Sentence } from "../../skill/facts/sentences.ts";
import type { Skill } from "../../skill/skill.ts";
import type { Observed, Sides } from "./lab.ts";
import type { Part } from "./parts.ts";
import { type Statement, statements } from "./statements.ts";

// Scores stay level without an inert part, and also without one that the cases never reach. Only what the part says
// tells the two apart. Words are weak evidence, so every doubt here ends in "untested".

/** Words for any task at all, and for the parts of any document. */
const PLAIN = `answer reply respond response report request question task work result output provide include make
note tip advice general guideline guidance background overview introduction context reminder remember step instruction rule`;
const plain = new Set(termsOf(PLAIN));

/** The least share of its words that the cases must bring up: of a section, and of a figure or firm rule in it. */
const OF_A_SECTION = 1 / 4;
const OF_A_RULE = 1 / 3;
/** Just past one in twenty, which three runs on each side can reach. */
const BY_CHANCE = 0.051;

/** Words that run through the whole skill, and so say nothing of one part. */
const themeOf = fact((skill: Skill): ReadonlySet<string> => {
  const bySection = [...groupBy(statements(skill.entry), ({ span }) => sectionAt(skill.entry, span.start)).values()];
  const uses = groupBy(
    bySection.flatMap((own) => [...new Set(own.flatMap(({ text }) => termsOf(text)))]),
    String,
  );
  const common = [...uses].filter(([, { length }]) => length > Math.max(2, bySection.length / 2));
  return new Set([...termsOf(skillName(skill)), ...common.map(([term]) => term)]);
});

/** An agent that recites the skill has not acted on it. */
function ownTerms(skill: Skill, { said }: Observed): string[] {
  const isQuoted = (line: string): boolean => /^#|\s\S+\s/.test(line) && skill.entry.text.includes(line);
  return said.split("\n").flatMap((line) => (isQuoted(line.trim()) ? [] : termsOf(line)));
}

/** A word of the part that the agent never gives without the part, and with it gives too often for chance. */
function unseenEffect(
  skill: Skill,
  own: readonly Statement[],
  { ours, theirs }: Pick<Sides, "ours" | "theirs">,
): string | undefined {
  const without = new Set(ours.flatMap((run) => ownTerms(skill, run)));
  const withIt = theirs.map((run) => new Set(ownTerms(skill, run)));
  // That each run with the word would be one with the part, if the part made no difference.
  const chanceOf = (term: string): number =>
    withIt
      .filter((terms) => terms.has(term))
      .reduce((chance, _, at) => (chance * (theirs.length - at)) / (theirs.length + ours.length - at), 1);
  return own
    .flatMap(({ text }) => wordsOf(text))
    .find(({ term }) => !plain.has(term) && !without.has(term) && chanceOf(term) <= BY_CHANCE)?.typed;
}

/** Why the cases do not exercise the statements under one heading, as a clause. `reached` has each case's words. */
function whyNotReached(
  skill: Skill,
  heading: string,
  own: readonly Statement[],
  isMostlyFiller: boolean,
  reached: readonly ReadonlySet<string>[],
): string | undefined {
  const anywhere = new Set(reached.flatMap((terms) => [...terms]));
  const telling = (text: string): Set<string> =>
    new Set(termsOf(text).filter((term) => !plain.has(term) && (anywhere.has(term) || !themeOf(skill).has(term))));
  const shareOf = (text: string, known: ReadonlySet<string>): number => {
    const terms = telling(text);
    return terms.size === 0 ? 1 : countShared(terms, known) / terms.size;
  };
  const unmet = (text: string): string => `no case brings up "${excerpt(text.replace(/(?<=\w)\.$/, ""))}"`;
  for (const { text, conditions, literals, bans, isSpecific } of own) {
    const isIdleRule =
      isSpecific && (shareOf(text, anywhere) < OF_A_RULE || bans.some((act) => shareOf(act, anywhere) < 1));
    const missing =
      conditions.find((clause) => !reached.some((terms) => shareOf(clause, terms) > 1 / 2)) ??
      literals.find((literal) => shareOf(literal, anywhere) < 1) ??
      (isIdleRule ? text : undefined);
    if (missing !== undefined) return unmet(missing);
  }
  const all = own.map(({ text }) => text).join("\n");
  const said = telling(all);
  // What both the heading and the text name is the subject.
  const subject = wordsOf(heading).find(({ term }) => said.has(term) && !anywhere.has(term));
  if (subject) return `${unmet(subject.typed)}, the subject of its heading`;
  const isAboutTheCases = countShared(said, anywhere) > 0 && shareOf(all, anywhere) >= OF_A_SECTION;
  return isAboutTheCases || isMostlyFiller ? undefined : "the cases have too little to do with what it says";
}

/** Why these runs, of cases that loaded the skill and can fall, do not exercise the part. It is a clause. */
export function whyUntested(
  skill: Skill,
  filler: ReadonlySet<Sentence>,
  part: Pick<Part, "kind" | "spans">,
  cases: readonly Sides[],
): string | undefined {
  if (part.kind === "filler") return undefined;
  const isInPart = (span: Statement["span"]): boolean => part.spans.some((one) => holds(one, span));
  const all = statements(skill.entry).filter(({ span }) => isInPart(span));
  const isSaid = ({ sentence }: Statement): boolean => !sentence || !filler.has(sentence);
  // What the agent says with the part may be a mere echo of it, so only what it says without counts.
  const reached = cases.map(
    ({ asks, ours, theirs }) =>
      new Set([
        ...termsOf(asks),
        ...[...ours, ...theirs].flatMap(({ did }) => termsOf(did)),
        ...ours.flatMap((run) => ownTerms(skill, run)),
      ]),
  );
  for (const [section, own] of groupBy(all, ({ span }) => sectionAt(skill.entry, span.start))) {
    const rest = own.filter(isSaid);
    const why = whyNotReached(skill, section?.title ?? "", rest, rest.length <= own.length / 2, reached);
    if (why) return why;
  }
  // A heading with nothing under it may be the whole instruction.
  const bare = sections(skill.entry).find(
    (one) => isInPart(spanOf(one.heading)) && !all.some(({ span }) => holds(one, span)),
  );
  if (bare) return `no case brings up "${excerpt(bare.title)}"`;
  const together = { ours: cases.flatMap(({ ours }) => ours), theirs: cases.flatMap(({ theirs }) => theirs) };
  const effect = [...cases, together].map((one) => unseenEffect(skill, all.filter(isSaid), one)).find(Boolean);
  return effect && `the agent gives "${excerpt(effect)}" only with it, and no check looks for that`;
}
