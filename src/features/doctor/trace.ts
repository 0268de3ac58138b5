import type { HostId } from "../../analysis/catalog/layouts.ts";
import { hostsReading } from "../../analysis/hosts/fields.ts";
import { excerpt, listOf } from "../../base/text/wording.ts";
import { HOSTS } from "../../generated/hosts.ts";
import { field } from "../../skill/facts/frontmatter.ts";
import { isClearFit } from "../route/chooser.ts";
import type { Match } from "../route/rank.ts";
import type { Subject } from "./examine.ts";
import type { Problem, ProblemKind, SkillOutcome, Stage, Status, Trace } from "./report.ts";

// Puts into words the stage at which a skill is lost.

type Step = Omit<Trace, "skill" | "name">;

const MOST_RIVALS = 3;
const STAGE_OF: Record<Exclude<Status, "listed">, Stage> = {
  unseen: "not-found",
  dropped: "not-loaded",
  shadowed: "shadowed",
  hidden: "hidden",
};
/** What can take words from a listed skill, the most drastic first. */
const WORD_LOSSES: readonly ProblemKind[] = ["held-back", "budget", "frontmatter-ignored", "description"];

function step(stage: Stage, problems: readonly Problem[]): Step {
  const fix = problems.flatMap((problem) => problem.fix ?? []).join(" ");
  return { stage, reason: problems.map(({ reason }) => reason).join("; "), fix: fix || undefined };
}

/** Why no prompt can reach it. */
export function lostEarly({ status, problems, fate }: SkillOutcome): Step | undefined {
  const only = (wanted: ProblemKind): Problem[] => problems.filter(({ kind }) => kind === wanted);
  if (status !== "listed") return step(STAGE_OF[status], problems);
  if (only("denied").length > 0) return step("hidden", only("denied"));
  return fate === "omitted" ? step("description", only("budget")) : undefined;
}

/** Why the model sees less of it than was written. */
export function lostWords(id: HostId, { outcome, skill, shown }: Subject): Step | undefined {
  const { listing, doctor } = HOSTS[id];
  const [problem] = WORD_LOSSES.flatMap((wanted) => outcome.problems.filter(({ kind }) => kind === wanted));
  if (listing?.namesOnly && shown === "" && problem?.kind !== "budget") {
    const restore = doctor?.descriptionsSetting ? `, or start the host with ${doctor.descriptionsSetting}` : "";
    return {
      stage: "description",
      reason: "the listing holds names, and no descriptions",
      fix: `Put the prompt's key words in the skill's name${restore}.`,
    };
  }
  if (problem) return step("description", [problem]);
  if (!skill || !field(skill, "when_to_use") || hostsReading("when_to_use", [id]).length > 0) return undefined;
  return {
    stage: "description",
    reason: "`when_to_use` is not read",
    fix: `Move \`when_to_use\` into the description of ${outcome.path}.`,
  };
}

function quoted(words: readonly string[]): string {
  return listOf(words.map((word) => `"${excerpt(word)}"`));
}

/** How a listed skill fares against the others. */
export function placed({ path }: SkillOutcome, ranking: readonly Match[]): Step {
  const at = ranking.findIndex(({ skill }) => skill === path);
  const own = ranking[at];
  const rank = own && at + 1;
  if (own && at === 0 && isClearFit(own)) {
    const fix =
      "If it still does not fire, the model may think that it needs no help. `skill-doctor evals run --only triggers` tries the real one.";
    return { stage: "chosen", rank, reason: `it comes first, on ${quoted(own.words)}`, fix };
  }
  const rivals = (own ? ranking.slice(0, at) : ranking.filter(isClearFit)).slice(0, MOST_RIVALS);
  const [best] = rivals;
  const against = own?.excluded ? `its description rules out ${quoted(own.against)}` : undefined;
  const add = against
    ? `Narrow that exclusion in ${path}`
    : `Put the prompt's key words near the start of the description of ${path}`;
  if (!best) {
    const reason =
      against ?? (own ? `of the prompt's words it has only ${quoted(own.words)}` : "it shares no word with the prompt");
    return { stage: "no-match", rank, reason, fix: `${add}.` };
  }
  const names = listOf(rivals.map(({ name }) => excerpt(name, 70)));
  const reason = `${names} ${rivals.length > 1 ? "fit" : "fits"} better, on ${quoted(best.words)}${against ? `, and ${against}` : ""}`;
  return {
    stage: "outranked",
    rank,
    outrankedBy: rivals.map(({ skill }) => skill),
    reason,
    fix: `${add}, or add "Not for …" to the description of ${best.skill}.`,
  };
}
