import type { ChalkInstance } from "chalk";
import { groupBy, sum } from "../../base/text/collections.ts";
import { printable } from "../../base/text/printable.ts";
import { excerpt, formatCount, listOf, plural } from "../../base/text/wording.ts";
import { displayWidth, pad, wrap } from "../../report/layout.ts";
import { type Audit, DISCLAIMER, MENTIONS, type Place, SECTIONS, type Section } from "./capability.ts";
import { type Group, groupsIn } from "./groups.ts";

export interface AuditStyle {
  readonly color: ChalkInstance;
  readonly width: number;
  readonly verbose: boolean;
}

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
const WIDEST_LABEL = 32;
const NARROWEST_TEXT = 24;

type Where = (place: Place) => string;

function cell(text: string, width: number): string {
  const line = excerpt(printable(text.replace(/[ \t\r\n]+/g, " ")), width);
  return displayWidth(line) > width ? excerpt(line, Math.max(2, 2 * width - displayWidth(line))) : line;
}

/** The part of a long line that shows the subject. A plugin's own folder says nothing, and takes much room. */
function evidence([{ text, subject }]: Group, width: number): string {
  const short = text.replace(/"?\$\{?CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\}?"?\//g, (root) =>
    root.match(/"/g)?.length === 1 ? '"./' : "./",
  );
  const word = subject.slice(subject.lastIndexOf(" ") + 1).replace(/^[$~]/, "");
  const at = short.indexOf(word);
  return cell(at > 0 && at + word.length >= width ? `…${short.slice(Math.max(0, at - 12))}` : short, width);
}

function labelOf(group: Group): string {
  const subjects = new Set(group.map(({ subject }) => subject));
  const [{ subject, topic }] = group;
  return `${topic === "send" ? "sends to " : ""}${subject}${subjects.size > 1 ? ` +${subjects.size - 1}` : ""}`;
}

function* rowLines(groups: readonly Group[], where: Where, { color, width }: AuditStyle): Generator<string> {
  const labels = groups.map((group) => cell(labelOf(group), WIDEST_LABEL));
  const labelWidth = Math.max(...labels.map(displayWidth));
  for (const [at, group] of groups.entries()) {
    const place = `${where(group[0])}${group.length > 1 ? ` +${formatCount(group.length - 1)}` : ""}`;
    const room = Math.max(NARROWEST_TEXT, width - labelWidth - displayWidth(place) - 8);
    const mark = group[0].automatic ? color.red("!") : " ";
    yield `  ${mark} ${pad(labels[at] as string, labelWidth)}  ${pad(evidence(group, room), room)}  ${color.dim(place)}`;
  }
}

/** The rows that did not fit, by name as far as two lines go. */
function restLines(rest: readonly Group[], { width }: AuditStyle): string[] {
  const named = groupBy(rest, (group) => `${group[0].automatic ? "!" : ""}${cell(group[0].subject, 40)}`);
  const names = [...named].map(([name, same]) => (same.length > 1 ? `${name} (${same.length})` : name));
  let used = 30;
  const fitting = names.filter((name) => {
    used += displayWidth(name) + 2;
    return used < 2 * (width - 16);
  });
  const text = `${formatCount(rest.length)} more: ${fitting.join(", ")}${fitting.length < names.length ? ", …" : ""}`;
  return wrap(text, width - 4).map((line) => `    ${line}`);
}

function* everyLine(group: Group, where: Where, { color }: AuditStyle): Generator<string> {
  for (const [label, same] of groupBy(group, (one) => labelOf([one]))) {
    yield `  ${printable(label)}`;
    for (const { automatic, text, startedBy, ...place } of same) {
      const from = startedBy ? color.dim(`  (started by ${where(startedBy)})`) : "";
      yield `    ${automatic ? color.red("!") : " "} ${color.dim(where(place))}  ${printable(text.replace(/\s*\n\s*/g, " ⏎ "))}${from}`;
    }
  }
}

/** Rows that one section does not need go to the others, in order. */
function rowsFor(sizes: readonly number[]): number[] {
  const sure = SECTIONS.map((section, at) => Math.min(LAYOUT[section][2], sizes[at] as number));
  let spare = SCREEN_ROWS - sum(sure);
  return sure.map((rows, at) => {
    const size = sizes[at] as number;
    // The line that names the rest would take the place of a last row.
    const extra = size - rows === 1 ? 1 : Math.max(0, Math.min(spare, size - rows, 4));
    spare -= extra;
    return rows + extra;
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
  const rows = rowsFor(sections.map(({ length }) => length));
  for (const [at, groups] of sections.entries()) {
    if (groups.length === 0) continue;
    yield color.bold(LAYOUT[SECTIONS[at] as Section][0]);
    if (verbose) for (const group of groups) yield* everyLine(group, where, style);
    else {
      yield* rowLines(groups.slice(0, rows[at]), where, style);
      if (groups.length > (rows[at] as number)) yield* restLines(groups.slice(rows[at]), style);
    }
  }
  const empty = SECTIONS.filter((_, at) => sections[at]?.length === 0).map((section) => LAYOUT[section][1]);
  if (empty.length < SECTIONS.length) yield "";
  if (empty.length > 0) yield* wrap(`Found ${listOf(empty)}.`, width);
  yield* mentionLines(report, where, style);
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
  return printable(`${listOf(paths, "and", 3)}: ${counts.join(", ")}`);
}
