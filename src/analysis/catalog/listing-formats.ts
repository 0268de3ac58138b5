import { HOSTS } from "../../generated/hosts.ts";
import { LISTING_HOSTS, type ListingHost, type TargetId } from "../../generated/targets.ts";

export { LISTING_HOSTS, type ListingHost };

/** A skill as a host is about to list it. */
export interface ListedSkill {
  readonly name: string;
  readonly description: string;
  /** The skill's folder. */
  readonly path: string;
  /** The declared name, which Claude Code shows beside a folder's that differs. */
  readonly label?: string | undefined;
  /** `project` unless given. */
  readonly scope?: string | undefined;
  /** The budget serves a lower turn first, and within a turn goes by name. */
  readonly turn?: number | undefined;
}

export interface Budget {
  readonly limit: number;
  readonly unit: "characters" | "tokens";
  /** What the host's own skills take of it. */
  readonly reserved: number;
  /** Past the limit, descriptions go whole where they do not `fit`, go from some `rest` on, or all `shrink` alike. */
  readonly overflow: "fit" | "rest" | "shrink";
  /** Once they must shrink, the longest that a description stays. */
  readonly shrinksTo?: number;
  readonly mostSkills?: number;
}

export interface ListingFormat {
  /** One skill's lines. An empty description gives the bare form. */
  entry(skill: ListedSkill, description: string): string;
  /** It sends no descriptions unless told to. */
  readonly namesOnly?: boolean;
  /** The size of text in the budget's unit, if that is not its length. */
  readonly measure?: (text: string) => number;
  readonly budget?: Budget;
}

export const LISTING_FORMATS = Object.fromEntries(LISTING_HOSTS.map((id) => [id, HOSTS[id].listing])) as Readonly<
  Record<ListingHost, ListingFormat>
>;

export function hasListing(id: TargetId): id is ListingHost {
  return id in LISTING_FORMATS;
}
