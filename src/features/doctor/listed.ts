import type { HostId } from "../../analysis/catalog/layouts.ts";
import {
  costOf,
  describeLosses,
  type Fate,
  type Listing,
  listingOf,
  losersOf,
} from "../../analysis/catalog/listing.ts";
import { hasListing, type ListedSkill, type ListingHost } from "../../analysis/catalog/listing-formats.ts";
import { overlapsIn, USUAL_SIMILARITY } from "../../analysis/catalog/overlap.ts";
import { activation, descriptionParts } from "../../analysis/description/activation.ts";
import type { HostSettings } from "../../analysis/hosts/host.ts";
import type { Root, Scope } from "../../analysis/hosts/machine.ts";
import { isEnglish } from "../../base/text/language.ts";
import { tokens } from "../../base/text/tokens/count.ts";
import { excerpt, formatCount, listOf } from "../../base/text/wording.ts";
import { HOSTS } from "../../generated/hosts.ts";
import { skillName } from "../../skill/facts/frontmatter.ts";
import type { Loaded } from "./load.ts";
import type { HostReport } from "./report.ts";

type Entry = ListedSkill & Loaded & { readonly loaded: Loaded };

const SCOPES: readonly Scope[] = ["built-in", "project", "user", "plugin"];

const LOSSES: Record<Exclude<Fate, "whole">, string> = {
  shortened: "the description is cut short",
  "name-only": "the description is removed, so the model sees only the name",
  omitted: "the skill is left out of the listing",
};

function budgetFix(host: ListingHost, { entries, wanted, budget }: Listing<Entry>): string {
  const { profile, doctor } = HOSTS[host];
  if (!budget || wanted <= budget.limit)
    return `Remove skills until ${profile.label} has at most ${budget?.mostSkills}.`;
  const longest = entries
    .map(({ skill }) => skill)
    .sort((a, b) => b.description.length - a.description.length)
    .slice(0, 3)
    .map(({ name, description }) => `${excerpt(name)} (${formatCount(description.length)} characters)`);
  const raise = doctor?.budgetSetting ? ` Or raise ${doctor.budgetSetting}.` : "";
  return `Free ${formatCount(wanted - budget.limit)} ${budget.unit} of ${profile.label}'s listing: turn off skills that you do not use, and shorten the longest descriptions, ${listOf(longest)}.${raise}`;
}

/** A description that reaches the model can still fail to get the skill chosen. */
function judgeWording(listed: readonly Entry[]): void {
  const sound = listed.filter(
    ({ outcome, description, root }) => root && description !== "" && outcome.problems.length === 0,
  );
  const described = sound.map(({ skill, outcome }) => ({
    ...descriptionParts(skill),
    name: skillName(skill),
    outcome,
  }));
  for (const { skill, rival, shared } of overlapsIn(described, USUAL_SIMILARITY)) {
    const [first, second] = [skill.outcome.name, rival.outcome.name].sort();
    const fix = `Merge ${first} and ${second}, or add "Not for …; use ${second}." to the description of ${first}.`;
    const reason = `${first} and ${second} both claim ${listOf([...shared].sort())}`;
    for (const { outcome } of [skill, rival]) outcome.problems.push({ kind: "overlap", reason, fix });
  }
  for (const { skill, outcome, description } of sound) {
    const isOwn = outcome.scope === "project" || outcome.scope === "user";
    if (!isOwn || activation(skill).trigger || !isEnglish(description)) continue;
    const fix = 'Add "Use when …" to the description, in the words that a user would type.';
    const reason = "the description says what the skill does, but not when to use it";
    outcome.problems.push({ kind: "no-trigger", reason, fix });
  }
}

function budgetNotes(id: ListingHost, listed: readonly Entry[], listing: Listing, settings: HostSettings): string[] {
  const { smallWindowLimit, lossNote } = HOSTS[id].doctor ?? {};
  const { reserved, unit } = listing.budget ?? {};
  const notes = reserved ? [`About ${formatCount(reserved)} ${unit} of its budget go to its own skills.`] : [];
  const small =
    smallWindowLimit && settings.limit === undefined
      ? losersOf(listingOf(id, listed, { ...settings, limit: smallWindowLimit }))
      : [];
  if (smallWindowLimit && small.length > 0) {
    const losses = describeLosses(small.map(({ skill, fate }) => ({ name: skill.name, fate })));
    notes.push(`On a model with a 200,000-token window the budget is ${formatCount(smallWindowLimit)}, and ${losses}.`);
  }
  return lossNote && small.length + losersOf(listing).length > 0 ? [...notes, lossNote] : notes;
}

/** Commands, which have no root, come after the user's skills and before the plugins'. */
function turnsOf(
  id: ListingHost,
  listed: readonly Loaded[],
  roots: readonly Root[],
  { usageOf }: HostSettings,
): number[] {
  const { servesBy } = HOSTS[id].doctor ?? {};
  const own = roots.filter(({ scope }) => scope !== "plugin").length;
  return listed.map(({ outcome: { name, scope }, root }, at) => {
    const used = usageOf?.(name) ?? 0;
    if (used > 0) return -used;
    if (servesBy === "folder") return root ? roots.indexOf(root) : own - 1 / (at + 2);
    return servesBy === "scope" ? SCOPES.indexOf(scope) : 0;
  });
}

/** Builds the host's listing, and marks on each outcome what it costs and what it loses. */
export function weighListing(
  id: HostId,
  loaded: readonly Loaded[],
  roots: readonly Root[],
  settings: HostSettings,
): Pick<HostReport, "listing" | "notes"> {
  if (!hasListing(id)) return { listing: undefined, notes: [] };
  const active = loaded.filter(({ outcome }) => outcome.status === "listed");
  const turns = turnsOf(id, active, roots, settings);
  const listed = active.map((one, at): Entry => {
    const { name, alias, scope } = one.outcome;
    return { ...one, name, scope, path: one.skill.dir, label: alias, turn: turns[at], loaded: one };
  });
  const namesOnly = HOSTS[id].listing.namesOnly && !settings.descriptions;
  if (!namesOnly) judgeWording(listed);
  const listing = listingOf(id, listed, settings);
  const fix = budgetFix(id, listing);
  for (const { skill, fate, text, shown } of listing.entries) {
    skill.loaded.shown = fate === "omitted" ? undefined : shown;
    Object.assign(skill.outcome, { fate, tokens: tokens(text) });
    if (fate !== "whole") skill.outcome.problems.push({ kind: "budget", reason: LOSSES[fate], fix });
  }
  const losers = losersOf(listing).map(({ skill: { name, outcome }, fate }) => ({ path: outcome.path, name, fate }));
  const notes = listed.length > 0 ? budgetNotes(id, listed, listing, settings) : [];
  if (namesOnly) {
    const setting = HOSTS[id].doctor?.descriptionsSetting;
    const restore = setting ? ` ${setting} restores them.` : "";
    notes.push(`It lists no descriptions, so the model chooses by name and path alone.${restore}`);
  }
  return { listing: { ...costOf(listing), losers }, notes };
}
