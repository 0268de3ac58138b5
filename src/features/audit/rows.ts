import type { ChalkInstance } from "chalk";
import { groupBy } from "../../base/text/collections.ts";
import { printable } from "../../base/text/printable.ts";
import { excerpt, formatCount } from "../../base/text/wording.ts";
import { displayWidth, pad, wrap } from "../../report/layout.ts";
import { basename } from "../../skill/paths.ts";
import type { Mention, Place } from "./capability.ts";
import { type Group, listedTogether } from "./groups.ts";

export interface AuditStyle {
  readonly color: ChalkInstance;
  readonly width: number;
  readonly verbose: boolean;
}

const WIDEST_LABEL = 34;
const MANAGER = /^\S+(?: (?:global|pip|tool|install|add|i|ci|dlx|run|pull|--with)(?= |$))*/;
const NARROWEST_TEXT = 24;
const QUOTED_COMMENTS = 3;
const LOADED = /(?:^|\/)(?:skill|(?:command|agent)s?\/[^/]+)\.md$/i;

export type Where = (place: Place) => string;

function cell(text: string, width: number): string {
  const line = excerpt(printable(text.replace(/[ \t\r\n]+/g, " ")), width);
  return displayWidth(line) > width ? excerpt(line, Math.max(2, 2 * width - displayWidth(line))) : line;
}

/** The part of a long line that shows the subject. A plugin's own folder says nothing, and takes much room. */
function evidence(group: Group, width: number): string {
  const [{ text, subject, topic }] = group;
  if (group.length > 1 && listedTogether(group[0])) {
    const names = group.flatMap((one) =>
      topic === "package" ? one.subject.replace(MANAGER, "").split(" ") : one.subject,
    );
    if (names.some(Boolean)) return cell([...new Set(names)].filter(Boolean).join(", "), width);
  }
  const short = text.replace(/\$\{?CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\}?(?="?\/)/g, ".").replaceAll('"."/', "./");
  const word = subject.slice(subject.lastIndexOf(" ") + 1).replace(/^[$~]/, "");
  const at = /^(?:hook|server|.*-command|.*-script)$/.test(topic) ? -1 : short.indexOf(word);
  const over = at < 0 ? 0 : Math.min(at, Math.min(short.length, at + word.length + 8) + 2 - width);
  return cell(over > 2 ? `…${short.slice(over)}` : short, width);
}

/** Of a long path, the names of the file and of its skill or plugin say most. */
function shortened(place: string, owner: string, width: number): string {
  const parts = place.split("/");
  const from = Math.max(0, parts.indexOf(basename(owner)));
  if (place.length <= width || parts.length < 3) return place;
  const inner = parts.slice(from).join("/");
  const kept = inner.length + 2 > width && parts.length - from > 2 ? `${parts[from]}/…/${parts.at(-1)}` : inner;
  return from > 0 ? `…/${kept}` : kept;
}

function labelOf(group: Group): string {
  const [{ subject, topic }] = group;
  const others = topic === "hook" ? new Set(group.map((one) => one.subject)).size - 1 : 0;
  const label = `${topic === "send" ? "sends to " : ""}${subject}`;
  return (
    (group.length > 1 && listedTogether(group[0])) ||
    (others > 0 ? `${label.split(" (", 1)[0]}, ${others} more` : label)
  );
}

export function* rowLines(groups: readonly Group[], where: Where, { color, width }: AuditStyle): Generator<string> {
  const labels = groups.map((group) => cell(labelOf(group), WIDEST_LABEL));
  const labelWidth = Math.max(...labels.map(displayWidth));
  for (const [at, group] of groups.entries()) {
    const place = `${shortened(where(group[0]), group[0].skill, width / 3)}${group.length > 1 ? ` +${formatCount(group.length - 1)}` : ""}`;
    const room = Math.max(NARROWEST_TEXT, width - labelWidth - displayWidth(place) - 8);
    const mark = group[0].automatic ? color.red("!") : " ";
    yield `  ${mark} ${pad(labels[at] as string, labelWidth)}  ${pad(evidence(group, room), room)}  ${color.dim(place)}`;
  }
}

/** The rows that did not fit, by name as far as two lines go. */
export function restLines(rest: readonly Group[], { width }: AuditStyle): string[] {
  const named = groupBy(
    rest,
    (group) =>
      `${group[0].automatic ? "!" : ""}${cell((group.length > 1 && listedTogether(group[0])) || group[0].subject, 40)}`,
  );
  const names = [...named].map(([name, same]) => (same.length > 1 ? `${name} (${same.length})` : name));
  let used = 30;
  const fitting = names.filter((name) => {
    used += displayWidth(name) + 2;
    return used < 2 * (width - 16);
  });
  const text = `${formatCount(rest.length)} more: ${fitting.join(", ")}${fitting.length < names.length ? ", …" : ""}`;
  return wrap(text, width - 4).map((line) => `    ${line}`);
}

/** No list of words knows every order, so the first few sentences in what a host loads are quoted for the reader. */
export function commentLines(mentions: readonly Mention[], where: Where, { color, width }: AuditStyle): string[] {
  const sentences = mentions.filter(
    ({ topic, file, text }) => topic === "comment" && LOADED.test(file) && text.split(/\s+/, 4).length === 4,
  );
  const distinct = [...groupBy(sentences, ({ text }) => text).values()].map(([first]) => first as Mention);
  return distinct.slice(0, QUOTED_COMMENTS).map((one) => {
    const place = shortened(where(one), one.skill, width / 3);
    const room = Math.max(NARROWEST_TEXT, width - displayWidth(place) - 6);
    return `    ${pad(cell(`<!-- ${one.text} -->`, room), room)}  ${color.dim(place)}`;
  });
}

export function* everyLine(group: Group, where: Where, { color }: AuditStyle): Generator<string> {
  for (const [label, same] of groupBy(group, (one) => labelOf([one]))) {
    yield `  ${printable(label)}`;
    for (const { automatic, text, startedBy, ...place } of same) {
      const from = startedBy ? color.dim(`  (started by ${where(startedBy)})`) : "";
      yield `    ${automatic ? color.red("!") : " "} ${color.dim(where(place))}  ${printable(text.replace(/\s*\n\s*/g, " ⏎ "))}${from}`;
    }
  }
}
