import { budgetOption, catalogListing, type ListedMember } from "../analysis/catalog/budget.ts";
import { catalogCard } from "../analysis/catalog/card.ts";
import { catalogsOf } from "../analysis/catalog/catalogs.ts";
import type { Listing } from "../analysis/catalog/listing.ts";
import { LISTING_HOSTS, type ListingHost } from "../analysis/catalog/listing-formats.ts";
import { maskSecrets } from "../base/safety/secrets.ts";
import { compareText } from "../base/text/wording.ts";
import { child } from "../skill/paths.ts";
import type { SkillLocation } from "../skill/skill.ts";
import { guarded } from "./check-skill.ts";
import { isMoot } from "./flattened.ts";
import type { Project } from "./project.ts";
import type { Selection } from "./selection.ts";

const RULE = "catalog/budget";

/** One host's listing of one catalog. */
export interface CatalogListing extends Listing<ListedMember> {
  readonly host: ListingHost;
  /** The catalog's folder, as reports show it. */
  readonly folder: string;
}

function entriesOf(project: Project, locations: readonly SkillLocation[], checked: boolean) {
  const entries = locations.flatMap((location) => {
    const skill = project.open(location);
    if (skill.entry.problem || isMoot(skill, RULE)) return [];
    // The check has already reported a skill that crashes this.
    const digest = guarded([], String, () => catalogCard(skill));
    const { dir, entryName } = location;
    const path = maskSecrets(project.show(dir));
    return digest ? { dir, path, file: child(dir, entryName), targets: skill.settings.targets, digest, checked } : [];
  });
  return entries.sort((a, b) => compareText(a.dir, b.dir));
}

/**
 * Every listing that holds a checked skill, as `catalog/budget` reckons it, within budget or not. It reads the
 * frontmatter again, so that a run which does not show them need keep nothing.
 */
export function listingsOf(
  project: Project,
  { locations, neighbours = [] }: Pick<Selection, "locations" | "neighbours">,
): CatalogListing[] {
  const entries = [...entriesOf(project, neighbours, false), ...entriesOf(project, locations, true)];
  return catalogsOf(entries, ({ digest }) => digest.name).flatMap((catalog) =>
    LISTING_HOSTS.flatMap((host) => {
      const last = catalog.findLast(({ entry, hosts }) => entry.checked && hosts.includes(host));
      if (!last) return [];
      const limits = project.optionsOf(RULE).at(last.entry.file) as Record<string, number> | undefined;
      const listing = catalogListing(catalog, host, limits?.[budgetOption(host)]);
      return listing.entries.length > 0 ? { ...listing, host, folder: maskSecrets(project.show(last.root)) } : [];
    }),
  );
}
