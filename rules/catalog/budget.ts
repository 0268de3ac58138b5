import { budgetOption, catalogListing } from "../../src/analysis/catalog/budget.ts";
import { type CatalogMember, cardCatalogs, catalogCard } from "../../src/analysis/catalog/card.ts";
import { describeLosses, losersOf } from "../../src/analysis/catalog/listing.ts";
import { LISTING_HOSTS, type ListingHost } from "../../src/analysis/catalog/listing-formats.ts";
import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { formatCount } from "../../src/base/text/wording.ts";
import { HOSTS } from "../../src/generated/hosts.ts";
import { catalogRule, listOf, threshold, z } from "../../src/kit.ts";

const MOST_NAMES_KEPT = 200;

/** Each host with a budget has an option. */
const BUDGETS = LISTING_HOSTS.flatMap((host) => {
  const { budget } = HOSTS[host].listing;
  if (!budget) return [];
  const schema = threshold(budget.limit, `The ${budget.unit} that ${hostLabel(host)} gives its listing.`);
  return { host, option: budgetOption(host), schema };
});

function overrun(catalog: readonly CatalogMember[], host: ListingHost, limit: number) {
  const listing = catalogListing(catalog, host, limit);
  const losers = losersOf(listing).map(({ skill, fate }) => ({ ...skill, fate }));
  // A change that leaves a skill's line in the listing as it was has not made the listing longer.
  const entry = losers.findLast(({ member: { entry } }) => entry.checked && !entry.isListedAsBefore?.())?.member.entry;
  const { wanted, budget } = listing;
  if (!entry || !budget) return undefined;

  const own = budget.reserved > 0 ? `, with ${formatCount(budget.reserved)} for its own skills,` : "";
  const need =
    wanted > limit
      ? `needs ${formatCount(wanted)} ${budget.unit}${own} and its budget is ${formatCount(limit)}`
      : `holds at most ${budget.mostSkills}`;
  return {
    skill: entry.dir,
    catalog: catalog.find((member) => member.entry === entry)?.root ?? entry.dir,
    place: entry.digest.descriptionAt,
    subject: "listing",
    size: losers.length,
    message: `${hostLabel(host)}'s listing of these ${formatCount(listing.entries.length)} skills ${need}, so ${describeLosses(losers)}`,
    help: "Shorten the longest descriptions, split the catalog into sets that are installed apart, or make rarely used skills manual-only.",
    data: { host, wanted, limit, losers: losers.slice(0, MOST_NAMES_KEPT).map(({ name }) => name) },
  };
}

export default catalogRule({
  summary: "Keep a catalog within the host's listing budget: past it, the model never sees some descriptions.",
  severity: "warning",
  options: z.strictObject(Object.fromEntries(BUDGETS.map(({ option, schema }) => [option, schema]))),
  digest: catalogCard,

  *check(entries, options) {
    for (const catalog of cardCatalogs(entries)) {
      const [first, ...others] = BUDGETS.flatMap(
        ({ host, option }) => overrun(catalog, host, options[option] as number) ?? [],
      );
      if (!first) continue;
      const also = listOf(others.map(({ data, size }) => `${hostLabel(data.host)} (${formatCount(size)} affected)`));
      yield { ...first, message: first.message + (also && `. It is also over budget on ${also}`) };
    }
  },
});
