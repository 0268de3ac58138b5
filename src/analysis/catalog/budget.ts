import { HOSTS } from "../../generated/hosts.ts";
import { type CatalogMember, hostView } from "./card.ts";
import { type Listing, listingOf } from "./listing.ts";
import type { ListedSkill, ListingHost } from "./listing-formats.ts";

export type ListedMember = ListedSkill & { readonly member: CatalogMember };

/** The option of `catalog/budget` that holds a host's limit: its id in camel case. */
export function budgetOption(host: ListingHost): string {
  return host.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/** What `host` would list of a catalog. */
export function catalogListing(
  catalog: readonly CatalogMember[],
  host: ListingHost,
  limit: number | undefined,
): Listing<ListedMember> {
  const skills = catalog.flatMap((member) => {
    const { listed, name, description } = hostView(member, host);
    const { dir, digest } = member.entry;
    // Some hosts list the path. Where the repository happens to be checked out must not change the result.
    const path = `skills${dir.slice(dir.lastIndexOf("/"))}`;
    return listed && member.hosts.includes(host) ? { name, description, path, label: digest.name, member } : [];
  });
  const listsAll = HOSTS[host].layout?.keeps === "both";
  const distinct = listsAll ? skills : [...new Map(skills.map((skill) => [skill.name, skill])).values()];
  return listingOf(host, distinct, { limit });
}
