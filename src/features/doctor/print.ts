import { groupBy, sum } from "../../base/text/collections.ts";
import { capitalized, excerpt, formatCount, listOf, plural } from "../../base/text/wording.ts";
import { displayWidth, pad } from "../../report/layout.ts";
import { type DoctorReport, type HostReport, PROBLEM_KINDS, type Problem, problemsOn, type Status } from "./report.ts";
import { hostList, paragraph, type Style } from "./style.ts";

const MOST_NAMES = 12;
const MOST_PATHS = 4;
const MOST_GROUPS = 8;
const COUNTED: readonly Status[] = ["listed", "hidden", "dropped", "shadowed", "unseen"];

function some(items: readonly string[], most: number, { verbose }: Style): string {
  return listOf(items, "and", verbose ? Number.POSITIVE_INFINITY : most);
}

function budgetCell({ listing }: HostReport): string {
  if (!listing) return "";
  if (!listing.budget) return "no limit";
  const { headroom, limit, unit } = listing.budget;
  return `${formatCount(Math.abs(headroom))} ${headroom < 0 ? "over its" : "left of"} ${formatCount(limit)} ${unit}`;
}

function countCells({ skills, listing }: HostReport): string[] {
  const counts = COUNTED.map((wanted) => skills.filter(({ status }) => status === wanted).length);
  return [...counts.map((count) => (count > 0 ? formatCount(count) : "-")), listing ? formatCount(listing.tokens) : ""];
}

function focusCells({ skills }: HostReport): string[] {
  const states = skills.map(({ status, fate = "whole" }) => (fate === "whole" ? status : fate));
  const cost = sum(skills.map(({ tokens = 0 }) => tokens));
  return [[...new Set(states)].join(", ") || "-", cost > 0 ? formatCount(cost) : ""];
}

function* table({ hosts, focus }: DoctorReport, { color }: Style): Generator<string> {
  const titles = focus === undefined ? COUNTED.map(capitalized) : ["Status"];
  const head = ["Host", "Version", ...titles, "Tokens/call", "Budget"];
  const rows = hosts.map((host) => [
    host.label + (host.inUse ? "" : " *"),
    host.basis === "docs" ? "docs" : host.version,
    ...(focus === undefined ? countCells(host) : focusCells(host)),
    budgetCell(host),
  ]);
  const widths = head.map((title, at) => Math.max(title.length, ...rows.map((row) => displayWidth(row[at] ?? ""))));
  const line = (cells: readonly string[]): string =>
    cells
      .map((cell, at) =>
        at < 2 || at === cells.length - 1 ? pad(cell, widths[at] ?? 0) : cell.padStart(widths[at] ?? 0),
      )
      .join("  ")
      .trimEnd();
  yield `${color.bold(line(head))}\n`;
  for (const [at, row] of rows.entries()) yield `${hosts[at]?.inUse ? line(row) : color.dim(line(row))}\n`;
  if (hosts.some(({ inUse }) => !inUse))
    yield color.dim("* No sign that you use it. Name it with --target to get advice for it.\n");
}

/** Skills that the same hosts list stand together. */
function* whatLoads(hosts: readonly HostReport[], style: Style): Generator<string> {
  const listed = hosts.flatMap(({ id, skills }) =>
    skills
      .filter(({ status }) => status === "listed")
      .map(({ name, alias }) => ({ id, name: alias ? `${name} (${alias})` : name })),
  );
  if (listed.length === 0) return;
  const byHosts = groupBy(
    groupBy(listed, ({ name }) => name),
    ([, on]) => hostList(on.map(({ id }) => id)),
  );
  yield `\n${style.color.bold.green("Listed")}\n`;
  for (const [who, group] of [...byHosts].sort((a, b) => b[1].length - a[1].length)) {
    const names = group.map(([name]) => excerpt(name, 70));
    yield paragraph(`On ${who}`, 2, style);
    yield style.color.green(paragraph(some(names, MOST_NAMES, style), 4, style));
  }
}

/** Hosts that agree on a skill stand together, and then so do skills with one story. */
function* problems(hosts: readonly HostReport[], style: Style): Generator<string> {
  const { color, verbose } = style;
  const byKind = groupBy(problemsOn(hosts), ({ kind }): string => kind);
  for (const [kind, { heading, weight }] of Object.entries(PROBLEM_KINDS)) {
    const same = groupBy(byKind.get(kind) ?? [], ({ path, reason }) => `${path}\n${reason}`).values();
    const groups = [...groupBy(same, (on) => `${hostList(on.map(({ id }) => id))}: ${on[0]?.reason}`)];
    if (groups.length === 0) continue;
    yield `\n${(weight > 5 ? color.red : weight > 0 ? color.yellow : color).bold(heading)}\n`;
    const shown = verbose ? groups : groups.slice(0, MOST_GROUPS);
    for (const [story, skills] of shown) {
      const paths = skills.map(([first]) => first?.path ?? "");
      yield paragraph(some(paths, MOST_PATHS, style), 2, style);
      yield paragraph(story, 4, style);
    }
    if (shown.length < groups.length)
      yield color.dim(`  ${formatCount(groups.length - shown.length)} more; --verbose shows them.\n`);
  }
}

export function* notes(hosts: readonly HostReport[], style: Style): Generator<string> {
  const lines = hosts.flatMap(({ label, version, basis, inUse, notes, roots, skills }) => {
    if (!inUse && (basis !== "docs" || skills.length === 0)) return [];
    const folders = roots.filter(({ scope }) => style.verbose || scope === "project" || scope === "user");
    const showsRoots = style.verbose || (inUse && skills.length === 0);
    const said = [...(showsRoots ? [`It looks in ${listOf(folders.map(({ path }) => path))}.`] : []), ...notes];
    return said.length > 0 ? `${label}${basis === "docs" ? ` (${version})` : ""}: ${said.join(" ")}` : [];
  });
  if (lines.length > 0) yield `\n${style.color.bold("Notes")}\n`;
  for (const line of lines) yield style.color.dim(paragraph(line, 4, style, "- "));
}

/** With nothing to advise, it is all well only if every skill can be reached. */
function closing({ hosts, focus, unreachable, notices }: DoctorReport, style: Style): string {
  if (unreachable.length > 0) {
    const used = hosts.filter(({ inUse, skills }) => inUse && skills.length > 0);
    const fixes = problemsOn(used.length > 0 ? used : hosts).flatMap(({ path, fix }) =>
      fix && unreachable.includes(path) ? fix : [],
    );
    const next = focus === undefined ? "`skill-doctor doctor NAME` says what to do." : [...new Set(fixes)].join(" ");
    return `The model cannot reach ${some(unreachable, MOST_PATHS, style)}.${next && ` If that is not meant: ${next}`}`;
  }
  const next = 'If a listed skill does not fire, add its name and `--prompt "…"` to see what takes its place.';
  return `${notices.length > 0 ? "Every skill that was found is listed, but see the notices for what was not read." : "Nothing to change."} ${next}`;
}

function* changes(report: DoctorReport, style: Style): Generator<string> {
  const { advice } = report;
  if (advice.length === 0) {
    yield `\n${paragraph(closing(report, style), 0, style)}`;
    return;
  }
  yield `\n${style.color.bold("What to change, most helpful first")}\n`;
  for (const [at, { action, hosts, skills }] of advice.entries()) {
    const what = skills.length > 2 ? plural(skills.length, "skill") : listOf(skills);
    const isNamed = skills.every((path) => action.includes(path));
    yield paragraph(action, 5, style, `${at + 1}. `);
    yield style.color.dim(paragraph(`For ${isNamed ? "" : `${what} on `}${hostList(hosts)}.`, 5, style));
  }
}

/** Of a host that is not in use, only a fault is news: not that it lacks another's skills, nor how it would list them. */
function faultsOnly(host: HostReport): HostReport {
  const isFault = ({ kind }: Problem): boolean => PROBLEM_KINDS[kind].weight >= PROBLEM_KINDS.shadowed.weight;
  const own = host.skills.filter(({ problems }) => problems[0]?.kind !== "wrong-folder");
  return { ...host, skills: own.map((skill) => ({ ...skill, problems: skill.problems.filter(isFault) })) };
}

export function* printDiagnosis(report: DoctorReport, style: Style): Generator<string> {
  const { project, home, focus } = report;
  const what = focus === undefined ? "Skills" : `\`${focus}\``;
  yield `${paragraph(`${what} for the project ${project} and the home folder ${home}`, 0, style)}\n`;
  yield* table(report, style);
  const hosts = report.hosts.map((host) => (host.inUse || style.verbose ? host : faultsOnly(host)));
  yield* whatLoads(hosts, style);
  yield* problems(hosts, style);
  yield* notes(hosts, style);
  yield* changes(report, style);
}
