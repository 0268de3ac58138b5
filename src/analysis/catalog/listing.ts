import { groupBy, sum } from "../../base/text/collections.ts";
import { tokens } from "../../base/text/tokens/count.ts";
import { compareText, excerpt, listOf, plural } from "../../base/text/wording.ts";
import { HOSTS } from "../../generated/hosts.ts";
import { type Budget, LISTING_HOSTS, type ListedSkill, type ListingHost } from "./listing-formats.ts";

/** What the budget leaves of a skill's entry. */
export type Fate = "whole" | "shortened" | "name-only" | "omitted";

export interface ListingEntry<Skill extends ListedSkill> {
  readonly skill: Skill;
  readonly fate: Fate;
  /** What the model is sent. */
  readonly text: string;
  /** The part of the description that is in it. */
  readonly shown: string;
}

export interface Listing<Skill extends ListedSkill = ListedSkill> {
  readonly entries: readonly ListingEntry<Skill>[];
  /** The size that it would have with no budget, the host's own skills included. */
  readonly wanted: number;
  readonly budget: Budget | undefined;
}

/** What a user has changed in the host's settings. */
export interface ListingSettings {
  readonly limit?: number | undefined;
  readonly descriptions?: boolean | undefined;
  readonly reserved?: number | undefined;
  readonly cap?: { readonly max: number } | undefined;
}

interface Line {
  /** The length of its description. */
  readonly length: number;
  readonly size: number;
  /** Its size with at most this much of the description. */
  sizeAt(length: number): number;
}

/** How much of each description is kept. Undefined leaves the skill out. */
type Allowance = (number | undefined)[];

function keepThoseThatFit(lines: readonly Line[], room: number): Allowance {
  let spare = room - sum(lines.map((line) => line.sizeAt(0)));
  return lines.map((line) => {
    const extra = line.size - line.sizeAt(0);
    if (extra > spare) return 0;
    spare -= extra;
    return line.length;
  });
}

function keepTheFirst(lines: readonly Line[], room: number): Allowance {
  let used = 0;
  return lines.map((line) => {
    used += line.size;
    return used > room ? 0 : line.length;
  });
}

function shrinkAlike(lines: readonly Line[], room: number, longest: number): Allowance {
  const fits = (length: number): boolean => sum(lines.map((line) => line.sizeAt(length))) <= room;
  if (!fits(0)) {
    let spare = room;
    return lines.map((line) => {
      if (line.sizeAt(0) > spare) return undefined;
      spare -= line.sizeAt(0);
      return 0;
    });
  }
  let [low, high] = [0, longest];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return lines.map(() => low);
}

function allow(all: readonly Line[], budget: Budget | undefined): Allowance {
  const lines = all.slice(0, budget?.mostSkills);
  const room = budget ? budget.limit - budget.reserved : Number.POSITIVE_INFINITY;
  if (!budget || sum(lines.map(({ size }) => size)) <= room) return lines.map(({ length }) => length);
  if (budget.overflow === "fit") return keepThoseThatFit(lines, room);
  if (budget.overflow === "rest") return keepTheFirst(lines, room);
  return shrinkAlike(lines, room, budget.shrinksTo ?? lines.reduce((most, { length }) => Math.max(most, length), 0));
}

function fateOf(allowed: number | undefined, length: number): Fate {
  if (allowed === undefined) return "omitted";
  return allowed >= length ? "whole" : allowed === 0 ? "name-only" : "shortened";
}

/** The listing that `host` sends on every call, after its budget has had its way. */
export function listingOf<Skill extends ListedSkill>(
  host: ListingHost,
  skills: readonly Skill[],
  settings: ListingSettings = {},
): Listing<Skill> {
  const { entry, namesOnly, measure = (text) => text.length, budget: usual } = HOSTS[host].listing;
  const budget = usual && {
    ...usual,
    limit: settings.limit ?? usual.limit,
    reserved: settings.reserved ?? usual.reserved,
  };
  const cap = (settings.cap ?? HOSTS[host].profile.descriptionCap)?.max;
  const describes = settings.descriptions ?? !namesOnly;
  const lines = [...skills]
    .sort((a, b) => (a.turn ?? 0) - (b.turn ?? 0) || compareText(a.name, b.name))
    .map((skill) => {
      const description = describes ? skill.description.slice(0, cap) : "";
      const textAt = (length: number): string => entry(skill, description.slice(0, length));
      const size = measure(textAt(description.length));
      const sizeAt = (length: number): number => (length >= description.length ? size : measure(textAt(length)));
      return { skill, description, length: description.length, textAt, size, sizeAt };
    });
  const allowance = allow(lines, budget);
  return {
    entries: lines.map(({ skill, description, length, textAt }, at) => {
      const allowed = allowance[at];
      const text = allowed === undefined ? "" : textAt(allowed);
      return { skill, fate: fateOf(allowed, length), text, shown: description.slice(0, allowed ?? 0) };
    }),
    wanted: (budget?.reserved ?? 0) + sum(lines.map(({ size }) => size)),
    budget,
  };
}

export function listingText({ entries }: Listing): string {
  return entries.map(({ text }) => text).join("");
}

export function losersOf<Skill extends ListedSkill>({ entries }: Listing<Skill>): ListingEntry<Skill>[] {
  return entries.filter(({ fate }) => fate !== "whole");
}

const LOSSES: Record<Exclude<Fate, "whole">, [one: string, many: string]> = {
  shortened: ["has its description cut short", "have their descriptions cut short"],
  "name-only": ["loses its description", "lose their descriptions"],
  omitted: ["is left out", "are left out"],
};

/** "3 skills lose their descriptions (a, b and c)". */
export function describeLosses(losers: readonly { name: string; fate: Fate }[], most = 4): string {
  const clauses = [...groupBy(losers, ({ fate }) => fate)].flatMap(([fate, skills]) => {
    if (fate === "whole") return [];
    const names = skills.map(({ name }, at) => (at < most ? excerpt(name) : name));
    return `${plural(skills.length, "skill")} ${LOSSES[fate][skills.length === 1 ? 0 : 1]} (${listOf(names, "and", most)})`;
  });
  return listOf(clauses);
}

export interface ListingCost {
  readonly host: ListingHost;
  /** The o200k_base tokens of these skills' entries, paid on every call. */
  readonly tokens: number;
  /** Absent where the host has none. `wanted` includes `reserved`, and `headroom` is negative past the limit. */
  readonly budget?: Pick<Budget, "limit" | "unit" | "reserved"> & { wanted: number; headroom: number };
  /** The skills that the budget costs all or part of their entry. */
  readonly losers: readonly { path: string; name: string; fate: Fate }[];
}

export function costOf(listing: Listing): Omit<ListingCost, "host"> {
  const { entries, wanted, budget } = listing;
  const { limit = 0, unit, reserved = 0 } = budget ?? {};
  return {
    tokens: sum(entries.map(({ text }) => tokens(text))),
    budget: unit && { limit, unit, reserved, wanted, headroom: limit - wanted },
    losers: losersOf(listing).map(({ skill: { path, name }, fate }) => ({ path, name, fate })),
  };
}

/** What these skills would cost on each host, with its default settings. */
export function listingCosts(
  skills: readonly ListedSkill[],
  hosts: readonly ListingHost[] = LISTING_HOSTS,
): ListingCost[] {
  return hosts.map((host) => ({ host, ...costOf(listingOf(host, skills)) }));
}
