import { modelJudgement } from "../../analysis/assess/judgement.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import { mapSkills } from "../../engine/map-skills.ts";
import type { Project } from "../../engine/project.ts";
import { cachePlace, readCache } from "../../engine/verdict-cache/read.ts";
import { NO_PROVIDER } from "../../llm/connection.ts";
import { estimateBodyTokens, judgeBodies, LONGEST_BODY } from "../../llm/judge-bodies.ts";
import { shelfName } from "../../llm/shelf-name.ts";
import { VerdictStore } from "../../llm/store.ts";
import type { Skill, SkillLocation } from "../../skill/skill.ts";
import { type BodySubject, bodySubject } from "../../skill/verdicts/body-subject.ts";
import type { BodyVerdict } from "../../skill/verdicts/lookup.ts";
import { type Connect, describeTokens, type Judged, type ModelFlags } from "../model.ts";
import { progress, tell } from "../terminal.ts";

/** What to judge: the skills at `locations`, and any that `others` opens outside the project's tree. */
export interface Bodies {
  readonly locations: readonly SkillLocation[];
  readonly others?: (project: Project) => Skill[];
}

/** The distinct bodies that have no verdict yet, and how many have one. */
async function bodiesToJudge(
  project: Project,
  { locations, others }: Bodies,
): Promise<{ open: Map<string, BodySubject>; cached: number }> {
  const open = new Map<string, BodySubject>();
  let [cached, tooLong] = [0, 0];
  const take = (skill: Skill): void => {
    const subject = bodySubject(skill);
    if (subject.text.length > LONGEST_BODY) tooLong++;
    else if (modelJudgement(skill)) cached++;
    else if (subject.text) open.set(subject.key, subject);
  };
  await mapSkills(locations, (location) => take(project.open(location)));
  for (const skill of others?.(project) ?? []) take(skill);
  if (tooLong > 0) {
    tell(`Judging ${plural(tooLong, "body", "bodies")} of over ${formatCount(LONGEST_BODY)} characters offline.`);
  }
  return { open, cached };
}

/** Has a model judge the six checks and the steps of each body. */
export async function runBodyJudge(
  given: Project,
  bodies: Bodies,
  flags: ModelFlags,
  connect: Connect,
): Promise<Judged> {
  const { tree, config } = given;
  const place = cachePlace(tree, config);
  const cache = readCache(tree, place);
  if (typeof cache === "string") return { project: given, failures: [cache] };

  const shelf = cache.bodies;
  const name = shelfName(shelf, flags, process.env, config);
  const entries = shelf.models.get(name ?? "") ?? new Map<string, BodyVerdict>();
  const sentences = given.input.verdicts ?? { model: "", entries: new Map() };
  const project = given.with({ verdicts: { ...sentences, bodies: { model: name ?? "", entries } } });
  const { open, cached } = await bodiesToJudge(project, bodies);
  const total = open.size;
  const cost = describeTokens(estimateBodyTokens([...open.values()]));
  const words = `${plural(total, "body", "bodies")} (${formatCount(cached)} cached): ${cost}`;
  if (flags.llmEstimate) {
    tell(`Would ask ${name ?? "a model"} about ${words}.`);
    return { project, failures: [], stop: true };
  }
  if (name === undefined) return { project: given, failures: [NO_PROVIDER] };

  const store = new VerdictStore(place, name, entries, (content) => content.bodies);
  if (total === 0) {
    tell(`Nothing to ask ${name}: ${plural(cached, "body", "bodies")} cached.`);
    if (shelf.latest !== name) store.choose();
    return { project, failures: store.problem ? [store.problem] : [] };
  }
  const model = connect();
  let cause = typeof model === "string" ? model : undefined;
  if (typeof model !== "string") {
    tell(`Asking ${model.name} ${model.where} about ${words}.`);
    const counter = progress("Judging bodies");
    const concurrency = flags.llmConcurrency ?? config.llm.concurrency;
    cause = await judgeBodies(model, [...open.values()], store, concurrency, ({ key }) => {
      open.delete(key);
      counter.update(total - open.size, total, plural(model.usage.spent, "token"));
    });
    counter.end();
  }
  const shortfall = cause && `${cause} ${plural(open.size, "body is", "bodies are")} left without a verdict.`;
  return { project, failures: [store.problem, shortfall].filter((one) => typeof one === "string") };
}
