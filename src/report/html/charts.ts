import { costOf, losersOf } from "../../analysis/catalog/listing.ts";
import { hostLabel } from "../../analysis/hosts/profiles.ts";
import { groupBy } from "../../base/text/collections.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import type { CatalogListing } from "../../engine/listings.ts";
import { LOSSES } from "./hosts.ts";
import { skillLink, viewLink } from "./links.ts";
import { folded, type Markup, markup } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

interface Bar {
  label: Markup;
  /** 1 is the budget. Undefined where there is none. */
  share: number | undefined;
  figure: string;
  note?: Markup;
}

const MOST_BARS = 8;

/** The words say all that the picture does. The upright line is the budget. */
function chart(id: string, title: string, caption: Markup | string, bars: readonly Bar[]): Markup {
  const scale = bars.reduce((most, { share = 0 }) => Math.max(most, share), 1.1);
  const percent = (share: number): string => ((share / scale) * 100).toFixed(1);
  const items = bars.map(
    ({ label, share, figure, note }) =>
      markup`<li><span>${label}</span> <b>${figure}</b>${
        share !== undefined &&
        markup`<span class="track" aria-hidden="true"><span class="${share > 1 ? "over" : "within"}" style="width:${percent(share)}%"></span><i style="left:${percent(1)}%"></i></span>`
      }${note && markup` <small>${note}</small>`}</li>`,
  );
  return markup`<section id="${id}"><h2>${title}</h2><p class="dim">${caption}</p>
    ${folded(items, MOST_BARS, (some) => markup`<ul class="chart">${some}</ul>`)}</section>`;
}

const shareOf = ({ wanted, budget }: CatalogListing): number | undefined => budget && wanted / budget.limit;

function listingBar(listing: CatalogListing): Bar {
  const { host, folder, entries, wanted, budget } = listing;
  const share = shareOf(listing);
  const losses = [...groupBy(losersOf(listing), ({ fate }) => fate)].map(
    ([fate, { length }]) =>
      markup`${viewLink({ show: "budget", host }, `${plural(length, "skill")}: ${LOSSES[fate]}`)}. `,
  );
  const own = budget?.reserved ? `, with ${formatCount(budget.reserved)} for its own skills` : "";
  const most =
    entries.length > (budget?.mostSkills ?? Infinity) ? ` It holds at most ${budget?.mostSkills} skills.` : "";
  const need =
    budget &&
    `Needs ${formatCount(wanted)} of ${formatCount(budget.limit)} ${budget.unit}${budget.unit === "tokens" ? ", by its own estimate" : ""}${own}.${most} `;
  const sent = `${losses.length > 0 ? "After the cut, sends" : "Sends"} ${plural(costOf(listing).tokens, "token")} of these skills.`;
  return {
    label: markup`${hostLabel(host)}`,
    share,
    figure: share === undefined ? "no budget" : `${formatCount(Math.round(share * 100))}% of budget`,
    note: markup`${plural(entries.length, "skill")} in ${folder}/. ${need}${losses}${sent}`,
  };
}

function listingChart({ listings }: Sheet): Markup | false {
  const fullest = listings.toSorted((a, b) => (shareOf(b) ?? 0) - (shareOf(a) ?? 0) || b.wanted - a.wanted);
  const firsts = new Set([...groupBy(fullest, ({ host }) => host).values()].map(([first]) => first));
  const shown = fullest.filter((listing) => firsts.has(listing) || losersOf(listing).length > 0);
  const caption = markup`What a host sends on every call when a folder's skills are installed together, as
    <code>catalog/budget</code> reckons it.${shown.length < listings.length && " Shown: each host's fullest folder, and any other that is cut."}`;
  return shown.length > 0 && chart("listings", "Listing budgets", caption, shown.map(listingBar));
}

function costChart({ report: { skills }, context }: Sheet, part: "description" | "body"): Markup {
  const { max } = (context.optionsOf(`${part}/token-cost`) ?? {}) as { max?: number };
  const costliest = skills.toSorted((a, b) => b.tokens[part] - a.tokens[part]).slice(0, MOST_BARS);
  const over = skills.filter(({ tokens }) => max !== undefined && tokens[part] > max).length;
  const paid = part === "body" ? "Paid on every use." : "Paid on every call.";
  return chart(
    `${part}-cost`,
    `Costliest ${part === "body" ? "bodies" : "descriptions"}`,
    max
      ? `${paid} ${formatCount(over)} of ${plural(skills.length, "skill")} over the budget of ${plural(max, "token")}.`
      : paid,
    costliest.map(({ path, name, tokens }) => ({
      label: skillLink(path, name),
      share: max ? tokens[part] / max : undefined,
      figure: plural(tokens[part], "token"),
    })),
  );
}

export function charts(sheet: Sheet): Markup | false {
  return (
    sheet.rows.length > 0 &&
    markup`<div id="costs">${listingChart(sheet)}${costChart(sheet, "description")}${costChart(sheet, "body")}</div>`
  );
}
