import { type Fate, losersOf } from "../../analysis/catalog/listing.ts";
import { groupBy } from "../../base/text/collections.ts";
import { compareText } from "../../base/text/wording.ts";
import type { CatalogListing } from "../../engine/listings.ts";
import type { Finding, Report, SkillSummary } from "../../engine/report.ts";
import type { ReportContext } from "../format.ts";
import { compareHarm } from "../harm.ts";
import { type HostOutcome, hostOutcomes } from "./hosts.ts";

export interface Row {
  readonly skill: SkillSummary;
  /** The most harmful first. A gate's blockers are not among them, as no total counts those. */
  readonly findings: readonly Finding[];
  /** Its most harmful error or warning, of those that are its own and not its catalog's. */
  readonly worst: Finding | undefined;
  readonly hosts: readonly HostOutcome[];
}

/** A report, arranged for the page. */
export interface Sheet {
  readonly report: Report;
  readonly context: ReportContext;
  /** In the order to mend them. */
  readonly rows: readonly Row[];
  readonly listings: readonly CatalogListing[];
  /** By their folders and their entry files. */
  readonly skills: ReadonlyMap<string, SkillSummary>;
}

export const isBlocked = ({ skill }: Row): boolean => skill.gate?.passed === false;

function byNeed(a: Row, b: Row): number {
  return (
    Number(isBlocked(b)) - Number(isBlocked(a)) ||
    (a.worst && b.worst ? compareHarm(a.worst, b.worst) : Number(!a.worst) - Number(!b.worst))
  );
}

function byScore({ skill: a }: Row, { skill: b }: Row): number {
  return a.testability.score - b.testability.score || compareText(a.path, b.path);
}

export function sheetOf(report: Report, context: ReportContext): Sheet {
  const listings = context.listings();
  const fates = new Map<string, Fate>(
    listings.flatMap((listing) =>
      losersOf(listing).map(({ skill, fate }) => [`${listing.host} ${skill.member.entry.path}`, fate] as const),
    ),
  );
  const bySkill = groupBy(report.findings, ({ skill }) => skill);
  const rows = report.skills.map((skill): Row => {
    const findings = (bySkill.get(skill.path) ?? []).toSorted(compareHarm);
    const worst = findings.find(({ severity, catalog }) => severity !== "info" && catalog === undefined);
    return { skill, findings, worst, hosts: hostOutcomes(skill, (id) => fates.get(`${id} ${skill.path}`)) };
  });
  const skills = new Map(
    report.skills.flatMap((skill) => [skill.path, skill.file].map((key) => [key, skill] as const)),
  );
  return { report, context, rows: rows.sort(context.command === "assess" ? byScore : byNeed), listings, skills };
}
