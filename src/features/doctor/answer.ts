import { descriptionParts } from "../../analysis/description/activation.ts";
import { splitDescription } from "../../analysis/description/split.ts";
import { field } from "../../skill/facts/frontmatter.ts";
import { isClearFit, PLACES } from "../route/chooser.ts";
import { type Match, type Routable, Router } from "../route/rank.ts";
import type { Examined, Subject } from "./examine.ts";
import type { Answer, SkillOutcome, Trace } from "./report.ts";
import { lostEarly, lostWords, placed } from "./trace.ts";

/** A rival's words are worked out only for the places that are asked for, so a skill is sought no further down. */
const MOST_PLACES = 50;

function isListed({ outcome, shown }: Subject): boolean {
  return outcome.status === "listed" && shown !== undefined;
}

function asShown({ outcome: { path, name, alias }, shown = "" }: Subject): Routable {
  const other = alias?.replace(/^.*:/, "");
  return { path, name: other ? `${name} ${other}` : name, ...splitDescription(shown) };
}

/** As it would be if every word of the author's reached the model, even those that YAML takes for a comment. */
function asWritten(subject: Subject): Routable {
  const { skill } = subject;
  if (!skill) return asShown(subject);
  const { claims, exclusions } = descriptionParts(skill);
  const end = field(skill, "description")?.span.end;
  const comment = end === undefined ? "" : (/^[ \t]+#.*/.exec(skill.entry.text.slice(end))?.[0] ?? "");
  return { ...asShown(subject), claims: claims + comment, exclusions };
}

function rank(catalog: readonly Routable[], prompt: string): Match[] {
  return new Router(catalog).rank(prompt, MOST_PLACES);
}

/** The lower, the better: chosen, then each place, then none. */
function standingOf(ranking: readonly Match[], path: string): number {
  const at = ranking.findIndex(({ skill }) => skill === path);
  if (at < 0) return Number.POSITIVE_INFINITY;
  return at === 0 && isClearFit(ranking[0] as Match) ? 0 : at + 1;
}

/** A host may reach a skill by another path, through a link or a copy. */
function counterparts(subjects: readonly Subject[], wanted: readonly SkillOutcome[]): Subject[] {
  const among = (key: "path" | "name"): Subject[] =>
    subjects.filter(({ outcome }) => wanted.some((one) => one[key] === outcome[key]));
  const same = among("path");
  return same.length > 0 ? same : among("name");
}

/** The skill that fits best as written, of all that there are. An identical copy does not count. */
function bestWritten(subjects: readonly Subject[], prompt: string): Subject[] {
  const all = subjects.filter(({ outcome, skill }) => skill && outcome.problems[0]?.kind !== "copy");
  const ranking = new Router(all.map(asWritten)).rank(prompt, PLACES);
  const tied = ranking.filter((one) => one.score === ranking[0]?.score && isClearFit(one));
  const best = all.filter(({ outcome }) => tied.some(({ skill }) => skill === outcome.path));
  return [best.find(isListed) ?? best[0] ?? []].flat();
}

/** Ranks what one host lists, on the text that it shows, and follows the `wanted` skills as far as they get. */
export function answerFor({ report, subjects }: Examined, prompt: string, wanted?: readonly SkillOutcome[]): Answer {
  const listed = new Map(subjects.filter(isListed).map((one) => [one.outcome.path, one]));
  const catalog = [...listed.values()].map(asShown);
  const ranking = rank(catalog, prompt).map((match) => {
    const { outcome, shown = "" } = listed.get(match.skill) as Subject;
    return { ...match, name: outcome.name, shown };
  });

  const follow = (subject: Subject): Trace => {
    const { outcome } = subject;
    const { path: skill, name } = outcome;
    const early = lostEarly(outcome);
    if (early) return { skill, name, ...early };
    const now = standingOf(ranking, skill);
    const whole =
      now === 0
        ? now
        : standingOf(
            rank(
              catalog.map((one) => (one.path === skill ? asWritten(subject) : one)),
              prompt,
            ),
            skill,
          );
    const loss = whole < now ? lostWords(report.id, subject) : undefined;
    return { skill, name, ...placed(outcome, ranking), ...loss };
  };

  const traces = wanted
    ? counterparts(subjects, wanted).map(follow)
    : bestWritten(subjects, prompt)
        .map(follow)
        .filter(({ stage }) => !["chosen", "outranked", "no-match"].includes(stage));
  const [stranger] = traces.length === 0 ? (wanted ?? []) : [];
  if (stranger) {
    const fix = `Link or copy it into ${report.roots[0]?.path}.`;
    traces.push({
      skill: stranger.path,
      name: stranger.name,
      stage: "not-found",
      reason: "it is installed for another host",
      fix,
    });
  }
  const [first] = ranking;
  return { chosen: first && isClearFit(first) ? first.skill : null, ranking: ranking.slice(0, PLACES), traces };
}
