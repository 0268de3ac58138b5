import { hostLabel } from "../../analysis/hosts/profiles.ts";
import { groupBy } from "../../base/text/collections.ts";
import { compareText, plural } from "../../base/text/wording.ts";
import type { TargetId } from "../../skill/targets.ts";
import { isAltered } from "./hosts.ts";
import { type Markup, markup } from "./markup.ts";
import { isBlocked, type Row, type Sheet } from "./sheet.ts";

const has = (severity: string) => (row: Row) => row.findings.some((finding) => finding.severity === severity);
const scores = (level: string) => (row: Row) => row.skill.testability.level === level;

/** The values of `show` in an address. */
const STATES: Record<string, [label: string, holds: (row: Row) => boolean]> = {
  blocked: ["blocked", isBlocked],
  excused: ["excused by a waiver or baseline", ({ skill }) => skill.gate?.waived !== undefined],
  error: ["with errors", has("error")],
  warning: ["with warnings", has("warning")],
  info: ["with info", has("info")],
  fixable: ["with a fix", ({ findings }) => findings.some(({ fix }) => fix)],
  altered: ["that a host drops or alters", ({ hosts }) => hosts.some(({ cell }) => cell !== "ok")],
  budget: ["cut by a listing budget", ({ hosts }) => hosts.some(({ loss }) => loss)],
  untested: ["without usable evals", ({ skill }) => skill.evals.status !== "usable"],
  low: ["of low testability", scores("low")],
  medium: ["of medium testability", scores("medium")],
  high: ["of high testability", scores("high")],
};

/** For each menu, the values that keep a row. */
export function tagsOf(row: Row): { show: string[]; rule: string[]; host: string[] } {
  const requirements = (row.skill.gate?.blockers ?? []).map(({ requirement }) => `gate/${requirement}`);
  return {
    show: Object.entries(STATES).flatMap(([state, [, holds]]) => (holds(row) ? state : [])),
    rule: [...new Set([...requirements, ...row.findings.map(({ rule }) => rule)])],
    host: row.hosts.filter(isAltered).map(({ id }) => id),
  };
}

/** A menu offers only what would keep some row, and says how many. */
export function filters({ rows }: Sheet): Markup {
  const tags = rows.map(tagsOf);
  const menu = (name: keyof (typeof tags)[number], label: string, labelOf: (value: string) => string): Markup => {
    const rank = (value: string): number => Object.keys(STATES).indexOf(value);
    const options = [
      ...groupBy(
        tags.flatMap((one) => one[name]),
        String,
      ),
    ]
      .sort(([a], [b]) => rank(a) - rank(b) || compareText(a, b))
      .map(
        ([value, { length }]) =>
          markup`<option value="${value}">${labelOf(value)} (${plural(length, "skill")})</option>`,
      );
    return markup`<label>${label} <select name="${name}"><option value="">any</option>${options}</select></label>`;
  };
  return markup`<form id="filters" role="search" autocomplete="off" hidden>
    <label>Find <input name="find" type="search" placeholder="name, path or description"></label>
    ${menu("show", "Skills", (state) => STATES[state]?.[0] ?? state)}${menu("rule", "Rule", String)}
    ${menu("host", "Affected on", (id) => hostLabel(id as TargetId))}
    <p><output id="count"></output> <button type="button" id="unfold">Open these</button>
    <button type="button" id="clear">Reset</button></p></form>`;
}
