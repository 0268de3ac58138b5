import { groupBy, sum } from "../../base/text/collections.ts";
import { printable } from "../../base/text/printable.ts";
import { listOf, plural } from "../../base/text/wording.ts";
import { wrap } from "../../report/layout.ts";
import { type Audit, DISCLAIMER, MENTIONS, SECTIONS, type Section } from "./capability.ts";
import { type Group, groupsIn } from "./groups.ts";
import { type AuditStyle, commentLines, everyLine, restLines, rowLines, type Where } from "./rows.ts";

/** A heading, the words for there being none, and the rows that a section is sure of. */
const LAYOUT: Record<Section, readonly [title: string, none: string, rows: number]> = {
  runs: ["Runs by itself", "nothing that runs by itself", 8],
  fetched: ["Fetched, then run or obeyed", "nothing fetched and run", 3],
  hidden: ["Hidden, or not read", "nothing hidden", 4],
  approved: ["Pre-approved", "nothing pre-approved", 2],
  credentials: ["Credentials", "no credentials", 3],
  hosts: ["Hosts reached", "no hosts", 4],
  outside: ["Outside the project", "no files outside the project", 3],
};
const SCREEN_ROWS = sum(SECTIONS.map((section) => LAYOUT[section][2]));

/** Rows that one section does not need go to the others, in order. */
function rowsFor(sections: readonly (readonly Group[])[]): number[] {
  const sure = SECTIONS.map((section, at) => Math.min(LAYOUT[section][2], sections[at]?.length ?? 0));
  let spare = SCREEN_ROWS - sum(sure);
  return sections.map((groups, at) => {
    const rows = sure[at] as number;
    const wanted = groups.slice(rows).filter(([first]) => !first.peripheral).length;
    const extra = Math.max(0, Math.min(spare, wanted, rows));
    spare -= extra;
    // The line that names the rest would take the place of a last row.
    return rows + extra + Number(groups.length === rows + extra + 1);
  });
}

function* mentionLines({ mentions }: Audit, where: Where, { color, width, verbose }: AuditStyle): Generator<string> {
  const groups = [...groupBy(mentions, ({ topic }) => topic)];
  const counts = groups.map(([topic, { length }]) => plural(length, MENTIONS[topic][0], MENTIONS[topic][1]));
  if (!verbose && groups.length > 0) yield* wrap(`Also there: ${listOf(counts)}.`, width);
  for (const [at, [, group]] of verbose ? groups.entries() : []) {
    yield color.bold(counts[at]);
    for (const one of group) yield `      ${color.dim(where(one))}  ${printable(one.text.replace(/\s+/g, " "))}`;
    yield "";
  }
}

/** The inventory below its title. Every line is safe for a terminal. */
export function* inventoryLines(report: Audit, style: AuditStyle): Generator<string> {
  const { color, width, verbose } = style;
  const roots = new Set(report.audited.map(({ path }) => `${path}/`));
  const [prefix = ""] = roots.size === 1 ? roots : [];
  const where: Where = ({ file, line }) =>
    printable(`${file.startsWith(prefix) ? file.slice(prefix.length) : file}:${line}`);
  const sections = SECTIONS.map((section) => groupsIn(report.capabilities, section));
  const rows = rowsFor(sections);
  for (const [at, groups] of sections.entries()) {
    if (groups.length === 0) continue;
    yield color.bold(LAYOUT[SECTIONS[at] as Section][0]);
    if (verbose) for (const group of groups) yield* everyLine(group, where, style);
    else {
      yield* rowLines(groups.slice(0, rows[at]), where, style);
      if (groups.length > (rows[at] as number)) yield* restLines(groups.slice(rows[at]), style);
    }
  }
  // No list of words knows every order, so comments that were only counted are not vouched for.
  const hasComments = report.mentions.some(({ topic }) => topic === "comment");
  const empty = SECTIONS.filter((_, at) => sections[at]?.length === 0).map(
    (section) => LAYOUT[section][1] + (section === "hidden" && hasComments ? " but comments" : ""),
  );
  if (empty.length < SECTIONS.length) yield "";
  if (empty.length > 0) yield* wrap(`Found ${listOf(empty)}.`, width);
  yield* mentionLines(report, where, style);
  if (!verbose) yield* commentLines(report.mentions, where, style);
  const key = [
    report.capabilities.some(({ automatic }) => automatic) && "! happens without the model choosing it.",
    !verbose &&
      report.capabilities.length + report.mentions.length > 0 &&
      "+N counts other lines; --verbose shows every line in full.",
  ].filter(Boolean);
  for (const line of [...(key.length > 0 ? wrap(key.join(" "), width) : []), ...wrap(DISCLAIMER, width)])
    yield color.dim(line);
}

export function titleOf({ audited }: Audit): string {
  const counts = (["plugins", "skills", "commands", "agents", "files"] as const).flatMap((part) => {
    const count = sum(audited.map((one) => one[part]));
    return count > 0 ? plural(count, part.slice(0, -1)) : [];
  });
  const paths = [...new Set(audited.map(({ path }) => path))];
  return printable(`${listOf(paths, "and", 3)}: ${counts.join(", ") || "no files"}`);
}
