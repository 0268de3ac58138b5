import { sum } from "../../base/text/collections.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import { mapSkills } from "../../engine/map-skills.ts";
import type { Project } from "../../engine/project.ts";
import { cachePlace, readCache } from "../../engine/verdict-cache/read.ts";
import { type Batch, estimateTokens, LONGEST_SENTENCE } from "../../llm/batches.ts";
import type { Model } from "../../llm/client.ts";
import { NO_PROVIDER } from "../../llm/connection.ts";
import { itemsOf } from "../../llm/gather.ts";
import { Judge, type JudgeSettings, planRound } from "../../llm/judge.ts";
import { pruneCache } from "../../llm/prune.ts";
import { shelfName } from "../../llm/shelf-name.ts";
import { VerdictStore } from "../../llm/store.ts";
import { needsVote } from "../../llm/votes.ts";
import type { SkillLocation } from "../../skill/skill.ts";
import type { CachedVerdict } from "../../skill/verdicts/lookup.ts";
import { type Connect, describeTokens, type Judged, type ModelFlags, wantsModel } from "../model.ts";
import { progress, tell } from "../terminal.ts";

const JUDGED_RULES = ["body/no-op", "body/essay"];

/** Each skill's sentences. One that stands under the same heading in several skills is asked about once. */
async function sentencesToJudge(project: Project, locations: readonly SkillLocation[]): Promise<Batch[]> {
  const seen = new Set<string>();
  let tooLong = 0;
  const skills = await mapSkills(locations, (location) => {
    const skill = project.open(location);
    const { rules } = project.settingsFor(skill.entry.path);
    if (!JUDGED_RULES.some((id) => rules.has(id))) return [];
    const items = itemsOf(skill).filter(({ key }) => !seen.has(key) && seen.add(key));
    const short = items.filter(({ text }) => text.length <= LONGEST_SENTENCE);
    tooLong += items.length - short.length;
    return short;
  });
  if (tooLong > 0) {
    tell(`Judging ${plural(tooLong, "sentence")} of over ${formatCount(LONGEST_SENTENCE)} characters offline.`);
  }
  return skills;
}

function countOpen(skills: readonly Batch[], known: ReadonlyMap<string, CachedVerdict>, votes: number): number {
  return sum(skills.map((items) => items.filter(({ key }) => needsVote(known.get(key), votes)).length));
}

/** What is left to ask, in words, and how many votes that is. */
function estimate(
  skills: readonly Batch[],
  known: ReadonlyMap<string, CachedVerdict>,
  { votes, context }: JudgeSettings,
): { words: string; votes: number } {
  const batches = Array.from({ length: votes }, (_, at) => planRound(skills, known, at + 1, context)).flat();
  const open = countOpen(skills, known, votes);
  const cached = sum(skills.map(({ length }) => length)) - open;
  return {
    words:
      `${plural(open, "sentence")} (${formatCount(cached)} cached): ${plural(batches.length, "request")}, ` +
      describeTokens(estimateTokens(batches)),
    votes: sum(batches.map(({ length }) => length)),
  };
}

/** Returns why some sentences have no verdict, if that is so. */
async function ask(
  model: Model,
  skills: readonly Batch[],
  store: VerdictStore<CachedVerdict>,
  settings: JudgeSettings,
): Promise<string | undefined> {
  const { words, votes } = estimate(skills, store.entries, settings);
  tell(`Asking ${model.name} ${model.where} about ${words}.`);
  const counter = progress("Judging sentences");
  let done = 0;
  counter.update(done, votes);
  const judge = new Judge(model, store, settings, (count) => {
    const spent = plural(model.usage.spent, "token");
    const isNewTenth = Math.floor(((done + count) * 10) / votes) > Math.floor((done * 10) / votes);
    done += count;
    counter.update(done, votes, spent);
    // A log shows no counter, and a run can take minutes.
    if (isNewTenth && done < votes && !process.stderr.isTTY)
      tell(`Judged ${formatCount(done)}/${formatCount(votes)}, ${spent}.`);
  });
  await judge.run(skills);
  counter.end();
  return judge.failures.cause;
}

export async function runJudge(
  project: Project,
  locations: readonly SkillLocation[],
  flags: ModelFlags,
  connect: Connect,
): Promise<Judged> {
  const { tree, config } = project;
  const place = cachePlace(tree, config);
  if (flags.llmPrune) {
    const { removed, problem } = await pruneCache(project, place, locations);
    if (problem) return { project, failures: [problem] };
    tell(`Pruned ${plural(removed, "verdict")} from ${project.show(place.path)}.`);
  }
  if (!wantsModel(flags)) return { project, failures: [] };
  const cache = readCache(tree, place);
  if (typeof cache === "string") return { project, failures: [cache] };

  const name = shelfName(cache, flags, process.env, config);
  const known = cache.models.get(name ?? "") ?? new Map<string, CachedVerdict>();
  const settings: JudgeSettings = {
    votes: flags.llmVotes ?? config.llm.votes,
    context: flags.llmContext ?? config.llm.context,
    concurrency: flags.llmConcurrency ?? config.llm.concurrency,
  };
  const skills = await sentencesToJudge(project, locations);
  if (flags.llmEstimate) {
    tell(`Would ask ${name ?? "a model"} about ${estimate(skills, known, settings).words}.`);
    return { project, failures: [], stop: true };
  }
  if (name === undefined) return { project, failures: [NO_PROVIDER] };

  const store = new VerdictStore(place, name, known, (content) => content);
  let cause: string | undefined;
  if (countOpen(skills, known, settings.votes) > 0) {
    const model = connect();
    cause = typeof model === "string" ? model : await ask(model, skills, store, settings);
  } else {
    tell(`Nothing to ask ${name}: ${plural(sum(skills.map(({ length }) => length)), "sentence")} cached.`);
    if (cache.latest !== name) store.choose();
  }
  const open = countOpen(skills, known, settings.votes);
  const shortfall = `${plural(open, "sentence is", "sentences are")} left without a verdict.`;
  const failures = [store.problem, open > 0 && cause && `${cause} ${shortfall}`].filter(
    (one) => typeof one === "string",
  );
  return {
    project: project.with({ verdicts: { model: name, entries: known, bodies: project.input.verdicts?.bodies } }),
    failures,
  };
}
