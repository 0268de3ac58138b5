import type { Fate } from "../../analysis/catalog/listing.ts";
import { HOST_PROFILES, hostLabel } from "../../analysis/hosts/profiles.ts";
import { groupBy } from "../../base/text/collections.ts";
import { listOf } from "../../base/text/wording.ts";
import type { SkillSummary } from "../../engine/report.ts";
import type { TargetId } from "../../skill/targets.ts";
import { CELLS, type Cell, cellOf, targetsIn } from "../host-cells.ts";
import { list, type Markup, markup, prose } from "./markup.ts";

/** What one host makes of a skill: on its own, and then among its catalog. */
export interface HostOutcome {
  readonly id: TargetId;
  readonly cell: Cell;
  readonly reason: string | undefined;
  /** What the listing budget costs it. */
  readonly loss: string | undefined;
}

export const LOSSES: Record<Fate, string | undefined> = {
  whole: undefined,
  shortened: "description cut short",
  "name-only": "description dropped",
  omitted: "left out",
};
const MOST_NAMED = 3;

export function hostOutcomes(skill: SkillSummary, fateOn: (id: TargetId) => Fate | undefined): HostOutcome[] {
  return targetsIn([skill]).map((id) => {
    const host = skill.hosts[id];
    return { id, cell: cellOf(host), reason: host?.reason, loss: LOSSES[fateOn(id) ?? "whole"] };
  });
}

export const isAltered = ({ cell, loss }: HostOutcome): boolean => cell !== "ok" || loss !== undefined;

function wording({ cell, loss }: HostOutcome): string {
  const parts = [(cell !== "ok" || !loss) && CELLS[cell].meaning, loss && `${loss} by the listing budget`];
  return parts.filter(Boolean).join(", and ");
}

function toneOf({ cell, loss }: HostOutcome): string {
  return loss && CELLS[cell].color !== "red" ? "yellow" : CELLS[cell].color;
}

/** The colour of the gravest. */
export function hostsTone(outcomes: readonly HostOutcome[]): string {
  return ["red", "yellow", "cyan", "green"].find((tone) => outcomes.some((one) => toneOf(one) === tone)) ?? "dim";
}

function labels(outcomes: readonly HostOutcome[]): string[] {
  return outcomes.map(({ id }) => hostLabel(id) + (HOST_PROFILES[id].basis === "docs" ? "*" : ""));
}

/** For a skill's row: only the hosts that do not take it as written. */
export function hostNotes(outcomes: readonly HostOutcome[]): Markup[] {
  return [...groupBy(outcomes.filter(isAltered), wording)].map(
    ([words, alike]) =>
      markup`<span class="tag ${hostsTone(alike)}">${listOf(labels(alike), "and", MOST_NAMED)}: ${words}</span> `,
  );
}

/** Every host's verdict, with its reason. */
export function hostVerdicts(outcomes: readonly HostOutcome[]): Markup | false {
  const groups = [...groupBy(outcomes, (one) => `${wording(one)}\n${one.reason}`).values()];
  const items = groups.map((alike) => {
    const first = alike[0] as HostOutcome;
    return markup`${listOf(labels(alike))}: <b class="${toneOf(first)}">${wording(first)}</b>${
      first.reason && markup` <span class="dim">(${prose(first.reason)})</span>`
    }`;
  });
  return items.length > 0 && markup`<h3>Hosts</h3>${list(items)}`;
}
