import { hasListing, LISTING_FORMATS, type ListingHost } from "../../analysis/catalog/listing-formats.ts";
import { HOST_PROFILES, hostLabel } from "../../analysis/hosts/profiles.ts";
import { UsageError } from "../../base/errors.ts";
import { JsonDocument } from "../../base/text/json.ts";
import { excerpt, listOf, plural } from "../../base/text/wording.ts";
import { mapSkills } from "../../engine/map-skills.ts";
import type { Project } from "../../engine/project.ts";
import { select } from "../../engine/run.ts";
import { siblingsOf } from "../../engine/selection.ts";
import { type Candidate, candidateOf, contenders } from "../../features/route/candidates.ts";
import { byWords, type Chooser } from "../../features/route/chooser.ts";
import { printReplay, printRoutes } from "../../features/route/print.ts";
import { type EvalPrompt, evalPrompts, replay, routeOf } from "../../features/route/replay.ts";
import { toJson } from "../../report/json.ts";
import { absolute } from "../../skill/paths.ts";
import type { SkillLocation } from "../../skill/skill.ts";
import { readTextFile, TextFile } from "../../skill/text-file.ts";
import type { RouteFlags } from "../commands/route.ts";
import { openModel, tellUsage, wantsModel } from "../model.ts";
import { outputStyle, print, readStandardInput, tell } from "../terminal.ts";

const MOST_TRIALS = 25;
const ESTIMATE =
  "This is a lexical estimate from names and descriptions. A model also weighs meaning; add --llm to ask one.";

interface Method {
  readonly chooser: Chooser;
  readonly note: string;
  /** What the JSON report says of it. */
  readonly about: Record<string, string | number>;
  finish?(): void;
}

async function givenPrompts({ tree, cwd }: Project, { prompt, prompts }: RouteFlags): Promise<string[] | undefined> {
  if (prompt?.some((text) => text.trim() === "")) throw new UsageError("--prompt is empty.");
  if (prompts === undefined) return prompt;
  const source = prompts === "-" ? "Standard input" : prompts;
  const file =
    prompts === "-" ? new TextFile("-", await readStandardInput()) : readTextFile(tree, absolute(cwd, prompts));
  if (file.problem !== undefined) throw new UsageError(`${source} cannot be read: ${file.problem}.`);
  const { value, fault } = new JsonDocument(file.text);
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
  const cause = fault ? `; on line ${file.lines.lineAt(fault.at.start)}, ${fault.message}` : "";
  throw new UsageError(`${source} must hold a JSON array of strings${cause}.`);
}

/** The host whose listing the model is shown: the one asked for, or else the one whose folder holds the skills. */
function listingHost(project: Project, first: SkillLocation): ListingHost {
  const { ids, portable } = project.open(first).settings.targets;
  const host = portable ? "claude-code" : ids.find(hasListing);
  if (host) return host;
  throw new UsageError(`The listing of ${listOf(ids.map(hostLabel))} is not known. Name another host with --target.`);
}

function lexical({ input: { target = [] } }: Project): Method {
  const about = { method: "lexical" };
  const [only] = target;
  if (target.length > 1 || !only || !hasListing(only) || !LISTING_FORMATS[only].namesOnly) {
    return { chooser: byWords, note: ESTIMATE, about };
  }
  return {
    chooser: (catalog) => byWords(catalog.map((skill) => ({ ...skill, claims: "", exclusions: [] }))),
    note: `This is a lexical estimate from names alone, as ${hostLabel(only)} ${HOST_PROFILES[only].version} lists no descriptions.`,
    about,
  };
}

async function modelled({ config }: Project, flags: RouteFlags, host: ListingHost): Promise<Method> {
  const { trials } = flags;
  if (trials < 1 || trials > MOST_TRIALS) throw new UsageError(`--trials must be from 1 to ${MOST_TRIALS}.`);
  const model = await openModel(flags, config.llm);
  const { byModel } = await import("../../features/route/by-model.ts");
  const strangers = new Set<string>();
  const onStranger = (name: string): void => void strangers.add(`"${excerpt(name)}"`);
  return {
    chooser: byModel(model, { host, trials, concurrency: config.llm.concurrency, onStranger }),
    note: `Chosen by ${model.credit} from ${hostLabel(host)}'s listing, in ${plural(trials, "trial")} a prompt.`,
    about: { method: "model", model: model.credit, host, trials },
    finish() {
      if (strangers.size > 0) tell(`The model named ${listOf([...strangers], "and", 3)}, which the listing lacks.`);
      tellUsage(model);
    },
  };
}

function tellUnreachable(candidates: readonly Candidate[]): void {
  const left = candidates.flatMap(({ path, unreachable }) => (unreachable ? `${path} (${unreachable})` : []));
  if (left.length > 0) tell(`No prompt can reach ${listOf(left, "or", 3)}.`);
}

export async function run(paths: readonly string[], flags: RouteFlags): Promise<number> {
  const { project, selection } = await select(flags, paths);
  const prompts = await givenPrompts(project, flags);
  const host = wantsModel(flags) ? listingHost(project, selection.locations[0] as SkillLocation) : undefined;
  const { chooser, note, about, finish } = host ? await modelled(project, flags, host) : lexical(project);

  const asked = new Map<Candidate, EvalPrompt[]>();
  const candidates = await mapSkills(selection.locations, (location) => {
    const skill = project.open(location);
    const candidate = candidateOf(project, skill, host);
    if (!prompts) asked.set(candidate, evalPrompts(project, skill));
    return candidate;
  });
  for (const notice of selection.notices ?? []) tell(notice);
  tellUnreachable(candidates);

  const style = { ...outputStyle(), note };
  const show = (routes: readonly object[], pretty: Iterable<string>): void =>
    print(flags.format === "json" ? `${toJson({ schemaVersion: 1, ...about, note, routes }, 2)}\n` : pretty);
  if (prompts) {
    const choose = chooser(contenders(candidates));
    const routes = await Promise.all(prompts.map(async (prompt) => routeOf(prompt, await choose(prompt))));
    show(routes, printRoutes(routes, style));
  } else {
    const siblings = await mapSkills(siblingsOf(project, selection.locations), (location) =>
      candidateOf(project, project.open(location), host),
    );
    const routes = await replay([...candidates, ...siblings], asked, chooser);
    if (routes.length === 0) {
      throw new UsageError(
        "There are no eval prompts to replay. Give one with --prompt, or draft some with `evals init`.",
      );
    }
    show(routes, printReplay(routes, style));
  }
  finish?.();
  return 0;
}
